import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

PAPER = """\
Abstract

We use 4 sites.

II Results

II.1 Yield

The yield is 92.1% on 4 plots. Of the seeds, 4 failed, and errors stay $<0.5$.

II.2 Cost

It costs 92.1% of the budget at $n=3,4,5$.
"""
CLAIMS = [
    "section: Abstract, printed: 4",
    "section: II.1, printed: 92.1%, also: [{section: Cost}]",
    "section: II.1, printed: 4, context: plots",
    "section: II.1, printed: 4, context: failed",
    "section: II, printed: '< 0.5'",
    "section: II.2, printed: [3, 4, 5]",
]


def found(project, name, text):
    project.write(name, text)
    outcome = project.audit("coverage", name, "--format", "json")
    assert outcome.out, outcome.err
    return outcome.json["numbers"]


def texts(project, name, text):
    return [" ".join(number["text"].split()) for number in found(project, name, text)]


@pytest.fixture
def covered(project):
    project.write("paper.txt", PAPER)
    project.write("audit.yaml", "manuscript: paper.txt\n")
    project.claims(*(f"{claim}, unverifiable: lost" for claim in CLAIMS))
    project.checks_something()
    assert project.audit("coverage").code == project.audit("run").code == 0
    return project


@pytest.mark.parametrize(
    ("old", "new", "claim"),
    [
        ("4 sites", "5 sites", "c0"),
        ("4 sites", "some sites", "c0"),
        ("is 92.1%", "is 92.10%", "c1"),
        ("is 92.1%", "is 92.1", "c1"),
        ("is 92.1%", "is -92.1%", "c1"),
        ("costs 92.1%", "costs 92.2%", "c1"),
        ("4 plots", "5 plots", "c2"),
        ("4 failed", "5 failed", "c3"),
        ("<0.5", ">0.5", "c4"),
        ("3,4,5", "3,4,6", "c5"),
        ("Abstract", "Summary", "c0"),
    ],
)
def test_editing_the_text_fails_both_commands(covered, old, new, claim):
    covered.edit("paper.txt", old, new)
    assert covered.audit("coverage").code == covered.audit("run").code == 1
    assert [result["id"] for result in covered.results() if result["verdict"] == "mismatch"] == [claim]


def test_one_claim_does_not_cover_every_equal_number(covered):
    covered.edit("paper.txt", "4 sites.", "4 sites and 4 years.")
    outcome = covered.audit("coverage")
    assert outcome.code == 1
    assert "line 3" in outcome.text
    assert ">>4<< years" in outcome.text
    for times, code in (("2", 0), ("any", 0), ("3", 1)):
        covered.claims(
            *(f"{claim}, unverifiable: lost" for claim in [f"{CLAIMS[0]}, times: {times}", *CLAIMS[1:]])
        )
        assert covered.audit("coverage").code == code


def test_a_known_mismatch_does_not_excuse_an_edited_text(project):
    project.claims(
        "printed: 0.5, known: {kind: paper-error, why: x}, source: {artifact: scores.csv, reduce: count}"
    )
    copy = project.write("../copy.txt", "It is 0.6.")
    assert "text was not checked" in project.audit("run").text
    assert project.audit("run", "--manuscript", copy).code == 1
    assert project.audit("run", "--manuscript", "nowhere.txt").code == 2


def test_waivers_are_counted_and_must_match(covered):
    covered.write(
        "audit.yaml", "manuscript: paper.txt\nwaivers: [{section: Abstract, printed: 111, why: cited}]"
    )
    outcome = covered.audit("coverage")
    assert outcome.code == 1
    assert "waiver of 111" in outcome.text
    covered.edit("paper.txt", "sites.", "sites, not 111.")
    assert covered.audit("coverage").code == 0
    assert "1 waived" in covered.audit("run").text
    covered.edit("audit.yaml", ", why: cited", "")
    assert covered.audit("coverage").code == 2


