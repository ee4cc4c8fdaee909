"""The XML parts of a .docx file, and the ways through their elements."""

from __future__ import annotations

import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from auditor.support import files, limits
from auditor.support.errors import FileError

Element = etree._Element

# What reading a damaged archive raises.
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, KeyError, ValueError, RuntimeError)
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_DELETED = ("del", "moveFrom")
_WRAPPERS = ("ins", "moveTo", "sdtContent", "customXml", "smartTag", "dir", "bdo")


class Package:
    """A Word file. `parts` holds its document, styles and notes, by their names in the archive."""

    def __init__(self, path: Path, name: str) -> None:
        self.name = name
        self._path = path
        self._paragraphs: dict[str, list[Element]] = {}
        files.check_readable(path, name, limits.DOCUMENT_BYTES)
        try:
            with zipfile.ZipFile(path) as archive:
                self.main = self._targets(archive, "")["officeDocument"]
                self._related = self._targets(archive, self.main)
                wanted = [self._related.get(kind) for kind in ("styles", "footnotes", "endnotes")]
                self.parts = {part: self._parse(archive, part) for part in (self.main, *wanted) if part}
        except DAMAGE:
            with path.open("rb") as file:
                if file.read(4) == _COMPOUND_FILE:
                    cause = "is encrypted, or is an old .doc file. Save it as .docx, without a password."
                    raise FileError(f"{name} {cause}") from None
            raise FileError(f"{name} is damaged, or is not a Word document.") from None
        body = child(self.parts[self.main], "body")
        if body is None:
            raise FileError(f"{name} is not a Word document.")
        self.body = body

    def related(self, kind: str) -> tuple[str, list[Element]]:
        """The name and the top elements of the part with the "styles", "footnotes" or "endnotes"."""
        part = self._related.get(kind, "")
        return part, list(self.parts.get(part, ()))

    def paragraphs(self, part: str) -> list[Element]:
        """All those of a part, in order."""
        if part not in self._paragraphs:
            self._paragraphs[part] = list(self.parts[part].iter("{*}p"))
        return self._paragraphs[part]

    def load(self, part: str) -> Element | None:
        """Adds a further part to `parts`, if the file has it."""
        with zipfile.ZipFile(self._path) as archive:
            if part in archive.namelist():
                self.parts[part] = self._parse(archive, part)
        return self.parts.get(part)

    def _targets(self, archive: zipfile.ZipFile, part: str) -> dict[str, str]:
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        if listing not in archive.namelist():
            return {}
        targets = {}
        for relation in self._parse(archive, listing):
            target = posixpath.normpath(posixpath.join(folder, relation.get("Target", "")))
            targets[posixpath.basename(relation.get("Type", ""))] = target.lstrip("/")
        return targets

    def _parse(self, archive: zipfile.ZipFile, part: str) -> Element:
        label = f"{self.name}'s {part}"
        files.check_size(label, archive.getinfo(part).file_size, limits.WORD_PART_BYTES, unpacked=True)
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        try:
            with archive.open(part) as file:
                tree = etree.parse(file, parser)
        except etree.XMLSyntaxError as error:
            raise FileError(f"{label} is damaged: {error.msg}.") from None
        if tree.docinfo.internalDTD is not None:
            raise FileError(f"{label} declares a DTD, which Word never writes.")
        return tree.getroot()


def tag(element: Element) -> str:
    """The element's name without its namespace, of which Word has two for the same format."""
    return str(element.tag).rpartition("}")[2]


def child(element: Element | None, *path: str) -> Element | None:
    """The first element down this path of names."""
    for name in path:
        if element is None:
            break
        element = next(element.iterchildren(f"{{*}}{name}"), None)
    return element


def attribute(element: Element | None, name: str = "val", default: str = "") -> str:
    """An attribute in the element's own namespace."""
    if element is None:
        return default
    return element.get(f"{str(element.tag).rpartition('}')[0]}}}{name}", default)


def count(element: Element | None, default: int) -> int:
    """The whole number that an element gives as its value."""
    value = attribute(element)
    if value.removeprefix("-").isdecimal() and len(value) < 9:
        return int(value)
    return default


def is_on(element: Element | None) -> bool:
    """Whether a switch, such as bold, is there and not turned off."""
    return element is not None and attribute(element) not in ("0", "false", "off", "none")


def is_deleted(properties: Element | None) -> bool:
    """Whether a tracked change removes the row, cell or paragraph mark with these properties."""
    return properties is not None and any(tag(item) in (*_DELETED, "cellDel") for item in properties)


def accepted(element: Element) -> Iterator[Element]:
    """The element's children once tracked changes are accepted, without wrappers that mean nothing."""
    for item in element:
        name = tag(item)
        if name in _WRAPPERS:
            yield from accepted(item)
        elif name == "AlternateContent":  # the same thing for new programs and for old ones
            for choice in item[:1]:
                yield from accepted(choice)
        elif name not in _DELETED:
            yield item
