"""Checks claims that are not written down yet."""

from __future__ import annotations

from auditor.checking.checker import Checker
from auditor.checking.results import Result
from auditor.manuscript.document import Document
from auditor.numbers.decimals import decimal_arithmetic
from auditor.places.tying import tie_to
from auditor.project import loading
from auditor.project.model import Project
from auditor.sources.artifacts import Artifacts


@decimal_arithmetic()
def trial(project: Project, document: Document, claim_file: str, artifacts: Artifacts) -> list[Result]:
    """The results of the claims in this YAML text alone, one for each table cell, tied to the document."""
    tied = tie_to(loading.with_only(project, claim_file), artifacts, {None: document}, drafts=True)
    return Checker(tied, artifacts).check_all(list(tied.project.entries.values()))
