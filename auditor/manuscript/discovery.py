"""Finds a project's manuscript among its templates, old versions, marked copies, letters and slides."""

from __future__ import annotations

import math
import os
import re
import subprocess
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from auditor.support import limits

_SEARCH_DEPTH = 4
_FINALISTS = 8  # whose history is looked up
_MONTH = 30 * 24 * 3600

# A source ranks above what is made from it, unless its numbers are code.
_FORMATS = {".tex": 3, ".md": 2.5, ".qmd": 2, ".rmd": 2, ".docx": 1, ".txt": 0, ".ipynb": -1, ".pdf": -1}
_PAPER = re.compile(r"paper|manuscript|\bmain\b|article|thesis|report|preprint|submission|\bms\b")
_RESULTS = re.compile(r"\b(?:results|status|summary)\b")  # as in main_results.md
_ANOTHER_VERSION = re.compile(
    r"""\b(?:old(?:er)?|previous|prev|prior|before|earlier|first|orig(?:inal)?|archived?|backup|bak|copy|legacy
    |deprecated|unused|diff|latexdiff|track(?:ed)?|changes|marked|markup|redline|annotated
    |highlighted|ar\ ?xiv)\b""",
    re.VERBOSE,
)
_NO_PAPER = re.compile(
    r"""template|\b(?:samples?|examples?|demo|bare|instructions|guide(?:lines)?|response|rebuttal|repl(?:y|ies)
    |cover|letter|reviewers?|referees?|comments|slides|poster|talk|presentation|notes?|outline|plan|checklist
    |supp\w*|si|appendix|abstract|title|readme|changelog|fig\w*|plots?|tables?|refs|literature|exploratory)\b""",
    re.VERBOSE,
)
_NO_DOCUMENT = re.compile(
    r"\\documentclass(?:\[[^\]]*\])?\{(?:standalone|beamer|subfiles|\w*letter|\w*poster)\}"
)
_PARTS = ("abstract", "introduction", "method|experiment", "result|evaluation", "discussion|conclusion")
# What a text may show of itself, and what that counts.
_SIGNS = (
    (re.compile(r"\\DIF(?:add|del)|<w:(?:ins|del) "), -5),
    (re.compile(r"(?i)\\lipsum|\\blindtext|lorem ipsum|formatting instructions|author guidelines"), -4),
    (re.compile(r"(?i)\\title\S*\{[^{}]*(?:template|title|instructions)"), -4),
    (re.compile(r"\\providecommand\{\\tightlist\}"), -1.5),  # pandoc wrote it
    (re.compile(r"`(?:r|\{\w+\}) [^`]+`"), -1),  # its numbers are code
)


def likely_manuscripts(root: Path) -> list[str]:
    """The files that may be the manuscript, the likeliest first."""
    readme = _words(
        " ".join(_text(path) for path in root.glob("[Rr][Ee][Aa][Dd][Mm][Ee]*") if _is_file(path))
    )
    scores = {}
    for path in _documents(root):
        name = path.relative_to(root).as_posix()
        score = _score(name, _with_inputs(path, root), readme)
        if score is not None:
            scores[name] = score
    finalists = sorted(scores, key=lambda name: -scores[name])[:_FINALISTS]
    changed = {name: _last_changed(root, name) for name in finalists}
    for name, time in changed.items():
        scores[name] -= min(2, (max(changed.values()) - time) // _MONTH / 2)
    # Of paper-v2 and paper-v10, the later version comes first.
    return sorted(scores, key=lambda name: (-scores[name], [-int(n) for n in re.findall(r"\d+", name)], name))


def _is_file(path: Path) -> bool:
    return path.is_file() and not path.is_symlink()


def _documents(root: Path) -> Iterator[Path]:
    for folder, subfolders, names in os.walk(root):
        depth = len(Path(folder).relative_to(root).parts)
        descend = depth < _SEARCH_DEPTH and "pyvenv.cfg" not in names
        subfolders[:] = [name for name in subfolders if descend and name[0] != "." and name != "node_modules"]
        for path in (Path(folder) / name for name in names if not name.startswith(("~$", ".", "_"))):
            if path.suffix.lower() in _FORMATS and _is_file(path):
                yield path


def _text(path: Path) -> str:
    """The start of a file's text or markup. A PDF is judged by its name alone."""
    data = b""
    with suppress(OSError, zipfile.BadZipFile, zlib.error, KeyError, RuntimeError, EOFError):
        if path.suffix.lower() == ".docx":
            with zipfile.ZipFile(path) as archive, archive.open("word/document.xml") as part:
                data = part.read(2 * limits.MIB)
        elif path.suffix.lower() != ".pdf":
            with path.open("rb") as file:
                data = file.read(limits.MIB)
    return data.decode(errors="replace")


def _with_inputs(path: Path, root: Path) -> str:
    text = _text(path)
    if path.suffix.lower() != ".tex":
        return text
    if "\\begin{document}" not in text:
        return ""
    text = re.sub(r"(?<!\\)%.*", "", text)
    names = re.findall(r"\\(?:input|include|subfile)\{([^{}\0]{1,200}?)(?:\.tex)?\}", text)[:50]
    inputs = [Path(os.path.realpath(path.parent / f"{name}.tex")) for name in names]
    return text + "".join(_text(each) for each in inputs if each.is_relative_to(root) and _is_file(each))


def _words(text: str) -> str:
    return " ".join(re.findall(r"[a-z]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower()))


def _score(name: str, text: str, readme: str) -> float | None:
    """How much a file looks like the paper, or None if it cannot be that."""
    path = Path(name)
    suffix, stem, folders = path.suffix.lower(), _words(path.stem), _words(str(path.parent))
    parts = sum(
        bool(re.search(rf"(?im)(?:^#+ |^|[{{>*\"#] ?)(?:\d\.? )?(?:{part})", text)) for part in _PARTS
    )
    is_named = bool(_PAPER.search(stem)) and not _RESULTS.search(stem)
    if suffix == ".tex" and (not text or _NO_DOCUMENT.search(text)):
        return None
    if suffix == ".pdf" and (_NO_PAPER.search(f"{folders} {stem}") or (folders and not is_named)):
        return None
    if suffix not in (".tex", ".docx", ".pdf") and not is_named and (parts < 4 or "readme" in stem):
        return None
    score = _FORMATS[suffix] + 0.6 * parts + sum(worth for sign, worth in _SIGNS if sign.search(text))
    if suffix != ".docx":
        score += min(len(text), 60_000) // 20_000 / 2
    score += min(1.5, math.floor(math.log(1 + len(re.findall(r"(?<![\w\"./])\d+\.\d", text)), 4)) / 2)
    title = re.search(r"(?m)(?:\\title(?:\[[^\]]*\])?\{|^title:|^# )([^\n}]{20,})", text)
    clues = (
        (is_named, 2),
        (_PAPER.search(folders), 1),
        (f" {_words(name)} " in f" {readme} " or (title and _words(title[1]) in readme), 1.5),
        (_ANOTHER_VERSION.search(f"{folders} {stem}"), -6),
        (_NO_PAPER.search(stem), -6),
        (_NO_PAPER.search(folders), -4),
    )
    return score + sum(worth for clue, worth in clues if clue)


def _last_changed(root: Path, name: str) -> float:
    """A checkout gives every file the same time, so git is asked first."""
    command = ["git", "--literal-pathspecs", "log", "-1", "--no-show-signature", "--format=%ct", "--", name]
    with suppress(OSError, ValueError, subprocess.TimeoutExpired):
        return float(subprocess.run(command, cwd=root, capture_output=True, timeout=5).stdout)
    return (root / name).stat().st_mtime
