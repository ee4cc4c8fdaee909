"""What the readers share that go through a large file a block at a time."""

from __future__ import annotations

from collections.abc import Generator
from functools import partial
from itertools import accumulate

from auditor.sources.readers import File
from auditor.support import files, limits, packing
from auditor.support.errors import FileError

FIRST_BLOCK = 2**16  # characters
BLOCK = 2**22
_MANY_SOURCES = 8_000


def blocks(file: File) -> Generator[str, None, None]:
    """The text in blocks of whole lines, with \\n line ends. The first block is a short one."""
    name, encoding = file.name, file.source.encoding
    advice = "Save it as UTF-8, or name its `encoding` in the source."
    size = 0
    try:
        with packing.opened(file.path, name, "rt", encoding=encoding or "utf-8") as stream:
            while block := stream.read(BLOCK if size else FIRST_BLOCK):
                rest = stream.readline(limits.LINE_BYTES)
                if len(rest) == limits.LINE_BYTES:
                    raise FileError(
                        f"{name} has a line past the limit of {limits.LINE_BYTES // limits.MIB} MiB."
                    )
                block = (block if size else block.removeprefix("\ufeff")) + rest
                size += len(block)
                files.check_size(name, size, limits.STREAMED_BYTES, unpacked=True)
                if "\0" in block:
                    raise FileError(f"{name} holds NUL bytes, so it is binary or UTF-16. {advice}")
                yield block
    except UnicodeError:
        raise FileError(
            f"{name}:{_undecodable_line(file)}: not {encoding or 'UTF-8'} text. {advice}"
        ) from None


def _undecodable_line(file: File) -> int:
    encoding = file.source.encoding or "utf-8"
    with packing.opened(file.path, file.name, "rt", encoding=encoding, errors="replace") as stream:
        lines = iter(partial(stream.readline, limits.LINE_BYTES), "")
        return next(
            (number for number, line in enumerate(lines, 1) if "\N{REPLACEMENT CHARACTER}" in line), 1
        )


def is_large(file: File) -> bool:
    """Whether reading in blocks, and only the columns that claims name, is worth its set-up."""
    size = file.path.stat().st_size
    # Each selection from blocks costs more, so very many sources repay reading a larger file whole.
    most = limits.WHOLE_TEXT_BYTES * (1 + len(file.coming or ()) // _MANY_SOURCES)
    if size > FIRST_BLOCK and file.bytes_in_all > most:
        return True
    if packing.packing_of(file.name):
        return any(unpacked > most for unpacked in accumulate(map(len, blocks(file))))
    return size > most


def check_rows(name: str, count: int) -> None:
    """For a table that is read in blocks."""
    if count > limits.ROWS:
        raise FileError(f"{name} holds more than the limit of {limits.ROWS:,} rows.")
