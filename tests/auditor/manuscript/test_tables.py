import pytest

from auditor.manuscript.readers import read_file


def read(empty, text, name="p.tex"):
    return read_file(empty.write(name, text.encode()), name, empty.root)


def addresses(table):
    return {
        cell.text: (*cell.row_headers, "/", *cell.column_headers)
        for cell in table.cells
        if cell.is_value and not cell.is_header
    }


def test_headers_on_two_levels_with_spans_and_groups(empty):
    (table,) = read(
        empty,
        r"""\begin{tabular}{llrr} \toprule
        \multirow{2}{*}{Data} & & \multicolumn{2}{c}{Recall at} \\ \cmidrule(lr){3-4}
         & Model & 1 & 10 \\ \midrule
        \multicolumn{4}{l}{\emph{Small}} \\
        \multirow{2}{*}{News} & base & 1.1 & \bfseries 1.2 \\
         & \makecell{our\\ net} & $\mathbf{2.1}$ & 2.2 \\
         & & (0.3) & \\ \midrule
         & base & 3.1 & -- \\
        \multirow{-2}{*}{Web} & ours & 4.1 & \textbf{best} 4.2 \\ \bottomrule
        \end{tabular}""",
    ).tables
    found = addresses(table)
    assert found["1.2"] == ("Small", "News", "base", "/", "Recall at", "10")
    assert found["2.1"] == found["(0.3)"] == ("Small", "News", "our net", "/", "Recall at", "1")
    assert found["3.1"] == ("Web", "base", "/", "Recall at", "1")
    assert [cell.text for cell in table.cells if cell.bold] == ["1.2", "2.1"]


@pytest.mark.parametrize(
    "text",
    [
        r"\begin{tabular}{lr} Arm & Mean \\ a & 1.5 \\ \hline all & 2.5 \end{tabular}",
        r"""\begin{tabular}{|l|r|} \hline Arm & Mean \\ \hline a & 1.5 \\ \hline
        all & 2.5 \\ \hline \end{tabular}""",
        r"""\begin{longtable}{lr} Arm & Mean \\ \endfirsthead Again & \\ \endhead
        a & 1.5 \\ all & 2.5 \end{longtable}""",
        r"""\begin{deluxetable}{lr} \tablehead{\colhead{Arm} & \colhead{Mean}} \tablecaption{Means}
        \startdata a & 1.5\tablenotemark{1} \\ all & 2.5 \enddata \end{deluxetable}""",
        r"""\newcommand{\row}[2]{#1 & #2 \\}
        \begin{tabular}{lr} Arm & \begin{tabular}{c}Mean\end{tabular} \\
        \row{a}{1.5} \row{all}{2.5} \end{tabular}""",
    ],
)
def test_the_usual_tables_give_the_same_cells(empty, text):
    (table,) = read(empty, text).tables
    assert addresses(table) == {"1.5": ("a", "/", "Mean"), "2.5": ("all", "/", "Mean")}


def test_tabs_make_a_table_in_plain_text(empty):
    document = read(empty, "Table 3: Means by arm.\n\nArm\tMean\na\t$1.5$\n", "p.txt")
    assert [addresses(table) for table in document.tables_named("Table 3")] == [{"1.5": ("a", "/", "Mean")}]


def test_each_table_has_its_own_caption_number_and_label(empty):
    def tabular(value):
        return rf"\begin{{tabular}}{{lr}} Arm & Mean \\ a & {value} \end{{tabular}}"

    document = read(
        empty,
        rf"""\begin{{table}} {tabular(1.5)} \caption{{Left}}\label{{left}}
        {tabular(2.5)} \caption{{Right}} \end{{table}}
        \begin{{table}} \caption{{Both}} \begin{{subtable}}{{1cm}} {tabular(3.5)}
        \caption{{One}}\label{{one}} \end{{subtable}}
        {tabular(4.5)} \end{{table}}
        \setcounter{{table}}{{0}} \renewcommand{{\thetable}}{{S\arabic{{table}}}}
        \begin{{center}} {tabular(5.5)} \captionof{{table}}{{More means}} \end{{center}}""",
    )
    expected = {
        "left": ["1.5"],
        "Table II": ["2.5"],
        "one": ["3.5"],
        "Table 3": ["3.5", "4.5"],
        "table s1": ["5.5"],
        "more MEANS": ["5.5"],
    }
    for name, cells in expected.items():
        assert [cell for table in document.tables_named(name) for cell in addresses(table)] == cells
