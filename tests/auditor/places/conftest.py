import json

import pytest


@pytest.fixture
def paper(empty):
    """Writes a manuscript, and a file of results whose keys are those given."""

    def write(text, *, kind="md", **results):
        if kind == "tex":
            text = f"\\documentclass{{article}}\n\\begin{{document}}\n{text}\n\\end{{document}}\n"
        empty.write(f"paper.{kind}", text)
        empty.write("audit.yaml", f"manuscript: paper.{kind}\n")
        empty.write("r.json", json.dumps(results))
        return empty

    return write
