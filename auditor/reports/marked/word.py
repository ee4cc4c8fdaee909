"""A copy of a Word file, with a comment on each problem."""

from __future__ import annotations

import posixpath
from datetime import UTC, datetime

from lxml import etree

from auditor.manuscript.readers.word import editing
from auditor.manuscript.readers.word.characters import Stretch, stretches
from auditor.manuscript.readers.word.package import DAMAGE, Element, Package, tag
from auditor.reports.marked.notes import Notes, manuscript_of, notes_of
from auditor.reports.review.model import Review
from auditor.support.errors import FileError

_CONTENT_TYPES = "[Content_Types].xml"
_COMMENTS_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"
_RELATIONSHIPS = "{http://schemas.openxmlformats.org/package/2006/relationships}Relationships"
_HOLDERS = ("r", "oMath", "oMathPara")


def render(review: Review) -> bytes:
    """The first paragraph also gets a comment with the summary. Comments that were there stay."""
    path, name = manuscript_of(review, ".docx")
    notes = notes_of(review, name, lambda span: bool(span.source.part) and span.start < span.end)
    package = Package(path, name)
    try:
        _comment(package, notes)
        return editing.saved(path, name, package.parts)
    except DAMAGE:  # in a part that reading the text does not need, such as a picture
        raise FileError(f"{name} is damaged, so no marked copy can be made.") from None


def _comment(package: Package, notes: Notes) -> None:
    comments = _Comments(package)
    for paragraph in package.paragraphs(package.main)[:1]:
        start = comments.element("r")
        paragraph.insert(len(paragraph.findall("{*}pPr")), start)
        comments.add(notes.summary, start, start)
    for note in notes.placed:
        found = [stretch for span in note.spans for stretch in stretches(package, span)]
        last = first = _holder(found[-1])
        if len(found) > 1:
            first = _holder(found[0])
        comments.add(note.lines, first, last)


def _holder(stretch: Stretch) -> Element:
    """A run with just these characters, or the whole of a formula or text box, which takes no comment."""
    holders = [element for element in stretch.element.iterancestors() if tag(element) in _HOLDERS]
    if len(holders) == 1:
        return editing.own_run(stretch)
    return holders[-1]


class _Comments:
    """The part that holds a file's comments, which is made if there is none."""

    def __init__(self, package: Package) -> None:
        self._package = package
        name, _ = package.related("comments")
        existing = package.load(name) if name else None
        self._root = self._new_part(name) if existing is None else existing
        self._ids = iter(editing.free_ids(package))
        self._date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

    def element(self, name: str, **attributes: str) -> Element:
        """A new one in Word's namespace."""
        named = {editing.word_name(self._package, key): value for key, value in attributes.items()}
        return etree.Element(editing.word_name(self._package, name), named)

    def add(self, lines: list[str], first: Element, last: Element) -> None:
        """A comment on everything from one element to another."""
        number = str(next(self._ids))
        comment = self.element("comment", id=number, author=editing.AUTHOR, date=self._date)
        for line in lines:
            paragraph = self.element("p")
            paragraph.append(self._run(editing.with_text(self.element("t"), line)))
            comment.append(paragraph)
        self._root.append(comment)
        first.addprevious(self.element("commentRangeStart", id=number))
        last.addnext(self._run(self.element("commentReference", id=number)))
        last.addnext(self.element("commentRangeEnd", id=number))

    def _run(self, content: Element) -> Element:
        run = self.element("r")
        run.append(content)
        return run

    def _new_part(self, listed_as: str) -> Element:
        package = self._package
        name = listed_as or posixpath.join(posixpath.dirname(package.main), "comments.xml")
        namespace = etree.QName(package.body).namespace or ""
        package.parts[name] = etree.Element(editing.word_name(package, "comments"), nsmap={"w": namespace})
        types = package.load(_CONTENT_TYPES)
        if types is not None and all(entry.get("PartName") != f"/{name}" for entry in types):
            _append(types, "Override", PartName=f"/{name}", ContentType=_COMMENTS_TYPE)
        if not listed_as:
            self._relate("comments.xml")
        return package.parts[name]

    def _relate(self, target: str) -> None:
        package = self._package
        folder, main = posixpath.split(package.main)
        name = posixpath.join(folder, "_rels", f"{main}.rels")
        relationships = package.load(name)
        if relationships is None:
            relationships = package.parts[name] = etree.Element(_RELATIONSHIPS)
        # Word's two dialects name their relationships after their own namespaces.
        family = "http://schemas.openxmlformats.org/officeDocument/2006"
        if "purl.oclc.org" in str(package.body.tag):
            family = "http://purl.oclc.org/ooxml/officeDocument"
        _append(
            relationships,
            "Relationship",
            Id="rIdAudit",
            Type=f"{family}/relationships/comments",
            Target=target,
        )


def _append(parent: Element, name: str, **attributes: str) -> None:
    etree.SubElement(parent, etree.QName(etree.QName(parent).namespace, name), attributes)
