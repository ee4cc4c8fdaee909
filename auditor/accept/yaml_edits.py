"""Small edits to a YAML file that leave its comments, line ends and all other bytes as they are."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path
from textwrap import indent
from typing import Any

import yaml

from auditor.draft.writing import yaml_files
from auditor.support import files, paths
from auditor.support.errors import AuditError

_MARK = "\ufeff"


class YamlFile:
    """Each edit is read back, and refused unless it changes just what it should."""

    def __init__(self, root: Path, name: str) -> None:
        self._name = name
        self._path = paths.inside(root, name)
        saved = self._path.read_bytes().decode() if self._path.exists() else ""
        self._text = saved.removeprefix(_MARK)
        self._start = saved.removesuffix(self._text)
        self._line_end = "\r\n" if "\r\n" in saved else "\n"

    def save(self) -> None:
        files.write_text(self._path, self._start + self._text)

    def set_keys(self, changes: dict[str, dict[str, Any]]) -> None:
        """For each claim's id, new values of keys that it has. None removes a key."""
        claims = self._claims()
        edits = []
        for claim_id, keys in changes.items():
            for key, value in keys.items():
                edits.append(self._key_edit(claim_id, claims.get(claim_id), key, value))

        def change(content: Any) -> None:
            for claim in _claims_of(content):
                for key, value in changes.get(claim.get("id", ""), {}).items():
                    del claim[key]
                    if value is not None:
                        claim[key] = _loaded(yaml_files.inline(value))

        self._apply(edits, change)

    def remove_claim(self, claim_id: str) -> None:
        """With the comments right above it."""
        node = self._claims().get(claim_id)
        if node is None:
            raise self._refusal(f"{claim_id} is not a claim of its own")
        start, end = self._line_start(node.start_mark.index), _end_of(node)
        while start and self._text[self._line_start(start - 1) : start].lstrip().startswith("#"):
            start = self._line_start(start - 1)
        rest = re.compile(r"[^\n]*\n?(?:\r?\n)?").match(self._text, end)
        assert rest

        def change(content: Any) -> None:
            kept = [claim for claim in _claims_of(content) if claim.get("id") != claim_id]
            content["claims"] = kept or ""

        self._apply([(start, rest.end(), "")], change)

    def append(self, key: str, members: list[dict[str, Any]]) -> None:
        """Adds to a list at the top level, which need not be there yet."""
        lines = "".join(f"- {yaml_files.inline(member)}\n" for member in members)

        def change(content: Any) -> None:
            content[key] = [*(content.get(key) or []), *_loaded(lines)]

        offset, text = self._insertion(key, lines)
        self._apply([(offset, offset, text)], change)

    def _insertion(self, key: str, lines: str) -> tuple[int, str]:
        node = self._top_level(key)
        if node is None:
            block = f"{key}:\n{indent(lines, '  ')}"
            return len(self._text), block if self._text[-1:] in ("", "\n") else f"\n{block}"
        if isinstance(node, yaml.SequenceNode) and node.flow_style:
            members = ", ".join(line.removeprefix("- ") for line in lines.splitlines())
            if node.value:
                return _end_of(node.value[-1]), f", {members}"
            return node.start_mark.index + 1, members
        rest = re.compile(r"[^\r\n]*").match(self._text, _end_of(node))
        assert rest
        margin = node.start_mark.column if node.value else 2
        return rest.end(), "\n" + indent(lines, " " * margin).rstrip()

    def _top_level(self, key: str) -> yaml.Node | None:
        root = yaml.compose(self._text, yaml.CBaseLoader)
        if root is None:
            return None
        return next((value for name, value in root.value if name.value == key), None)

    def comments_above(self, line: int) -> list[str]:
        """The text of the comments that end right before a line."""
        above = self._text.splitlines()[: line - 1]
        comments: list[str] = []
        while above and above[-1].startswith(" ") and above[-1].lstrip().startswith("#"):
            comments.insert(0, above.pop().strip("# "))
        return comments

    def _claims(self) -> dict[str, yaml.MappingNode]:
        listed = self._top_level("claims")
        if listed is None:
            return {}
        members = [member for member in listed.value if isinstance(member, yaml.MappingNode)]
        return {value.value: member for member in members for key, value in member.value if key.value == "id"}

    def _key_edit(
        self, claim_id: str, node: yaml.MappingNode | None, key: str, value: Any
    ) -> tuple[int, int, str]:
        pairs = node.value if node else []
        position = next((place for place, (name, _) in enumerate(pairs) if name.value == key), None)
        if position is None:
            raise self._refusal(f"{claim_id} inherits `{key}`")
        name, old = pairs[position]
        start, end = name.start_mark.index, _end_of(old)
        if value is not None:
            return name.end_mark.index, end, f": {yaml_files.inline(value)}"
        rest = re.compile(r" *\r?\n").match(self._text, end)
        if not self._text[self._line_start(start) : start].strip() and node and not node.flow_style:
            if rest:  # nothing else stands on its line
                start, end = self._line_start(start), rest.end()
            return start, end, ""
        if position + 1 < len(pairs):
            return start, pairs[position + 1][0].start_mark.index, ""
        return _end_of(pairs[position - 1][1]), end, ""

    def _line_start(self, offset: int) -> int:
        return self._text.rfind("\n", 0, offset) + 1

    def _apply(self, edits: list[tuple[int, int, str]], change: Callable[[Any], None]) -> None:
        expected = _loaded(self._text) or {}
        change(expected)
        text = self._text
        for start, end, new in sorted(edits, reverse=True):
            text = text[:start] + new.replace("\n", self._line_end) + text[end:]
        try:
            is_right = _loaded(text) == expected
        except yaml.YAMLError:
            is_right = False
        if not is_right:
            raise self._refusal("its layout is unusual")
        self._text = text

    def _refusal(self, cause: str) -> AuditError:
        return AuditError(f"{self._name} was not changed, since {cause}. Make this change in an editor.")


def _loaded(text: str) -> Any:
    return yaml.load(text, yaml.CBaseLoader)  # this loader makes nothing but text, lists and mappings


def _claims_of(content: Any) -> list[dict[Any, Any]]:
    return [claim for claim in content.get("claims") or [] if isinstance(claim, dict)]


def _end_of(node: yaml.Node) -> int:
    """Where its last scalar or bracket ends. A block's own end lies after the comments that follow it."""
    if isinstance(node, yaml.CollectionNode) and not node.flow_style:
        last = node.value[-1]
        return _end_of(last[1] if isinstance(node, yaml.MappingNode) else last)
    return int(node.end_mark.index)
