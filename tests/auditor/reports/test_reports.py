import json
import os
import pty
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest
import xmlschema
from markdown_it import MarkdownIt
from rich.cells import cell_len

ONE = "source: {artifact: scores.csv, column: accuracy, where: {model: ours, seed: 42}}"
HOSTILE = r"[red]x[/] <img src=x onerror=alert(1)> | *a* [b](http://c) @team \e[2J \u202e \0 γ"


@pytest.fixture
def mixed(project):
    project.write("audit.yaml", "assumptions: {split: The split was inferred from the count 60}")
    project.claims(
        f"section: II.1, printed: 0.921, assumes: split, {ONE}",
        f"section: II.1, printed: 0.931, {ONE}",
        f"section: Abstract, printed: 0.5, known: {{kind: paper-error, why: a typo}}, {ONE}",
        "section: IX, printed: 5, unverifiable: only in an archive",
        "section: V, printed: 5, source: {artifact: gone.csv}",
    )
    return project


def test_the_report_opens_on_the_main_result_and_then_says_what_is_wrong(mixed):
    mixed.edit("audit.yaml", "assumptions", "title: On Scores\nassumptions")
    mixed.edit("claims/main.yaml", "id: c0,", "id: c0, headline: true,")
    in_order = [
        "On Scores",
        "Main results",
        "A statement: 0.921",
        "Could not be checked (1)",
        "Mismatches (1)",
        "0.931",
        "Errors in the paper (1)",
        "a typo",
        "result reproduced",
        "--list unverifiable",
        "Incomplete.",
    ]
    for kind in ("rich", "markdown"):
        out = mixed.audit("run", "--format", kind).out
        positions = [out.index(words) for words in in_order]
        assert positions == sorted(positions)
    assert max(map(len, mixed.audit("run").out.splitlines())) <= 80


def test_each_count_names_the_option_that_lists_it(mixed):
    assert "c3" not in mixed.audit("run").out
    listed = mixed.audit("run", "--list", "unverifiable").out
    assert "only in an archive" in listed
    assert "c0" not in listed
    assert "c0" in mixed.audit("run", "--list", "reproduced").out
    assert "c0" in mixed.audit("run", "--all").out


def test_settings_are_no_reproduced_results(project):
    project.claims(f"printed: 0.921, {ONE}", f"printed: 0.921, kind: setting, {ONE}")
    data = project.audit("run", "--format", "json").json
    assert [claim["kind"] for claim in data["claims"]] == ["result", "setting"]
    assert data["summary"]["against_results"]["verified"] == data["summary"]["settings"]["verified"] == 1
    assert "1 result reproduced" in project.audit("run").text
    for kind in ("rich", "markdown", "html"):
        assert "2 verified (1 setting)" in project.audit("run", "--format", kind).text


@pytest.mark.parametrize("kind", ["rich", "markdown", "junit", "sarif", "html"])
def test_a_partial_run_says_so(mixed, kind):
    assert "partial run: 1 of 5 claims" in mixed.audit("run", "--only", "c0", "--format", kind).text
    assert "partial" not in mixed.audit("run", "--format", kind).text.replace("partialFingerprints", "")


def test_wide_characters_keep_the_columns_aligned(project):
    project.write("r.json", '{"a": "精度の平均", "b": "mean"}')
    source = "source: {artifact: r.json, pointer: /%s}"
    project.claims(f"printed: 精度の平均, {source % 'a'}", f"printed: mean, {source % 'b'}")
    rows = [line for line in project.audit("run", "--all").out.splitlines() if line.endswith(("c0", "c1"))]
    assert len(rows) == 2
    assert cell_len(rows[0]) == cell_len(rows[1])


def test_a_file_name_that_asks_for_a_format_which_the_command_lacks(mixed):
    outcome = mixed.audit("mutate", "-o", "out.html")
    assert outcome.code == 2
    assert "does not write html" in outcome.text
    assert not (mixed.root / "out.html").exists()


def test_a_spot_check_shows_the_evidence_on_one_screen(mixed):
    outcome = mixed.audit("check", "c0")
    for fact in ("Section II.1", "Printed 0.921", "Accepted 0.9205 to 0.9215", "Observed 0.921", "Off by 0"):
        assert fact in outcome.text
    for fact in (
        "line 2: accuracy = 0.921",
        "taken as given",
        "inferred from the count 60",
        "claims/main.yaml:2",
    ):
        assert fact in outcome.text
    assert len(outcome.out.splitlines()) <= 24


def test_check_finds_claims_by_number_and_suggests_ids(mixed):
    def ids(wanted):
        return [claim["id"] for claim in mixed.audit("check", wanted, "--format", "json").json["claims"]]

    assert ids("9.31e-1") == ["c1"]
    assert ids("5") == ["c3", "c4"]
    assert mixed.audit("check", "0.77").code == 2
    outcome = mixed.audit("check", "cc1")
    assert outcome.code == 2
    assert "Did you mean 'c1'" in outcome.err


