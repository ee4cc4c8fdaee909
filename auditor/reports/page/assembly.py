"""Fills the templates. Jinja escapes all text, and a content policy admits only our own style and script."""

from __future__ import annotations

from base64 import b64encode
from collections import Counter
from datetime import date
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from auditor.lock.history import last_commit
from auditor.reports import overview
from auditor.reports.page import paper
from auditor.reports.page.inline import Typesetter
from auditor.reports.page.links import Links
from auditor.reports.page.lookup import filters, lookup
from auditor.reports.page.pictures import pictures_of_claims, pictures_of_paper
from auditor.reports.page.references import CrossReferences
from auditor.reports.review.model import Review
from auditor.reports.review.states import ReviewState
from auditor.reports.sections import by_section, in_reading_order
from auditor.support.outcomes import Verdict
from auditor.support.wording import duration

_FOLDER = Path(__file__).parent
_STYLES = ("frame.css", "summary.css", "paper.css", "marks.css", "print.css")
_SCRIPTS = ("search.js", "panel.js", "navigation.js")


def render(review: Review) -> str:
    """The page."""
    listed = [remark for listing in review.listings + review.appendix for remark in listing.remarks]
    notes = {remark: number for number, remark in enumerate(listed, 1)}
    states = Counter(remark.state for remark in review.remarks)
    figures = pictures_of_claims(review.report) if review.report else {}
    style, script = _joined(_STYLES), _joined(_SCRIPTS)
    content = {
        "review": review,
        "today": date.today(),
        "commit": last_commit(review.root),
        "notes": notes,
        "states": {state: states[state] for state in ReviewState if states[state]},
        "filters": filters(review),
        "figures": figures,
        "lookup": lookup(review, list(figures)),
        "style": style,
        "script": script,
    }
    if document := review.document:
        references = CrossReferences(document)
        content |= {
            "parts": paper.parts(document, review.title),
            "outline": paper.outline(document, review.title),
            "references": references,
            "typeset": Typesetter(Links(review, notes), references),
            "pictures": pictures_of_paper(document),
        }
    return _environment(review).get_template("page.html").render(content)


def _joined(names: tuple[str, ...]) -> str:
    return "\n".join((_FOLDER / "assets" / name).read_text(encoding="utf-8") for name in names)


def _digest(text: str) -> str:
    return b64encode(sha256(text.encode()).digest()).decode()


def _without_folder(word: str) -> str:
    """A stage's command may name its program by an absolute path."""
    return Path(word).name if Path(word).is_absolute() else word


def _environment(review: Review) -> Environment:
    def shareable(value: object) -> object:
        return review.shareable(value) if type(value) is str else value  # markup is a subclass

    environment = Environment(
        loader=FileSystemLoader(_FOLDER / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=shareable,
    )
    environment.filters |= {"digest": _digest, "duration": duration, "without_folder": _without_folder}
    environment.globals |= {"overview": overview, "verdicts": list(Verdict)}
    environment.globals |= {"by_section": by_section, "in_reading_order": in_reading_order}
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment
