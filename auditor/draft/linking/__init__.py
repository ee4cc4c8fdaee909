"""Ties the numbers of a paper to values in the index: words choose, and values confirm."""
