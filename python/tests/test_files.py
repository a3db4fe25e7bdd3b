from pathlib import Path

import apache_beam as beam
import pyarrow as pa
import pyarrow.parquet as pq
from apache_beam.io import fileio
from apache_beam.options.value_provider import RuntimeValueProvider
from pipelines import ORDER, dataset, findings, kinds, orders, unrun_pipeline

FORMATS = ["parquet", "avro", "csv", "json", "text", "tfrecord"]


def write_every_format(p):
    rows = orders(p)
    rows | beam.io.WriteToParquet("parquet/part")
    rows | beam.io.WriteToAvro("avro/part")
    rows | beam.io.WriteToCsv("csv/part", sep=";")
    rows | beam.io.WriteToJson("json/part")
    rows | beam.io.WriteToText("text", shard_name_template="/Part-SS")
    rows | beam.io.WriteToTFRecord("tfrecord/part")
    rows | fileio.WriteToFiles("files", file_naming=fileio.default_file_naming("part"))
    return p


def test_each_write_has_its_directory_format_and_columns():
    outputs = [dataset(f, ORDER if f in FORMATS[:4] else None, format=f) for f in FORMATS]
    outputs[2]["csv"] = {"delimiter": ";", "header": True}
    p = unrun_pipeline(outputs=[*outputs, dataset("files", format="text")])
    assert write_every_format(p).run().state == "DONE"


def test_a_write_that_lacks_a_column_or_states_none_is_rejected():
    p = unrun_pipeline(outputs=[dataset(f, {"tier": "string"}) for f in [*FORMATS, "files"]])
    assert kinds(write_every_format(p)) == ["MISSING_OUTPUT_FIELD"] * 4 + ["UNVERIFIABLE_WRITE"] * 3


def test_every_read_upstream_is_an_input_side_inputs_too():
    names = [*FORMATS, "files"]
    for name in names:
        Path(name).mkdir()
    pq.write_table(pa.table({"id": [1]}), "parquet/a")
    Path("csv/a").write_text("id\n1\n")
    Path("json/a").write_text('{"id": 1}\n')
    p = unrun_pipeline(
        "--invaract_reject_undeclared_inputs",
        inputs=[dataset("parquet", {"id": "string"})],
        outputs=[dataset("out")],
    )
    sides = [
        p | beam.io.ReadFromAvro("avro/*", validate=False),
        p | beam.io.ReadFromCsv("csv/*"),
        p | beam.io.ReadFromJson("json/*"),
        p | beam.io.ReadFromText("text/*/*.txt", validate=False),
        p | beam.io.ReadFromTFRecord("tfrecord/*", validate=False),
        p | fileio.MatchFiles("files/*") | fileio.ReadMatches(),
    ]
    rows = p | beam.io.ReadFromParquet("parquet/*", as_rows=True)
    joined = rows | beam.Map(lambda row, *_: row, *map(beam.pvalue.AsList, sides))
    joined | beam.io.WriteToText("out/part")
    assert {(f.type, Path(f.location).name) for f in findings(p)} == {
        ("INPUT_FIELD_TYPE_MISMATCH", "parquet"),
        *(("UNDECLARED_INPUT", name) for name in names[1:]),
    }


def test_a_computed_destination_is_refused_even_if_trusted():
    p = unrun_pipeline("--invaract_trusted_steps=*", outputs=[dataset("out", optional=True)])
    rows = orders(p)
    by_row = {"destination": str, "file_naming": fileio.destination_prefix_naming()}
    rows | "ByRow" >> fileio.WriteToFiles("out", **by_row)
    rows | "Named" >> fileio.WriteToFiles("out", file_naming=lambda *_: "../other")
    rows | "Later" >> beam.io.WriteToText(RuntimeValueProvider("path", str, "out/part"))
    rows | "Shards" >> beam.io.WriteToText("out/part", shard_name_template="-SS/rows")
    refused = sorted(f.actual for f in findings(p) if "computes its destination" in f.message)
    assert refused == ["ByRow", "Later", "Named", "Shards"]


def test_a_sink_of_the_users_has_the_columns_of_its_rows():
    class OwnSink(fileio.FileSink):
        pass

    p = unrun_pipeline(outputs=[dataset("out", {"id": "string"})])
    orders(p) | fileio.WriteToFiles("out", sink=OwnSink)
    assert kinds(p) == ["OUTPUT_FIELD_TYPE_MISMATCH"]


def test_arrow_types_are_those_that_spark_reads():
    types = {
        "integer": pa.uint16(),
        "decimal(9,2)": pa.decimal128(9, 2),
        "timestamp": pa.timestamp("us", "UTC"),
        "timestamp_ntz": pa.timestamp("us"),
        "date": pa.date32(),
        "string": pa.dictionary(pa.int8(), pa.string()),
        "array<float>": pa.list_(pa.float32()),
        "map<string,binary>": pa.map_(pa.string(), pa.binary()),
        "struct<a:boolean>": pa.struct([("a", pa.bool_())]),
    }
    p = unrun_pipeline(outputs=[dataset("out", {f"c{i}": t for i, t in enumerate(types)})])
    schema = pa.schema([(f"c{i}", t) for i, t in enumerate(types.values())])
    orders(p) | beam.io.WriteToParquet("out/part", schema)
    assert p.run().state == "DONE"
