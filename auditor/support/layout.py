"""The names that a project reserves, relative to its root."""

CONFIG = "audit.yaml"
CLAIMS = "claims"
LOCK = "claims.lock"
RECORDS = "provenance"  # committed: what each stage read and wrote
WORKSPACE = ".audit"  # not committed: logs, locks, and the two folders below
ASIDE = f"{WORKSPACE}/aside"  # a stage's old outputs while it runs
KEPT = f"{WORKSPACE}/kept"  # whatever had to give way to a run, in dated folders
