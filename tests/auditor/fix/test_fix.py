import json
import random
import zipfile
from pathlib import Path

import pypandoc
import pytest
import typst

X = "source: {artifact: r.json, pointer: /x}"
Y = "source: {artifact: r.json, pointer: /y}"
BOTH = "artifact: r.json, sources: {x: {pointer: /x}, y: {pointer: /y}}"


@pytest.mark.parametrize(
    ("kind", "old", "value", "new"),
    [
        ("tex", "7.50", 12.004, "12.00"),
        ("tex", "$-7.5$", -0.26, "$-0.3$"),
        ("tex", ".45", 0.5149, ".51"),
        ("tex", r"45.5\%", 0.99949, r"99.9\%"),
        ("tex", "4{,}500", 1234567.4, "1{,}234{,}567"),
        ("tex", r"4\,500.5", 987.66, "987.7"),
        ("tex", r"$2.50\times10^{-2}$", 0.0099996, r"$1.00\times10^{-2}$"),
        ("tex", r"$2.5\cdot10^3$", 0.000071, r"$7.1\cdot10^{-5}$"),
        ("tex", r"\num{2.5e-03}", 0.00071, r"\num{7.1e-04}"),
        (
            "tex",
            r"\num[round-mode=places,round-precision=1]{2.547}",
            3.14159,
            r"\num[round-mode=places,round-precision=1]{3.1}",
        ),
        ("tex", r"\textbf{2.5} million", 13_449_000, r"\textbf{13.4} million"),
        ("tex", "$10^{-3}$", 1e-5, "$10^{-5}$"),
        ("tex", "Seven", 21, "Twenty-one"),
        ("md", "2.5 × 10⁻³", 1.26e-11, "1.3 × 10⁻¹¹"),
        ("md", "2.5 × 10^−3^", 0.00071, "7.1 × 10^−4^"),
        ("md", "**1,204**", 999, "**999**"),
    ],
)
def test_a_new_value_keeps_the_old_spelling(paper, kind, old, value, new):
    project = paper(f"We saw {old} in all.", kind=kind, x=value)
    project.claims(f"quote: 'we saw {{}}', {X}")
    before = project.read(f"paper.{kind}")
    assert project.audit("fix").code == 1
    assert project.read(f"paper.{kind}") == before
    outcome = project.audit("fix", "--write")
    assert project.read(f"paper.{kind}") == before.replace(old, new), outcome.out
    assert outcome.code == project.audit("run").code == 0


def test_two_numbers_keep_the_exponent_that_they_share(paper):
    project = paper(r"It is $(6.3 \pm 0.2)\times10^{-4}$.", kind="tex", x=0.001234, y=0.00004)
    project.claims(rf"printed: '$(6.3 \pm 0.2)\times10^{{-4}}$', {BOTH}, value: '[x, y]'")
    assert project.audit("fix", "--write").code == project.audit("run").code == 0
    assert r"(12.3 \pm 0.4)\times10^{-4}" in project.read("paper.tex")


def test_every_place_and_printed_change_and_no_other_byte(empty):
    main = "\ufeff\\documentclass{article}\r\n\\def\\n{OLD}\r\n\\begin{document}\r\n"
    main += "% 7.25\r\nÜ \\n, \\n.\\input{b}\\end{document}"
    claims = f'# 7.25\r\nclaims:\r\n  - {{id: é, says: was 7.25, printed: "R^2 = OLD", times: 2, {X},\r\n'
    claims += "     also: [{printed: ROUND}]}"
    files = {"main.tex": main, "b.tex": "About ROUND.\n", "claims/a.yaml": claims}

    def spelled(exact, rounded):
        return {
            name: text.replace("OLD", exact).replace("ROUND", rounded).encode()
            for name, text in files.items()
        }

    for name, content in spelled("7.25", "7.2").items():
        empty.write(name, content).chmod(0o640)
    empty.write("audit.yaml", "manuscript: main.tex")
    empty.write("r.json", '{"x": 18.118}')
    assert "+About 18.1." in empty.audit("fix").out
    assert empty.audit("fix", "--write").code == empty.audit("run").code == 0
    for name, content in spelled("18.12", "18.1").items():
        assert (empty.root / name).read_bytes() == content
        assert (empty.root / name).stat().st_mode & 0o777 == 0o640


