"""What the words of a stage's command name: files, Python modules and Python code. Nothing is run."""

from __future__ import annotations

import posixpath
import re
import shlex
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise

SCRIPT_SUFFIXES = (".py", ".ipynb", ".sh", ".bash", ".r", ".rmd", ".qmd", ".jl")
# The programs that read their commands from a file which the command line need not name.
RECIPES = {
    "make": ("Makefile", "makefile", "GNUmakefile"),
    "snakemake": ("Snakefile", "snakefile", "workflow/Snakefile"),
    "just": ("justfile", "Justfile"),
}
_WRITES_NEXT_WORD = re.compile(r"&?>[>&|]?|tee")
_HOLDS_WORDS = re.compile(r"""[\s"'(;<>|&]""")
_COMPUTED_FOLDER = re.compile(r"""\$(\w+|\{[^{}]*\}|\([^()]*\))(?="?/)""")  # as in "$HERE/fit.py"
_LONGEST_NAME = 255  # in bytes. A longer word is code, and the system would refuse to look it up
_SEPARATOR = re.compile(r"[=,:@]|^-\w")


def shell_words(text: str) -> list[str]:
    """The words and operators of shell code. A line whose quotes do not close is split at its spaces."""
    words: list[str] = []
    for line in _COMPUTED_FOLDER.sub(".", text).replace("\\\n", " ").splitlines():
        lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
        lexer.whitespace_split = True
        try:
            words += list(lexer)
        except ValueError:
            words += line.split()
    return words


class Command:
    def __init__(self, arguments: Sequence[str]) -> None:
        self._pairs = list(_pairs(arguments))
        self._read_pairs = [pair for pair in self._pairs if not _WRITES_NEXT_WORD.fullmatch(pair[0])]
        # To another program than make, -C may name a folder that it reads.
        runs_make = any(posixpath.basename(word) == "make" for _, word in self._pairs)
        self._entering = ("cd", "-C") if runs_make else ("cd",)
        self.folders = [".", *(word for previous, word in self._pairs if previous in self._entering)]
        """Where its relative paths may start."""

    def _after(self, option: str) -> list[str]:
        return [word for previous, word in self._pairs if previous == option]

    def paths(self) -> list[str]:
        """Each word as a path: `fit.py`, `--config=a.yaml` or `app.py:main`, unless it is written to."""
        names = [name for _, word in self._read_pairs for name in _names(word)]
        recipes = [name for word in names for name in RECIPES.get(posixpath.basename(word), ())]
        return self._from_root([*names, *recipes])

    def patterns(self, known: Collection[str]) -> list[str]:
        """The words that may be folders or globs. A bare one that is not `known` is a subcommand."""
        names = []
        for previous, word in self._read_pairs:
            if previous in (*self._entering, "-m") or word.startswith("PYTHONPATH="):
                continue
            if word in known or previous.startswith("-") or re.search(r"[=/*?]", word):
                names += _names(word)
        short = (name for name in names if len(name.encode(errors="replace")) <= _LONGEST_NAME)
        return [name for name in self._from_root(short) if name not in self.folders]

    def _from_root(self, names: Iterable[str]) -> list[str]:
        joined = (posixpath.join(folder, name) for name in names for folder in self.folders)
        return list(dict.fromkeys(map(posixpath.normpath, joined)))

    def modules(self) -> list[str]:
        """What it runs with `-m`."""
        attached = [word[2:] for _, word in self._pairs if re.fullmatch(r"-m[\w.]+", word)]
        return self._after("-m") + attached

    def code(self) -> list[str]:
        """What it runs with `-c`."""
        return self._after("-c")

    def import_path(self) -> list[str]:
        """The folders that it puts in PYTHONPATH."""
        settings = [word for _, word in self._pairs if word.startswith("PYTHONPATH=")]
        return [folder for setting in settings for folder in setting.partition("=")[2].split(":")]


def _names(word: str) -> list[str]:
    return [name for name in (word, *_SEPARATOR.split(word)) if name]


def _pairs(arguments: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each word with the one before it, also inside code, as in `sh -c '...'` or `Rscript -e '...'`."""
    for previous, word in pairwise(["", *arguments]):
        yield previous, word
        if _HOLDS_WORDS.search(word) and not _WRITES_NEXT_WORD.fullmatch(previous):
            yield from _pairs([inner for inner in shell_words(word) if inner != word])
