"""`audit draft`: a claim skeleton for each uncovered number, with its likeliest source."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterator
from decimal import localcontext
from heapq import nlargest
from itertools import count
from operator import itemgetter
from pathlib import Path
from typing import Any

from auditor.checking.comparison import Rule, compare
from auditor.draft.candidates import Candidate, Index
from auditor.draft.ranking import Sentence
from auditor.numbers import grammar
from auditor.numbers.decimals import DECIMAL_CONTEXT, last_place
from auditor.numbers.intervals import Interval
from auditor.numbers.printed import Printed, parts_of
from auditor.places.coverage import Number
from auditor.places.tying import cover
from auditor.project.model import Project
from auditor.schema.source import Source
from auditor.sources.artifacts import Artifacts
from auditor.support import files, paths
from auditor.support.errors import AuditError
from auditor.support.layout import CLAIMS
from auditor.support.outcomes import Verdict
from auditor.support.wording import counted, inert, listed

_OFFERED = 3
_MOST_MATCHES = 200  # a value that more cells hold says nothing about its source
# Scales to try, with their odds: 92.4% may be stored as 92.4, and 92.4 as 0.924.
_PERCENT_SCALES = {None: 0.0, "0.01": -0.1}
_SCALES = {None: 0.0, "100": -0.8}
_HEADER = """\
# Drafts. A source that is found by its value is a guess, so `audit run` reports each draft as an error.
# For each: check the source against the sentence, reword `says`, and delete `draft: true`.
# If the number is no result, delete the draft and add a waiver to audit.yaml.
format: 1
claims:
"""


def draft(project: Project, manuscript: Path | None, output: Path | None) -> str:
    """Writes the drafts to a new file, and says what it did."""
    if output and output.is_file():
        raise AuditError(f"{output} exists, and a draft overwrites nothing. Name a new file.")
    coverage = cover(project, manuscript, drafts=True)
    uncovered = [i for i, number in enumerate(coverage.numbers) if number.status == "uncovered"]
    if not uncovered:
        return f"Every number in {coverage.name} has a claim, a draft or a waiver."
    drafter = _Drafter(project)
    with localcontext(DECIMAL_CONTEXT):
        entries = [
            entry
            for i in uncovered
            for entry in drafter.entries(
                coverage.numbers[i], coverage.numbers[max(0, i - 20) : i + 20], coverage.own
            )
        ]
    if output is None:
        names = (f"{CLAIMS}/draft{'' if n == 1 else f'-{n}'}.yaml" for n in count(1))
        shown = next(name for name in names if not (project.root / name).exists())
        output = paths.inside(project.root, shown)
    else:
        shown = str(output)
    files.write_text(output, _HEADER + "\n".join(entries))
    unread = f" Not searched, being too large or unreadable: {listed(drafter.index.unread, 5)}."
    return (
        f"Wrote {counted(len(entries), 'draft')} to {shown}, {drafter.guessed:,} with a guessed source. "
        f"Check each, then delete its `draft: true`.{unread if drafter.index.unread else ''}"
    )


class _Drafter:
    def __init__(self, project: Project) -> None:
        self._artifacts = Artifacts(project.root, None)
        self.index = Index(project, self._artifacts)
        self.guessed = 0
        self._ids = set(project.entries)
        self._uses: Counter[str] = Counter()

    def entries(self, number: Number, nearby: list[Number], document: str | None) -> Iterator[str]:
        mention = number.mention
        sentence = Sentence(
            mention,
            [other.mention for other in nearby if other.mention.block.line[0] is mention.block.line[0]],
        )
        printed = mention.printed._replace(text=" ".join(mention.printed.text.split(" ")).replace("\n", " "))
        wanted = [printed]
        if any(number.owners) or not _reads_back(printed):
            parts = zip(parts_of(printed), number.owners, strict=True)
            wanted = [_alone(part) for part, owner in parts if owner is None]
        for one in wanted:
            yield self._entry(number, one, sentence, document)

    def _entry(self, number: Number, printed: Printed, sentence: Sentence, document: str | None) -> str:
        block, (before, after) = number.mention.block, number.surroundings(120)
        context = _context(number)
        says = (
            re.split(r"[.!?] (?=[A-Z])", before)[-1]
            + number.mention.printed.text
            + re.split(r"[.!?](?: |$)", after)[0]
        )
        keys: dict[str, Any] = {"draft": True, "says": inert(says).strip(), "document": document}
        keys |= {"section": block.section.name, "context": context, "printed": printed.text}
        offers = list(self._offers(printed, sentence))
        claim_id = self._new_id(block.section.name, context)
        lines = [f"  - id: {claim_id}  # {inert(str(number.mention.place))}"]
        lines += [f"    {key}: {_flow(value)}" for key, value in keys.items() if value]
        if not all(offers):
            return "\n".join([*lines, "    # source: {artifact: , column: , where: {}}\n"])
        self.guessed += 1
        names = ["source"] if len(offers) == 1 else ["  first", "  second"]
        lines += ["    value: '[first, second]'", "    sources:"] if len(offers) > 1 else []
        for name, (best, *others) in zip(names, offers, strict=True):
            lines += [f"    {name}: {_flow(best)}", *(f"    # or {_flow(other)}" for other in others)]
        return "\n".join(lines) + "\n"

    def _new_id(self, section: str, context: str) -> str:
        stem = ".".join(
            "-".join(re.findall(r"[a-z0-9]+", text.lower())[-3:]) or fallback
            for text, fallback in ((section, "text"), (context, "number"))
        )
        while True:
            self._uses[stem] += 1
            name = stem if self._uses[stem] == 1 else f"{stem}-{self._uses[stem]}"
            if name not in self._ids:
                self._ids.add(name)
                return name

    def _offers(self, printed: Printed, sentence: Sentence) -> Iterator[list[dict[str, Any]]]:
        """The likeliest sources for each part of a number."""
        companion = None
        for part in parts_of(printed):
            scored = [
                (sentence.fit(match, companion) + prior, scale, match)
                for scale, prior in (_PERCENT_SCALES if part.percent else _SCALES).items()
                for match in self._matches(part, float(scale or 1))
            ]
            best = nlargest(_OFFERED, scored, key=itemgetter(0))
            companion = best[0][2] if best else None
            sources = [match.source() | ({"scale": scale} if scale else {}) for _, scale, match in best]
            yield [source for source in sources if self._verifies(part, source)]

    def _matches(self, printed: Printed, scale: float) -> list[Candidate]:
        if printed.form != "number":
            return []
        number = printed.numbers[0]
        is_short = len(number.as_tuple().digits) < 3
        # Almost anything rounds to a short whole number, so only a cell that equals it is worth offering.
        is_count = is_short and last_place(number) == 0 and not printed.percent
        low, high = (float(end) / scale for end in (Interval.of if is_count else Interval.around)(number))
        matches = self.index.between(low - abs(low) * 1e-12, high + abs(high) * 1e-12)
        return [] if is_short and len(matches) > _MOST_MATCHES else matches[: 10 * _MOST_MATCHES]

    def _verifies(self, printed: Printed, source: dict[str, Any]) -> bool:
        try:
            values = self._artifacts.select(Source(**source), "numbers", several=False).values
            return compare(printed, values, Rule()).verdict is Verdict.VERIFIED
        except AuditError:
            return False


def _reads_back(printed: Printed) -> bool:
    try:
        return grammar.parse(printed.text).numbers == printed.numbers
    except ValueError:
        return False


def _alone(part: Printed) -> Printed:
    if not part.numbers:
        return part
    number = part.numbers[0]
    return part._replace(
        text=part.comparator + (f"{number.scaleb(2)}%" if part.percent else str(number).lower())
    )


def _context(number: Number) -> str:
    """The nearest few words of the same sentence, without the numbers that other claims watch."""
    text, offset = number.mention.block.line
    start, end = offset + number.mention.start, offset + number.mention.end
    phrase = r"\b[^\W\d_]{2,}(?:[ \n-][^\W\d_]+){0,3}\b"
    before = re.findall(phrase[:-2] + r"\b", re.split(r"[.!?]\s", text[max(0, start - 60) : start])[-1][::-1])
    after = re.findall(phrase, re.split(r"[.!?]\s", text[end : end + 60])[0])
    words = before[0][::-1].split() if before else after[0].split() if after else []
    # The window may have cut the outermost word in two.
    whole = [
        word
        for word in words
        if re.search(rf"(?<![^\W_]){re.escape(word)}(?![^\W_])", text[max(0, start - 90) : end + 90])
    ]
    return " ".join(whole)


def _flow(value: Any) -> str:
    """YAML on one line, which reads back as the same text."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_flow(key)}: {_flow(member)}" for key, member in value.items()) + "}"
    if not isinstance(value, str):
        return json.dumps(value)
    if re.fullmatch(r"-?[\w/.](?:[\w./+% -]*[\w.%])?", value, re.ASCII) and value.lower() != "null":
        return value
    return (
        "'" + value.replace("'", "''") + "'"
        if value.isprintable() or "\u202f" in value
        else json.dumps(value)
    )
