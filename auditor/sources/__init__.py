"""From an artifact on disk to the values that a source selects."""
