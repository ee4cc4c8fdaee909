import os

import pytest

PARTS = "".join(rf"\section{{{name}}} It was 1.5 or 2.5. " for name in ("Introduction", "Methods", "Results"))


def latex(body=PARTS, title="The growth of seedlings in shade"):
    return rf"\documentclass{{article}}\title{{{title}}}\begin{{document}}{body}\end{{document}}"


LONGER = latex(PARTS * 300)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("template/main.tex", LONGER),
        ("sample-manuscript.tex", LONGER),
        ("main.tex", latex(PARTS + r"\lipsum", "Formatting instructions for authors")),
        ("paper_old.tex", LONGER),
        ("paper/first_paper/main.tex", LONGER),
        ("paper-trackChanges.tex", LONGER),
        ("paper2.tex", latex(PARTS * 300 + r"\DIFadd{3}")),
        ("paper/response_to_reviewers.tex", LONGER),
        ("paper/supplement.tex", LONGER),
        ("main.tex", LONGER.replace("article", "beamer")),
        ("paper.pdf", "%PDF"),
    ],
    ids=lambda value: value[:32],
)
def test_init_passes_over_what_only_looks_like_the_paper(empty, name, text):
    empty.write("seedlings.tex", latex(r"\input{text}"))
    empty.write("text.tex", PARTS)
    empty.write(name, text)
    assert "The manuscript is seedlings.tex." in empty.audit("init").text


def test_the_readme_names_the_paper(empty):
    empty.write("a.tex", latex(title="Another study of other plants"))
    empty.write("b.tex", latex())
    empty.write("README.md", "Data for *The Growth of Seedlings in Shade*.")
    assert "The manuscript is b.tex. If it is a.tex instead" in empty.audit("init").text


def test_an_older_paper_loses(empty, monkeypatch):
    empty.git("init")
    for name, year in (("a.tex", 2019), ("b.tex", 2023)):
        os.utime(empty.write(name, latex()), (0, 0))
        monkeypatch.setenv("GIT_COMMITTER_DATE", f"{year}-01-01T12:00:00")
        empty.git("add", name)
        empty.git("commit", "-m", name)
    assert "The manuscript is b.tex." in empty.audit("init").text


@pytest.mark.parametrize("name", ["study.docx", "study.pdf", "paper.qmd", "report.ipynb"])
def test_any_format_is_found(empty, name):
    for other in (name, "~$study.docx", "figures/growth.pdf", "README.md", "requirements.txt"):
        empty.write(other, "")
    assert f"The manuscript is {name}. Next" in empty.audit("init").text


def test_typeset_numbers_rank_above_code_and_a_table_of_results_is_no_paper(empty):
    empty.write("paper.tex", latex(r"\providecommand{\tightlist}{}" + PARTS))
    empty.write("paper.Rmd", "# Introduction\n# Methods\n# Results\nIt was `r x`, 1.5, 2.5 or 3.5.")
    empty.write("main_results.md", "It was 1.5.")
    assert "The manuscript is paper.tex. If it is paper.Rmd instead" in empty.audit("init").text
