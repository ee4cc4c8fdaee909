"""Check every number in a paper against the results behind it."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from auditor.api import AuditError, Project, Report, Result, Verdict, check, load

__all__ = ["AuditError", "Project", "Report", "Result", "Verdict", "check", "load"]


def __getattr__(name: str) -> Any:
    # On first use, so that `audit --help` and an idle pytest plugin do not wait for pydantic.
    if name not in __all__:
        raise AttributeError(f"module 'auditor' has no attribute {name!r}")
    from auditor import api

    return getattr(api, name)
