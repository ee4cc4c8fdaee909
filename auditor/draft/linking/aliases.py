"""Learns from a linked table what the paper calls a label: Ours for full, or German for de."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from auditor.draft.linking.links import Link, LinkStatus
from auditor.draft.terms import Vocabulary, terms_of

_MOST_WORDS, _MOST_TERMS = 2, 3  # with more, it is unclear which stands for which


def teach(vocabulary: Vocabulary, links: Iterable[Link]) -> None:
    """Takes the links of one table."""
    of_rows: dict[str, list[set[str]]] = defaultdict(list)
    of_columns: dict[str, list[set[str]]] = defaultdict(list)
    for link in links:
        cell = link.number.block.cell
        if cell and link.reading and link.status is LinkStatus.LINKED:
            labels = set(link.reading.address.labels)
            for header in cell.row_headers:
                of_rows[header].append(labels)
            for header in cell.column_headers:
                of_columns[header].append(labels)
    _teach_side(vocabulary, of_rows)
    _teach_side(vocabulary, of_columns)


def _teach_side(vocabulary: Vocabulary, labels: Mapping[str, list[set[str]]]) -> None:
    """A header stands for the labels that all of its cells have, and no other header's."""
    common = {header: set.intersection(*sets) for header, sets in labels.items() if len(sets) > 1}
    label_uses = Counter(label for own in common.values() for label in own)
    word_uses = Counter(word for header in common for word in terms_of(header))
    for header, own in common.items():
        terms = set(terms_of(" ".join(sorted(label for label in own if label_uses[label] == 1))))
        words = {word for word in terms_of(header) if word_uses[word] == 1 and word[1:].isalpha()}
        if len(common) > 1 and len(terms) <= _MOST_TERMS and len(words) <= _MOST_WORDS:
            for word in words - terms:
                vocabulary.teach(word, terms.difference(terms_of(header)), 0.9 / len(words) ** 0.5)
