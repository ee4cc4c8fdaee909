"""`audit accept`"""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Collection
from contextlib import suppress

import click

from auditor.accept.decisions import Decisions, Draft, accept_all, drafts_named
from auditor.cli.options import load_project
from auditor.reports import accept, console
from auditor.support.outcomes import ExitCode
from auditor.support.wording import counted

_QUIT = "q"


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "ids", nargs="*", metavar="ID", help="drafts to accept unseen; a glob such as '*' works"
    )


def execute(options: Namespace) -> ExitCode:
    project = load_project(options)
    total = sum(entry.claim.draft for entry in project.entries.values())
    done: Counter[str] = Counter()
    if options.ids:
        entries = drafts_named(project, options.ids)
        accept_all(project, entries)
        done["accepted"] = len(entries)
    else:
        with suppress(EOFError, KeyboardInterrupt):
            _step_through(Decisions(project), done)
        console.show([console.BLANK])
    waived = done.pop("parts", 0)
    said = [f"{count:,} {decision}" for decision, count in done.items()] + [f"{total - done.total():,} left"]
    parts = (
        f" Waived the rest of {counted(waived, 'section or table', 'sections or tables')}." if waived else ""
    )
    console.say(f"{counted(total, 'draft')}: {', '.join(said)}.{parts}")
    return ExitCode.OK


def _step_through(decisions: Decisions, done: Counter[str]) -> None:
    drafts = decisions.drafts()
    for position, draft in enumerate(drafts, 1):
        console.show(accept.draft(draft, decisions.report, f"{position}/{len(drafts)}"))
        if decision := _decide(decisions, draft):
            done[decision] += 1
    for part in decisions.open_parts():
        console.show(accept.part(part))
        if _ask({"w": "waive all, as no results", "s": "skip"}) == "w":
            decisions.waive_part(part)
            done["parts"] += 1


def _decide(decisions: Decisions, draft: Draft) -> str | None:
    choices = {"a": "accept", "p": "pick a source", "w": "waive", "d": "discard", "s": "skip"}
    if not draft.spots:
        del choices["w"]
    if not draft.spots or not draft.entry.claim.source:
        del choices["p"]
    while True:
        match _ask(choices):
            case "a":
                decisions.accept(draft)
                return "accepted"
            case "w":
                decisions.waive(draft)
                return "waived"
            case "d":
                decisions.discard(draft)
                return "discarded"
            case "s":
                return None
        if _pick(decisions, draft):
            return "accepted"


def _pick(decisions: Decisions, draft: Draft) -> bool:
    options = decisions.other_sources(draft)
    if not options:
        console.say("No other source was found.")
        return False
    console.show(accept.sources(options))
    numbered = {str(position): option for position, option in enumerate(options, 1)}
    console.show(accept.question({f"1-{len(options)}": "accept with this source", "b": "back"}))
    if option := numbered.get(_key([*numbered, "b"])):
        decisions.pick(draft, option)
    return option is not None


def _ask(choices: dict[str, str]) -> str:
    console.show(accept.question(choices | {_QUIT: "quit"}))
    return _key(choices)


def _key(allowed: Collection[str]) -> str:
    """One key, with no Enter. Keys may also be piped in. Raises EOFError to quit."""
    while True:
        key = (click.getchar() if sys.stdin.isatty() else sys.stdin.read(1)).lower()
        if key in ("", _QUIT):
            raise EOFError
        if key in allowed:
            return key
