"""Reads a claim's number at its quote, and writes a quote for a number."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from auditor.numbers.printed import Printed, parts_of
from auditor.places import quotes
from auditor.places.bounds import worded_bound
from auditor.places.quotes import Fit, Piece, Role
from auditor.places.scopes import Scopes, scope_of
from auditor.places.spots import Spot, Statement, printed_at, spots_of
from auditor.places.text import Text
from auditor.places.words import without_citations
from auditor.project.model import Entry
from auditor.schema.claims import SLOT, Printing
from auditor.support.errors import PlaceError
from auditor.support.wording import counted, listed, shortened

_NEAREST_SHOWN = 3
_REACHES = [(4, 1), (4, 3), (7, 3), (7, 6), (12, 10), (40, 40)]  # words before and after, for a new quote


class AtQuote(NamedTuple):
    """What stands at a quote."""

    spots: list[Spot]
    statement: Statement


def locate(entry: Entry, printing: Printing, text: Text, scopes: Scopes) -> AtQuote:
    """Raises PlaceError unless the quote fits exactly once."""
    assert printing.quote
    if absence := scopes.absence(printing):
        raise PlaceError(absence)
    pieces, scope = quotes.pieces_of(printing.quote, text.document.decimal), scope_of(printing)
    anywhere = quotes.fits(pieces, text.words)
    within = [fit for fit in anywhere if scope in scopes.around(fit.first.block)]
    start = f"The quote {printing.quote!r}"
    if len(within) > 1:
        places = listed([_place_of(fit) for fit in within], 8)
        advice = "Add words, or a `section`."
        if any(piece.role is Role.NUMBER for piece in pieces):
            advice = f"A number among its words matches any number. {advice}"
        raise PlaceError(f"{start} fits {counted(len(within), 'place')}: {places}. {advice}")
    if anywhere and not within:
        places = listed([f"{_place_of(fit)} ({fit.first.block.home})" for fit in anywhere], 4)
        raise PlaceError(f"{start} is not in section {printing.section}. It has moved to {places}.")
    if not within:
        nearest = [
            f"{one.place}: {shortened(one.sentence, 160)!r}" for one in nearest_sentences(pieces, text)
        ]
        hint = f" The nearest: {'; '.join(nearest)}." if nearest else ""
        raise PlaceError(f"{start} fits nowhere in {text.document.name}.{hint}")
    (fit,) = within
    if len(fit.slots) == 1 and not _names_the_partner(pieces, fit):
        spots = _of_one_slot(fit.slots[0], entry, printing)
    else:
        spots = [spot for slot in fit.slots for spot in slot]
    return AtQuote(spots, Statement(fit.first.block, fit.first.start))


def _place_of(fit: Fit) -> str:
    if not fit.slots:
        return str(fit.first.block.place(fit.first.start))
    mention = fit.slots[0][0].mention
    return str(mention.use or mention.place)


def _names_the_partner(pieces: Sequence[Piece], fit: Fit) -> bool:
    """As in `{}–362`, where the quote itself gives the second number of the range."""
    following = pieces[pieces.index(Piece(Role.SLOT)) + 1 :]
    return len(fit.slots[0]) == 1 and bool(following) and following[0].role is Role.NUMBER


def _of_one_slot(spanned: Sequence[Spot], entry: Entry, printing: Printing) -> list[Spot]:
    """At a pair or a range, a lone {} takes as many numbers as the claim gives."""
    first, source = spanned[0], entry.claim.source
    form = first.mention.printed
    if first.position or len(form.numbers) < 2:
        return [first]
    if printing.printed:
        takes_both = len(parts_of(printing.printed)) > 1
    elif entry.expression:
        takes_both = entry.expression.is_list or any(source.reduce == "each" for source in entry.sources)
    elif source and (source.reduce or source.by):
        takes_both = source.reduce == "each" or bool(source.by)
    elif source:
        takes_both = form.form == "range" and (len(spanned) > 1 or " to " not in form.text)
    else:
        takes_both = True
    return spots_of(first.mention) if takes_both else [first]


def as_claimed(spots: Sequence[Spot], entry: Entry) -> Printed:
    """What the claim prints at these spots. A limit that a setting states is no bound on it."""
    printed = printed_at(spots)
    if entry.claim.kind == "setting" or entry.claim.tolerance == "exact":
        return printed._replace(form="number", comparator="") if printed.form == "bound" else printed
    bound = worded_bound(spots[0]) if printed.form == "number" else None
    if bound and bound.is_certain:
        text = f"{'≤' if bound.comparator == '<=' else '≥'} {printed.text}"
        return printed._replace(text=text, form="bound", comparator=bound.comparator)
    return printed


def nearest_sentences(pieces: Sequence[Piece], text: Text) -> list[Statement]:
    """The sentences that share the most of a quote's words, the rarer words counting for more."""
    wanted = {piece.text for piece in pieces if piece.role is Role.WORD}
    needs_number = any(piece.role is Role.SLOT for piece in pieces)
    holders = {word: text.words.passages_with.get(word, []) for word in wanted}
    rarest = sorted(filter(None, holders.values()), key=len)[:3]
    shared: dict[Statement, set[str]] = {}
    numbered = set()
    for passage in (passage for passages in rarest for passage in passages[:50]):
        for word in passage:
            if word.spot or word.text in wanted:
                sentence = Statement(word.block, word.block.sentence_at(word.start)[0])
                if word.spot:
                    numbered.add(sentence)
                else:
                    shared.setdefault(sentence, set()).add(word.text)
    scores: dict[Statement, float] = {}
    for sentence, found in shared.items():
        if sentence in numbered or not needs_number:
            scores[sentence] = sum(1 + 1 / len(holders[word]) for word in found)
    return [sentence for sentence, _ in Counter(scores).most_common(_NEAREST_SHOWN)]


