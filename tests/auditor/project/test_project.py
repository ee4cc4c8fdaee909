import json

import jsonschema
import pytest
import yaml

SOURCE = "source: {artifact: scores.csv, column: accuracy, where: {model: ours, seed: 42}}"
TYPED = """\
x-shared: &shared {column: accuracy, reduce: each}
defaults:
  section: 2.10
  artifact: scores.csv
claims:
  - id: accuracy
    says: Accuracy on every seed
    source:
      <<: *shared
      where: {seed: [42, 43]}
    cases:
      ours: {printed: 0.9, where: {model: ours}}
      base: {printed: 0.880, where: {model: base, seed: 42}, section: 3}
      loss: {printed: '< 0.5', source: {column: loss}}
      other: {printed: 3.20, source: {artifact: other.json, pointer: /x}}
"""


def test_defaults_cases_anchors_and_subfolders(project):
    project.write("claims/deep/er.YML", TYPED)
    project.write("other.json", '{"x": 3.204}')
    found = [(r["id"], r["verdict"], r["printed"], r["section"], r["line"]) for r in project.results()]
    assert found == [
        ("accuracy.ours", "verified", "0.9", "2.10", 12),
        ("accuracy.base", "verified", "0.880", "3", 13),
        ("accuracy.loss", "verified", "< 0.5", "2.10", 14),
        ("accuracy.other", "verified", "3.20", "2.10", 15),
    ]


def test_every_problem_is_reported_at_once(project):
    project.write(
        "claims/a.yaml",
        """\
        claims:
          - id: one
            says: First
            printd: 1
            unverifiable: lost
          - id: two
            says: Second
            printed: 1
            printed: 2
            source:
              artifact: scores.csv
              colum: accuracy
              reduce: average
          - id: one
            printed: 1
            tolerance: {rel: 0.1}
            unverifiable: lost
        """,
    )
    project.write("claims/b.yaml", "claims:\n  - id: three\n    printed: >32\n")
    project.write("audit.yaml", "tolerances: {}\nstage: {}\n")
    outcome = project.audit("run", "--format", "json")
    assert (outcome.code, outcome.out) == (2, "")
    expected = [
        "audit.yaml:2: unknown key 'stage'. Did you mean 'stages'?",
        "claims/a.yaml:4: unknown key 'printd'. Did you mean 'printed'",
        "claims/a.yaml:9: the key 'printed' is repeated (first on line 8)",
        "claims/a.yaml:12: unknown key 'colum'. Did you mean 'column'",
        "claims/a.yaml:13: source.reduce: 'average' is not a reduction",
        "claims/a.yaml:14: `says` is missing",
        "claims/a.yaml:14: the id 'one' is repeated (first at claims/a.yaml:2)",
        "claims/a.yaml:16: `tolerance.why` is missing",
        "claims/b.yaml:3: invalid YAML",
        "The project has 9 problems",
    ]
    assert [
        line[: len(start)] for line, start in zip(outcome.err.splitlines(), expected, strict=True)
    ] == expected


@pytest.mark.parametrize(
    "printed", [">32", ">5", r'"$5\times10^{-3}$"', r'"25\%"', "[3.9,4.7]\\times 10^{-4}", "{\\sim}4.7"]
)
def test_latex_and_bounds_need_single_quotes(project, printed):
    project.write(
        "claims/a.yaml", f"claims:\n  - id: a\n    says: b\n    printed: {printed}\n    unverifiable: lost\n"
    )
    outcome = project.audit("run")
    assert outcome.code == 2
    assert "claims/a.yaml:4" in outcome.err
    assert "single quotes" in outcome.err


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("printed: 1", "nothing checks this claim"),
        (SOURCE, "`printed` is missing"),
        ("printed: 1, holds: 1 < 2", "leave the printed number unchecked"),
        (f"printed: 1, unverifiable: lost, {SOURCE}", "only one of source, unverifiable"),
        ("printed: 1, unverifiable: ' '", "must not be empty"),
        ("printed: [], unverifiable: lost", "empty list"),
        ("printed: 6,312, unverifiable: lost", "comma needs single quotes"),
        (f"printed: 1, tolerance: exakt, {SOURCE}", "Did you mean 'exact'"),
        (f"printed: 1, tolerance: 0.1, {SOURCE}", "{rel: 0.1, why: ...}"),
        (f"printed: 1, tolerance: {{rel: 0.1, abs: 1, why: x}}, {SOURCE}", "exactly one of"),
        (f"printed: 1, tolerance: {{abs: .inf, why: x}}, {SOURCE}", "tolerance.abs"),
        (f"printed: 1, tolerance: {{abs: nan, why: x}}, {SOURCE}", "tolerance.abs"),
        (f"printed: 1, assumes: [seed], {SOURCE}", "no assumption 'seed'"),
        (f"printed: 1, known: {{kind: typo, why: x}}, {SOURCE}", "'paper-error' or 'not-reproduced'"),
        (f"printed: 1, times: 0, {SOURCE}", "whole number from 1"),
        (f"printed: 1, column: x, {SOURCE}", "belongs under `source`"),
        ("printed: 1, source: {artifact: a.csv, where: {x: []}}", "nothing is given"),
        ("printed: 1, source: {artifact: a.csv, where: {x: {gte: 1}}}", "'gte' is not a test"),
        ("printed: 1, source: {artifact: a.csv, scale: 0}", "other than zero"),
        (f"printed: 1, cases: {{}}, {SOURCE}", "`cases` maps a name"),
    ],
)
def test_an_invalid_claim_names_its_line_and_cause(project, body, cause):
    project.claims(body)
    outcome = project.audit("run")
    assert outcome.code == 2
    assert "claims/main.yaml:2:" in outcome.err
    assert cause in outcome.text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("- id: a\n", "under a `claims:` key"),
        ("claim:\n  - id: a\n", "Did you mean 'claims'"),
        ("claims:\n\t- id: a\n", "not tabs"),
        ("claims: []\n---\nclaims: []\n", "second YAML document"),
        ("format: 2\nclaims: []\n", "Upgrade claims-audit"),
        ("claims:\n  - !!python/object/apply:os.system [ls]\n", "is not read"),
        (b"claims:\n# \xe9\n", ":2: not UTF-8"),
    ],
)
def test_an_invalid_file_is_never_passed_over(project, text, cause):
    project.claims(f"printed: 0.921, {SOURCE}")
    project.write("claims/other.yaml", text)
    outcome = project.audit("run")
    assert outcome.code == 2
    assert "claims/other.yaml:" in outcome.err
    assert cause in outcome.text