def test_a_document_of_the_projects_own_is_checked_with_the_manuscript(project):
    project.write("audit.yaml", "manuscript: paper.txt")
    project.write("paper.txt", "No numbers.")
    project.write("notes.md", "# Size\n\nThere are 6 rows.\n")
    project.claims(
        "document: notes.md, section: Size, printed: 6, source: {artifact: scores.csv, reduce: count}"
    )
    assert project.audit("run", "--format", "json").json["summary"]["own"]["verified"] == 1
    assert project.audit("coverage", "notes.md").code == 0
    project.edit("notes.md", "6", "7")
    assert project.audit("run").code == 1


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("at k=320,400 on 6,312 rows", ["320", "400", "6,312"]),
        (r"$k\in\{80,160,240\}$ and $N=10,000$, n=1,204", ["80", "160", "240", "10,000", "1,204"]),
        ("as shown [15, 21, 7] and [3] (Smith et al., 2020; Lee, 2019), in the range [1, 10]", ["[1, 10]"]),
        ("see equation 1, Figs. 2 and 3, figure 2b,c, Table S1, Section 4.2 and Eq. (7)", []),
        ("In Figure 2, 45% did; in table 1 0.93 is best", ["45%", "0.93"]),
        ("https://a.org/12 and doi:10.5281/zenodo.22160077, arXiv:2401.01234", []),
        (r"ResNet50, GPT-4, CIFAR-10, float32, eig_real_000, $\gamma_{1}$, $R^2$, CO₂, 3D, the 2nd", []),
        ("a 10-fold rise over 5ms, 1.48x faster, top-5", ["10", "5", "1.48", "5"]),
        ("$D-1$ and (-3.9) and x = −2", ["1", "-3.9", "−2"]),
        ("one of them, sixteen runs, within 24% of one another", ["sixteen", "24%"]),
        ("$$a = 3 b$$ (1)", ["3"]),
        (r"$0.91_{\pm 0.02}$ with version 3.2.0", ["0.91", "0.02"]),
        ("1 Intro\n\n25 Patients left\n\nReferences\n\nLee, J. 12, 34 (2020).", ["25"]),
    ],
)
def test_what_counts_as_a_number(project, text, numbers):
    assert texts(project, "p.txt", text) == numbers


def test_a_claim_settles_a_doubtful_comma(project):
    project.claims("printed: '125,431', unverifiable: lost")
    assert texts(project, "p.txt", "n=125,431") == ["125,431"]


LATEX = r"""\documentclass[11pt]{article}
\usepackage[margin=2cm]{geometry}
\newcommand{\acc}{92.4}
\newcommand{\pct}[1]{#1\%}
\def\runs{12}
\begin{document}
\begin{abstract}
We reach \acc\% in \runs{} runs. % not 99
\end{abstract}
\section{Results}\label{sec:results}
See Fig.~\ref{fig:1} and \citet[p.~4]{lee2020}, \url{https://a.org/1%202}.
\vspace{3mm}\includegraphics[width=0.5\textwidth]{fig2.png}
\iffalse 77 \fi
\input{parts/table}
\subsection{Speed \emph{gains}}
A gain of \pct{8} or \SI{63.5}{\metre},
and \input{parts/n} cells.\footnote{Or 31.}
\begin{verbatim}
x = 5 % {
\end{verbatim}
\begin{thebibliography}{9}\bibitem{a} Lee 12, 2020\end{thebibliography}
\end{document}
Not 100.
"""
TABLE = r"""\begin{tabular}{lp{2cm}}
\multicolumn{2}{c}{Top 3} \\[2pt] \cmidrule(lr){1-2}
ours & \textbf{0.910} \\
base & $1.2\times10^{-3}$
\end{tabular}
"""


def test_latex(project):
    project.write("tex/parts/table.tex", TABLE)
    project.write("tex/parts/n.tex", "1{,}204\n")
    numbers = found(project, "tex/main.tex", LATEX)
    assert [(" ".join(n["text"].split()), n["file"], n["line"], n["section"]) for n in numbers] == [
        ("92.4%", "tex/main.tex", 3, "Abstract"),
        ("12", "tex/main.tex", 5, "Abstract"),
        ("3", "tex/parts/table.tex", 2, "Results"),
        ("0.910", "tex/parts/table.tex", 3, "Results"),
        ("1.2×10^{-3}", "tex/parts/table.tex", 4, "Results"),
        ("8%", "tex/main.tex", 16, "Speed gains"),
        ("63.5", "tex/main.tex", 16, "Speed gains"),
        ("1,204", "tex/parts/n.tex", 1, "Speed gains"),
        ("31", "tex/main.tex", 17, "Speed gains"),
    ]
    for section in ("1.1", "I.A", "speed gains", "Results", "sec:results"):
        project.claims(f"section: '{section}', printed: 63.5, unverifiable: lost")
        project.checks_something()
        assert project.audit("run", "--manuscript", "tex/main.tex").code == 0


def test_a_missing_input_is_unread(project):
    project.write("main.tex", "Text\n\\input{gone}")
    outcome = project.audit("coverage", "main.tex")
    assert outcome.code == 1
    assert "main.tex:2" in outcome.out


def test_markdown(project):
    text = """\
    ---
    date: 2024
    abstract: |
      We ran 9 tests.
    ---
    ## 2.1 Results

    1. We reach **92.4%** or _0.5_ <!-- not 3 --> with `x=4`,
       and $49\\,939$ [cells](https://a.org/7) [@lee2020].

    ```
    5
    ```

    | model | score |
    |---|---|
    | a | 0.25 |
    """
    numbers = found(project, "p.md", text)
    assert [(" ".join(n["text"].split()), n["line"], n["section"]) for n in numbers] == [
        ("9", 4, "Abstract"),
        ("92.4%", 8, "2.1"),
        ("0.5", 8, "2.1"),
        ("49 939", 9, "2.1"),
        ("0.25", 17, "2.1"),
    ]


