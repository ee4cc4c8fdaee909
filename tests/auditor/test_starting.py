import json

BODY = "\\documentclass{article}\\begin{document}We saw 3 birds.\\end{document}"


def test_init_finds_the_manuscript(empty):
    empty.write("README.md", "# Birds")
    empty.write("docs/rebuttal.tex", BODY + " " * 100)
    empty.write("docs/my paper/main.tex", BODY)
    empty.write("docs/my paper/paper-table.tex", "1 & 2")
    assert "The manuscript is docs/my paper/main.tex" in empty.audit("init").text
    assert empty.audit("coverage", "--format", "json").json["numbers"][0]["text"] == "3"
    assert empty.audit("run").code == 2  # there is no claim yet
    assert json.loads(empty.read("claims/claims.schema.json")) == empty.audit("schema").json
    assert "$schema=claims.schema.json" in empty.read("claims/results.yaml")


def test_init_overwrites_nothing(project):
    project.write("audit.yaml", "# mine\n")
    project.claims("printed: 1, unverifiable: lost")
    before = project.snapshot()
    assert project.audit("init").code == 0
    assert project.audit("init", "--example", project.root).code == 2
    assert before.items() <= project.snapshot().items()
