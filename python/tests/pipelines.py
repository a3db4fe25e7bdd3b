"""Builds pipelines under contracts."""

import json
from pathlib import Path
from typing import NamedTuple, Optional

import apache_beam as beam
import invaract
import pytest
from apache_beam.options.pipeline_options import PipelineOptions


class Order(NamedTuple):
    id: int
    country: Optional[str]


ORDER = {"id": "long", "country": "string"}


def dataset(location, columns=None, **keys):
    """A bare name is a folder in the working directory."""
    name = "".join(letter if letter.isalnum() else "_" for letter in location)
    fields = [
        {"name": n, "type": t, "required": True, "nullable": True}
        for n, t in (columns or {}).items()
    ]
    return {
        "name": name,
        "location": str(Path(location).resolve()) if location.isidentifier() else location,
        **({"schema": {"fields": fields}} if fields else {}),
        **keys,
    }


def pipeline(*flags, **contract):
    options = ["--runner=invaract_beam.InvaractRunner", "--project=my-shop", "--no_auth", *flags]
    if contract:
        text = json.dumps({"id": "orders", "version": "1.0.0", **contract}, indent=1)
        Path("orders.yaml").write_text(text)
        options.append("--invaract_contract=orders.yaml")
    return beam.Pipeline(options=PipelineOptions(options))


def unrun_pipeline(*flags, **contract):
    return pipeline("--invaract_check_only", *flags, **contract)


def orders(pipeline):
    return pipeline | beam.Create([Order(1, "NO")]).with_output_types(Order)


def rejection(pipeline):
    with pytest.raises(invaract.ContractViolationError) as raised:
        pipeline.run()
    return raised.value


def findings(pipeline):
    return invaract.violations(rejection(pipeline))


def kinds(pipeline):
    return sorted(finding.type for finding in findings(pipeline))


def events_option():
    Path("notify.properties").write_text(
        "sink.enabled=true\n"
        "sink.class=com.invaract.verification.notification.FileNotificationSink\n"
        "sink.property.path=events.jsonl\n"
    )
    return "--invaract_notify_config=notify.properties"


def json_lines(file):
    return [json.loads(line) for line in Path(file).read_text().splitlines()]