def test_a_number_that_is_calculated_from_printed_ones_follows_them(paper):
    project = paper("Of 40 plots, 10 failed. That is 25%.", x=50, y=20)
    share = """quote: 'that is {}', value: 'printed("c1") / printed("c0")'"""
    project.claims(f"quote: 'of {{}} plots', {X}", f"printed: 10, {Y}", share)
    assert project.audit("fix", "--write").code == project.audit("run").code == 0
    assert project.read("paper.md") == "Of 50 plots, 20 failed. That is 40%."


def test_printed_follows_a_text_that_is_already_right(paper):
    project = paper("It is 8.5.", x=8.5)
    project.claims(f"printed: 7.5, {X}")
    assert project.audit("fix", "--write").code == project.audit("run").code == 0


FIRST = f"quote: 'it is {{}}', {X}"


@pytest.mark.parametrize(
    ("text", "claims", "reason"),
    [
        ("It is 1.5 and then 2.5.", [FIRST, f"quote: 'then {{}}', {Y}, scale"], "would change its sign"),
        ("It is 1.5, with p < 0.05.", [FIRST, f"printed: '< 0.05', {Y}"], "shares a sentence with c1"),
        ("It exceeds 9.5.", [f"printed: 9.5, {X}"], "is a bound"),
        ("Here p = 0.03.", [f"printed: 0.03, {Y}"], "would cross 0.05"),
        ("| A | p |\n|---|---|\n| u | 0.03 |\n", [f"printed: 0.03, {Y}"], "would cross 0.05"),
        ("It is 1.5× as fast.", [f"quote: 'it is {{}}', {Y}"], "would cross 1"),
        ("It is 1.5, lower than their 2.5.", [FIRST], "would reverse the comparison"),
        ("It is 777.7.", [FIRST], "may only lack `scale: 100`"),
        ("By day 1 500 grew.", [f"quote: 'By day {{}}', {X}"], "spaces between its thousands"),
        ("It is 1.5 s.", [f"{FIRST}, printed: 1.5 ms"], "is printed in s"),
        ("Theirs is 1.5.\n\nOurs is 1.5.", [f"printed: 1.5, {X}"], "may as well be the 1.5 at paper.md:3"),
        ("It is 1.5 or 1.5.", [f"printed: 1.5, {X}", "printed: 1.5, unverifiable: x"], "may as well be"),
        ("It is 1.5 now.", [f"printed: 1.5, context: is 1.5 now, {X}"], "part of the `context` of c0"),
        (
            "| A | B |\n|---|---|\n| u | 1.5 |\n| v | $\\underline{2.5}$ |\n| w | **9.5** |\n",
            [f"printed: 1.5, {X}"],
            "rank of the underlined cell",
        ),
        ("It is 1.5, the least.", [FIRST, f"context: the least, {BOTH}, holds: x < y"], "shares a sentence"),
        ("It is 1.5.", [f"{FIRST}, tolerance: exact"], "so few digits"),
        ("| A | B |\n|---|---|\n| u | 1.5 |\n| v | **2.5** |\n", [f"printed: 1.5, {X}"], "should be bold"),
        (
            "$\\def\\v{1.5}$ It is $\\v$. So is $\\v$.",
            [FIRST, "quote: 'so is {}', unverifiable: x"],
            "a macro",
        ),
        (
            "It is 1.5. So 1.5.",
            [f"printed: &p 1.5, {X}", "printed: *p, unverifiable: x"],
            "shares its `printed`",
        ),
    ],
)
def test_what_changes_the_meaning_is_held_back(paper, text, claims, reason):
    project = paper(text, x=7.777, y=0.4)
    project.claims(*(claim.replace("/y}, scale", "/y, scale: -1}") for claim in claims))
    before = project.snapshot()
    outcome = project.audit("fix", "--write")
    assert (outcome.code, project.snapshot()) == (1, before), outcome.out
    assert reason in outcome.text
    assert "paper.md:" in outcome.text


@pytest.mark.parametrize(
    ("old", "value", "new"),
    [(r"$6.4\cdot10^3$", 2.5e4, r"$2.5\cdot10^4$"), ("$10^{-3}$", 1e-5, "$10^{-5}$")],
)
def test_printed_keeps_its_power_of_ten(paper, old, value, new):
    project = paper(f"It is {old}.", kind="tex", x=value)
    project.claims(f"printed: '{old}', {X}")
    assert project.audit("fix", "--write").code == project.audit("run").code == 0
    assert new in project.read("claims/main.yaml")


