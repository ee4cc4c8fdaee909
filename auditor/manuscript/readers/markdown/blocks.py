"""Writes the blocks of a Markdown text: headings, paragraphs, tables, figures and code chunks."""

from __future__ import annotations

import re
from pathlib import Path

from markdown_it.token import Token

from auditor.manuscript.builder import Builder
from auditor.manuscript.document import Style
from auditor.manuscript.excerpt import dedented, joined, lines_of, part, stripped
from auditor.manuscript.outline import BIBLIOGRAPHY, PASTED_TEST, folded
from auditor.manuscript.readers import latex_on_demand
from auditor.manuscript.readers.markdown import layouts
from auditor.manuscript.readers.markdown.block_rules import ITEM, parse_blocks
from auditor.manuscript.readers.markdown.floats import FloatWriter, label_in
from auditor.manuscript.readers.markdown.includes import Includer
from auditor.manuscript.readers.markdown.inlines import InlineWriter
from auditor.manuscript.readers.markdown.leaves import item_text, leaves_of
from auditor.manuscript.readers.markdown.metadata import chunk_options, yaml_values
from auditor.manuscript.source import Span
from auditor.support.errors import FileError

# The keys of a file's head that are printed as text, each with its section.
_PRINTED_KEYS = {
    **dict.fromkeys(("title", "subtitle"), "Title"),
    **dict.fromkeys(("abstract", "summary", "description"), "Abstract"),
    **dict.fromkeys(("significance", "author_summary", "plain-language-summary"), "Summary"),
    **dict.fromkeys(("key-points", "keypoints", "highlights"), "Key points"),
}
_IN_HEADER = re.compile(r"in[-_]header")
_AROUND_BODY = re.compile(r"(?:before|after)[-_]body|^include-(?:before|after)")
_PROSE_FENCES = re.compile(
    r"\{(?:=html|asis|block2?|theorem|lemma|proposition|corollary|proof|remark|note|warning|admonition)\b"
)
# HTML, a table or a sentence, which is no code however far it is indented.
_ONLY_INDENTED = re.compile(r"\s*(?:</?[a-z]+[ >]|\||[A-Z][a-z]*(?: [^\s=(){}]+){3}.*\.\s)")
_HIDDEN_DIVISION = re.compile(r"\.hidden\b|#refs\b|content-hidden(?!.*(?:when|unless)-)")
_LAYOUTS = {
    "pipe_table": layouts.pipe_table,
    "dashed_table": layouts.dashed_table,
    "grid_table": layouts.grid_table,
}


