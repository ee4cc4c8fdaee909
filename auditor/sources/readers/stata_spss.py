"""Stata's .dta and SPSS's .sav. A value with a label is selected by either, and counts as its number."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import pyreadstat

from auditor.schema.source import Source
from auditor.sources import tables
from auditor.sources.cells import text_of
from auditor.sources.collecting import collected, spans
from auditor.sources.columns import Column
from auditor.sources.readers import File, binary, ending_of
from auditor.sources.storage import Cells
from auditor.sources.tables import LABEL_COLUMNS, Table
from auditor.support import limits


class Reader:
    """One table, of which each column is read when it is first needed."""

    def __init__(self, file: File) -> None:
        self._file = file
        is_stata = ending_of(file.name) == ".dta"
        self._kind = "a Stata file" if is_stata else "an SPSS file"
        read = pyreadstat.read_dta if is_stata else pyreadstat.read_sav
        self._read = partial(read, str(file.path), encoding=file.source.encoding, output_format="dict")
        with binary.reading(file.name, self._kind):
            _, self._about = self._read(metadataonly=True)
        names = self._about.column_names
        binary.check_cells(file.name, self._about.number_rows or 0)
        kept = list({*names[:LABEL_COLUMNS], *file.expected(names)})
        if file.path.stat().st_size < limits.WHOLE_TEXT_BYTES:
            kept = names
        binary.check_cells(file.name, (self._about.number_rows or 0) * len(kept))
        self._values = self._columns(kept)
        self._table = Table(
            file.name,
            names,
            len(self._values[names[0]]) if names else 0,
            lambda position: self._column(names[position]),
            lambda row: f"{file.name}, row {row + 1}",
            tables.style_of(file.source),
            costly=set(names) - set(kept),
        )

    def addresses(self) -> list[dict[str, Any]]:
        return [{}]

    def table(self, source: Source, wanted: Sequence[str]) -> Table:
        return self._table

    def _columns(self, names: list[str]) -> dict[str, Any]:
        """The values that a file declares as missing come as gaps."""
        with binary.reading(self._file.name, self._kind):
            values: dict[str, Any] = self._read(usecols=names)[0]
        return values

    def _column(self, name: str) -> Cells | Column:
        values = self._values[name] if name in self._values else self._columns([name])[name]
        spell = _as_float32 if self._about.readstat_variable_types[name] == "float" else _as_text
        codes = collected(
            self._file.spool,
            (list(map(spell, values[rows.start : rows.stop])) for rows in spans(len(values))),
        )
        labels = {
            spell(code): label.strip()
            for code, label in self._about.variable_value_labels.get(name, {}).items()
        }
        if not labels:
            return codes
        return Column(name, codes.respelled(lambda code: labels.get(code, code)), codes)


def _as_text(value: Any) -> str:
    return text_of(value).removesuffix(".0") if isinstance(value, float) else text_of(value)


def _as_float32(value: Any) -> str:
    """With the digits that were stored, and not those of the float64 that the library makes."""
    return str(np.float32(value)).removesuffix(".0") if isinstance(value, float) else text_of(value)
