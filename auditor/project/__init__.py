"""Finding, loading and validating a project."""
