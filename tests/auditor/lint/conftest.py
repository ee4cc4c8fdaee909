import pytest


@pytest.fixture
def lint(empty):
    """Lints a text as the whole of a manuscript, and gives the JSON report."""

    def run(text, name="paper.md"):
        if name.endswith(".tex"):
            text = "\\documentclass{article}\n\\begin{document}\n" + text + "\n\\end{document}"
        empty.write(name, text + "\n")
        outcome = empty.audit("lint", name, "--format", "json")
        assert outcome.out, outcome.err
        assert outcome.code == (1 if outcome.json["findings"] else 0)
        return outcome.json

    return run


@pytest.fixture
def catches(lint):
    """In the text, «wrong|right» marks a slip. The rule must find just that, and pass the mended text."""

    def check(rule, text, name="paper.md"):
        before, marked, after = text.replace("»", "«").split("«")
        wrong, right = marked.split("|")
        findings = lint(before + wrong + after, name)["findings"]
        assert [finding["rule"] for finding in findings] == [rule]
        mended = lint(before + right + after, name)
        assert mended["findings"] == []
        if rule != "impossible-value":  # a value within its limits does not count as checked
            assert mended["summary"]["checked"] > 0
        return findings[0]

    return check
