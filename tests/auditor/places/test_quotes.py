import pytest

X = "source: {artifact: r.json, pointer: /x}"
BOTH = "artifact: r.json, sources: {x: {pointer: /x}, y: {pointer: /y}}, value: '[x, y]'"


@pytest.mark.parametrize(
    ("text", "quote", "value", "printed"),
    [
        ("Our \\emph{Full} model\nscores~$7.25$ here.", "full model scores {}", 7.25, "7.25"),
        ("It scores 7.25 here.", r"\textbf{scores} ${}$ HERE", 7.25, "7.25"),
        ("It beats 3.1 with 7.25 today.", "beats 9.9 with {}", 7.25, "7.25"),
        ("In four trials it took 7.25 tries.", "in six trials it took {}", 7.25, "7.25"),
        ("As in~\\cite{a}, we get 7.25.", "as in, we get {}", 7.25, "7.25"),
        ("As in~\\cite{a}, we get 7.25.", r"as in \cite{a}, we get {}", 7.25, "7.25"),
        ("\\newcommand{\\us}{Deep Net}\\us{} gets 7.25.", r"\us{} gets {}", 7.25, "7.25"),
        ("Net-18 has 1.5, and Net-50 has 7.25.", "Net-50 has {}", 7.25, "7.25"),
        ("The shift is $-7.25$ here.", "shift is {} here", -7.25, "-7.25"),
        ("A share of 72.5\\% agreed.", "share of {} agreed", 0.725, "72.5%"),
        ("A share of 72.5\\% agreed.", "share of {}% agreed", 0.725, "72.5%"),
        ("It takes 7.25 ms in all.", "takes {} in all", 7.25, "7.25 ms"),
        ("It takes 7.25 ms in all.", "takes {} ms in all", 7.25, "7.25 ms"),
        ("We saw 7.25 million stars.", "saw {} million stars", 7.25e6, "7.25 million"),
        ("It rose from 1.5 to 7.25 later.", "from 1.5 to {} later", 7.25, "7.25"),
        ("It rose from 7.25 to 9.5 later.", "rose from {}", 7.25, "7.25"),
        ("The mean is $7.25 \\pm 0.5$ here.", "mean is {} ± 0.5", 7.25, "7.25"),
        ("The mean is $7.25 \\pm 0.5$ here.", "mean is 7.25 ± {}", 0.5, "0.5"),
        ("It lies at $(6.3 \\pm 0.2)\\times10^{-4}$ now.", "lies at {} ± 0.2", 6.3e-4, "6.3×10^{-4}"),
        ("The mean is $7.25 \\pm 0.5$ here.", "± {} here", 0.5, "0.5"),
        ("We got \\textbf{7.25} here.", r"got \textbf{} here", 7.25, "7.25"),
        ('The na\\"ive rule gets 7.25.', r"na\"ive rule gets {}", 7.25, "7.25"),
        ("It gets 7.25 (Li et al., 2020; Wu 2021) here.", "gets {} here", 7.25, "7.25"),
        ("They span 7.25--9.5 here.", "span {}–9.5", 7.25, "7.25"),
        ("Here $p < 0.05$ holds.", "here p < {}", 0.01, "< 0.05"),
        ("Errors stay below 0.05 here.", "stay below {}", 0.01, "≤ 0.05"),
        ("\\begin{tabular}{lrr}Ours & 1.5 & 7.25\\end{tabular}", "Ours & 1.5 & {}", 7.25, "7.25"),
    ],
)
def test_a_quote_reads_its_number(paper, text, quote, value, printed):
    project = paper(text, kind="tex", x=value)
    result = project.result(f"quote: '{quote}', {X}")
    assert (result["verdict"], result["printed"]) == ("verified", printed), result["message"]
    project.write("r.json", '{"x": 0.0987}')
    assert project.results()[0]["verdict"] == "mismatch"


@pytest.mark.parametrize("quote", ["mean is {} here", "mean is {}", "is {} ± {}", "{} here"])
def test_a_claim_with_two_values_takes_a_whole_pair(paper, quote):
    project = paper("The mean is 7.25 ± 0.5 here.", x=7.25, y=0.5)
    assert project.result(f"quote: '{quote}', {BOTH}")["verdict"] == "verified"
    assert project.audit("coverage").code == 0


def test_a_quote_survives_moving_and_gives_its_place(paper):
    project = paper("# Old\n\nThe yield was 7.25.\n", x=7.25)
    project.claims(f"quote: 'yield was {{}}', {X}")
    project.write("paper.md", "# New\n\nMore words.\n\nThe  yield was **7.3**.\n")
    (result,) = project.results()
    assert result["verdict"] == "verified"
    assert result["places"] == [
        {"file": "paper.md", "line": 5, "column": 18, "text": "7.3", "section": "New"}
    ]


