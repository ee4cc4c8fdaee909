"""Claims that give a `printed` number and no quote."""

import pytest

X = "source: {artifact: r.json, pointer: /x}"
Y = "source: {artifact: r.json, pointer: /y}"


@pytest.mark.parametrize(
    ("printed", "text", "verdict"),
    [
        ("8 ms", "It took 8 milliseconds.", "verified"),
        ("8 ms", "It took 8 ms/step.", "verified"),
        ("8 ms", "It took 8 and 9 ms.", "verified"),
        ("8 mg", "Doses are in mg. We gave 8 in all.", "verified"),
        ("8 mg", "We gave 8 in all.", "mismatch"),
        ("8 mg/kg", "We gave 8 mg/kg in all.", "verified"),
        (r"'\SI{8}{\kilo\gram}'", "It weighs 8 kg.", "verified"),
        (r"'\SI{8}{\kilo\gram}'", "It weighs 8 g.", "mismatch"),
        ("8 °C", "It was 8 degrees Celsius.", "verified"),
        ("8 °C", "It was 8° F.", "mismatch"),
        ("8 km s^-1", "It flew at 8 m s^-1.", "mismatch"),
        ("8 tokens/s", "It wrote 8 tokens/min.", "mismatch"),
        ("8 GFLOPs", "It needs 8 TFLOPs.", "mismatch"),
        ("8 ms", "| Run | Time, s |\n|---|---|\n| a | 8 |\n", "mismatch"),
        ("8 ms", "| Run | Time |\n|---|---|\n| Net (L) | 8 |\n", "verified"),
        ("8 plots", "We had 8 sites.", "verified"),
        ("8×", "It is 8 times as fast.", "verified"),
        ("8 ms", "It took 8 seconds.", "mismatch"),
        ("8 ms", "It took 8 and 9 min.", "mismatch"),
        ("8 mg/kg", "We gave 8 mg/L.", "mismatch"),
        ("8 GiB", "It is 8 GB.", "mismatch"),
        ("8 ms", "| Run | Time (s) |\n|---|---|\n| a | 8 |\n", "mismatch"),
        ("8 ms", "| Run | Time (ms) |\n|---|---|\n| a | 8 |\n", "verified"),
    ],
)
def test_a_unit_that_the_claim_prints_must_be_the_texts(paper, printed, text, verdict):
    assert paper(text, x=8).result(f"printed: {printed}, {X}")["verdict"] == verdict


def test_a_percentage_is_not_found_in_a_fraction(paper):
    result = paper("The level is 0.08.", x=0.08).result(f"printed: 8%, {X}")
    assert "paper.md:1 prints it without a percent sign" in result["message"]


@pytest.mark.parametrize(
    ("words", "value", "verdict"),
    [
        ("is more than", 7.97, "mismatch"),
        ("is at least", 7.97, "mismatch"),
        ("is over", 7.97, "mismatch"),
        ("is no more than", 8.03, "mismatch"),
        ("stays below", 8.03, "mismatch"),
        ("never exceeds", 8.03, "mismatch"),
        ("is more than", 8.03, "verified"),
        ("is up to", 8.03, "verified"),
        ("was averaged over", 7.97, "verified"),
    ],
)
def test_a_bound_in_words_has_a_wrong_side(paper, words, value, verdict):
    assert paper(f"It {words} 8.0 here.", x=value).result(f"printed: 8.0, {X}")["verdict"] == verdict


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("The gain surpasses 8.0 here.", 8.03, 7.97),
        ("The gain is 8.0 or more here.", 8.03, 7.97),
        ("The lag is 8.0 ms at most.", 7.97, 8.03),
        ("The lag is less than or equal to 8.0 here.", 7.97, 8.03),
        ("The lag doesn't exceed 8.0 here.", 7.97, 8.03),
        ("None of the lags exceeds 8.0 here.", 7.97, 8.03),
        ("It ends without exceeding 8.0 here.", 7.97, 8.03),
        ("With no tuning, the gain exceeds 8.0 here.", 8.03, 7.97),
        ("It is not only above 8.0 here.", 8.03, 7.97),
    ],
)
def test_the_side_of_a_bound_follows_its_whole_clause(paper, text, right, wrong):
    project = paper(text, x=right, y=wrong)
    assert project.result(f"printed: 8.0, {X}")["verdict"] == "verified"
    assert project.result(f"printed: 8.0, {Y}")["verdict"] == "mismatch"


