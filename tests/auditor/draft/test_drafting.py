import yaml

PAPER = """\
1 Results

Our model reaches a mean accuracy of 92.4 ± 0.3%. With seed 43 the base loss is 0.450.

The warm run takes 0.450 s, and 17.3 samples were lost.
"""


def drafts(project, name="claims/draft.yaml"):
    return {claim["printed"]: claim for claim in yaml.load(project.read(name), yaml.BaseLoader)["claims"]}


def test_drafts_rank_sources_by_the_sentence_and_never_pass_unaccepted(project):
    project.write("paper.txt", PAPER)
    project.write("timing.json", '{"cold": {"seconds": 0.4501}, "warm": {"seconds": 0.4502}}')
    assert project.audit("draft", "paper.txt").code == 0
    claims = yaml.load(project.read("claims/draft.yaml"), yaml.BaseLoader)["claims"]
    pair, _, loss, warm, lost = claims
    assert [(s["reduce"], s["where"]) for s in pair["sources"].values()] == [
        (how, {"model": "ours"}) for how in ("mean", "std")
    ]
    assert loss["source"] == {
        "artifact": "scores.csv",
        "column": "loss",
        "where": {"model": "base", "seed": "43"},
    }
    assert warm["source"] == {"artifact": "timing.json", "pointer": "/warm/seconds"}
    assert "source" not in lost
    assert {claim["section"] for claim in claims} == {"1"}
    assert {result["verdict"] for result in project.results()} == {"error"}
    assert project.audit("coverage", "paper.txt").code == 1

    project.edit("claims/draft.yaml", "    draft: true\n", "")
    assert "nothing checks this claim" in project.audit("run").err
    project.edit("claims/draft.yaml", "# source: {artifact: , column: , where: {}}", "unverifiable: lost")
    assert [result["verdict"] for result in project.results()] == ["verified"] * 4 + ["unverifiable"]
    assert project.audit("coverage", "paper.txt").code == 0


def test_a_second_draft_adds_only_what_is_new_and_overwrites_nothing(project):
    project.write("paper.txt", "The accuracy was 0.921.")
    project.audit("draft", "paper.txt")
    first = project.read("claims/draft.yaml")
    assert "Every number" in project.audit("draft", "paper.txt").text
    project.write("paper.txt", "The accuracy was 0.921. Later the accuracy was 0.884.")
    assert project.audit("draft", "paper.txt", "-o", "claims/draft.yaml").code == 2
    project.audit("draft", "paper.txt")
    assert project.read("claims/draft.yaml") == first
    assert list(drafts(project, "claims/draft-2.yaml")) == ["0.884"]
    assert len(project.results()) == 2


def test_a_stored_percentage_gets_a_scale(project):
    project.write("t.csv", "site,cover\nridge,41.27\nvalley,12.5\n")
    project.write("paper.txt", "It's {odd}: 'cover' on the ridge # is 41.3%.")
    project.audit("draft", "paper.txt")
    assert drafts(project)["41.3%"]["source"]["scale"] == "0.01"
    assert project.results()[0]["observed"] == 0.4127
