"""Which of a folder's files may hold results, and how likely each is to be the current one."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from auditor.sources.readers import format_of
from auditor.support import paths
from auditor.support.errors import FileError
from auditor.support.layout import CLAIMS, CONFIG
from auditor.support.packing import packing_of

LOG_ENDINGS = (".log", ".out", ".txt")
_PACKING = 5
_OWN = (CLAIMS, CONFIG, "provenance")
_TOOLING = re.compile(
    r"""(?:^|/)(?:node_modules|site-packages|__pycache__|renv|
    (?:package(?:-lock)?|tsconfig\S*|pyproject|Cargo|environment|requirements\S*|constraints|codemeta|_quarto
      |licen[sc]e|readme|CMakeLists|tokenizer\S*|vocab|merges|(?:docker-)?compose|mkdocs|pnpm-lock)\.\w+)$""",
    re.VERBOSE | re.IGNORECASE,
)
_SET_ASIDE = re.compile(
    r"""(?<![a-z])(?:archived?|old|older|backups?|bak|deprecated|legacy|obsolete|previous|prev|superseded|stale
    |exploratory|scratch|te?mp|debug|smoke|trash|unused|copy|fixtures?|tests(?=/))(?![a-z])""",
    re.VERBOSE | re.IGNORECASE,
)
_LIKELY = re.compile(r"result|summar|final|table|metric|aggregat", re.IGNORECASE)
_SETTINGS = re.compile(
    r"(?<![a-z])(?:configs?|cfg|conf|settings|params|hparams|args)(?![a-z])", re.IGNORECASE
)


class Candidate(NamedTuple):
    """A file that may hold results."""

    name: str
    size: int
    weight: float  # how likely the paper is to print from it, beside other files


def is_set_aside(name: str) -> bool:
    """Whether a file's path calls it an archived or a trial copy."""
    return bool(_SET_ASIDE.search(name))


def holds_settings(name: str) -> bool:
    """Whether a file's path says that it configures the work."""
    return bool(_SETTINGS.search(name))


def candidates(
    root: Path, chosen: Sequence[str], excluded: Sequence[str], manuscript: Collection[str]
) -> list[Candidate]:
    """The files to search, those that promise most for their size first."""
    names = list(_files(root))
    if unmatched := paths.unmatched(chosen, names):
        raise FileError(f"{unmatched[0]} names no file of results in {root}.")
    typeset = {str(PurePosixPath(name).with_suffix(".log")) for name in manuscript}
    names = [
        name
        for name in names
        if name not in manuscript
        and name not in typeset
        and (not chosen or any(paths.matches(name, pattern) for pattern in chosen))
        and not any(paths.matches(name, pattern) for pattern in (*excluded, *_OWN))
    ]
    # A hundred files of one family say no more than a few files that are each unlike the others.
    families = Counter(map(_family, names))
    found = [
        Candidate(name, _size(root / name), _weight(name) / families[_family(name)] ** 0.6) for name in names
    ]
    return sorted(found, key=lambda file: ((file.size + 20_000) / file.weight, file.name))


def _size(path: Path) -> int:
    """Roughly, once it is unpacked."""
    return path.stat().st_size * (_PACKING if packing_of(path.name) else 1)


def _family(name: str) -> str:
    return re.sub(r"\d+", "", name.rpartition("/")[0]) + PurePosixPath(name).suffix


def _weight(name: str) -> float:
    weight = 2.0 if _LIKELY.search(name) else 1.0
    return weight / 30 if is_set_aside(name) else weight


def _files(root: Path) -> Iterator[str]:
    for folder, subfolders, names in os.walk(root):
        prefix = Path(folder).relative_to(root)
        is_environment = "pyvenv.cfg" in names or "conda-meta" in subfolders
        subfolders[:] = [] if is_environment else sorted(filter(_is_shown, subfolders))
        for name in sorted(filter(_is_shown, names)):
            path = Path(folder, name)
            if _may_hold_results(name) and path.is_file() and not path.is_symlink():
                yield (prefix / name).as_posix()


def _may_hold_results(name: str) -> bool:
    return bool(format_of(name) or name.lower().endswith(LOG_ENDINGS)) and not name.endswith(".ipynb")


def _is_shown(name: str) -> bool:
    return (
        not name.startswith((".", "~$"))
        and name.isprintable()
        and "\\" not in name
        and not _TOOLING.search(name)
    )
