"""Repeatable timings. Run them with `nox -s bench`."""
