import re
import shutil
import subprocess
import tomllib
from decimal import Decimal
from pathlib import Path

import pytest

from auditor.manuscript.readers import read_file

CASES = tomllib.loads(Path(__file__).with_name("latex_cases.toml").read_text())


def write_paper(project, body, preamble="", files=()):
    for name, text in dict(files).items():
        project.write(name, text.encode())
    head = f"\\documentclass{{article}}\n{preamble}\n\\pagestyle{{empty}}"
    return project.write("p.tex", f"{head}\\begin{{document}}\n{body}\n\\end{{document}}\n".encode())


def coverage(project, body, preamble="", files=()):
    write_paper(project, body, preamble, files)
    outcome = project.audit("coverage", "p.tex", "--format", "json")
    assert outcome.out, outcome.err
    return outcome.json


def values(report):
    return [value for number in report["numbers"] for value in number["values"]]


def document(project, body, preamble=""):
    return read_file(write_paper(project, body, preamble), "p.tex", project.root)


@pytest.mark.parametrize("name", CASES)
def test_the_numbers_that_a_paper_prints(empty, name):
    case = dict(CASES[name])
    printed = [float(Decimal(number)) for number in case.pop("prints").split()]
    report = coverage(empty, **case)
    assert values(report) == printed
    assert report["unread"] == []


@pytest.mark.parametrize("name", CASES)
def test_pdflatex_prints_the_same_digits(empty, needs, name):
    needs(shutil.which("pdflatex") and shutil.which("pdftotext"), "pdflatex and pdftotext on PATH")
    case = {key: value for key, value in CASES[name].items() if key != "prints"}
    path = write_paper(empty, **case)
    run = subprocess.run(
        ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "p.tex"], capture_output=True
    )
    assert run.returncode == 0, run.stdout.decode(errors="replace")[-800:]
    typeset = subprocess.run(["pdftotext", "-raw", "p.pdf", "-"], capture_output=True, text=True).stdout
    read = " ".join(block.text for block in read_file(path, "p.tex", empty.root).blocks)
    assert re.sub(r"[^0-9]", "", read) == re.sub(r"[^0-9]", "", typeset)
