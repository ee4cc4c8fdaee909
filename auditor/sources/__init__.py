"""From an artifact on disk to the values that a source selects.

`artifacts.Artifacts` is the way in. A module of `readers` turns a file into a `tables.Table`, whose columns
hold text in `storage.Cells`: a list, or Arrow chunks for a large file. `selection` works on either.
"""
