"""claims.lock, and drift from it."""