def test_a_mismatch_gives_the_line_the_rounded_value_and_unclaimed_repeats(paper):
    project = paper("In short, 7.25.\n\nThe yield was 7.25.\n", x=8.19952)
    project.claims(f"quote: 'yield was {{}}', {X}")
    text = project.audit("run").text
    for words in ("paper.md:3", "prints as 8.20", "also at paper.md:1, without a claim"):
        assert words in text


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("quote: 'was {}'", "fits 2 places: paper.md:3, paper.md:7"),
        ("quote: 'the harvest yield came to {}'", "The nearest: paper.md:3: 'The yield was 7.25.'"),
        ("quote: 'yield was {}', section: Two", "has moved to paper.md:3"),
        ("quote: 'ield was {}'", "fits nowhere"),
    ],
)
def test_a_quote_that_does_not_fit_once_is_an_error(paper, keys, words):
    project = paper("# One\n\nThe yield was 7.25.\n\n# Two\n\nIts cost was 7.25.\n", x=7.25)
    result = project.result(f"{keys}, {X}")
    assert result["verdict"] == "error"
    assert words in result["message"]
    assert project.audit("coverage").code == 1


def test_a_section_narrows_a_quote(paper):
    project = paper("# One\n\nIt was 1.5.\n\n# Two\n\nIt was 7.25.\n", x=7.25)
    assert project.result(f"quote: 'it was {{}}', section: Two, {X}")["verdict"] == "verified"


def test_each_place_under_also_is_read_and_checked(paper):
    project = paper("About 7 grew.\n\nExactly 7.25 grew.\n", x=7.25)
    project.claims(f"quote: 'exactly {{}}', also: [{{quote: 'about {{}}'}}], {X}")
    assert project.audit("run").code == project.audit("coverage").code == 0
    project.edit("paper.md", "About 7", "About 8")
    assert "printed at paper.md:1" in project.results()[0]["message"]


def test_printed_beside_a_quote_must_be_the_texts_and_needs_no_manuscript(paper):
    project = paper("The yield was 9.9.", x=7.25)
    result = project.result(f"quote: 'yield was {{}}', printed: 7.25, {X}")
    assert result["verdict"] == "mismatch"
    assert "paper.md:1 prints 9.9" in result["message"]
    project.write("audit.yaml", "")
    assert project.audit("run").code == 0
    assert "--manuscript" in project.result(f"quote: 'yield was {{}}', {X}")["message"]


def test_a_quoted_number_serves_in_printed_and_in_a_spot_check(paper):
    project = paper("Of them, 3 failed. Twice that is 6.", x=3)
    project.claims(f"quote: '{{}} failed', {X}", """quote: 'that is {}', value: '2 * printed("c0")'""")
    assert project.audit("run").code == project.audit("mutate").code == 0
    assert project.audit("check", "6").out.startswith("verified  c1")


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        (f"quote: the yield, {X}", "lacks the {}"),
        (f"quote: 'yield {{}}', times: 2, {X}", "takes no `times`"),
        ("quote: 'yield {}', holds: 1 < 2", "would leave the printed number unchecked"),
    ],
)
def test_keys_that_contradict_a_quote(paper, keys, cause):
    project = paper("The yield 5.")
    project.claims(keys)
    assert cause in project.audit("run").err


@pytest.mark.parametrize("quote", ["R² = {}", "$R^2$ = {}", "CO2 has R2 = {}"])
def test_raised_and_lowered_digits_match_however_they_are_typed(paper, quote):
    assert paper("CO₂ has R² = 0.91.", x=0.91).result(f"quote: '{quote}', {X}")["verdict"] == "verified"


def test_a_quote_has_the_papers_decimal_commas(paper):
    project = paper("Es stieg 1,5 gegen 7,25 an.", x=7.25)
    project.write("audit.yaml", "manuscript: paper.md\ndecimal: ','")
    assert project.result(f"quote: 'stieg 1,5 gegen {{}}', {X}")["verdict"] == "verified"


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [("five", "5", 0), ("5 ms", "5 milliseconds", 0), ("5 ms", "5 s", 1), ("5", "5.0", 1)],
)
def test_another_spelling_of_a_quoted_number_is_no_drift(paper, old, new, code):
    project = paper(f"It took {old} here.", x=5)
    project.claims(f"quote: 'it took {{}}', {X}")
    assert project.audit("lock").code == 0
    project.edit("paper.md", old, new)
    assert project.audit("drift").code == code


@pytest.mark.parametrize("reference", ["Table 1", r"Table~\ref{t}", "Table [ref]"])
def test_a_quote_fits_across_a_cross_reference(paper, reference):
    project = paper(r"As Table~\ref{t} shows, we reach 4.5.", kind="tex", x=4.5)
    claim = f"quote: 'As {reference} shows, we reach {{}}', source: {{artifact: r.json, pointer: /x}}"
    assert project.result(claim)["verdict"] == "verified"
