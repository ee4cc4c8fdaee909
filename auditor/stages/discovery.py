"""Finds the project's files that a stage uses without listing them: its scripts, and what they load."""

from __future__ import annotations

import json
import os
import posixpath
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PurePosixPath

from auditor.schema.config import Stage
from auditor.stages import python_code
from auditor.stages.command import RECIPES, SCRIPT_SUFFIXES, Command, shell_words
from auditor.stages.modules import Modules
from auditor.support import limits, paths

_STRING_OR_COMMENT = re.compile(r""""([^"]*)"|'([^']*)'|#.*""")  # on one line of R or Julia
_LANGUAGES = {".ipynb": "notebook", ".r": "r", ".jl": "julia", ".rmd": "literate", ".qmd": "literate"}
_MOST_PARTS = 5  # of a path that is given in pieces
_USUALLY_INSTALLED = (".", "src")

_loads = lru_cache(maxsize=1024)(python_code.loads)  # stages share most of their modules


class Discovery:
    """The search for one stage. It errs towards a file too many, which only costs a rerun."""

    def __init__(self, root: Path, modules: Modules, stage: Stage) -> None:
        self.files: set[str] = set()
        self.imports: dict[str, set[str]] = {}
        """The names that were looked for in each folder, found or not."""
        self._root = root
        self._modules = modules
        self._import_path: set[str] = set()
        self._listed = stage.inputs
        self._imported: set[str] = set()
        self._packages: set[str] = set()  # from which a module is imported by a computed name
        self._unread: list[str] = []
        self._installed = self._folders([*_USUALLY_INSTALLED, *filter(None, sys.path)])

        command = Command(stage.run)
        self._import_path |= self._folders(filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep)))
        self._follow_command(command, command.paths())
        self._add_listed_scripts()
        # A module may extend the import path, so the names are looked up until nothing new appears.
        self._look_up_imports()
        while self._unread:
            while self._unread:
                self._read(self._unread.pop())
            self._look_up_imports()

    def _folders(self, candidates: Iterable[str]) -> set[str]:
        own = (paths.own(self._root, candidate) for candidate in candidates)
        return {folder for folder in own if folder and (self._root / folder).is_dir()}

    def _add(self, path: str) -> None:
        if path not in self.files and paths.own(self._root, path):
            self.files.add(path)
            self._unread.append(path)

    def _add_scripts(self, candidates: Iterable[str]) -> None:
        for candidate in candidates:
            path = paths.own(self._root, candidate)
            if path is None or not self._modules.exists(path):
                continue
            location = self._root / path
            # An output that is absent and has no suffix is as likely a folder.
            if location.is_dir() or not (location.suffix or location.exists()):
                path += "/__main__.py"
            if self._modules.exists(path):
                self._add(path)
                if self._language(path) in ("python", "notebook", "literate"):
                    self._import_path |= self._folders([str((self._root / path).resolve().parent)])

    def _add_listed_scripts(self) -> None:
        """Such as a script that only a configuration names, or a module whose name is computed."""
        for path in filter(_is_script, self._listed):
            if not self._modules.files(posixpath.dirname(path) or ".", "__init__"):
                self._add_scripts([path])
            elif self._modules.exists(path):
                self._add(path)

    def _follow_command(self, command: Command, named: Iterable[str]) -> None:
        self._add_scripts(named)
        self._import_path |= self._folders(command.import_path())
        if command.modules() or command.code():
            self._import_path |= self._folders(command.folders)
        self._imported |= {f"{module}.__main__" for module in command.modules()}
        for code in command.code():
            self._follow_python(code, ".")

    def _language(self, path: str) -> str | None:
        location = self._root / path
        if not location.is_file() or location.stat().st_size > limits.SCRIPT_BYTES:
            return None
        suffix = location.suffix.lower()
        with location.open("rb") as file:
            first_line = file.readline(200)
        if suffix == ".py" or re.match(rb"#!.*(python|uv run)", first_line):
            return "python"
        if suffix in (".sh", ".bash") or _is_recipe(path) or re.match(rb"#!.*sh\b", first_line):
            return "shell"
        return _LANGUAGES.get(suffix)

    def _read(self, path: str) -> None:
        language = self._language(path)
        if language is None:
            return
        text = (self._root / path).read_text(encoding="utf-8-sig", errors="replace")
        folder = posixpath.dirname(path) or "."
        if language == "python":
            self._follow_python(text, folder)
        elif language == "notebook":
            self._follow_python(_notebook_code(text), folder)
        elif language == "shell":
            self._follow_shell(text, folder)
        else:
            self._add_scripts(_from_either(folder, _quoted_scripts(text)))
            if language == "literate":
                self._follow_python(text, folder)

    def _follow_shell(self, code: str, folder: str) -> None:
        command = Command(shell_words(code))
        # Its other words may as well be files that it writes or removes.
        self._follow_command(command, _from_either(folder, filter(_is_script, command.paths())))

    def _follow_python(self, code: str, folder: str) -> None:
        loads = _loads(code)
        self._add_scripts(_from_either(folder, loads.scripts))
        for command in loads.commands:
            self._follow_shell(command, folder)
        self._packages.update(loads.packages)
        # An addition to sys.path usually starts from the file's own folder or from one above it.
        for start in (folder, *PurePosixPath(folder).parents):
            self._import_path |= self._folders(f"{start}/{added}" for added in loads.folders)
        for name in loads.modules:
            rest = name.lstrip(".")
            dots = len(name) - len(rest)
            if dots:
                for package in self._folders([folder + "/.." * (dots - 1)]):
                    self._look_up(package, rest)
            else:
                self._imported.add(name)
        for name in loads.exported:
            if self._modules.files(folder, "__init__") and self._modules.files(folder, name):
                self._look_up(folder, name)

    def _look_up_imports(self) -> None:
        for package in self._packages:
            self._imported.update(self._any_module_of(package))
        for name in self._imported:
            found = [folder for folder in self._import_path if self._look_up(folder, name)]
            if not found and name.partition(".")[0] not in sys.stdlib_module_names:
                for folder in self._installed:
                    self._look_up(folder, name)

    def _any_module_of(self, package: str) -> Iterator[str]:
        """A computed name may be any of them, unless `inputs` says which."""
        starts = self._import_path | self._installed
        for folder in self._folders(f"{start}/{package.replace('.', '/')}" for start in starts):
            names = [entry.stem for entry in (self._root / folder).glob("[!_.]*")]
            if not any(f"{folder}/{name}.py" in self._listed for name in names):
                yield from (f"{package}.{name}" for name in names if self._modules.files(folder, name))

    def _look_up(self, folder: str, name: str) -> bool:
        name = name.removesuffix(".*")
        parts = name.split(".")
        if not all(re.fullmatch(r"[\w-]+", part) for part in parts):
            return False
        found = self._modules.files(folder, name)
        for path in found:
            self._add(path)
        # The record keeps only as much of the name as could ever lead to a file.
        if found and not found[-1].endswith("__init__.py"):
            parts = parts[: len(PurePosixPath(found[-1]).parts) - len(PurePosixPath(folder).parts)]
        elif not found and parts[0] in sys.stdlib_module_names:
            parts = parts[:1]
        self.imports.setdefault(folder, set()).add(".".join(parts))
        return bool(found)


def _is_script(path: str) -> bool:
    return path.lower().endswith(SCRIPT_SUFFIXES) or _is_recipe(path)


def _is_recipe(path: str) -> bool:
    name = posixpath.basename(path)
    return name.endswith((".mk", ".smk")) or any(name in names for names in RECIPES.values())


def _quoted_scripts(text: str) -> Iterator[str]:
    """Each script that a line quotes, also behind its folders, as in `file.path("R", "helpers.R")`."""
    for line in text.splitlines():
        strings = ["".join(groups) for groups in _STRING_OR_COMMENT.findall(line)]
        for end, string in enumerate(strings, 1):
            if _is_script(string):
                yield from ("/".join(strings[start:end]) for start in range(max(0, end - _MOST_PARTS), end))


def _from_either(folder: str, names: Iterable[str]) -> list[str]:
    """A path in a script starts from the script's folder or from the project's root."""
    return [path for name in names for path in (name, f"{folder}/{name}")]


def _notebook_code(text: str) -> str:
    with suppress(ValueError, KeyError, TypeError, RecursionError):
        cells = json.loads(text)["cells"]
        return "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    return ""
