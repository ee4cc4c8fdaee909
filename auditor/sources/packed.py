"""The cells of a large column, in Arrow chunks. Nothing here makes a Python object for every row at once."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from itertools import chain, islice, pairwise
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from auditor.sources import cells, chunks, packed_statistics
from auditor.sources.cells import Doubt
from auditor.sources.chunks import Array, Chunk
from auditor.sources.collecting import BATCH_ROWS, Spool
from auditor.sources.storage import Cells, Label, NumberRange, Rows, Test, filled

_MOST_CODES = 2**20  # a column with more different cells is searched, and not indexed
_STRIDE = 2**20  # rows whose chunks are looked up at once


class PackedCells(Cells):
    """Filled through the `add` methods, and only read after that."""

    def __init__(self, spool: Spool) -> None:
        self._spool = spool
        self._chunks: list[Chunk] = []
        self._starts = [0]
        self._doubts: dict[str, Doubt] = {}  # by their text, which is all that Arrow keeps

    def add_array(self, array: Array) -> None:
        """Appends an array of text or numbers."""
        if len(array):
            self._add_chunk(Chunk(array, self._spool))

    def add_texts(self, texts: Sequence[str]) -> None:
        """Appends cells from Python."""
        self._doubts |= {str(text): text for text in texts if isinstance(text, Doubt)}
        self.add_array(chunks.of_texts(texts))

    def add_column(self, other: PackedCells) -> None:
        """Appends another column, whose chunks are then shared."""
        self._doubts |= other._doubts
        for chunk in other._chunks:
            self._add_chunk(chunk)

    def _add_chunk(self, chunk: Chunk) -> None:
        self._chunks.append(chunk)
        self._starts.append(len(self) + chunk.size)

    def __len__(self) -> int:
        return self._starts[-1]

    def __getitem__(self, row: Any) -> Any:
        row = range(len(self))[row]
        if isinstance(row, range):
            return self.at(row)
        number = bisect_right(self._starts, row) - 1
        return self._texts(self._chunks[number].array.slice(row - self._starts[number], 1))[0]

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(self._texts(chunk.array) for chunk in self._chunks)

    def _texts(self, array: Array) -> list[str]:
        texts: list[str] = chunks.as_text(array).to_pylist()
        if self._doubts:
            return [self._doubts.get(text, text) for text in texts]
        return texts

    def _encoded(self, array: Array) -> tuple[list[str], NDArray[Any]]:
        """The different cells of an array, and which of them each row has."""
        encoded = pc.dictionary_encode(array, null_encoding="encode")
        return self._texts(encoded.dictionary), np.from_dlpack(encoded.indices)

    def _runs(self, rows: Rows) -> Iterator[tuple[Chunk, NDArray[Any] | None]]:
        """Each run of rows within one chunk, with their positions in it unless they are all of it."""
        if rows == range(len(self)):
            yield from ((chunk, None) for chunk in self._chunks)
            return
        for start in range(0, len(rows), _STRIDE):
            part = _numbers(rows[start : start + _STRIDE])
            owners = np.searchsorted(self._starts, part, side="right") - 1
            for first, end in pairwise([0, *np.flatnonzero(np.diff(owners)) + 1, len(part)]):
                yield self._chunks[owners[first]], part[first:end] - self._starts[owners[first]]

    def arrays(self, rows: Rows) -> Iterator[Array]:
        """The cells of some rows, a chunk at a time."""
        return (_part(chunk, positions) for chunk, positions in self._runs(rows))

    @cached_property
    def _index(self) -> tuple[dict[str, int], NDArray[Any]] | None:
        """A code for each different cell, and the code of each row."""
        codes: dict[str, int] = {}
        by_row = np.empty(len(self), np.uint32)
        for start, chunk in zip(self._starts, self._chunks, strict=False):
            texts, which = self._encoded(chunk.array)
            own = np.array([codes.setdefault(text, len(codes)) for text in texts], np.uint32)
            by_row[start : start + chunk.size] = own[which]
            is_all_different = len(codes) == start + chunk.size >= BATCH_ROWS
            if len(codes) > _MOST_CODES or (is_all_different and len(self) > _MOST_CODES):
                return None
        return codes, by_row.astype(np.min_scalar_type(len(codes)))

    @cached_property
    def spellings(self) -> Collection[str]:
        return self._index[0] if self._index else self.distinct(range(len(self)))

    @cached_property
    def doubts(self) -> Collection[Doubt]:
        return self._doubts.values()

    def holds(self, cell: str) -> bool:
        return cell in self._index[0] if self._index else bool(self.among(range(len(self)), [cell]))

    def at(self, rows: Rows) -> list[str]:
        if len(rows) == 1:
            return [self[rows[0]]]
        return self._texts(self.gathered(rows))

    def gathered(self, rows: Rows) -> Array:
        """The cells of some rows, as one array of text."""
        numbers = _numbers(rows)
        order = np.argsort(numbers, kind="stable")  # so that each chunk is visited once
        parts = map(chunks.as_text, self.arrays(numbers[order].data))
        places = np.empty_like(order)
        places[order] = np.arange(len(order))
        return chunks.taken(pa.concat_arrays([chunks.of_texts([]), *parts]), places)

    def distinct(self, rows: Rows) -> set[str]:
        return set(chain.from_iterable(self._texts(array.unique()) for array in self.arrays(rows)))

    def others_than_numbers(self, rows: Rows) -> Iterator[str]:
        if len(rows) == 1:
            yield from super().others_than_numbers(rows)
            return
        for chunk, positions in self._runs(rows):
            if not chunk.is_numbers:
                text = chunks.as_text(_part(chunk, positions)).unique()
                yield from self._texts(chunks.taken(text, np.flatnonzero(~chunks.number_mask(text))))

    def run_together(self) -> Iterable[str]:
        return (chunks.characters(chunk.array).decode() for chunk in self._chunks if chunk.is_text)

    def matching(self, pattern: str, *, numbers: bool) -> Iterator[str]:
        for chunk in self._chunks:
            if numbers or not chunk.is_numbers:
                text = chunks.as_text(chunk.array)
                yield from self._texts(
                    chunks.taken(text, np.flatnonzero(chunks.matches(text, pattern))).unique()
                )

    def beginning_with(self, prefix: str) -> set[str]:
        if self._index:
            return super().beginning_with(prefix)
        return set(self.matching(re.escape(prefix) + ".*", numbers=False))

    def spellings_of(self, value: Decimal) -> list[str]:
        if self._index:
            return self.look_up(value)
        rows, _ = self.passing(range(len(self)), NumberRange({"ge": value, "le": value}))
        return [cell for cell in self.distinct(rows) if cells.label_number(cell) is not None]

    def among(self, rows: Rows, spellings: Collection[str]) -> Rows:
        if not spellings:
            return []
        if not self._index:
            wanted = chunks.of_texts(list(spellings))
            found = (pc.is_in(chunks.as_text(array), wanted) for array in self.arrays(rows))
            return _kept(rows, map(chunks.as_mask, found))
        codes, by_row = self._index
        held = by_row if rows == range(len(self)) else by_row[_numbers(rows)]
        wanted = [codes[cell] for cell in spellings if cell in codes]
        return _kept(rows, [held == wanted[0] if len(wanted) == 1 else np.isin(held, wanted)])

    def passing(self, rows: Rows, test: Test) -> tuple[Rows, set[str]]:
        undecided: set[str] = set()

        def asked(array: Array) -> NDArray[np.bool_]:
            texts, which = self._encoded(array)
            answers = list(map(test, texts))
            undecided.update(text for text, answer in zip(texts, answers, strict=True) if answer is None)
            kept: NDArray[np.bool_] = np.array([answer is not False for answer in answers], np.bool_)[which]
            return kept

        def mask(chunk: Chunk, positions: NDArray[Any] | None) -> NDArray[np.bool_]:
            array = _part(chunk, positions)
            if not isinstance(test, NumberRange):
                return asked(array)
            values = chunks.floats(array) if chunk.is_numbers else _floats_or_nan(chunks.as_text(array))
            low, high = float(test.low), float(test.high)
            inside: NDArray[np.bool_] = (low < values) & (values < high)
            unsure = np.flatnonzero((values == low) | (values == high) | np.isnan(values))
            inside[unsure] = asked(chunks.taken(array, unsure))
            return inside

        return _kept(rows, (mask(*run) for run in self._runs(rows))), undecided

    def grouped(self, rows: Rows, labels: Mapping[str, Label]) -> Mapping[Label, Rows]:
        if len(rows) < BATCH_ROWS:
            return super().grouped(rows, labels)
        numbered: dict[Label, int] = {}
        parts = []
        for array in self.arrays(rows):
            texts, which = self._encoded(array)
            own = [numbered.setdefault(labels[text], len(numbered)) for text in texts]
            parts.append(np.array(own, np.min_scalar_type(len(labels)))[which])
        groups = np.concatenate(parts)
        ordered = _numbers(rows)[np.argsort(groups, kind="stable")].data
        ends = pairwise([0, *np.cumsum(np.bincount(groups)).tolist()])
        return {label: ordered[start:end] for label, (start, end) in zip(numbered, ends, strict=True)}

    def statistics(self, how: str | Decimal, groups: Iterable[Rows]) -> Iterator[Decimal]:
        return packed_statistics.of_groups(how, self, groups)

    def respelled(self, respell: Callable[[str], str]) -> Cells:
        result = PackedCells(self._spool)
        for chunk in self._chunks:
            texts, which = self._encoded(chunk.array)
            replacements = list(map(respell, texts))
            result._doubts |= {str(text): text for text in replacements if isinstance(text, Doubt)}
            result.add_array(chunks.taken(chunks.of_texts(replacements), which))
        return result

    def filled_down(self) -> Cells:
        result, texts = PackedCells(self._spool), filled(self)
        while batch := list(islice(texts, BATCH_ROWS)):
            result.add_texts(batch)
        return result


def _part(chunk: Chunk, positions: NDArray[Any] | None) -> Array:
    return chunk.array if positions is None else chunks.taken(chunk.array, positions)


def _numbers(rows: Rows) -> NDArray[np.int32]:
    if isinstance(rows, range):
        return np.arange(rows.start, rows.stop, rows.step, dtype=np.int32)
    return np.asarray(rows, np.int32)


def _kept(rows: Rows, masks: Iterable[NDArray[np.bool_]]) -> Rows:
    """The rows that the masks, one after another, are true for."""
    mask = np.concatenate([np.empty(0, np.bool_), *masks])
    if rows == range(len(mask)):
        return np.flatnonzero(mask).astype(np.int32).data
    return memoryview(_numbers(rows)[mask].data)


def _floats_or_nan(text: Array) -> NDArray[np.float64]:
    values = np.full(len(text), np.nan)
    numbers = np.flatnonzero(chunks.number_mask(text))
    values[numbers] = chunks.floats(chunks.taken(text, numbers))
    return values
