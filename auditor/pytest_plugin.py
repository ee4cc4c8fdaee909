"""`pytest --claims` collects each claim as a test. Without that option, this does nothing."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from auditor import Result


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("claims-audit")
    group.addoption("--claims", action="store_true", help="check each claim of the project as a test")
    group.addoption("--claims-project", metavar="DIR", help="the project (default: the nearest one upwards)")
    group.addoption("--claims-strict", action="store_true", help="fail on known mismatches too")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "claim: a claim of the paper, collected by --claims")


@pytest.hookimpl(tryfirst=True)  # before -k and -m deselect
def pytest_collection_modifyitems(
    session: pytest.Session, config: pytest.Config, items: list[pytest.Item]
) -> None:
    if any(map(config.getoption, ("claims", "claims_project", "claims_strict"))):
        items.extend(session.genitems(Claims.from_parent(session, name="claims", nodeid="claims")))


class Claims(pytest.Collector):
    def collect(self) -> Iterator[pytest.Item]:
        import auditor

        try:
            project = auditor.load(self.config.getoption("claims_project"))
            report = auditor.check(project)
        except auditor.AuditError as error:
            raise self.CollectError(str(error)) from None
        if report.checked_nothing:
            raise self.CollectError("Nothing was checked, since no claim could have failed.")
        for result in report.results:
            file = result.entry.file
            yield ClaimItem.from_parent(
                self, name=result.id, nodeid=f"{file}::{result.id}", path=project.root / file, result=result
            )


class ClaimItem(pytest.Item):
    def __init__(self, *, result: Result, **keywords: Any) -> None:
        super().__init__(**keywords)
        self.result = result
        self.add_marker("claim")

    def runtest(self) -> None:
        from auditor.reports.phrases import one_line
        from auditor.support.wording import inert

        message = inert(f"{self.result.entry.location}: {one_line(self.result)}")
        if self.result.exit_code(self.config.getoption("claims_strict")):
            pytest.fail(message, pytrace=False)
        if self.result.excused:
            pytest.xfail(message)
        if not self.result.verdict.passes:
            pytest.skip(message)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.result.entry.line - 1, self.name
