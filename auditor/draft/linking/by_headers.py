"""Tables that only their headers can place: those that are stale throughout, or hold only short counts."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator

from auditor.draft.linking.evidence import CLOSE
from auditor.draft.linking.knowledge import Knowledge
from auditor.draft.linking.links import Link, LinkStatus, Reading
from auditor.draft.linking.numbers import PaperNumber
from auditor.draft.results.folder import is_set_aside

_FEWEST, _MOST = 4, 300  # cells
_LEAST_SHARE = 0.8  # of the cells, whose headers must name a value of the file
_FARTHEST = 1.5  # the greatest ratio between a stale number and its value
_SAID = "the table's headers name the rows and columns of this file alone"


def tables(known: Knowledge) -> Iterator[Link]:
    """A file that a linked table prints from, or that two tables fit, is of another experiment."""
    cells = (link for link in known.links.values() if link.is_decided and link.number.block.cell)
    printed = {reading.fact for link in cells for reading in link.readings}
    found = [_named_values(placed, known) for placed in known.near.tables.values()]
    claimed = Counter(reading.fact for named in found for reading in named.values())
    for named in found:
        if all(claimed[reading.fact] == 1 and reading.fact not in printed for reading in named.values()):
            for number, reading in named.items():
                agrees = number.agrees_with(reading.observed)
                yield Link.to(number, reading, LinkStatus.LINKED if agrees else LinkStatus.DISAGREES, _SAID)


def _named_values(numbers: Collection[PaperNumber], known: Knowledge) -> dict[PaperNumber, Reading]:
    """The value that each cell's headers name, if one file has nearly all of them, and no other fits."""
    cells = [number for number in numbers if not number.position]
    if not _FEWEST <= len(cells) <= _MOST or any(map(known.is_decided, numbers)):
        return {}
    by_file: dict[str, dict[PaperNumber, Reading]] = defaultdict(dict)
    for tried, number in enumerate(cells):
        misses = tried - max(map(len, by_file.values()), default=0)
        if misses > (1 - _LEAST_SHARE) * len(cells):
            return {}
        for artifact, reading in _candidates(number, known).items():
            by_file[artifact][number] = reading
    fitting = [named for named in by_file.values() if len(named) > 1]
    if len(fitting) != 1:
        return {}
    near = {number: reading for number, reading in fitting[0].items() if _is_near(number, reading)}
    return near if len(near) >= _LEAST_SHARE * len(cells) else {}


def _is_near(number: PaperNumber, reading: Reading) -> bool:
    return reading.observed * number.value > 0 and number.ratio_to(reading.observed) < _FARTHEST


def _candidates(number: PaperNumber, known: Knowledge) -> dict[str, Reading]:
    """For each current file, the likeliest value whose labels are all named."""
    evidence = known.evidence(number, [])
    found: dict[str, Reading] = {}
    for reading, _ in evidence.likeliest:
        address = reading.address
        is_named = all(evidence.share_named(label, CLOSE) > 0.5 for label in address.labels)
        if is_named and all(evidence.headers_fit(reading)) and not is_set_aside(address.artifact):
            found.setdefault(address.artifact, reading)
    return found