def test_shell_completion_offers_ids(mixed):
    target = mixed.root / "completions"
    line = "audit check c"
    mixed.process(
        env={
            "_ARGCOMPLETE": "1",
            "COMP_LINE": line,
            "COMP_POINT": str(len(line)),
            "_ARGCOMPLETE_STDOUT_FILENAME": str(target),
        }
    )
    assert target.read_text().split("\v") == ["c0", "c1", "c2", "c3", "c4"]


def test_json_has_the_public_keys(mixed):
    claim = mixed.audit("run", "--format", "json").json["claims"][2]
    expected = {"id": "c2", "says": "A statement", "verdict": "mismatch", "printed": "0.5", "observed": 0.921}
    expected |= {"known": {"kind": "paper-error", "why": "a typo"}, "file": "claims/main.yaml", "line": 4}
    assert expected.items() <= claim.items()


@pytest.fixture
def schemas(needs):
    return Path(needs(os.environ.get("AUDIT_TEST_SCHEMAS"), "the public schemas that .ci/run fetches"))


@pytest.fixture
def hostile(mixed):
    mixed.edit("claims/main.yaml", "says: A statement", f'says: "{HOSTILE}"')
    return mixed


def test_junit_outcomes(hostile):
    assert hostile.audit("run", "-o", "out/report.xml").code == 2
    cases = ElementTree.parse(hostile.root / "out/report.xml").iter("testcase")
    assert [[child.tag for child in case] for case in cases] == [
        [],
        ["failure"],
        ["skipped"],
        ["skipped"],
        ["error"],
    ]


def test_junit_fits_its_schema(hostile, schemas):
    xmlschema.validate(hostile.audit("run", "--format", "junit").out, str(schemas / "junit.xsd"))


def test_sarif_points_at_the_claims(hostile):
    results = hostile.audit("run", "--format", "sarif").json["runs"][0]["results"]
    lines = [(r["level"], r["locations"][0]["physicalLocation"]["region"]["startLine"]) for r in results]
    assert lines == [("error", 6), ("error", 3), ("warning", 4), ("note", 5)]
    assert r"\[b\](http" in results[0]["message"]["text"]


def test_sarif_meets_githubs_rules(hostile):
    (hostile.root.parent / ".git").mkdir()
    (run,) = hostile.audit("run", "--format", "sarif", "--all").json["runs"]
    rules = {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
    assert len(run["results"]) == 4
    for result in run["results"]:
        place = result["locations"][0]["physicalLocation"]
        assert place["artifactLocation"]["uri"] == "project/claims/main.yaml"
        assert set(place["region"]) == {"startLine", "startColumn", "endLine", "endColumn"}
        assert all(
            rules[result["ruleId"]][key]["text"] for key in ("shortDescription", "fullDescription", "help")
        )

    def fingerprints():
        results = hostile.audit("run", "--format", "sarif").json["runs"][0]["results"]
        return {result["partialFingerprints"]["primaryLocationLineHash"] for result in results}

    before = fingerprints()
    hostile.write("claims/main.yaml", "# moved down\n" + hostile.read("claims/main.yaml"))
    assert fingerprints() == before
    assert len(before) == 4


def test_sarif_fits_its_schema(hostile, schemas):
    jsonschema.validate(
        hostile.audit("run", "--format", "sarif", "--all").json,
        json.loads((schemas / "sarif.json").read_text()),
    )


def test_markdown_keeps_text_as_text(hostile):
    page = MarkdownIt("commonmark").enable("table").render(hostile.audit("run", "--format", "markdown").out)
    assert "[red]x[/] &lt;img src=x onerror=alert(1)&gt; | *a* [b](" in page
    assert not any(markup in page for markup in ("<img", "<a ", "<em>", "@team"))


@pytest.mark.parametrize(
    "command", ["run", "run --format markdown", "run --format junit", "run --format html", "check c1"]
)
def test_no_format_passes_on_a_control_character(hostile, command):
    out = hostile.audit(*command.split()).out
    assert "x1b" in out
    assert not set(out) & set("\x1b\0\u202e")


def on_a_terminal(project, **env):
    leader, follower = pty.openpty()
    with project.start("check", "c1", stdout=follower, stderr=None, env={"TERM": "xterm"} | env):
        os.close(follower)
    with os.fdopen(leader, "rb", buffering=0) as screen:
        return screen.read(100_000)


def test_colour_is_for_terminals_that_want_it(hostile):
    coloured = on_a_terminal(hostile)
    assert b"\x1b[1;31mmismatch" in coloured
    assert b"[red]x[/]" in coloured
    assert b"\x1b[2J" not in coloured
    assert b"\x1b" not in on_a_terminal(hostile, NO_COLOR="1")


def test_a_terminal_that_is_not_utf8(hostile):
    outcome = hostile.process("check", "c1", env={"PYTHONIOENCODING": "ascii"})
    assert (outcome.code, outcome.err) == (1, "")
    assert r"\u03b3" in outcome.out


@pytest.mark.parametrize("kind", ["rich", "json"])
def test_a_closed_pipe_keeps_the_exit_code(project, kind):
    project.claims(f"printed: 0.5, {ONE}")
    reader, writer = os.pipe()
    os.close(reader)
    with project.start("run", "--format", kind, stdout=writer) as process:
        os.close(writer)
        assert process.communicate()[1] == b""
    assert process.returncode == 1


def test_a_run_imports_no_heavy_library(mixed):
    script = "import sys, auditor.cli.main; auditor.cli.main.main(['run']); sys.exit(' '.join(sys.modules))"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=False
    ).stderr.split()
    assert "auditor.checking" in loaded
    assert not {"numpy", "pandas", "jinja2", "regex", "filelock", "pipeline"} & set(loaded)


