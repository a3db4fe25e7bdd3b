"""Checks PySpark jobs and Beam pipelines against a data contract."""

from invaract._errors import CheckerError, ContractViolationError, Violation, violations
from invaract._spark import attach

__all__ = ["CheckerError", "ContractViolationError", "Violation", "attach", "violations"]
