import pytest

X = "sources: {x: {artifact: scores.csv, column: accuracy, where: {model: ours, seed: 42}}}"
MANY = "sources: {x: {artifact: scores.csv, column: accuracy}}"


def mutated(project, *bodies):
    project.claims(*bodies)
    outcome = project.audit("mutate", "--format", "json")
    return outcome.code, outcome.json["claims"][-1]


@pytest.mark.parametrize(
    ("body", "smallest"),
    [
        (f"printed: 0.921, value: x, {X}", 0.0005 / 0.921),
        (f"printed: 0.9, value: x, {X}", 0.029 / 0.921),
        (f"printed: 1.00, tolerance: {{rel: 0.1, why: x}}, value: x, {X}", 0.021 / 0.921),
        (f"holds: x < 1e6, {X}", 1e7),
        (f"holds: sqrt(x) > 0.5, {X}", 1 - 0.25 / 0.921),
        (f"holds: x > 0.87, {MANY}", 0.01 / 0.88),
    ],
)
def test_the_smallest_error_that_is_caught(project, body, smallest):
    code, claim = mutated(project, body)
    assert (code, claim["status"]) == (0, "can fail")
    assert smallest <= claim["smallest_relative_error"] <= 1.1 * smallest


@pytest.mark.parametrize(
    "body",
    [
        "printed: 0, source: {artifact: scores.csv, where: {seed: 7}, reduce: count}",
        "printed: ours, source: {artifact: scores.csv, column: model, where: {loss: 0.3}}",
        f"printed: 6, value: len(x), {MANY}",
    ],
)
def test_zeros_labels_and_lengths_can_fail(project, body):
    assert mutated(project, body)[1]["status"] == "can fail"


def test_a_claim_on_other_printed_numbers_can_fail(project):
    assert (
        mutated(project, "printed: 1.2, unverifiable: lost", """printed: 2.4, value: '2 * printed("c0")'""")[
            1
        ]["status"]
        == "can fail"
    )


@pytest.mark.parametrize(
    "body",
    [
        f"holds: x == x, {X}",
        f"holds: abs(x) >= 0, {MANY}",
        f"printed: 5, value: 0 * x + 5, {X}",
        "printed: 64, value: 2 ** 6",
        f"holds: min(x) <= max(x), {MANY}",
        f"holds: len(x) > 0, {MANY}",
    ],
)
def test_a_claim_that_cannot_fail_exits_1(project, body):
    before = project.read("scores.csv")
    assert mutated(project, body)[0] == 1
    assert "Cannot fail c0 (claims/main.yaml:2)" in project.audit("mutate").text
    assert project.read("scores.csv") == before


def test_an_error_exits_2(project):
    assert mutated(project, "printed: 1, source: {artifact: gone.csv}")[0] == 2


def test_a_project_that_checks_nothing_does_not_pass(empty):
    empty.claims("printed: 3, unverifiable: no log was kept")
    assert empty.audit("mutate").code == 2
