import pytest


@pytest.fixture
def linked(empty):
    """Drafts a paper beside some files, and gives each number's entry by its text."""

    def link(paper, *options, name="paper.md", **files):
        empty.write(name, paper)
        for file, content in files.items():
            empty.write(".".join(file.replace("__", "/").rsplit("_", 1)), content)
        outcome = empty.audit("draft", name, "--format", "json", *options)
        assert outcome.code == 0, outcome.text
        return {number["text"]: number for number in outcome.json["numbers"]}

    return link


@pytest.fixture
def verdicts(empty):
    """Writes the drafts of the last paper, accepts them all, and gives each claim's verdict."""

    def run(name="paper.md"):
        drafted = empty.audit("draft", name)
        assert "No draft could" not in drafted.text
        assert empty.audit("accept", "*").code == 0
        return {result["id"]: result["verdict"] for result in empty.results()}

    return run
