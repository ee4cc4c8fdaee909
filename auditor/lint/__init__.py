"""Checks a paper against itself. `linter.lint` takes a document and gives a report."""
