import pytest

from auditor.sources import collecting, packed, packed_statistics
from auditor.sources.readers import streaming
from auditor.support import limits


@pytest.fixture
def make_large(monkeypatch):
    """Shrinks the thresholds, so that a few rows take the route of a large file, spilling included."""

    def shrink():
        monkeypatch.setattr(limits, "WHOLE_TEXT_BYTES", 0)
        monkeypatch.setattr(limits, "COLUMN_MEMORY_BYTES", 200)
        monkeypatch.setattr(streaming, "FIRST_BLOCK", 30)
        monkeypatch.setattr(streaming, "BLOCK", 60)
        monkeypatch.setattr(collecting, "_MOST_LISTED", 0)
        monkeypatch.setattr(collecting, "BATCH_ROWS", 3)
        monkeypatch.setattr(packed, "BATCH_ROWS", 3)
        monkeypatch.setattr(packed, "_MOST_CODES", 5)
        monkeypatch.setattr(packed_statistics, "_MANY_ROWS", 3)
        monkeypatch.setattr(packed_statistics, "_GATHERED_ROWS", 8)

    return shrink


@pytest.fixture(params=["small", "large"])
def any_size(request, make_large):
    if request.param == "large":
        make_large()


@pytest.fixture
def observe(project):
    """The value that some source keys give on a file, or the message if they give none."""

    def observed(text, keys, name="t.csv", printed="0"):
        if text is not None:
            project.write(name, text.encode())
        result = project.result(f"printed: {printed}, source: {{artifact: {name}, {keys}}}")
        return result["message"] if result["observed"] is None else result["observed"]

    return observed
