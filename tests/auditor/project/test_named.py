"""`-o` refuses every file that the project names."""

import pytest


@pytest.fixture
def named(staged):
    staged.edit(
        "audit.yaml", "inputs: [simulate.py, input.txt]", "inputs: [input.txt, conf], ignore: [cli.py]"
    )
    staged.write(
        "audit.yaml",
        staged.read("audit.yaml") + "waivers: [{printed: 1, why: a label, document: notes.md}]\n",
    )
    staged.write("simulate.py", "import helper\n" + staged.read("simulate.py"))
    staged.claims("printed: 1, figure: plot.svg, source: {artifact: link.json}")
    for name in ("helper.py", "cli.py", "notes.md", "plot.svg", "store/real.json", "conf/.env"):
        staged.write(name, "1")
    (staged.root / "link.json").symlink_to("store/real.json")
    (staged.root / "../alias").symlink_to(staged.root)
    return staged


def test_no_named_file_is_overwritten_or_planted(named):
    before = named.snapshot()
    present = [path for path in before if path.name != ".gitignore"]
    absent = ["claims.lock", "provenance/new.json", "conf/new.txt", "raw/new.txt", "../alias/helper.py"]
    for path in (*present, *absent):
        outcome = named.audit("run", "--format", "json", "-o", path)
        assert "is one of the files under audit" in outcome.text, path
    assert named.snapshot() == before


@pytest.mark.parametrize("command", ["check c0", "drift", "mutate", "coverage notes.md", "draft notes.md"])
def test_every_command_refuses(named, command):
    assert "is one of the files under audit" in named.audit(*command.split(), "-o", "helper.py").text


def test_a_report_replaces_an_earlier_one(named):
    named.write("report.json", "earlier")
    named.audit("run", "-o", "report.json")
    assert "summary" in named.read("report.json")


@pytest.mark.parametrize("folder", [".", "paper", "../elsewhere"])
@pytest.mark.parametrize(
    ("main", "text", "part"),
    [("p.tex", r"It is \input{table.txt}", "table.txt"), ("p.qmd", "{{< include _part.md >}}", "_part.md")],
)
def test_a_part_of_the_manuscript_is_refused(project, folder, main, text, part):
    project.write(f"{folder}/{main}", text)
    project.write(f"{folder}/{part}", "5")
    outcome = project.audit("coverage", f"{folder}/{main}", "--format", "json", "-o", f"{folder}/{part}")
    assert "is one of the files under audit" in outcome.text
