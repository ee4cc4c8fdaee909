"""Changes a Word file's XML, and saves it as a copy in which every other part keeps its bytes."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Mapping, Sequence
from copy import deepcopy
from pathlib import Path

from lxml import etree

from auditor.manuscript.readers.word.characters import Stretch
from auditor.manuscript.readers.word.package import Element, Package, tag
from auditor.support import files, limits

AUTHOR = "claims-audit"
_KEEPS_SPACES = "{http://www.w3.org/XML/1998/namespace}space"


def word_name(package: Package, name: str) -> str:
    """The name in the namespace of this file, of which Word has two."""
    return f"{{{etree.QName(package.body).namespace}}}{name}"


def own_run(stretch: Stretch) -> Element:
    """Splits a run so that one holds just these characters, and returns that one.

    The element keeps the text before them. So earlier stretches stay valid if the last is split first.
    """
    element, start, end = stretch
    run = element.getparent()
    assert run is not None
    text, following = element.text or "", list(element.itersiblings())
    middle = _empty_like(run)
    run.addnext(middle)
    if following or text[end:]:
        rest = _empty_like(run)
        middle.addnext(rest)
        if text[end:]:
            rest.append(with_text(deepcopy(element), text[end:]))
        rest.extend(following)
    if tag(element) == "t":
        middle.append(with_text(deepcopy(element), text[start:end]))
        with_text(element, text[:start])
    else:
        middle.append(element)
    return middle


def with_text(element: Element, text: str) -> Element:
    element.text = text
    element.set(_KEEPS_SPACES, "preserve")
    return element


def _empty_like(run: Element) -> Element:
    copy = run.makeelement(run.tag, run.attrib)
    copy.extend(deepcopy(properties) for properties in run if tag(properties) == "rPr")
    return copy


def saved(path: Path, name: str, changed: Mapping[str, Element | bytes]) -> bytes:
    """The file, with these parts replaced or added."""
    content = io.BytesIO()
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as new:
        unpacked = sum(member.file_size for member in old.infolist())
        files.check_size(name, unpacked, limits.ARTIFACT_BYTES, unpacked=True)
        for part in dict.fromkeys([*old.namelist(), *changed]):
            data = changed[part] if part in changed else old.read(part)
            if not isinstance(data, bytes):
                data = etree.tostring(data, xml_declaration=True, encoding="UTF-8", standalone=True)
            new.writestr(part, data)
    return content.getvalue()


def free_ids(package: Package) -> Sequence[int]:
    """Numbers for tracked changes and comments that the file does not use yet."""
    name = word_name(package, "id")
    used = [element.get(name, "") for part in package.parts.values() for element in part.iter()]
    return range(max((int(number) for number in used if number.isdecimal()), default=0) + 1, 2**31)
