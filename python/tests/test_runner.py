import re
from pathlib import Path

import apache_beam as beam
import invaract
import pyarrow.parquet as pq
import pytest
from apache_beam.options.pipeline_options import PipelineOptions
from apache_beam.testing.util import assert_that, equal_to
from invaract_beam import InvaractRunner, _options
from pipelines import (
    ORDER,
    dataset,
    events_option,
    findings,
    json_lines,
    kinds,
    orders,
    pipeline,
    rejection,
    unrun_pipeline,
)


def writing(p):
    orders(p) | beam.io.WriteToParquet("out/part")
    return p


def test_the_manuals_pipeline_runs(examples):
    exec(examples["beam"], {})
    assert pq.read_table("orders").to_pylist() == [{"id": 1}]


def test_a_rejected_pipeline_writes_nothing():
    error = rejection(writing(pipeline(outputs=[dataset("out", {"id": "string"})])))
    wrapper = RuntimeError("the task failed")
    wrapper.__cause__ = error
    (finding,) = invaract.violations(wrapper)
    assert (finding.type, finding.column) == ("OUTPUT_FIELD_TYPE_MISMATCH", "id")
    assert (finding.expected, finding.actual) == ("string", "long")
    assert not Path("out").exists()
    (quoted,) = invaract.violations(RuntimeError(f"{error}\nCaused by: {error}"))
    assert (quoted.type, quoted.message) == (finding.type, finding.message)
    assert quoted.remediation == finding.remediation
    assert finding.position.endswith(quoted.position)


def test_check_only_finds_its_contract_reports_and_runs_nothing():
    pipeline(outputs=[dataset("out", ORDER)])
    lineage = Path("lineage.jsonl").resolve()
    p = unrun_pipeline(
        "--job_name=orders",
        "--invaract_contract_dir=.",
        f"--invaract_open_lineage_url={lineage.as_uri()}",
        events_option(),
    )
    assert writing(p).run().wait_until_finish() == "DONE"
    assert not Path("out").exists()
    (event,) = json_lines("events.jsonl")
    assert (event["status"], event["job"]["engine"]) == ("PASSED", "beam-python")
    assert [e["eventType"] for e in json_lines(lineage)] == ["START", "RUNNING", "COMPLETE"]


def test_a_draft_enforces_its_own_pipeline():
    writing(unrun_pipeline("--invaract_dry_run", "--invaract_draft_path=draft.yaml")).run()
    p = unrun_pipeline("--invaract_contract=draft.yaml", "--invaract_reject_undeclared_fields")
    assert writing(p).run().state == "DONE"
    assert "country" in Path("draft.yaml").read_text()


def test_a_last_step_is_refused_unless_it_is_trusted():
    class Unchanged(beam.PTransform):
        def expand(self, rows):
            return rows

    class Copying(beam.io.WriteToText):
        def expand(self, rows):
            rows | "Copy" >> beam.Map(print)
            return super().expand(rows)

    p = pipeline("--invaract_trusted_steps=Log*", outputs=[dataset("out")])
    rows = orders(p)
    rows | "LogRows" >> beam.Map(print)
    rows | "Publish" >> beam.Map(print) | Unchanged()
    rows | "Count" >> beam.combiners.Count.Globally()
    rows | "Save" >> Copying("out/part")
    found = findings(p)
    assert {finding.type for finding in found} == {"UNVERIFIABLE_WRITE"}
    assert sorted(finding.actual for finding in found) == ["Count", "Publish", "Save/Copy"]
    assert "--invaract_trusted_steps" in found[0].remediation


def test_beams_own_last_steps_are_not_refused():
    p = unrun_pipeline(outputs=[dataset("out"), dataset("bad")])
    good, bad = orders(p) | beam.Map(str).with_exception_handling(threshold=0.5)
    good | "Good" >> beam.io.WriteToText("out/part")
    bad | "Bad" >> beam.io.WriteToText("bad/part")
    assert_that(good, equal_to([]))
    p | "Unused" >> beam.Create([1])
    assert p.run().state == "DONE"


def test_a_global_aggregate_has_no_input_but_its_own():
    p = unrun_pipeline(inputs=[dataset("customers")], outputs=[dataset("out")])
    lines = p | beam.io.ReadFromText("orders/*", validate=False)
    most = lines | beam.combiners.Count.Globally() | beam.combiners.Top.Of(1)
    most | beam.io.WriteToText("out/part")
    assert kinds(p) == ["MISSING_INPUT"]


def test_the_jobs_own_flags_are_left_alone(caplog):
    own = ["--db_password=s3cr3t", "--day=1", "--day=2"]
    assert writing(unrun_pipeline(*own, outputs=[dataset("out")])).run().state == "DONE"
    assert "s3cr3t" not in caplog.text


def test_a_misspelt_option_is_an_error_and_no_finding():
    options = PipelineOptions(["--invaract_dry_rum=true"], invaract_contract="orders.yaml")
    pipeline(outputs=[dataset("out")])
    with pytest.raises(invaract.CheckerError, match="--invaract_dry_run") as raised:
        writing(beam.Pipeline(InvaractRunner(), options)).run()
    assert invaract.violations(raised.value) == []


@pytest.mark.parametrize("name", ["Nowhere", "invaract_beam.InvaractRunner"])
def test_the_delegate_must_be_another_runner(name):
    with pytest.raises(invaract.CheckerError, match="--invaract_delegate"):
        writing(pipeline(f"--invaract_delegate={name}")).run()


def test_a_checker_that_cannot_start_is_no_pass(monkeypatch):
    monkeypatch.setenv("JAVA_OPTS", "-XX:NoSuchOption")
    with pytest.raises(invaract.CheckerError, match="NoSuchOption"):
        writing(pipeline("--invaract_on_violation=warn", outputs=[dataset("out")])).run()
    assert not Path("out").exists()


def test_the_options_are_those_of_java(checkout):
    java = checkout / "beam-adapter/src/main/java/com/invaract/beam/InvaractOptions.java"
    names = re.findall(r"getInvaract(\w+)\(", java.read_text())
    assert names
    assert {re.sub("(?<=.)([A-Z])", r"_\1", name).lower() for name in names} <= {
        *_options.FLAGS,
        *_options.TEXTS,
    }