@pytest.mark.parametrize(
    ("value", "cell"), [(7.7, "**7.7**  "), (123.4, "**123.4**"), (12345.6, "**10.5** ")]
)
def test_a_grid_table_keeps_its_borders_in_line(paper, value, cell):
    rule = "+---+-----------+\n"
    table = f"{rule}| A | B         |\n{rule.replace('-', '=')}| u | CELL |\n{rule}"
    project = paper(table.replace("CELL", "**10.5** "), x=value)
    project.claims(f"printed: 10.5, {X}")
    project.audit("fix", "--write")
    assert project.read("paper.md") == table.replace("CELL", cell)


def test_an_old_number_without_a_claim_is_named_and_stays(paper):
    project = paper("In short, 1.5.\n\nIt is 1.5.", x=7.7)
    project.claims(FIRST)
    assert "paper.md:1 1.5" in project.audit("fix", "--write").text
    assert project.read("paper.md") == "In short, 1.5.\n\nIt is 7.7."


def test_only_the_doubtful_sentence_waits(paper):
    project = paper("It is 1.5. The shift is 2.5.", x=7.7, y=-0.4)
    project.claims(FIRST, f"quote: 'shift is {{}}', {Y}")
    outcome = project.audit("fix", "--write")
    assert (outcome.code, project.read("paper.md")) == (1, "It is 7.7. The shift is 2.5.")
    assert '"The shift is 2.5."' in outcome.text


@pytest.mark.parametrize(
    ("keys", "config", "code"),
    [
        (", draft: true", "", 2),
        (", known: {kind: paper-error, why: x}", "", 0),
        ("", "stages: {s: {run: [x], outputs: [r.json]}}", 2),
        ("", "stages: {s: {run: [x], outputs: [paper.md]}}", 1),
    ],
)
def test_nothing_is_written_from_a_doubtful_source_or_into_a_stages_file(paper, keys, config, code):
    project = paper("It is 1.5.", x=7.7)
    project.write("audit.yaml", f"manuscript: paper.md\n{config}")
    project.claims(FIRST + keys)
    assert (project.audit("fix", "--write").code, project.read("paper.md")) == (code, "It is 1.5.")


def test_printed_is_not_changed_without_the_text(paper):
    project = paper("It is 1.5.", x=7.7)
    project.write("audit.yaml", "")
    project.claims(f"printed: 1.5, {X}")
    assert project.audit("fix", "--write").code == project.audit("run").code == 1


@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_files_change_together_or_not_at_all(paper, monkeypatch, failure):
    project = paper("It is 1.5.", x=7.7)
    project.claims(f"printed: 1.5, {X}")
    before, replace = project.snapshot(), Path.replace

    def failing(path, target):
        if target.suffix == ".yaml":
            raise failure
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", failing)
    try:
        assert "No file was changed" in project.audit("fix", "--write").err
    except KeyboardInterrupt:
        assert isinstance(failure, KeyboardInterrupt)
    assert project.snapshot() == before


def test_a_reworded_sentence_gets_a_new_quote(paper):
    project = paper("With 12 plots, the mean yield came to 7.7 tonnes.", x=7.7)
    project.claims(f"quote: 'mean yield was {{}}', {X}")
    outcome = project.audit("fix", "--format", "json")
    assert outcome.code == 2
    project.edit("claims/main.yaml", "mean yield was {}", outcome.json["quotes"][0]["new"])
    assert project.audit("run").code == 0


def test_a_new_quote_for_the_start_of_a_range_takes_only_that(paper):
    project = paper("The yield came to 7.7 – 9.9 tonnes.", x=7.7)
    project.claims(f"quote: 'yield was {{}}', {X}")
    (offer,) = project.audit("fix", "--format", "json").json["quotes"]
    project.edit("claims/main.yaml", "yield was {}", offer["new"])
    assert project.audit("run").code == 0


