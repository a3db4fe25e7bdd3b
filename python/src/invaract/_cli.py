"""The invaract command."""

from __future__ import annotations

import subprocess
import sys

from invaract import _java, _spark
from invaract._errors import CheckerError

_MISUSE = 2


def main() -> int:
    arguments = sys.argv[1:]
    environment = _java.environment()
    try:
        java = _java.command()
        home = _spark.spark_home()
        if arguments[:1] == ["check"] and home:
            environment["SPARK_HOME"] = str(home)
            if not any(argument.startswith("--adapter-jar") for argument in arguments):
                arguments.insert(1, f"--adapter-jar={_spark.spark_jar()}")
    except CheckerError as error:
        print(f"invaract: {error}", file=sys.stderr)
        return _MISUSE
    jar = _java.JARS / "invaract-cli.jar"
    return subprocess.call([*java, "-jar", str(jar), *arguments], env=environment)