PIECES = [
    *"{}[]()$%^_&~#|*`<>.,-–±\\ \n1 0ſ٣\ue000\ue001",
    "\n\n",
    "2.5",
    "e9999",
    "10^",
    "six",
    " to ",
    "Fig. ",
    "I ",
    "<!--",
    "# ",
]
PIECES += [
    r"\begin{a}",
    r"\end{a}",
    r"\section",
    r"\newcommand",
    r"\a",
    r"\def\a",
    r"\verb",
    r"\SI",
    r"\label",
    r"\begin",
    r"\abstract",
]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.sampled_from(PIECES), max_size=14).map("".join), st.sampled_from(["p.tex", "p.md", "p.txt"])
)
@example(r"\section", "p.tex")
@example(r"\newcommand", "p.tex")
def test_any_manuscript_is_read_or_refused(project, text, name):
    project.write(name, text.encode())
    outcome = project.audit("coverage", name, "--format", "json")
    if outcome.code == 2:
        assert name in outcome.err
    else:
        assert all(1 <= number["line"] <= text.count("\n") + 1 for number in outcome.json["numbers"])


@pytest.mark.parametrize(
    ("text", "values"),
    [
        (r"\newcommand{\be}{\begin{equation}}\def\ee{\end{equation}} \be x=2.5 \ee 7", ["2.5", "7"]),
        (r"\newcolumntype{C}{>{$}c<{$}} \begin{tabular}{>{$}c<{$}} 2.5 \end{tabular} 7", ["2.5", "7"]),
        (r"$r = - 0.25$, --0.25, \textminus 0.25, $-$ 0.25, $-$\phantom{0}0.25, ‐0.25", ["-0.25"] * 6),
        (r"$-0.5$--$-0.2$", ["-0.5", "-0.2"]),
        (r"$1.23^{+0.05}_{-0.04}$ and $L^{1.75}$", ["1.23", "0.05", "-0.04", "1.75"]),
        (r"2.5$\times$10\textsuperscript{-4} and 78\textsuperscript{3}", ["2.5e-4", "78"]),
        (r"$5\mathrm{e}{-3}$ and \num{1.2 \pm 0.3 e-3}", ["5e-3", "1.2e-3", "0.3e-3"]),
        ("F(2,120), 0·53, 10 000, 1.2 × 10−3, 5 hundred", ["2", "120", "0.53", "10000", "1.2e-3", "5e2"]),
        ("AUC-0.91 at pH7.4; the algorithm 3.2 times", ["0.91", "7.4", "3.2"]),
        (r"\midrule [0.2, 0.5] \if0 8 \fi \acmYear{2020}", ["0.2", "0.5"]),
        (r"\title{A 37\% gain}\date{2020}\begin{document}\end{document}", ["0.37"]),
        (r"\NewDocumentCommand{\a}{}{1.5}\let\b=\a \b", ["1.5"]),
        (r"\section{References} Lee 12 \begin{table} 14.2 \end{table}", ["14.2"]),
    ],
)
def test_numbers_that_are_easy_to_lose(project, text, values):
    project.write("p.tex", text)
    project.claims(f"printed: [{', '.join(values)}], unverifiable: lost")
    outcome = project.audit("coverage", "p.tex")
    assert outcome.code == 0, outcome.text


def test_quartiles_and_tables_after_the_references_count(project):
    text = "Median 14 [10-19].\n\nReferences\n\nLee 12, 34.\n\nTable 1. Mortality 14.2%\n"
    assert texts(project, "p.txt", text) == ["14", "10-19", "14.2%"]


@pytest.mark.parametrize("text", ["a\n\\label{x 5\n6", "a\n\\begin{comment} 5"])
def test_nothing_hides_the_rest_of_a_latex_file(project, text):
    project.write("p.tex", text)
    outcome = project.audit("coverage", "p.tex")
    assert outcome.code == 2
    assert "p.tex:2" in outcome.err


def test_imports_and_subfiles_read_from_their_own_folder(project):
    project.write(
        "sec/b.tex", "\\documentclass[9]{subfiles} 8\n\\begin{document}\\input{t}\n\\end{document} 7"
    )
    project.write("sec/t.tex", "1.5")
    assert texts(project, "p.tex", r"2.5 \subfile{sec/b} \import{sec/}{b} 3.5") == [
        "2.5",
        "1.5",
        "1.5",
        "3.5",
    ]


