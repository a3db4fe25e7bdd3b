"""Checks a Beam pipeline before any of it runs: --runner=invaract_beam.InvaractRunner."""

from invaract_beam._options import InvaractOptions
from invaract_beam._runner import InvaractRunner

__all__ = ["InvaractOptions", "InvaractRunner"]
