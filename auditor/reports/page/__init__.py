"""A review as one HTML file: the summary, the paper with its marks, and the evidence behind each."""

from auditor.reports.page.assembly import render

__all__ = ["render"]
