"""One self-contained page. Jinja escapes all text, and a content policy admits only our own assets."""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Collection, Iterator
from hashlib import sha256
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import quote

from jinja2 import Environment, StrictUndefined

from auditor.checking.results import Report, Result, Standing
from auditor.manuscript.document import Block, Kind
from auditor.reports import evidence, overview, phrases, sections
from auditor.stages.provenance import Provenance
from auditor.support import files, limits, paths
from auditor.support.errors import AuditError, FileError
from auditor.support.outcomes import Verdict
from auditor.support.wording import inert

if TYPE_CHECKING:
    from auditor.places.coverage import Coverage, Number

_PAGE = Path(__file__).parent / "page"
_IMAGE_TYPES = {b"\x89PNG": "png", b"\xff\xd8\xff": "jpeg"}
# A sign for each state, so that none rests on colour.
_SIGNS = {"verified": "✓", "consistent": "≈", "unverifiable": "?", "mismatch": "✗", "error": "!"}
_SIGNS |= {"waived": "–", "uncovered": "○", "unchecked": "·"}


class Figure(NamedTuple):
    path: str
    data: str  # a data: URL, or nothing if `problem` says why not
    problem: str = ""


class Piece(NamedTuple):
    """A stretch of the manuscript: prose, or a number with its state and claim."""

    text: str
    state: str = ""
    claim: str = ""


class Paragraph(NamedTuple):
    pieces: list[Piece]
    heading: bool


def _figure(path: str, provenance: Provenance) -> Figure:
    try:
        provenance.require_fresh(path)
        real = paths.inside(provenance.root, path)
        files.check_readable(real, path, limits.FIGURE_BYTES)
        content = real.read_bytes()
        kind = next((kind for start, kind in _IMAGE_TYPES.items() if content.startswith(start)), None)
        if kind is None:
            raise FileError(f"{path} is not a PNG or JPEG image.")
    except AuditError as error:
        return Figure(path, "", str(error))
    return Figure(path, f"data:image/{kind};base64,{b64encode(content).decode()}")


def _piece(number: Number, results: dict[str, Result]) -> Piece:
    text, order = number.mention.printed.text, list(Verdict)
    checked = [results[name] for name in number.claim_ids if name in results]
    if number.status != "covered" or not checked:
        return Piece(text, "unchecked" if number.status == "covered" else number.status)
    worst = max(checked, key=lambda result: order.index(result.verdict))
    return Piece(text, worst.verdict.value, worst.id)


def _paragraphs(coverage: Coverage, results: dict[str, Result]) -> Iterator[Paragraph]:
    numbers: dict[Block, list[Number]] = {}
    for number in coverage.numbers:
        numbers.setdefault(number.mention.block, []).append(number)
    for _, blocks in groupby(coverage.document.blocks, _row_or_block):
        pieces: list[Piece] = []
        for block in blocks:
            pieces += [Piece(" | ")] if pieces else []
            position = 0
            for number in numbers.get(block, ()):
                pieces += [Piece(block.text[position : number.mention.start]), _piece(number, results)]
                position = number.mention.end
            pieces.append(Piece(block.text[position:]))
        yield Paragraph(pieces, block.kind is Kind.HEADING)


def _row_or_block(block: Block) -> object:
    return (block.cell.table, block.cell.row) if block.cell else block


def _scripts(text: str) -> Iterator[tuple[str, str]]:
    """Manuscript text as runs, each plain or with the tag of a sub- or superscript."""
    for position, run in enumerate(re.split(r"([_^]\{[^{}]*\})", text)):
        yield ({"_": "sub", "^": "sup"}[run[0]], run[2:-1]) if position % 2 else ("", run)


def _without_controls(value: object) -> object:
    if type(value) is not str:
        return value
    return "".join(part if part in "\n\t" else inert(part) for part in re.split(r"([\n\t])", value))


def render(report: Report, listed: Collection[Standing]) -> str:
    project = report.project
    provenance = Provenance(project.root, project.graph)
    shown = dict.fromkeys(path for result in report.results for path in result.claim.figure)
    assets = {name: (_PAGE / f"report.{name}").read_text(encoding="utf-8") for name in ("css", "js")}
    environment = Environment(
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_without_controls,
    )
    environment.filters |= {
        "anchor": lambda name: "claim-" + quote(name, safe="", errors="replace"),
        "scripts": _scripts,
    }
    results = {result.id: result for result in report.results}
    return environment.from_string((_PAGE / "report.html").read_text(encoding="utf-8")).render(
        report=report,
        overview=overview,
        phrases=phrases,
        sections=sections,
        standings=list(Standing),
        facts=evidence.facts,
        verdicts=[verdict.value for verdict in Verdict],
        signs=_SIGNS,
        figures={path: _figure(path, provenance) for path in shown},
        paragraphs=list(_paragraphs(report.coverage, results)) if report.coverage else [],
        assets=assets,
        hashes={name: b64encode(sha256(text.encode()).digest()).decode() for name, text in assets.items()},
    )