@pytest.mark.parametrize(
    ("text", "value", "verdict"),
    [
        ("Accuracy over 5 seeds.", 10, "mismatch"),
        ("Results are over 5 seeds.", 10, "mismatch"),
        ("It holds under 5.5% noise.", 0.01, "mismatch"),
        ("Over 5.5% agreed.", 0.1, "verified"),
        ("It ends in under 5 s.", 3, "verified"),
        ("The share is over 5.5% now.", 0.1, "verified"),
    ],
)
def test_a_quote_reads_over_and_under_as_bounds_only_if_the_word_before_says_so(paper, text, value, verdict):
    quote = " ".join(text.split()[:-2])
    assert paper(text, x=value).result(f"quote: '{quote} {{}}', {X}")["verdict"] == verdict


@pytest.mark.parametrize("tie", ["printed: 8", "quote: '{words} {{}}'"])
@pytest.mark.parametrize(
    ("start", "words", "keys", "verdict"),
    [
        ("The gain", "exceeds", X, "mismatch"),
        ("The lag", "is less than", X, "mismatch"),
        ("The lag", "is at most", X, "verified"),
        ("The lag", "never exceeds", X, "verified"),
        ("The limit", "is more than", f"kind: setting, {X}", "verified"),
        ("We drop a run if its lag", "exceeds", X, "verified"),
        ("We drop reads", "shorter than", X, "verified"),
        ("It ran on", "more than", "source: {artifact: r.json, pointer: /y, reduce: sum}", "mismatch"),
    ],
)
def test_a_number_is_not_more_than_itself_unless_it_may_be_a_threshold(
    paper, tie, start, words, keys, verdict
):
    project = paper(f"{start} {words} 8 here.", x=8, y=[3, 5])
    assert project.result(f"{tie.format(words=words)}, {keys}")["verdict"] == verdict


def test_a_value_well_inside_a_bound_in_words_is_told_how_to_claim_it(paper):
    project = paper("It exceeds 8.0 here.", x=9)
    assert "give `printed: '>= 8.0'`" in project.result(f"printed: 8.0, {X}")["message"]
    assert project.result(f"printed: '>= 8.0', {X}")["verdict"] == "verified"


@pytest.mark.parametrize(("oaks", "elms"), [(3.5, 4.5), (3.5, 4.25), (35, 4.5)])
@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("Oaks grew {} while elms grew {}.", "oaks", "elms"),
        ("We saw {} for oaks and {} for elms.", "oaks", "elms"),
        ("Oaks and elms grew {} and {}, respectively.", "oaks", "elms"),
        ("With oaks it is {} and the elms had {}.", "oaks", "the elms"),
        ("It went from {} to {}.", "went from", "to"),
        ("| Plot | Oaks | Elms |\n|---|---|---|\n| a | {} | {} |\n", "oaks", "elms"),
    ],
)
def test_two_contexts_notice_a_swap_of_any_two_numbers(paper, text, first, second, oaks, elms):
    project = paper(text.format(oaks, elms), x=oaks, y=elms)
    project.claims(f"printed: {oaks}, context: {first}, {X}", f"printed: {elms}, context: {second}, {Y}")
    assert project.audit("run").code == 0
    project.write("paper.md", text.format(elms, oaks))
    assert project.audit("run").code == 1


def test_a_context_does_not_reach_past_a_decimal_right_after_it(paper):
    project = paper("Oaks grew 4.25 while elms grew 3.5.", x=3.5, y=4.25)
    results = project.results(f"printed: 3.5, context: oaks grew, {X}", f"printed: 4.25, {Y}")
    assert results[0]["verdict"] == "mismatch"


@pytest.mark.parametrize(("oaks", "elms"), [(3.5, 4.5), (35, 45)])
def test_a_context_picks_the_nearest_number(paper, oaks, elms):
    project = paper(f"Oaks grew {oaks} while elms grew {elms}.", x=oaks, y=elms)
    project.claims(f"printed: {oaks}, context: oaks grew, {X}", f"printed: {elms}, context: elms grew, {Y}")
    assert project.audit("run").code == 0
    project.write("paper.md", f"Oaks grew {elms} while elms grew {oaks}.")
    results = project.results()
    assert [result["verdict"] for result in results] == ["mismatch", "mismatch"]
    assert f"nearest to those words is {elms}, at paper.md:1" in results[0]["message"]