def test_the_root_is_found_upwards_or_named(project, monkeypatch):
    project.claims(f"printed: 0.921, {SOURCE}")
    monkeypatch.chdir(project.write("a/b/c.txt", "").parent)
    assert project.audit("run").code == 0
    monkeypatch.chdir(project.root.parent)
    assert "audit init" in project.audit("run").err
    assert project.audit("run", "--project", project.root).code == 0
    assert project.audit("--project", project.root, "run").code == 0


def test_the_schemas_accept_real_files_and_refuse_a_typo(project, repository):
    claims, config = project.audit("schema").json, project.audit("schema", "--config").json
    jsonschema.validate(
        json.loads(json.dumps(yaml.safe_load((repository / "audit.yaml").read_text()))), config
    )
    validator = jsonschema.Draft202012Validator(claims)
    for text in [TYPED, *(path.read_text() for path in (repository / "claims").glob("*.yaml"))]:
        validator.validate(json.loads(json.dumps(yaml.load(text, yaml.CSafeLoader))))
    assert not validator.is_valid({"claims": [{"id": "a", "printd": 1}]})


def test_the_more_particular_artifact_and_where_win(project):
    project.write("other.csv", "model,seed,accuracy\nbase,42,0.5\n")
    project.write(
        "claims/a.yaml",
        """\
        defaults:
          where: {model: base, seed: 42}
          source: {artifact: scores.csv, column: accuracy}
        claims:
          - {id: a, says: x, printed: 0, source: {where: {model: ours}}}
          - {id: b, says: x, printed: 0, artifact: other.csv}
          - id: c
            says: x
            printed: 0
            where: {seed: 43}
            cases: {d: {source: {where: {seed: 44}}}, e: {artifact: other.csv, where: {seed: 42}}}
        """,
    )
    assert [result["observed"] for result in project.results()] == [0.921, 0.5, 0.93, 0.5]


def test_claims_in_a_linked_folder_are_loaded(project):
    project.write("more/a.yaml", f"claims: [{{id: a, says: b, printed: 0.5, {SOURCE}}}]")
    (project.root / "claims/more").symlink_to("../more")
    (project.root / "more/loop").symlink_to(".")
    assert project.audit("run").code == 1


@pytest.mark.parametrize("name", ["scores.csv", "claims/main.yaml", "paper.md"])
def test_a_report_overwrites_nothing_under_audit(project, name):
    project.claims(f"printed: 0.921, {SOURCE}")
    project.write("paper.md", "It is 0.921.")
    before = project.snapshot()
    assert project.audit("run", "--manuscript", "paper.md", "-o", name).code == 2
    assert project.snapshot() == before


@pytest.mark.parametrize("removal", ["where: {model: null}", "source: {where: {model: null}}"])
@pytest.mark.parametrize(
    "inherited",
    ["source: {reduce: count, where: {model: ours}}", "source: {reduce: count}, where: {model: ours}"],
)
def test_null_removes_an_inherited_filter(project, inherited, removal):
    cases = f"cases: {{some: {{printed: 3}}, all: {{printed: 6, {removal}}}}}"
    results = project.results(f"artifact: scores.csv, {inherited}, {cases}")
    assert [result["observed"] for result in results] == [3, 6]


def test_a_fault_in_a_list_that_is_longer_than_the_inherited_one(project):
    project.write(
        "claims/a.yaml",
        """\
        defaults: {also: [{section: One}]}
        claims:
          - id: a
            says: Something
            unverifiable: lost
            also:
              - {section: One}
              - {sections: Two}
        """,
    )
    assert "claims/a.yaml:8: unknown key 'sections'" in project.audit("run").err
