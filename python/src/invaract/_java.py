"""Finds Java, and the jars in this package."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import subprocess
from functools import cache
from pathlib import Path

from invaract._errors import CheckerError

JARS = Path(__file__).resolve().parent / "jars"
_OLDEST = 17
_NEEDS = f"Invaract needs Java {_OLDEST} or later"
_FIX = "Install one, and put it on the PATH or set JAVA_HOME to its folder."


def command() -> list[str]:
    """Java, from JAVA_HOME or else the PATH, with the options in JAVA_OPTS."""
    home = os.environ.get("JAVA_HOME")
    java = shutil.which("java", path=str(Path(home, "bin")) if home else None)
    if java is None:
        place = f"in JAVA_HOME, {home}" if home else "on the PATH"
        raise CheckerError(f"{_NEEDS}, and there is no Java {place}. {_FIX}")
    version = _version(java)
    if version < _OLDEST:
        raise CheckerError(f"{_NEEDS}, and {java} is Java {version}. {_FIX}")
    return [java, *shlex.split(os.environ.get("JAVA_OPTS", ""))]


def environment() -> dict[str, str]:
    """Java reads file names in the locale's encoding, and containers often set none."""
    variables = dict(os.environ)
    locale = variables.get("LC_ALL") or variables.get("LC_CTYPE") or variables.get("LANG") or "C"
    return {**variables, "LC_ALL": "C.UTF-8"} if locale in ("C", "POSIX") else variables


@cache
def _version(java: str) -> int:
    try:
        ran = subprocess.run([java, "-version"], capture_output=True, text=True, errors="replace")
    except OSError as error:
        raise CheckerError(f"{_NEEDS}, and {java} does not start. {_FIX}") from error
    found = re.search(r'version "(?:1\.)?(\d+)', ran.stderr)
    if found is None:
        raise CheckerError(f"{_NEEDS}, and {java} does not tell its version. {_FIX}")
    return int(found[1])