class MarkdownWriter:
    """Writes one manuscript."""

    def __init__(self, builder: Builder, path: Path, name: str, root: Path) -> None:
        self.builder = builder
        self._includer = Includer(path.parent, root, builder.document.files)
        self._latex = latex_on_demand(builder, path, name, root)
        self._inlines = InlineWriter(builder, self._latex, self.write)
        self._inlines.runs_code = path.suffix.lower() not in (".md", ".markdown")
        self._floats = FloatWriter(self._inlines, self._includer, self.write)

    def write_file(self, text: Span) -> None:
        """Writes the text of a file, or of a notebook's cell."""
        text = self._includer.expanded(text)
        if "{{< var " in text.text:
            self._load_variables()
        self.write(text)

    def _load_variables(self) -> None:
        try:
            values = yaml_values(self._includer.load(self._includer.name_of("_variables.yml")))
        except (FileError, ValueError):
            return  # each use is then unread
        self._inlines.variables |= {f"var {key}": value for key, value in values.items()}

    def write(self, text: Span) -> None:
        """Writes Markdown that may hold blocks."""
        tokens = parse_blocks(text.text, self._inlines.links)
        with self._inlines.nested(text, max((token.level for token in tokens), default=0)):
            self._write_blocks(self._printed(leaves_of(tokens, text)))

    def _printed(self, leaves: list[tuple[Token, Span]]) -> list[tuple[Token, Span]]:
        """Leaves out hidden divisions, and keeps each footnote for where it is referred to."""
        printed: list[tuple[Token, Span]] = []
        hidden: list[tuple[Token, Span]] = []
        depth = 0
        for token, text in leaves:
            if token.type == "division" and (depth or _HIDDEN_DIVISION.search(text.text)):
                depth += 1 if text.text.strip(": ") else -1
                if not depth:
                    hidden.clear()
            elif depth:
                hidden.append((token, text))
            elif token.type == "item" and (item := ITEM.match(text.text)) and item["note"]:
                self._inlines.footnotes[item["note"]] = item_text(text)
            else:
                printed.append((token, text))
        return printed + hidden  # a division that never closes hides nothing

    def _write_blocks(self, leaves: list[tuple[Token, Span]]) -> None:
        captions = _table_captions(leaves)
        taken = set(captions.values())
        for index, (token, text) in enumerate(leaves):
            if token.type in _LAYOUTS:
                caption = item_text(leaves[captions[index]][1]) if index in captions else None
                self._floats.write_table(_LAYOUTS[token.type](lines_of(text))._replace(caption=caption))
            elif token.type == "inline" and not token.tag and _is_bold_bibliography(text.text):
                self._write_heading(2, text)
            elif token.type == "inline" and not token.tag:
                ends_division = index + 1 < len(leaves) and leaves[index + 1][0].type == "division"
                self._floats.write_paragraph(text, ends_division=ends_division)
            elif index not in taken:
                self._write_block(token, text)

    def _write_block(self, token: Token, text: Span) -> None:
        match token.type:
            case "inline":
                self._write_heading(int(token.tag[1]), text)
            case "formula":
                self._inlines.write(text)
            case "item":
                self.write(item_text(text))
            case "code_block" if _ONLY_INDENTED.match(text.text + "\n"):
                self.write(joined([stripped(line) for line in lines_of(text)]))
            case "code_block":
                self._write_pasted_tests(text)
            case "fence":
                self._write_fence(token, text)
            case "latex":
                self._inlines.write_latex(text)
            case "html":
                self._write_html(text)
            case "metadata":
                self._write_metadata(text)
            case "division":
                self._floats.cross_division(text.text.strip(": "))
            case "include":
                self.builder.unread(text, self._includer.causes.get(text.text, "It could not be included."))
        self.builder.end_block()

    def _write_heading(self, level: int, text: Span) -> None:
        text = part(text, 0, len(text.text.removesuffix("{-}")))
        self._inlines.write(text)
        if self.builder.in_running_text:
            self.builder.end_heading(level, names=label_in(text.text))

    def _write_html(self, text: Span) -> None:
        element = re.match(r"<(\w+)", text.text.lower())
        assert element
        end = text.text.lower().rindex(closing := f"</{element[1]}>") + len(closing)
        if element[1] == "table":
            self._floats.write_table(layouts.html_table(part(text, 0, end)))
        self._inlines.write(part(text, end))

    def _write_metadata(self, text: Span) -> None:
        try:
            values = yaml_values(part(text, text.text.index("\n"), text.text.rindex("\n")))
        except ValueError as error:
            self.builder.unread(text, str(error))
            return
        self._inlines.variables |= {f"meta {key}": value for key, value in values.items()}
        outer = self.builder.section
        for key, value in values.items():
            if key.startswith("header-includes"):
                self._latex().define(value)
            elif _IN_HEADER.search(key) and value.text.endswith(".tex"):
                self._define_from(value)
            elif _AROUND_BODY.search(key) and re.search(r"\d|\.\w+$", value.text):
                self.builder.unread(value, "The build adds this to the text.")
                self.builder.end_block()
            if name := _PRINTED_KEYS.get(key.partition(".")[0].lower()):
                self.builder.enter_front_matter(name)
                self._write_printed_value(key, value)
        self.builder.section = outer

    def _define_from(self, file_name: Span) -> None:
        try:
            self._latex().define(self._includer.load(self._includer.name_of(file_name.text)))
        except FileError as error:
            self.builder.unread(file_name, str(error))
            self.builder.end_block()

    def _write_printed_value(self, key: str, value: Span) -> None:
        if key != "title":
            self.write(value)
            return
        self._inlines.write(value)
        self.builder.end_title()

    def _write_fence(self, token: Token, text: Span) -> None:
        header, *lines = lines_of(text)
        if not lines or not re.fullmatch(rf"[\s>]*{token.markup}+\s*", lines[-1].text):
            self.builder.unread(header, "This block of code never closes, so it hides all that follows.")
            return
        code = joined(dedented(lines[:-1]) or [part(header, 0, 0)])
        info = token.info.strip()
        if info in ("{=latex}", "{=tex}"):
            self._inlines.write_latex(code)
        elif info in ("math", "{math}"):
            self._inlines.write_latex(code, "display")
        elif _PROSE_FENCES.match(info):
            self.write(code)
        elif re.match(r"\{(?:=(?:typst|openxml)|\.?include|[\w-]*table|figure)\}", info):
            self.builder.unread(header, "This block is written in a language that is not read.")
        elif re.match(r"\{\w+[ ,}]", info):
            self.write_chunk(header, code)
        else:
            self._write_pasted_tests(code)

    def _write_pasted_tests(self, code: Span) -> None:
        for line in PASTED_TEST.finditer(code.text):
            with self.builder.styled(Style.CODE):
                self.builder.copy(*part(code, *line.span()))
            self.builder.end_block()

    def write_chunk(self, header: Span, code: Span, *, has_output: bool = True) -> None:
        """Writes the captions of a code chunk. What the code shows is computed."""
        options = chunk_options(header, code)
        if any(
            key in options and options[key].text in ("F", "FALSE", "false") for key in ("include", "eval")
        ):
            return
        if "child" in options:
            self.builder.unread(header, "The document that this chunk includes could not be read.")
        elif has_output:
            self._floats.write_computed(header if header.text else lines_of(code)[0], options)
        self.builder.end_block()


def _is_bold_bibliography(paragraph: str) -> bool:
    return paragraph.startswith("**") and folded(paragraph.strip("* ")) in BIBLIOGRAPHY


def _table_captions(leaves: list[tuple[Token, Span]]) -> dict[int, int]:
    """For each table that has one, where its caption stands: just before it, or else just after."""
    free = {index for index, (_, text) in enumerate(leaves) if re.match(r"(?:[Tt]able)?:\s", text.text)}
    captions = {}
    for index, (token, _) in enumerate(leaves):
        beside = [other for other in (index - 1, index + 1) if other in free]
        if token.type in _LAYOUTS and beside:
            captions[index] = beside[0]
            free.remove(beside[0])
    return captions