def test_long_assumptions_are_shortened_to_fit_a_screen(mixed):
    mixed.edit("audit.yaml", "the count 60", "many numbers " * 100 + "and the count 60")
    assert len(mixed.audit("check", "c0").out.splitlines()) <= 24
    assert "the count 60" in mixed.audit("check", "c0", "--all").text


def quoted(words, key, extra=""):
    return f"quote: '{words}', source: {{artifact: r.json, pointer: /{key}}}{extra}"


def test_failures_come_in_the_order_of_the_paper_and_name_their_place_once(paper):
    project = paper("# Yield\n\nIt rose by 1.5, then by 2.5.\n\n# 2 Cost\n\nIt fell by 3.5.\n", x=9.1)
    project.claims(quoted("fell by {}", "x"), quoted("then by {}", "x"), quoted("rose by {}", "x"))
    for kind in ("rich", "markdown"):
        out = project.audit("run", "--format", kind).out
        assert re.findall(r"\bc\d\b", out) == ["c2", "c1", "c0"]
        assert re.findall(r"paper.md:\d", out) == ["paper.md:3", "paper.md:3", "paper.md:7"]
    assert "Section Yield" in project.audit("check", "c1").text
    assert '<th scope="row">Yield</th>' in project.audit("run", "--format", "html").out


def test_long_names_keep_to_80_columns_and_keep_the_line_number(project):
    name = "manuscript/sections/results-and-discussion.md"
    project.write(name, "It rose by 1.5, then by 2.5.\n")
    project.write("audit.yaml", f"manuscript: {name}\n")
    project.write("r.json", '{"x": 9.1}')
    known = ", known: {kind: paper-error, why: a slip}"
    project.claims(quoted("rose by {}", "x"), quoted("then by {}", "x", known))
    project.edit("claims/main.yaml", "id: c0", "id: the-first-rise-of-the-two")
    out = project.audit("run").out
    assert max(map(cell_len, out.splitlines())) <= 80
    assert "    the-first-rise-of-the-two\n" in out
    assert "discussion.md:1  2.5: a slip" in out
    assert "`audit fix`" in out


def test_a_listing_never_breaks_an_id(project):
    project.claims(f"printed: 0.921, {ONE}", f"printed: 0.92, {ONE}")
    project.edit("claims/main.yaml", "id: c1", f"id: {'z' * 70}")
    assert project.audit("run", "--all").out.splitlines()[1:5] == [
        "  verdict   printed  observed  claim",
        "  verified  0.921    0.921     c0",
        "  verified  0.92     0.921",
        f"    {'z' * 70}",
    ]


def test_a_claim_is_listed_at_its_own_place_and_not_where_it_is_repeated(paper):
    project = paper("It is 1.5 in short.\n\nThe first is 2.5.\n\nThe second is 1.5.\n", x=1.5, y=2.5)
    project.claims(
        quoted("second is {}", "x", ", also: [{quote: '{} in short'}]"), quoted("first is {}", "y")
    )
    assert re.findall(r"\bc\d\b", project.audit("run", "--all").out) == ["c1", "c0"]


def test_a_lone_top_heading_names_the_paper(paper):
    project = paper("# On Seeds\n\n## Abstract\n\nIt rose by 1.5.\n", x=1.5)
    project.claims(quoted("rose by {}", "x"))
    assert project.audit("run").out.startswith("On Seeds\n")
    project.edit("paper.md", "Abstract", "Height")
    assert "On Seeds" not in project.audit("run").out


def test_the_evidence_gives_each_value_once(mixed):
    assert mixed.audit("check", "c1").text.count("0.9305 to 0.9315") == 1


def test_markdown_sets_a_command_as_code(paper):
    project = paper("It rose by 1.5, then by 2.5.", x=1.5)
    project.claims(quoted("rose by {}", "x"))
    page = MarkdownIt("commonmark").render(project.audit("run", "--format", "markdown").out)
    assert page.count("<code>audit coverage</code>") == 2
