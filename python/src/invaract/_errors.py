"""Findings, and the errors that carry them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

_REJECTION = "com.invaract.verification.ContractViolationException"
_MOST_CAUSES = 100
_FINDING = re.compile(r"^\d+\. \[([A-Z_]+)\] (.*?)(?: \(([^()]+:\d+)\))?\n   Fix: (.*)$", re.M)


@dataclass(frozen=True)
class Violation:
    """One way in which a job breaks its contract."""

    type: str
    message: str
    remediation: str
    location: str | None = None
    column: str | None = None
    expected: str | None = None
    actual: str | None = None
    rule: str | None = None
    position: str | None = None


class ContractViolationError(Exception):
    """A Beam pipeline breaks its contract. None of it has run."""

    def __init__(self, message: str, violations: Sequence[Violation] = ()) -> None:
        super().__init__(message)
        self.violations = tuple(violations)


class CheckerError(RuntimeError):
    """Invaract could not do its check, so nothing is known of the job."""


def violations(error: BaseException) -> list[Violation]:
    """The findings of the rejection that is this error or a cause of it; else an empty list.

    Call it before the Spark session's JVM ends. From an error that has only text, as under Spark
    Connect, a finding has only its type, message, remediation and position.
    """
    causes = list(_causes(error))
    for cause in causes:
        if isinstance(cause, ContractViolationError):
            return list(cause.violations)
        rejection = _java_rejection(cause)
        if rejection is not None:
            return [_from_java(finding) for finding in rejection.result().violations()]
    # A stack trace repeats the message of a cause.
    quoted = (found for cause in causes for found in _FINDING.findall(str(cause)))
    return [
        Violation(kind, message, fix, position=position or None)
        for kind, message, position, fix in dict.fromkeys(quoted)
    ]


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    for _ in range(_MOST_CAUSES):
        if error is None:
            return
        yield error
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)


def _java_rejection(error: BaseException) -> Any:
    # Py4J's errors have the first attribute, and those that PySpark converts have the second.
    thrown = getattr(error, "java_exception", None) or getattr(error, "_origin", None)
    for _ in range(_MOST_CAUSES):
        if not hasattr(thrown, "getClass"):
            break
        java: Any = thrown
        if java.getClass().getName() == _REJECTION:
            return java
        thrown = java.getCause()
    return None


def _from_java(finding: Any) -> Violation:
    position = finding.position()
    return Violation(
        type=finding.type().toString(),
        message=finding.message(),
        remediation=finding.remediation(),
        location=finding.location(),
        column=finding.column(),
        expected=finding.expected(),
        actual=finding.actual(),
        rule=finding.rule(),
        position=position.toString() if position.isKnown() else None,
    )
