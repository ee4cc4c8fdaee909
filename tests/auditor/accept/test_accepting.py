import os
import pty
from contextlib import suppress
from subprocess import TimeoutExpired

import pytest

SOURCE = "source: {artifact: scores.csv, column: accuracy, where: {model: ours, seed: 42}}"
PAPER = """\
# Methods

We trained for 30 epochs with 4 workers.

# Results

The mean accuracy of ours is 0.924. The mean loss of the base model is 0.460.
"""


@pytest.fixture
def drafted(project):
    project.write("paper.md", PAPER)
    project.write("audit.yaml", "# Mine\nmanuscript: paper.md\n")
    assert "Wrote 2 drafts" in project.audit("draft").text
    return project


@pytest.fixture
def press(drafted, monkeypatch, tmp_path):
    def keys(typed):
        (tmp_path / "keys").write_text(typed)
        with (tmp_path / "keys").open() as stream:
            monkeypatch.setattr("sys.stdin", stream)
            return drafted.audit("accept")

    return keys


def verdicts(project):
    return {result["id"]: result["verdict"] for result in project.results()}


def test_each_sentence_is_shown_with_its_evidence_and_quitting_keeps_what_is_decided(drafted, press):
    outcome = press("a\nq\n")
    assert "The mean loss of the base model is 0.460." in outcome.text
    assert "Observed 0.43" in outcome.text
    assert "2 drafts: 1 accepted, 1 left." in outcome.text
    assert verdicts(drafted) == {"ours-accuracy": "error", "base-loss": "mismatch"}


def test_no_key_changes_nothing(drafted, press):
    before = drafted.snapshot()
    assert press("").code == 0
    assert press("sxsss").code == 0
    assert drafted.snapshot() == before


def test_a_draft_and_a_section_can_be_waived(drafted, press):
    assert "Methods 2 numbers without a claim" in press("waw").text
    assert verdicts(drafted) == {"ours-accuracy": "verified"}
    assert "1 covered, 3 waived, 0 uncovered" in drafted.audit("coverage").text
    assert drafted.read("audit.yaml").startswith("# Mine\nmanuscript: paper.md\n")


@pytest.mark.parametrize(
    "waivers",
    [
        "waivers:\n",
        "waivers: []",
        "waivers: [{printed: 4, why: x}]\n",
        "waivers:\n- printed: 4\n  why: x # n\n\ntitle: T",
    ],
)
def test_a_waiver_joins_those_that_are_there(drafted, press, waivers):
    drafted.write("audit.yaml", "manuscript: paper.md\n" + waivers)
    press("aaw")
    assert "2 covered, 2 waived, 0 uncovered" in drafted.audit("coverage").text


def test_every_draft_can_be_discarded(drafted, press):
    press("dd")
    assert "id:" not in drafted.read("claims/draft.yaml")
    assert "4 uncovered" in drafted.audit("coverage").text


def test_another_source_can_be_picked(drafted, press):
    assert "\n  2  " in press("p2").out
    assert "column: loss, where: {model: base}, reduce: mean" not in drafted.read("claims/draft.yaml")
    assert verdicts(drafted)["base-loss"] != "error"


def test_a_terminal_needs_no_enter(drafted):
    keyboard, terminal = pty.openpty()
    with drafted.start("accept", stdin=terminal) as process:
        while process.poll() is None:  # what is typed before the prompt is thrown away
            os.write(keyboard, b"a" if "draft: true" in drafted.read("claims/draft.yaml") else b"q")
            with suppress(TimeoutExpired):
                process.wait(0.1)
    assert "error" not in verdicts(drafted).values()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("- {id: x, draft: true, says: S, printed: 0.921, @}\n", "- {id: x, says: S, printed: 0.921, @}\n"),
        ("- {id: x, says: É, printed: 0.921, @, draft: true}", "- {id: x, says: É, printed: 0.921, @}"),
        (
            "- draft: true\n  id: x\n  says: S\n  printed: 0.921\n  @",
            "- id: x\n  says: S\n  printed: 0.921\n  @",
        ),
        (
            "- id: x # mine\r\n  says: S\r\n  draft: true\r\n  printed: 0.921\r\n  @\r\n",
            "- id: x # mine\r\n  says: S\r\n  printed: 0.921\r\n  @\r\n",
        ),
    ],
)
def test_accepting_by_id_changes_only_the_key(project, before, after):
    path = project.write("claims/a.yaml", f"\ufeffclaims:\n{before}".replace("@", SOURCE).encode())
    assert project.audit("accept", "x").code == 0
    assert path.read_bytes().decode() == f"\ufeffclaims:\n{after}".replace("@", SOURCE)


def test_one_unknown_id_accepts_nothing(drafted):
    before = drafted.snapshot()
    outcome = drafted.audit("accept", "base-loss", "ours-acuracy")
    assert (outcome.code, drafted.snapshot()) == (2, before)
    assert "Did you mean 'ours-accuracy'" in outcome.text


def test_an_inherited_draft_is_left_to_the_author(project):
    project.write(
        "claims/a.yaml", f"defaults: {{draft: true}}\nclaims: [{{id: x, says: S, printed: 1, {SOURCE}}}]"
    )
    assert "x inherits `draft`" in project.audit("accept", "x").text
