"""Tables and figures as floats, with their captions, numbers and images."""

from __future__ import annotations

import posixpath
import re
from dataclasses import dataclass
from functools import partial

from auditor.manuscript.document import Kind
from auditor.manuscript.readers.latex.counters import Counters, restyled_number, roman
from auditor.manuscript.readers.latex.engine import Engine, command, environment
from auditor.manuscript.readers.latex.inputs import InputPaths, find_file, listed_folders
from auditor.manuscript.readers.latex.tokens import Token

_IMAGE_ENDINGS = ("", ".pdf", ".png", ".jpg", ".jpeg", ".eps")
_SIGNATURES = {"wraptable": "[{[{", "wrapfigure": "[{[{", "SCfigure": "[[", "SCtable": "[["}


@dataclass
class Floats:
    caption_is_below: bool = False  # so that a further table in the same float has its own
    subfloats: int = 0  # that are open
    picture: Token | None = None  # the last one in this float


def begin_float(engine: Engine, kind: str) -> None:
    """Makes the rest of the group a table or figure."""
    builder = engine.builder
    builder.end_block()
    builder.begin_float(kind)
    engine.state(Floats).caption_is_below = False
    engine.at_end(builder.end_float)


@command("table figure")
@environment("table figure sidewaystable sidewaysfigure margintable marginfigure teaserfigure")
@environment(" ".join(_SIGNATURES))
def _float(engine: Engine, token: Token) -> None:
    engine.stream.skip_arguments(_SIGNATURES.get(token.text, "["))
    begin_float(engine, "Table" if "table" in token.text else "Figure")
    engine.state(Floats).picture = None
    if "table" in token.text:
        engine.at_end(partial(_check_for_cells, engine, len(engine.builder.document.tables)))


def _check_for_cells(engine: Engine, earlier_tables: int) -> None:
    picture = engine.state(Floats).picture
    if picture and len(engine.builder.document.tables) == earlier_tables:
        engine.unread(picture, "This table is a picture.", shown=False)


@environment("subtable subfigure")
def _subfloat(engine: Engine, token: Token) -> None:
    engine.stream.skip_arguments("[[[{")
    builder, state = engine.builder, engine.state(Floats)
    labels = builder.float.labels if builder.float else []
    tables = builder.document.tables
    first_label, first_table = len(labels), len(tables)
    state.subfloats += 1

    def end() -> None:
        state.subfloats -= 1
        for table in tables[first_table:]:
            table.labels += labels[first_label:]

    engine.at_end(end)


def before_table(engine: Engine) -> None:
    """Tables side by side in one float are two floats if each has a caption."""
    builder, state = engine.builder, engine.state(Floats)
    if builder.float and state.caption_is_below:
        builder.begin_float(builder.float.kind)
        state.caption_is_below = False


def _number(engine: Engine, token: Token, kind: str) -> None:
    builder, counters = engine.builder, engine.state(Counters)
    tables, counter = builder.document.tables, kind.lower()
    float_ = builder.float
    if float_ is None:
        begin_float(engine, kind)
        if builder.follows_table and tables[-1].float is None:
            tables[-1].set_float(builder.float)
    elif float_.captions and float_.number:
        builder.begin_float(kind)
    float_ = builder.float
    assert float_
    float_.kind = kind
    engine.state(Floats).caption_is_below = bool(tables) and tables[-1].float is float_
    if not float_.number:
        chapter = counters.values.get("chapter")
        count = counters.step(counter)
        float_.number = restyled_number(engine, counter, token) or str(count)
        if chapter:
            float_.number = f"{chapter}.{counters.step(f'{counter} of chapter {chapter}')}"
        elif float_.number.isdecimal():
            float_.aliases.append(f"{kind} {roman(count)}")  # as many journals print it


@command("caption captionof tablecaption topcaption bottomcaption figcaption subcaption tbl")
def _caption(engine: Engine, token: Token) -> None:
    builder = engine.builder
    is_numbered = not engine.stream.flag() and token.text != "subcaption"
    kind = builder.float.kind if builder.float else ""
    if token.text == "captionof":
        kind = engine.word().capitalize()
    if engine.stream.optional() == [] and builder.float and builder.float.number:  # a table's next page
        is_numbered = False
    builder.end_block()
    if is_numbered and kind in ("Table", "Figure") and not engine.state(Floats).subfloats:
        _number(engine, token, kind)
    engine.enter_argument(token)
    builder.begin_aside(Kind.CAPTION)
    engine.at_end(builder.end_block)
    engine.at_end(builder.end_aside)


@command("graphicspath")
def _graphicspath(engine: Engine, token: Token) -> None:
    engine.state(InputPaths).image_folders = listed_folders(engine.expanded(engine.stream.argument()))


@command("includegraphics plotone includesvg")
def _image(engine: Engine, token: Token) -> None:
    engine.stream.skip_arguments("*[[")
    engine.state(Floats).picture = token
    name, float_ = re.sub("[{}]", "", engine.word()), engine.builder.float
    folders = ["", *engine.state(InputPaths).image_folders]
    names = [posixpath.join(folder, name + ending) for folder in folders for ending in _IMAGE_ENDINGS]
    if float_ and (path := find_file(engine, token, names)):
        float_.images.append(engine.state(InputPaths).name(path))
    engine.builder.space()
