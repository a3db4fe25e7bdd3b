"""Runs the Java checker. The request may hold secrets, so it travels only through a pipe."""

from __future__ import annotations

import json
import logging
import os
import re
import subprocess
from typing import Any

from invaract import CheckerError, ContractViolationError, Violation, _java

_LOG = logging.getLogger("invaract")
_MAIN = "com.invaract.beam.internal.portable.PythonChecker"
_OPTIONS = [
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-Dfile.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    "-Dorg.slf4j.simpleLogger.showThreadName=false",
    "-Dorg.slf4j.simpleLogger.showLogName=false",
]
_LEVELS = {"INFO": logging.INFO, "WARN": logging.WARNING, "ERROR": logging.ERROR}
_ENTRY_START = re.compile(r"^(?=(?:INFO|WARN|ERROR) )", re.M)


def lets_run(request: dict[str, Any]) -> bool:
    """False if the pipeline has passed, and is only to be checked."""
    answer = _ask(request)
    if answer["outcome"] == "rejected":
        findings = [Violation(**finding) for finding in answer["violations"]]
        raise ContractViolationError(answer["message"], findings)
    if answer["outcome"] not in ("run", "skip"):
        raise CheckerError(answer["message"])
    return bool(answer["outcome"] == "run")


def _ask(request: dict[str, Any]) -> Any:
    # CLASSPATH brings the classes that settings name, such as a sink.
    jars = [str(_java.JARS / "beam" / "*"), os.environ.get("CLASSPATH", "")]
    java, *users_options = _java.command()
    ran = subprocess.run(
        [java, *_OPTIONS, *users_options, "-cp", os.pathsep.join(filter(None, jars)), _MAIN],
        input=json.dumps(request),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env=_java.environment(),
    )
    # The JVM may print lines of its own there.
    answers = [line for line in ran.stdout.splitlines() if line.startswith('{"')]
    if ran.returncode != 0 or not answers:
        raise CheckerError(
            f"Invaract's checker ended with status {ran.returncode} and no answer, so the "
            f"pipeline was not run.\n{(ran.stdout + ran.stderr).strip()[-4000:]}"
        )
    for entry in filter(None, map(str.strip, _ENTRY_START.split(ran.stderr))):
        level, _, message = entry.partition(" ")
        _LOG.log(_LEVELS.get(level, logging.WARNING), "%s", message if level in _LEVELS else entry)
    return json.loads(answers[-1])
