import os
import subprocess
import sys
from pathlib import Path

import invaract
import pyarrow.parquet as pq
import pytest
from invaract._spark import spark_home
from pyspark.sql import SparkSession

MORE = """
try:
    spark.range(-1, 1).write.parquet("orders")
except Exception as error:
    print([(finding.type, finding.column) for finding in invaract.violations(error)])
try:
    spark.sql("SELECT nothing")
except Exception as error:
    print(invaract.violations(error))
spark.range(2).write.mode("overwrite").parquet("orders")
try:
    invaract.attach(builder)
except invaract.CheckerError:
    print("too late")
"""
REJECTED = "[('MISSING_OUTPUT_FIELD', 'id')]"
SMALL = ["--master", "local[1]", "--conf", "spark.ui.enabled=false"]


def printed(*command):
    variables = {
        "PYSPARK_PYTHON": sys.executable,
        "PYSPARK_SUBMIT_ARGS": " ".join([*SMALL, "pyspark-shell"]),
        "SPARK_SUBMIT_OPTS": "-XX:TieredStopAtLevel=1",
        "SPARK_HOME": str(spark_home()),
    }
    ran = subprocess.run(command, env={**os.environ, **variables}, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout.splitlines()


def test_the_manuals_job_is_checked_and_guarded(examples):
    Path("job.py").write_text(examples["spark"] + MORE)
    guarded = "[('RUNTIME_DATA_QUALITY_VIOLATION', 'id')]"
    assert printed(sys.executable, "job.py") == [REJECTED, guarded, "[]", "too late"]
    assert pq.read_table("orders").to_pylist() == [{"id": 0}, {"id": 1}]


def test_the_job_is_checked_under_spark_submit(examples):
    Path("job.py").write_text(examples["spark"])
    assert REJECTED in printed(spark_home() / "bin/spark-submit", *SMALL, "job.py")
    assert not Path("orders").exists()


@pytest.mark.parametrize("scala", ["2.12", "2.13"])
def test_attach_picks_the_jar_and_keeps_the_builders_own(scala, monkeypatch):
    Path("jars").mkdir()
    Path(f"jars/spark-core_{scala}-3.5.5.jar").touch()
    monkeypatch.setenv("SPARK_HOME", str(Path.cwd()))
    own = {"spark.jars": "own.jar", "spark.sql.extensions": "own.Extension"}
    builder = SparkSession.Builder().config(map=own)
    invaract.attach(builder, dry_run=True, scratch=["/a", "/b"], job_metadata={"team": "a,b"})
    options = invaract.attach(builder)._options
    first, ours = options.pop("spark.jars").split(",")
    assert (first, Path(ours).name) == ("own.jar", f"invaract-spark-adapter_{scala}.jar")
    assert options == {
        "spark.sql.extensions": "own.Extension",
        "spark.plugins": "com.invaract.sparkadapter.InvaractSparkPlugin",
        "spark.invaract.dryRun": "true",
        "spark.invaract.scratch": "/a,/b",
        "spark.invaract.job.metadata.team": "a,b",
    }
