"""Metrics and statistics of the learners' saved predictions."""