@pytest.mark.parametrize(
    ("keys", "right", "wrong"),
    [
        ("printed: '< 0.05'", "p below 0.05", "$p = 0.05$"),
        ("printed: '< 0.05'", "$p < 0.05$", r"$p \gg 0.05$"),
        ("printed: '< 0.05'", "no more than 0.05", "more than 0.05"),
        ("printed: '< 0.05'", "$0.05 > p$", "$0.05 < p$"),
        ("printed: 0.85", "0.71 -> 0.85", "x > 0.85"),
        ("printed: 0.85", r"\newif\ifa \ifa 0.9 \else 0.85 \fi", r"\newif\ifa\atrue \ifa 0.9 \else 0.85 \fi"),
        ("printed: 0.03", "$p = 0.03$", "$p > 0.03$"),
        ("printed: 5.0 ± 0.3", r"$5.0 \pm 0.3$", "5.0--0.3"),
        (
            "printed: 0.91, context: Ours",
            r"\begin{tabular}{ll}Ours & 0.91\\ Base & 0.87\end{tabular}",
            r"\begin{tabular}{ll}Ours & 0.87\\ Base & 0.91\end{tabular}",
        ),
    ],
)
def test_the_same_digits_with_another_meaning_do_not_count(project, keys, right, wrong):
    project.claims(f"{keys}, unverifiable: lost")
    for text, code in ((right, 0), (wrong, 1)):
        project.checks_something()
        assert project.audit("run", "--manuscript", project.write("p.tex", text)).code == code


def test_a_bound_leaves_the_bare_number_to_its_own_claim(project):
    project.claims("printed: '< 1e-9', unverifiable: lost", "printed: 1e-9, unverifiable: lost")
    assert project.audit("coverage", project.write("p.txt", "About 1e-9, and later < 1e-9.")).code == 0


WAIVED = r"""\section{Earlier work} It reached 71.2. \input{absent}
\begin{table}\caption{Our 2 scores}\label{tab:ours}\begin{tabular}{lr} a & 80.1 \end{tabular}\end{table}
\subsection{More} And 74.9.
\section{Results} We reach 90.5.
"""


@pytest.mark.parametrize(
    ("waiver", "waived", "unread"),
    [
        ("section: Earlier work", ["71.2", "74.9"], 0),
        ("table: 'tab:ours'", ["2", "80.1"], 1),
        ("table: Table 1, printed: 80.1", ["80.1"], 1),
        ("unread: absent", [], 0),
    ],
)
def test_a_waiver_covers_what_it_names_and_no_more(project, waiver, waived, unread):
    project.write("p.tex", WAIVED)
    project.write("audit.yaml", f"manuscript: p.tex\nwaivers: [{{{waiver}, why: not ours}}]")
    report = project.audit("coverage", "--format", "json").json
    assert [number["text"] for number in report["numbers"] if number["status"] == "waived"] == waived
    assert (report["summary"]["unread"], report["not_in_text"]) == (unread, [])


@pytest.mark.parametrize(
    ("waiver", "code"),
    [("section: Methods", 1), ("table: Table 9", 1), ("unread: other", 1), ("context: reached", 2)],
)
def test_a_waiver_of_nothing_fails(project, waiver, code):
    project.write("p.tex", r"\section{Results} No numbers.")
    project.write("audit.yaml", f"manuscript: p.tex\nwaivers: [{{{waiver}, why: not ours}}]")
    assert project.audit("coverage").code == code


def test_a_supplement_is_part_of_the_manuscript(project):
    project.write("main.tex", "It is $4{,}5$.")
    project.write("si.txt", "Or 6,125.")
    project.write("audit.yaml", "manuscript: [main.tex, si.txt]\ndecimal: ','")
    project.claims("printed: [4.5, 6.125], unverifiable: lost")
    assert project.audit("coverage").code == project.audit("coverage", "si.txt").code == 0


def test_a_year_needs_no_claim_and_may_have_one(project):
    project.write("p.txt", "It began in 2019.")
    assert project.audit("coverage", "p.txt").code == 0
    project.claims("printed: 2019, unverifiable: lost")
    assert project.audit("coverage", "p.txt").code == 0
    project.edit("p.txt", "2019", "2018")
    assert project.audit("coverage", "p.txt").code == 1


def test_without_a_project_the_working_folder_is_the_root(empty):
    empty.write("parts/one.tex", "6.5")
    assert texts(empty, "text/p.tex", r"4.5 and \input{../parts/one}") == ["4.5", "6.5"]


def test_an_unknown_type_of_file_is_refused(empty):
    outcome = empty.audit("coverage", empty.write("p.rtf", "4.5"))
    assert outcome.code == 2
    assert ".tex" in outcome.err
