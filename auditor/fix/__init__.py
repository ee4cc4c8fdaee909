"""Brings the numbers of a paper, and of its claims, up to date with the results."""
