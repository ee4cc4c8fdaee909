from functools import cached_property

import pytest

from auditor.manuscript.readers import read_file


class Reading:
    """A manuscript as `audit coverage` lists it, and as the document holds it."""

    def __init__(self, workspace, name):
        self.outcome = workspace.audit("coverage", name, "--format", "json")
        assert self.outcome.out, self.outcome.err
        self.numbers = self.outcome.json["numbers"]
        self.unread = self.outcome.json["unread"]
        self._arguments = (workspace.root / name, name, workspace.root)

    @property
    def values(self):
        return [value for number in self.numbers for value in number["values"]]

    @cached_property
    def document(self):
        return read_file(*self._arguments)

    @property
    def cells(self):
        """Each cell of values, by its row's and its column's headers. A bold one has stars around it."""
        return {
            (" ".join(cell.row_headers), " ".join(cell.column_headers)): f"*{cell.text}*"
            if cell.bold
            else cell.text
            for table in self.document.tables
            for cell in table.cells
            if cell.text and not cell.is_header
        }


@pytest.fixture
def reading(empty):
    def read(name, content=None):
        if content is not None:
            empty.write(name, content)
        return Reading(empty, name)

    return read
