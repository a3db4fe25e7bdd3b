"""Turns Python's names and values into those of Invaract's settings."""

from __future__ import annotations

import re
from collections.abc import Mapping


def key(name: str) -> str:
    """dry_run is dryRun."""
    return re.sub("_(.)", lambda word: word[1].upper(), name)


def text(value: object) -> str:
    """A collection is a comma list."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Mapping):
        return ",".join(f"{name}={text(each)}" for name, each in value.items())
    if isinstance(value, (list, tuple, set, frozenset)):
        return ",".join(map(text, value))
    return str(value)
