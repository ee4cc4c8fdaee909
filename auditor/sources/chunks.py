"""Arrow arrays of cells, and exact arithmetic on them.

Arrays are made from buffers and read through DLPack. Arrow's usual conversions import pandas wherever it is
installed, which takes longer than reading a million rows.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from auditor.sources import cells
from auditor.sources.collecting import Spool

Array = Any  # of Arrow, which has no type hints
_DECIMALS = ((pa.decimal128, 38), (pa.decimal256, 76))  # with the digits that each holds
_LONGEST_NUMBER = 28  # characters, which bounds how far Arrow must move the point


class Chunk:
    """Some rows of a column, as text or as the numbers that a typed format stores."""

    def __init__(self, array: Array, spool: Spool) -> None:
        self.size = len(array)
        self.is_text = pa.types.is_string(array.type)
        self._spool = spool
        self._array = None
        if spool.reserve(array.nbytes):
            self._array = array
        else:
            batch = pa.record_batch([array], names=["cells"])
            self._schema = batch.schema
            self._span = spool.write(memoryview(batch.serialize()))

    @property
    def array(self) -> Array:
        """From memory, or read back from the spool's file."""
        if self._array is not None:
            return self._array
        return pa.ipc.read_record_batch(pa.py_buffer(self._spool.read(self._span)), self._schema).column(0)

    @cached_property
    def is_numbers(self) -> bool:
        """Whether every cell is a bare number."""
        array = self.array
        try:
            return not array.null_count and bool(np.isfinite(floats(array)).all())
        except pa.ArrowInvalid:
            return False


def of_texts(texts: Sequence[str]) -> Array:
    """An array of these cells."""
    encoded = [text.encode(errors="replace") for text in texts]
    offsets = np.zeros(len(encoded) + 1, np.int32)
    np.cumsum(np.fromiter(map(len, encoded), np.int32, len(encoded)), out=offsets[1:])
    return pa.StringArray.from_buffers(len(encoded), pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded)))


def of_numbers(numbers: NDArray[Any]) -> Array:
    """An array of NumPy's integers or floats."""
    numbers = np.ascontiguousarray(numbers, numbers.dtype.newbyteorder("="))
    kind = pa.from_numpy_dtype(numbers.dtype)
    return pa.Array.from_buffers(kind, len(numbers), [None, pa.py_buffer(numbers)])


def taken(array: Array, positions: NDArray[Any]) -> Array:
    """The cells at some positions."""
    return array.take(of_numbers(positions))


def as_text(array: Array) -> Array:
    """A float becomes its shortest decimal, a float32 with the digits that it has, and a null is empty."""
    text = array.cast(pa.string())
    return pc.coalesce(text, of_texts([""])[0]) if text.null_count else text


def as_mask(flags: Array) -> NDArray[np.bool_]:
    """Arrow's truth values as NumPy's."""
    return np.from_dlpack(flags.cast(pa.uint8())).view(np.bool_)


def characters(text: Array) -> bytes:
    """The cells of an array of text, run together."""
    _, offsets, data = text.buffers()
    ends = np.frombuffer(offsets, np.int32)[[text.offset, text.offset + len(text)]]
    return bytes(data[ends[0] : ends[1]]) if data else b""


def matches(text: Array, pattern: str) -> NDArray[np.bool_]:
    """Which cells a pattern matches whole."""
    return as_mask(pc.match_substring_regex(text, f"^(?:{pattern})$"))


def number_mask(text: Array) -> NDArray[np.bool_]:
    """Which cells are bare numbers."""
    return matches(text, cells.NUMBER.pattern)


def floats(numbers: Array) -> NDArray[np.float64]:
    """The nearest floats. These keep the order of the exact values, but may make neighbours equal."""
    if pa.types.is_float32(numbers.type):
        numbers = as_text(numbers)
    return np.from_dlpack(numbers.cast(pa.float64(), safe=False)).view(np.float64)


def decimals(numbers: Array) -> list[Decimal]:
    """The exact values."""
    return list(map(Decimal, as_text(numbers).to_pylist()))


def total(numbers: Array) -> Decimal:
    """The exact sum: in Arrow's decimals where they hold every digit, and otherwise in Python's."""
    if pa.types.is_integer(numbers.type):
        return Decimal(pc.sum(numbers.cast(pa.decimal128(38, 0))).as_py())
    sizes = np.abs(floats(numbers))
    # Arrow's parser is not to be trusted with an exponent beyond its own digits.
    is_moderate = (sizes > 1e-19) & (sizes < 1e19)
    if is_moderate.all():
        return _moderate_total(as_text(numbers), float(sizes.max()))
    rest = sum(decimals(taken(numbers, np.flatnonzero(~is_moderate))), Decimal(0))
    return rest + total(taken(numbers, np.flatnonzero(is_moderate))) if is_moderate.any() else rest


def _moderate_total(text: Array, largest: float) -> Decimal:
    whole_digits = len(str(int(largest) + 1)) + len(str(len(text)))
    if pc.max(pc.binary_length(text)).as_py() <= _LONGEST_NUMBER:
        for kind, digits in _DECIMALS:
            with suppress(pa.ArrowInvalid):  # a digit would be lost
                return Decimal(pc.sum(text.cast(kind(digits, digits - whole_digits))).as_py()).normalize()
    return sum(decimals(text), Decimal(0))
