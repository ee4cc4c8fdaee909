"""The one shape that every reader produces: named columns of text, each read on first use."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import islice, pairwise

from auditor.numbers.values import POSITION
from auditor.schema.source import Source
from auditor.sources import cells, dates, marks
from auditor.sources.collecting import Spool, collected, spans
from auditor.sources.columns import Column
from auditor.sources.marks import CellStyle
from auditor.sources.storage import Cells, ListedCells
from auditor.support.errors import SelectionError
from auditor.support.wording import listed, suggestion

VALUE = "value"  # the column of a table that has no header
ROW = "_row"  # the column that R and pandas write without a name, or else each row's number
LABEL_COLUMNS = 3  # how far from the left the labels of rows are looked for
TEXT_COLUMNS = 10  # and how far for the first column of text
_SAMPLE_ROWS = 5_000


@dataclass(eq=False, repr=False)
class Table:
    """Rows of an artifact. A reader gives the first five fields, and the others where they apply."""

    name: str
    names: Sequence[str]
    size: int
    read: Callable[[int], Sequence[str] | Column]  # the column at a position
    place: Callable[[int], str]  # where a row is: file:line, or a pointer
    style: CellStyle = CellStyle()  # noqa: RUF009
    headless: bool = False  # bare values, which need no `column`
    advice: str = ""  # for a source that names a column in vain
    aliases: Mapping[str, Sequence[int]] = field(default_factory=dict)  # shorter names, with their positions
    costly: Collection[str] = ()  # columns that are read only for a claim that names them
    is_laid_out: bool = False  # for people to read, so that a label may stand for the rows below it
    merged: Mapping[int, Mapping[int, int]] = field(default_factory=dict)  # `Column.merged`, by position
    possible_notes: Sequence[int] = ()  # rows that may be no data

    def __post_init__(self) -> None:
        self._columns: dict[str, Column] = {}
        self._group_labels: dict[tuple[str, ...], tuple[str, ...]] = {}
        self._filled: dict[tuple[str, ...], Table] = {}

    @property
    def row_dimension(self) -> str:
        """What keys unreduced values: bare lists pair by position, and other rows only with themselves."""
        return POSITION if self.headless and len(self.names) == 1 else f"rows of {self.name}"

    @cached_property
    def usable_names(self) -> list[str]:
        """The columns that can be read: those whose name is not repeated."""
        return [name for name, count in Counter(self.names).items() if count == 1]

    @cached_property
    def names_at_hand(self) -> list[str]:
        """The usable columns that a hint or a check may look at without slowing the audit."""
        return [name for name in self.usable_names if name not in self.costly]

    @cached_property
    def label_names(self) -> list[str]:
        """The columns that may say what a row is."""
        if self.headless:
            return []
        names = [name for name in self.usable_names[:LABEL_COLUMNS] if name not in self.costly]
        with_text = (name for name in self.names_at_hand[:TEXT_COLUMNS] if self._starts_with_text(name))
        return list(dict.fromkeys([*names, *islice(with_text, 1)]))

    def _starts_with_text(self, name: str) -> bool:
        return self.size > 0 and cells.number(self.cell(name, 0)) is None

    def column(self, name: str) -> Column:
        """By its name in any letter case. Raises SelectionError if that names none, or several."""
        if name not in self._columns:
            self._columns[name] = self._column(name)
        return self._columns[name]

    def cell(self, name: str, row: int) -> str:
        """One cell, with its number or date respelled."""
        return self.column(name).plain[row]

    def _column(self, name: str) -> Column:
        if name == ROW and ROW not in self.names:
            numbers = collected(Spool(), ([str(row + 1) for row in rows] for rows in spans(self.size)))
            return Column(name, numbers, numbers)
        position = self._position(name)
        found = self.read(position)
        if isinstance(found, Column):
            return found
        written = found if isinstance(found, Cells) else ListedCells(found)
        plain = dates.respelled(written, self.style.date_order)
        if plain is written:
            plain = marks.respelled(written, self.style)
        return Column(name, written, plain, self.merged.get(position))

    @cached_property
    def _positions(self) -> dict[str, Sequence[int]]:
        positions = defaultdict(list)
        for position, name in enumerate(self.names):
            positions[name.casefold()].append(position)
        return {alias.casefold(): found for alias, found in self.aliases.items()} | positions

    def _position(self, name: str) -> int:
        alike = self._positions.get(name.casefold(), [])
        found = [position for position in alike if self.names[position] == name] or alike
        if len(found) == 1:
            return found[0]
        if not found:
            hint = suggestion(name, self.names)
            raise SelectionError(
                f"{self.name} has no column {name!r}.{hint} "
                f"Its columns: {listed(self.names, 20)}.{self.advice}"
            )
        meant = dict.fromkeys(self.names[position] for position in found)
        remedy = f"Choose from {listed(meant)}." if len(meant) > 1 else "Rename all but one."
        raise SelectionError(
            f"{self.name} has {len(found)} columns named {name!r} "
            f"(columns {listed([position + 1 for position in found])}). {remedy}"
        )

    def group_labels(self, names: tuple[str, ...]) -> tuple[str, ...]:
        """Those of the columns that look as if they gave a label only on the first row of each group."""
        if names not in self._group_labels:
            self._group_labels[names] = tuple(filter(self._labels_groups, names)) if self.is_laid_out else ()
        return self._group_labels[names]

    def _labels_groups(self, name: str) -> bool:
        if name == ROW and ROW not in self.names:
            return False
        position = self._position(name)
        if (
            position >= min(LABEL_COLUMNS, len(self.names) - 1)
            or self.names[position] not in self.label_names
        ):
            return False
        top = self.column(self.names[position]).written[:_SAMPLE_ROWS]
        labels = ["" if cell in cells.AS_ABOVE else cell for cell in top]
        if not labels or not labels[0] or "" not in labels:
            return False
        neighbours = [(above, label) for above, label in pairwise(labels) if above and label]
        if any(above == label for above, label in neighbours):
            return False
        left = [name for name in self.names[:position] if name != ROW]
        is_leading = all(map(self._labels_groups, left))
        return is_leading or (not neighbours and any(labels[1:]))

    def filled_down(self, names: tuple[str, ...]) -> Table:
        """The table with each empty cell of these columns taken from the row above."""
        if names not in self._filled:
            self._filled[names] = self._filled_down(names)
        return self._filled[names]

    def _filled_down(self, names: tuple[str, ...]) -> Table:
        positions = set(map(self._position, names))

        def read(position: int) -> Column:
            column = self.column(self.names[position])
            if position not in positions:
                return column
            return Column(column.name, column.written.filled_down(), column.plain.filled_down())

        return replace(self, read=read)


def style_of(source: Source, delimiter: str = ",", sample: Callable[[], list[list[str]]] = list) -> CellStyle:
    """`sample` gives the top of each column, for the decimal mark that the table uses elsewhere."""

    @cache
    def marks_in_table() -> set[str]:
        columns = (ListedCells(column[:_SAMPLE_ROWS]) for column in sample())
        return set().union(*map(marks.marks_shown, columns))

    return CellStyle(source.decimal, source.date_order, delimiter, marks_in_table)


def of_values(name: str, values: Sequence[str], place: Callable[[int], str], source: Source) -> Table:
    """A table of bare values."""
    return Table(name, [VALUE], len(values), lambda _: values, place, style_of(source), headless=True)
