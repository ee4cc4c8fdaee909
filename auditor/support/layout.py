"""The names that a project reserves, relative to its root."""

CONFIG = "audit.yaml"
CLAIMS = "claims"
LOCK = "claims.lock"
RECORDS = "provenance"  # committed: what each stage read and wrote
WORKSPACE = ".audit"  # not committed: logs, locks, and outputs that are set aside during a run
