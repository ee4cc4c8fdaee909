"""What the cells of a Jupyter notebook printed, read like a log. Its code and prose are no results."""

from __future__ import annotations

import re
from bisect import bisect_right
from typing import Any

from auditor.sources.readers import File, binary, logs, records
from auditor.support.errors import FileError


class Reader(logs.Reader):
    """The outputs of all cells, in order."""

    def _read(self, file: File) -> str:
        notebook = records.parse_json(file.text(), file.name)
        if not isinstance(notebook, dict) or notebook.get("nbformat") != "4":
            raise FileError(f"{file.name} is not a notebook in format 4. Open it in Jupyter and save it.")
        with binary.reading(file.name, "a notebook"):
            texts = [_printed(cell.get("outputs", [])) for cell in notebook["cells"]]
        if not any(texts):
            raise FileError(f"{file.name} has no outputs. Run it, and save it with them.")
        self._first_lines = [1]
        for text in texts:
            self._first_lines.append(self._first_lines[-1] + text.count("\n"))
        return "".join(texts)

    def _place(self, line: int) -> str:
        cell = min(bisect_right(self._first_lines, line), len(self._first_lines) - 1)
        return f"{self._name}, cell {cell}, output line {line - self._first_lines[cell - 1] + 1}"


def _printed(outputs: list[dict[str, Any]]) -> str:
    """As the notebook shows it. A traceback is left out, since it quotes the code."""
    text, stream = "", None
    for output in outputs:
        kind = output["output_type"]
        if kind != "stream" or output["name"] != stream:  # one line of a stream may come in several outputs
            text = _ended(text)
        stream = output.get("name")
        if kind == "stream":
            text += "".join(output["text"])
        elif kind != "error":
            text += "".join(output["data"].get("text/markdown") or output["data"].get("text/plain", ""))
    text = re.sub(r"\x1b\[[0-9;]*[A-Za-z]|\x08", "", text)  # colours
    # A progress bar writes its line again and again, and only the last one stays.
    return _ended("\n".join(line.rstrip("\r").rpartition("\r")[2] for line in text.split("\n")))


def _ended(text: str) -> str:
    return text + "\n" if text and not text.endswith("\n") else text
