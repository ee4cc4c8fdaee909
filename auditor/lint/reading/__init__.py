"""Reads results as people write them, for the rules to check."""
