"""Ties claims to the numbers of a manuscript: by quote, by table cell, or by the number that they print."""