def quote_for(spots: Sequence[Spot], text: Text) -> str | None:
    """A short quote that fits only these spots of one sentence, if there is one."""
    before, middle, after = _around(spots)
    for reach_before, reach_after in _REACHES:
        start = "".join(re.findall(r"\S+\s*", before)[-reach_before:])
        end = "".join(re.findall(r"\s*\S+", after)[:reach_after])
        quote = " ".join(f"{start}{middle}{end}".split()).strip(" .,;:")
        if re.search(r"[^\W\d]", quote) and _fits_only(quote, spots, text):
            return quote
    return None


def _around(spots: Sequence[Spot]) -> tuple[str, str, str]:
    """The sentence or row before the spots, from the first to the last with {} for each, and after them."""
    block = spots[0].block
    line, offset = block.line
    line = line[:offset] + without_citations(block) + line[offset + len(block.text) :]
    stretches = [_stretch(spot) for spot in spots]
    start, end = (0, len(line)) if block.cell else block.sentence_at(stretches[0][0])
    between, position = [], offset + stretches[0][0]
    for first, last in stretches:
        between += [line[position : offset + first], SLOT]
        position = offset + last
    return line[start : offset + stretches[0][0]], "".join(between), line[position:end]


def _stretch(spot: Spot) -> tuple[int, int]:
    mention, part = spot.mention, spot.part
    start = (part.sign or part.digits)[0]
    return (start, mention.end) if len(mention.printed.numbers) < 2 else (start, part.digits[1])


def _fits_only(quote: str, spots: Sequence[Spot], text: Text) -> bool:
    try:
        pieces = quotes.pieces_of(quote, text.document.decimal)
    except PlaceError:
        return False
    found = quotes.fits(pieces, text.words)
    if len(found) != 1 or [spot for slot in found[0].slots for spot in slot] != list(spots):
        return False
    printed = spots[0].mention.printed
    starts_a_range = spots[0].position == 0 and printed.form == "range" and " to " not in printed.text
    return len(spots) > 1 or not starts_a_range or _names_the_partner(pieces, found[0])
