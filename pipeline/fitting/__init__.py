"""Partitions, holdouts, the threshold scan and the reference estimators."""
