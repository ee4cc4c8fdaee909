"""What the words of a stage's command name: files, Python modules and Python code. Nothing is run."""

from __future__ import annotations

import posixpath
import re
import shlex
from collections.abc import Iterator, Sequence
from itertools import pairwise

SCRIPT_SUFFIXES = (".py", ".ipynb", ".sh", ".bash", ".r", ".jl")
_WRITES_NEXT_WORD = re.compile(r"&?>[>&|]?|tee")
_SHELL_CODE_OPTION = re.compile(r"-[a-z]*c")


def shell_words(text: str) -> list[str]:
    """The words and operators of shell code. A line whose quotes do not close is split at its spaces."""
    words: list[str] = []
    for line in text.replace("\\\n", " ").splitlines():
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
        self.folders = [".", *self._after("cd")]
        """Where its relative paths may start."""

    def _after(self, option: str) -> list[str]:
        return [word for previous, word in self._pairs if previous == option]

    def paths(self) -> list[str]:
        """Each word as a path: `fit.py`, `--config=a.yaml` or `app.py:main`, unless it is written to."""
        names = []
        for previous, word in self._pairs:
            if not _WRITES_NEXT_WORD.fullmatch(previous):
                names += [word, *re.split(r"[=,:@]", word)]
        joined = (posixpath.join(folder, name) for folder in self.folders for name in names if name)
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


def _pairs(arguments: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each word with the one before it, also inside `sh -c '...'`."""
    for previous, word in pairwise(["", *arguments]):
        yield previous, word
        if _SHELL_CODE_OPTION.fullmatch(previous):
            yield from _pairs(shell_words(word))
