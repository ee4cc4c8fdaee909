"""Guessing claims for the numbers that have none."""
