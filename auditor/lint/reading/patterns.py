"""Patterns that are compiled on first use. Compiling them all takes longer than linting a paper does."""

from __future__ import annotations

import re
from typing import Any, cast


class _Deferred:
    def __init__(self, pattern: str) -> None:
        self._pattern = pattern

    def __getattr__(self, name: str) -> Any:
        attribute = getattr(re.compile(self._pattern), name)
        setattr(self, name, attribute)
        return attribute


def deferred(pattern: str) -> re.Pattern[str]:
    """Stands for `re.compile(pattern)`."""
    return cast("re.Pattern[str]", _Deferred(pattern))