def test_word_gets_a_copy_with_tracked_changes(paper):
    text = "It is **1.**5 here, then 2.5 × 10^−3^, and $r = 3.5$.\n"
    project = paper("", x=7.7, y=0.00071)
    original = project.root / "paper.docx"
    pypandoc.convert_text(text, "docx", "markdown", outputfile=original)
    project.write("audit.yaml", "manuscript: paper.docx")
    project.write("paper-fixed.docx", "an earlier copy")
    project.claims(f"printed: 1.5, {X}", f"quote: 'then {{}}', {Y}", f"quote: 'and r = {{}}', {X}")
    before = project.snapshot()
    assert project.audit("fix", "--write").code == 1
    copy = project.root / "paper-fixed-2.docx"
    assert project.snapshot() == before | {copy: copy.read_bytes()}

    def read(changes):
        return pypandoc.convert_file(copy, "plain", extra_args=[f"--track-changes={changes}"])

    assert "It is 7.7 here, then 7.1 × 10⁻⁴" in read("accept")
    assert "It is 1.5 here, then 2.5 × 10⁻³" in read("reject")
    assert zipfile.ZipFile(copy).namelist() == zipfile.ZipFile(original).namelist()
    copy.replace(original)
    assert project.audit("fix", "--write").code == project.audit("run").code == 0


def test_a_pdf_gets_a_list_of_edits(paper):
    project = paper("", x=7.7)
    project.write("paper.pdf", typst.compile(b"In all of our trials it is 1.5 at the end of the day."))
    project.write("audit.yaml", "manuscript: paper.pdf")
    project.claims(f"printed: 1.5, {X}")
    before = project.snapshot()
    outcome = project.audit("fix", "--write")
    assert (outcome.code, project.snapshot()) == (1, before)
    assert "paper.pdf, page 1: 1.5 -> 7.7" in outcome.out


def scientific(value, template):
    mantissa, exponent = f"{value:.2e}".split("e")
    return template.format(mantissa, int(exponent))


# How to print a value in LaTeX, in Markdown and in a claim, and the powers of ten that it may have.
FORMS = [
    (lambda v: [f"{v:.2f}"] * 3, (-1, 3)),
    (lambda v: [f"$-{v:.1f}$", f"−{v:.1f}", f"-{v:.1f}"], (0, 2)),
    (lambda v: [f"{100 * v:.1f}\\%", f"{100 * v:.1f}%", f"{100 * v:.1f}%"], (-2, 0)),
    (lambda v: [f"{v:,.0f}".replace(",", "{,}"), f"{v:,.0f}", f"{v:,.0f}"], (3, 8)),
    (lambda v: [scientific(v, form) for form in ("${}\\times10^{{{}}}$", "{}e{}", "{}e{}")], (-14, 12)),
    (lambda v: [f"\\emph{{{v:.3f}}}", f"*{v:.3f}*", f"{v:.3f}"], (-2, 1)),
]


@pytest.mark.parametrize("kind", ["tex", "md"])
@pytest.mark.parametrize("seed", range(5))
def test_random_results_end_as_if_the_paper_had_been_written_for_them(paper, kind, seed):
    generator = random.Random(seed)
    forms = [generator.choice(FORMS) for _ in range(24)]
    names = [f"plot {chr(97 + index)}" for index in range(len(forms))]

    def write(values):
        printed = [form(value) for (form, _), value in zip(forms, values, strict=True)]
        sentences = [
            f"The {name} gave {texts[kind == 'md']} in all."
            for name, texts in zip(names, printed, strict=True)
        ]
        project = paper("\n".join(sentences), kind=kind)
        claims = []
        for index, texts in enumerate(printed):
            place = f"quote: '{names[index]} gave {{}}'" if index % 2 else f"printed: '{texts[2]}'"
            scale = -1 if texts[2][0] == "-" else 1
            claims.append(f"{place}, source: {{artifact: r.json, pointer: /{index}, scale: {scale}}}")
        project.claims(*claims)
        return project

    old = [10 ** generator.uniform(*powers) for _, powers in forms]
    new = [
        generator.choice([value, 10 ** generator.uniform(*powers)])
        for value, (_, powers) in zip(old, forms, strict=True)
    ]
    project = write(new)
    project.write("r.json", json.dumps(new))
    expected = project.snapshot()
    write(old).write("r.json", json.dumps(new))
    assert project.audit("run").code == 1
    assert project.audit("fix", "--write").code == project.audit("run").code == 0
    assert project.snapshot() == expected
