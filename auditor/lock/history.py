"""Reads a file as it was committed."""

from __future__ import annotations

import os
import subprocess
from pathlib import Path

from auditor.support.errors import AuditError


def _git(root: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
    # With no protocol allowed, a partial clone starts no fetch.
    environment = os.environ | {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none"}
    try:
        return subprocess.run(
            ["git", *arguments],
            cwd=root,
            env=environment,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
    except FileNotFoundError:
        raise AuditError("--against needs git, which is not installed.") from None


def last_commit(root: Path) -> str:
    """The short name of the commit that is checked out, or nothing outside a repository."""
    try:
        done = _git(root, "rev-parse", "--short", "--verify", "--quiet", "HEAD")
    except AuditError:
        return ""
    return done.stdout.strip()


def has_commit(root: Path, revision: str) -> bool:
    """Whether this clone has fetched the revision."""
    found = _git(root, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")
    return found.returncode == 0


def committed(root: Path, name: str, revision: str) -> str:
    """The text of a project's file at a revision. No hook or filter runs."""
    if not revision or revision.startswith("-"):
        raise AuditError(f"{revision!r} is not a git revision.")
    done = _git(root, "cat-file", "blob", f"{revision}:./{name}")
    if done.returncode:
        raise AuditError(f"{name} cannot be read at {revision}: {_cause(root, name, revision, done.stderr)}")
    return done.stdout


def _cause(root: Path, name: str, revision: str, complaint: str) -> str:
    """Git's own message says that the file does not exist, even when it is the commit that is absent."""
    shallow = _git(root, "rev-parse", "--is-shallow-repository")
    if shallow.returncode:
        return complaint.strip()
    if has_commit(root, revision):
        entry = _git(root, "ls-tree", revision, "--", name)
        if entry.returncode == 0 and not entry.stdout:
            return "that commit has no such file. Compare with a later one."
        return f"this partial clone has not fetched it. `git show {revision}:./{name}` does."
    if has_commit(root, f"origin/{revision}"):
        return f"this clone has fetched that branch only as origin/{revision}. Compare with that."
    if shallow.stdout.strip() == "true":
        return (
            "this clone is shallow, and lacks that commit. Run `git fetch --unshallow`, "
            "or give actions/checkout `fetch-depth: 0`."
        )
    return "this clone has no such commit. Check the name, or run `git fetch`."
