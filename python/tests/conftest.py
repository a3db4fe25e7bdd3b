"""dev/python-test runs these tests on the installed wheel."""

import os
import re
from pathlib import Path

import pytest

# No test may look for a cloud's metadata server.
os.environ["NO_GCE_CHECK"] = "true"
# conda-forge's native protobuf crashes this Beam.
os.environ["PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION"] = "python"
os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def checkout():
    return Path(__file__).resolve().parents[2]


@pytest.fixture
def examples(checkout):
    """The manual's Python examples. Its contract is saved in the working directory."""
    page = (checkout / "docs/python.md").read_text()
    Path("contract.yaml").write_text(re.findall(r"```yaml\n(.*?)```", page, re.S)[0])
    return dict(zip(["spark", "beam"], re.findall(r"```python\n(.*?)```", page, re.S)))
