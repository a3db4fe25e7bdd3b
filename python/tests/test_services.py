"""These pipelines are only built and checked. No service is reached, and no jar is fetched."""

import json
import logging
from pathlib import Path

import apache_beam as beam
from apache_beam.io import jdbc, kafka
from apache_beam.portability.api import beam_expansion_api_pb2
from apache_beam.transforms.external import SchemaAwareExternalTransform
from pipelines import ORDER, Order, dataset, events_option, findings, kinds, orders, unrun_pipeline

SECRET = "s3cr3t-value"
CLIENT = {"bootstrap.servers": "localhost:9092", "sasl.jaas.config": SECRET}
DATABASE = {
    "driver_class_name": "org.postgresql.Driver",
    "jdbc_url": f"jdbc:postgresql://localhost/shop?password={SECRET}",
    "username": "etl",
    "password": SECRET,
}


class Expansion:
    """Stands in for Java's expansion service. Its transforms have one output, of bytes."""

    def Expand(self, request):
        response = beam_expansion_api_pb2.ExpansionResponse(
            components=request.components, transform=request.transform
        )
        if not request.transform.inputs:
            template = beam.Pipeline()
            template | beam.Impulse()
            parts = template.to_runner_api().components
            (collection,) = parts.pcollections.values()
            parts.ClearField("transforms")
            parts.ClearField("pcollections")
            parts.ClearField("environments")
            response.components.MergeFrom(parts)
            response.components.pcollections[request.namespace].CopyFrom(collection)
            response.transform.outputs["output"] = request.namespace
        return response


LOCAL = {"expansion_service": Expansion()}


def managed(name, **config):
    """What managed.Read and managed.Write apply, from Beam 2.61 on."""
    return SchemaAwareExternalTransform(
        "beam:transform:managed:v1",
        transform_identifier=f"beam:schematransform:org.apache.beam:{name}:v1",
        config=json.dumps(config),
        **LOCAL,
    )


def iceberg(table):
    catalog = {"catalog_name": "lake", "catalog_properties": {"token": SECRET}}
    return managed("iceberg_write", table=table, **catalog)


def write_to_each(p):
    rows = orders(p)
    rows | "BigQuery" >> beam.io.WriteToBigQuery(
        "sales.orders", schema="id:INTEGER,country:STRING", validate=False
    )
    rows | "Jdbc" >> jdbc.WriteToJdbc("orders", **DATABASE, **LOCAL)
    rows | "Iceberg" >> iceberg("sales.history")
    messages = rows | beam.Map(lambda _: b"")
    messages | "Kafka" >> kafka.WriteToKafka(CLIENT, "orders", **LOCAL)
    messages | "PubSub" >> beam.io.WriteToPubSub("projects/my-shop/topics/orders")
    return p


TABLES = [
    "bigquery://my-shop/sales/orders",
    "jdbc:postgresql://localhost/shop/orders",
    "lake.sales.history",
]
TOPICS = ["kafka://localhost:9092/orders", "projects/my-shop/topics/orders"]


def test_each_write_has_its_name_and_columns():
    outputs = [dataset(table, ORDER, saveMode="append") for table in TABLES]
    outputs += [dataset(TOPICS[0], {"value": "binary"}), dataset(TOPICS[1])]
    assert write_to_each(unrun_pipeline(outputs=outputs)).run().state == "DONE"


def test_a_rejection_shows_no_secret(caplog):
    caplog.set_level(logging.INFO, "invaract")
    outputs = [dataset(location, {"tier": "string"}) for location in TABLES + TOPICS]
    found = findings(write_to_each(unrun_pipeline(events_option(), outputs=outputs)))
    assert sorted(f.type for f in found) == ["MISSING_OUTPUT_FIELD"] * 4 + ["UNVERIFIABLE_WRITE"]
    assert "orders@1.0.0" in caplog.text
    assert SECRET not in f"{found} {caplog.text} {Path('events.jsonl').read_text()}"


def test_each_read_has_its_name():
    inputs = [dataset(location) for location in [*TABLES[:2], *TOPICS]]
    copy = "projects/my-shop/topics/copy"
    p = unrun_pipeline(
        "--invaract_reject_undeclared_inputs", inputs=inputs, outputs=[dataset(copy)]
    )
    reads = [
        p | beam.io.ReadFromBigQuery(table="sales.orders"),
        p | jdbc.ReadFromJdbc("orders", **DATABASE, **LOCAL),
        p | kafka.ReadFromKafka(CLIENT, ["orders"], **LOCAL),
        p | "Topic" >> beam.io.ReadFromPubSub(topic=TOPICS[1]),
        p | "Other" >> beam.io.ReadFromPubSub(subscription="projects/my-shop/subscriptions/other"),
    ]
    reads | beam.Flatten() | beam.io.WriteToPubSub(copy)
    assert kinds(p) == ["UNDECLARED_INPUT"]


def test_managed_kafka_and_jdbc_have_their_names():
    topic = {"bootstrap_servers": "localhost:9092", "topic": "orders"}
    table = {"location": "orders", **DATABASE}
    locations = {TOPICS[0], TABLES[1]}
    p = unrun_pipeline(
        "--invaract_reject_undeclared_inputs",
        outputs=[dataset(location, {"tier": "string"}) for location in locations],
    )
    reads = [
        p | "FromKafka" >> managed("kafka_read", **topic),
        p | "FromJdbc" >> managed("postgres_read", **table),
    ]
    rows = reads | beam.Flatten() | beam.Map(lambda _: Order(1, None)).with_output_types(Order)
    rows | "ToKafka" >> managed("kafka_write", **topic)
    rows | "ToJdbc" >> managed("postgres_write", **table)
    found = findings(p)
    assert {(f.type, f.location) for f in found} == {
        (kind, location)
        for kind in ("UNDECLARED_INPUT", "MISSING_OUTPUT_FIELD")
        for location in locations
    }
    assert SECRET not in str(found)


def test_a_write_that_cannot_be_known_is_refused():
    p = unrun_pipeline(outputs=[dataset("out", optional=True)])
    rows = orders(p)
    rows | "ByRow" >> beam.io.WriteToBigQuery(lambda row: row.country, validate=False)
    rows | "Template" >> iceberg("sales.orders_{country}")
    rows | "Delete" >> jdbc.WriteToJdbc("orders", statement="DELETE FROM t", **DATABASE, **LOCAL)
    rows | "Other" >> beam.ExternalTransform("example:store:v1", b"", **LOCAL)
    assert sorted(f.actual for f in findings(p)) == ["ByRow", "Delete", "Other", "Template"]
