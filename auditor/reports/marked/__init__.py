"""Copies of a PDF or Word manuscript, with a note on each problem that a review has."""
