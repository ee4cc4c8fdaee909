"""What `index` takes from a NumPy or HDF5 array, as a table."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from auditor.schema.source import Source
from auditor.sources import cells, chunks, tables
from auditor.sources.collecting import Collector, Spool, spans
from auditor.sources.storage import Cells
from auditor.sources.tables import Table
from auditor.support.errors import SelectionError

Index = tuple[int | slice, ...]


def table_of(
    name: str, shape: tuple[int, ...], take: Callable[[Index], Any], source: Source, spool: Spool
) -> Table:
    """`take` reads the part of an array of this shape that an index gives."""
    parts = [part.strip() for parts in source.index for part in parts.split(",")]
    if parts:
        name += f"[{', '.join(parts)}]"
    try:
        array = np.asarray(take(tuple(map(_axis, parts))))
    except (IndexError, ValueError) as error:
        raise SelectionError(f"{name}: {error}. The array has the shape {shape}.") from None
    flat, style = array.ravel(), tables.style_of(source)

    def place(row: int) -> str:
        return f"{name}[{', '.join(map(str, np.unravel_index(row, array.shape)))}]" if array.ndim else name

    if fields := flat.dtype.names:
        return Table(
            name, fields, flat.size, lambda position: cells_of(flat[fields[position]], spool), place, style
        )
    return Table(
        name, [tables.VALUE], flat.size, lambda _: cells_of(flat, spool), place, style, headless=True
    )


def _axis(text: str) -> int | slice:
    if not re.fullmatch(r"-?\d{1,18}|(-?\d{1,18})?(:(-?\d{1,18})?){1,2}", text):
        raise ValueError(f"{text!r} is neither a position nor a slice such as 2:5")
    if ":" not in text:
        return int(text)
    return slice(*(int(part) if part else None for part in text.split(":")))


def cells_of(values: Any, spool: Spool) -> Cells:
    """One cell for each member of an array's first axis."""
    collector = Collector(spool)
    batches = spans(len(values))
    for rows in batches:
        part = values[rows.start : rows.stop]
        if part.ndim > 1:
            collector.add([cells.LIST] * len(part))
        elif len(batches) > 1 and (part.dtype.kind in "iu" or part.dtype in (np.float32, np.float64)):
            collector.add_array(chunks.of_numbers(part))
        elif part.dtype.kind in "OSV":
            collector.add(list(map(cells.text_of, part.tolist())))
        else:
            collector.add(list(map(cells.text_of, part.astype(str).tolist())))
    return collector.finish()
