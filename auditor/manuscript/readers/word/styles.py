"""How a run or a paragraph is set, through the styles that it inherits from."""

from __future__ import annotations

from auditor.manuscript.document import Style
from auditor.manuscript.readers.word.package import Element, Package, attribute, child, count, is_on, tag
from auditor.support import limits

Properties = dict[str, Element]

_SWITCHES = {"b": Style.BOLD, "i": Style.ITALIC, "u": Style.UNDERLINE}
_NAMED = {
    **dict.fromkeys(("source code", "verbatim char", "html code", "html preformatted"), Style.CODE),
    **dict.fromkeys(("footnote reference", "endnote reference", "section number"), Style.REFERENCE),
}


class Styles:
    """The styles of one document."""

    def __init__(self, package: Package) -> None:
        self._styles = {attribute(style, "styleId"): style for style in package.related("styles")[1]}
        self._inherited: dict[tuple[str, str], Properties] = {}

    def name(self, style_id: str) -> str:
        """A style's name in lower case. That of a built-in style is English in every language of Word."""
        return attribute(child(self._styles.get(style_id), "name"), default=style_id).lower()

    def _of_style(self, style_id: str, group: str) -> Properties:
        if (style_id, group) not in self._inherited:
            properties: Properties = {}
            ancestor = style_id
            for _ in range(limits.NESTING):
                if not ancestor or ancestor not in self._styles:
                    break
                properties = _listed(child(self._styles[ancestor], group)) | properties
                ancestor = attribute(child(self._styles[ancestor], "basedOn"))
            self._inherited[style_id, group] = properties
        return self._inherited[style_id, group]

    def of_paragraph(self, paragraph: Element) -> Properties:
        """A paragraph's properties."""
        own = _listed(child(paragraph, "pPr"))
        return self._of_style(attribute(own.get("pStyle")), "pPr") | own

    def of_run(self, run: Element, paragraph_style: str) -> Properties:
        """A run's properties."""
        own: Properties = {}
        for group in run.iterchildren("{*}rPr"):  # a run of an equation has two
            own |= _listed(group)
        of_character = self._of_style(attribute(own.get("rStyle")), "rPr")
        return self._of_style(paragraph_style, "rPr") | of_character | own

    def look(self, properties: Properties, paragraph_style: str) -> set[Style]:
        """The document's styles that a run's properties come to."""
        styles = {style for name, style in _SWITCHES.items() if is_on(properties.get(name))}
        if attribute(properties.get("sty")).startswith("b"):
            styles.add(Style.BOLD)
        alignment = attribute(properties.get("vertAlign"))
        if alignment in ("superscript", "subscript"):
            styles.add(Style(alignment))
        elif count(properties.get("position"), 0) >= 4:  # raised by hand, in half points
            styles.add(Style.SUPERSCRIPT)
        for style_id in (attribute(properties.get("rStyle")), paragraph_style):
            if style_id and self.name(style_id) in _NAMED:
                styles.add(_NAMED[self.name(style_id)])
        return styles


def is_unprinted(properties: Properties) -> bool:
    """Whether a run is hidden or struck out."""
    return any(is_on(properties.get(name)) for name in ("vanish", "strike", "dstrike", "del"))


def _listed(group: Element | None) -> Properties:
    if group is None:
        return {}
    return {tag(item): item for item in group}
