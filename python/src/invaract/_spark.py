"""Attaches Invaract to PySpark."""

from __future__ import annotations

import os
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

from invaract import _java, _settings
from invaract._errors import CheckerError

Builder = TypeVar("Builder")

# Spark only warns of an extension that it can't load, but stops for a plugin.
_PLUGIN = "com.invaract.sparkadapter.InvaractSparkPlugin"
_GROUPS = {"var": "var", "jobMetadata": "job.metadata", "contractMetadata": "contract.metadata"}


def attach(
    builder: Builder, contract: str | os.PathLike[str] | None = None, **settings: object
) -> Builder:
    """Adds Invaract to a SparkSession's builder, and returns that builder.

    Call it last before getOrCreate(), since a later spark.jars or spark.plugins replaces this one.
    A setting is named as dry_run or dryRun; var, job_metadata and contract_metadata take a dict.
    """
    from pyspark import SparkContext

    session: Any = builder
    given = session._options
    if "spark.remote" in given or "SPARK_REMOTE" in os.environ:
        raise CheckerError("Under Spark Connect, Invaract is installed on the server.")
    if SparkContext._active_spark_context is not None:
        raise CheckerError(
            "Spark is already running, and would go on unchecked. Call invaract.attach before "
            "the first session is made, or stop that one."
        )
    _java.command()
    jar = spark_jar()
    inherited = _load_into_running_jvm(jar)
    for name, ours in (("spark.jars", jar.as_uri()), ("spark.plugins", _PLUGIN)):
        theirs = [each.strip() for each in given.get(name, inherited.get(name, "")).split(",")]
        session.config(name, ",".join(dict.fromkeys([*filter(None, theirs), ours])))
    for name, value in {"contract": contract, **settings}.items():
        key = _settings.key(name)
        if key in _GROUPS and isinstance(value, Mapping):
            for member, each in value.items():
                session.config(f"spark.invaract.{_GROUPS[key]}.{member}", _settings.text(each))
        elif value is not None:
            session.config(f"spark.invaract.{key}", _settings.text(value))
    return builder


def spark_home() -> Path | None:
    """The Spark that PySpark starts: SPARK_HOME, or else the one in its own package."""
    if os.environ.get("SPARK_HOME"):
        return Path(os.environ["SPARK_HOME"])
    package = find_spec("pyspark")
    return Path(package.origin).parent if package and package.origin else None


def spark_jar() -> Path:
    """Invaract's jar for that Spark's version of Scala."""
    home = spark_home()
    for jar in _java.JARS.glob("invaract-spark-adapter_*.jar"):
        scala = jar.stem.partition("_")[2]
        if home and any(home.glob(f"jars/spark-core_{scala}-*.jar")):
            return jar
    raise CheckerError(
        f"Invaract finds no Spark for Scala 2.12 or 2.13 in {home}. "
        "Install PySpark, or set SPARK_HOME to a Spark's folder."
    )


def _load_into_running_jvm(jar: Path) -> dict[str, str]:
    """A driver that has started, as under spark-submit, loads no more of spark.jars by itself.

    Returns the settings that it was started with.
    """
    from pyspark import SparkConf, SparkContext

    if SparkContext._gateway is None and "PYSPARK_GATEWAY_PORT" not in os.environ:
        return {}
    SparkContext._ensure_initialized()
    java = SparkContext._jvm.java
    loader = java.lang.Thread.currentThread().getContextClassLoader()
    loader.addURL(java.io.File(str(jar)).toURI().toURL())
    return dict(SparkConf().getAll())