def test_a_context_reaches_past_a_count_that_has_its_own_claim(paper):
    project = paper("We had 35 trees on the 4 plots that were fenced.", x=35, y=4)
    assert project.result(f"printed: 35, context: were fenced, {X}")["verdict"] == "mismatch"
    project.claims(f"printed: 35, context: were fenced, {X}", f"printed: 4, {Y}")
    assert project.audit("run").code == 0


@pytest.mark.parametrize("text", ["They grew 2.5, 3.0 and 3.5.", "They grew (n = 40) by as much as 3.5."])
def test_a_context_reaches_through_a_list_and_past_other_kinds_of_number(paper, text):
    assert paper(text, x=3.5).result(f"printed: 3.5, context: they grew, {X}")["verdict"] == "verified"


@pytest.mark.parametrize(
    ("text", "value", "words"),
    [
        ("# One\n\nNone.\n\n# Two\n\nIt is 3.5.", 3.5, "only moved, to paper.md:7 (Two)"),
        ("# First\n\nIt is 3.5.", 3.5, "The number is at paper.md:3 (First)"),
        ("# One\n\nIt is 4.2.", 4.2, "paper.md:3 prints 4.2, which is observed: update `printed`"),
        ("# One\n\nIt is 3.5.", 4.2, "It is printed at paper.md:3"),
    ],
)
def test_a_moved_number_is_told_from_a_wrong_one(paper, text, value, words):
    result = paper(text, x=value).result(f"printed: 3.5, section: One, {X}")
    assert result["verdict"] == "mismatch"
    assert words in result["message"]


def test_a_document_is_read_without_a_manuscript(paper):
    project = paper("", x=3.5)
    project.write("audit.yaml", "")
    project.write("NOTES.md", "It is 4.5.")
    assert project.result(f"printed: 3.5, document: NOTES.md, {X}")["verdict"] == "mismatch"


def test_a_section_selects_its_claims_under_any_name(paper):
    text = "\\section{Aims} Here 9.5.\n\\section{Yield}\\label{y} Here 1.5, 2.5 and 3.5."
    project = paper(text, kind="tex", x=0)
    places = ["section: '2', printed: 1.5", "section: y, printed: 2.5", "printed: 3.5", "printed: 9.5"]
    project.claims(*(f"{place}, {X}" for place in places))
    claims = project.audit("run", "--section", "Yield", "--format", "json").json["claims"]
    assert [claim["id"] for claim in claims] == ["c0", "c1", "c2"]


@pytest.mark.parametrize(
    ("text", "change"),
    [
        ("Elms reached 4.5. Much later, the oaks stood at 3.5. Oaks did worse than elms.", None),
        ("Oaks grew 4.5 while elms grew 3.5. Oaks did worse than elms.", "place"),
        ("Oaks grew 3.5 while elms grew 4.5. Oaks did no worse than elms.", "sentence"),
    ],
)
def test_the_lock_remembers_places(paper, text, change):
    project = paper("Oaks grew 3.5 while elms grew 4.5. Oaks did worse than elms.", x=3.5, y=4.5)
    statement = "artifact: r.json, sources: {x: {pointer: /x}, y: {pointer: /y}}, holds: x < y"
    project.claims(f"printed: 3.5, {X}", f"printed: 4.5, {Y}", f"context: worse than elms, {statement}")
    assert project.audit("lock").code == 0
    project.write("paper.md", text)
    assert project.audit("run").code == 0
    changes = project.audit("drift", "--format", "json").json["changes"]
    assert {found["what"] for found in changes} == ({change} if change else set())


def test_renumbered_citations_and_floats_leave_a_sentence_the_same(paper):
    project = paper("Oaks did worse [3], as in Table 2.", x=3.5)
    project.claims("context: did worse, sources: {x: {artifact: r.json, pointer: /x}}, holds: x < 4")
    assert project.audit("lock").code == 0
    project.write("paper.md", "Oaks did worse [4, 5], as in Table 3.")
    assert project.audit("drift").code == 0


def test_a_huge_value_is_a_plain_mismatch(paper):
    assert paper("It is 3.5.", x=1e300).result(f"printed: 3.5, {X}")["verdict"] == "mismatch"
