import io

import pytest
import typst
from PIL import Image

PAPER = r"""\documentclass{article}
\title{Seeds and their scores}
\begin{document}
\maketitle
\section{Results}\label{sec:results}
We reach 0.921 in 17 runs, with an error of $\varepsilon = 6.40\times10^{-10}$ on 12{,}500 cases.
The baseline scores 0.5, and its loss is 0.99. Our model wins on every seed.
See Table~\ref{tab:scores} and \autoref{fig:curve}, as \cite{knuth84} would.
\begin{equation} y = \frac{0.75}{x^2} \label{eq:fit} \end{equation}
\begin{table}\caption{Scores by model.}\label{tab:scores}
\begin{tabular}{lcc}\toprule
 & \multicolumn{2}{c}{Seed 42} \\
Model & Accuracy & Loss \\ \midrule
ours & \textbf{0.921} & 0.30 \\
base & 0.880 & 0.47 \\ \bottomrule
\end{tabular}\end{table}
\begin{figure}\includegraphics{curve}\caption{A curve.}\label{fig:curve}\end{figure}
\section{Discussion}
FILLER
The effect is clear, $t(28) = 2.20$, $p = .001$. \input{absent}
\end{document}
""".replace("FILLER", "Nothing here is a number, and all of it takes room.\n\n" * 40)

CLAIMS = """\
defaults: {artifact: scores.csv}
claims:
- id: accuracy
  says: Our accuracy
  headline: true
  quote: We reach {} in
  figure: plot.png
  source: {column: accuracy, where: {model: ours, seed: 42}}
- id: baseline
  says: The baseline
  cases:
    score:
      quote: baseline scores {}
      source: {column: accuracy, where: {model: base, seed: 42}}
      known: {kind: paper-error, why: copied from an older run}
    loss:
      quote: its loss is {}
      source: {column: loss, where: {model: base, seed: 42}}
      known: {kind: not-reproduced, why: the seed of the paper is lost}
- id: wins
  says: We win on every seed
  quote: Our model wins on every seed
  sources:
    ours: {column: accuracy, where: {model: ours}, by: seed}
    base: {column: accuracy, where: {model: base}, by: seed}
  holds: ours > base
- id: scores
  says: Scores
  where: {seed: 42}
  table: {name: tab:scores, rows: model, columns: {Accuracy: {column: accuracy}, Loss: {column: loss}}}
"""
OTHER_CLAIMS = """\
claims:
- {id: error, says: The error, printed: 6.40e-10, source: {artifact: r.json, pointer: /error}}
- {id: cases, says: The cases, printed: 12500, source: {artifact: r.json, pointer: /cases}}
- {id: slope, says: The slope, printed: 0.75, source: {artifact: r.json, pointer: /slope}}
- {id: code, says: The code is public, section: Discussion, unverifiable: there is no archive}
"""


@pytest.fixture(scope="session")
def curve():
    return typst.compile(b"#set page(width: 4cm, height: 2cm, fill: red)", ignore_system_fonts=True)


@pytest.fixture
def reviewed(project, curve):
    """A LaTeX paper with something of every kind that a page marks."""
    plot = io.BytesIO()
    Image.new("RGB", (3, 2)).save(plot, "PNG")
    project.write("plot.png", plot.getvalue())
    project.write("curve.pdf", curve)
    project.write("paper.tex", PAPER)
    project.write("audit.yaml", "manuscript: paper.tex\n")
    project.write("r.json", '{"error": 6.4012e-10, "cases": 12500, "slope": 0.75}')
    project.write("claims/main.yaml", CLAIMS)
    project.write("claims/other.yaml", OTHER_CLAIMS)
    return project
