"""Decodes the configuration that a cross-language transform sends to its expansion service."""

from __future__ import annotations

from typing import Any

import apache_beam as beam
from apache_beam.coders import RowCoder
from apache_beam.io import jdbc, kafka
from apache_beam.portability import common_urns
from apache_beam.portability.api import external_transforms_pb2
from apache_beam.typehints.schemas import named_tuple_to_schema

from invaract_beam import _values

_JDBC = (jdbc.ReadFromJdbc.URN, jdbc.WriteToJdbc.URN)
_KAFKA = (
    kafka.ReadFromKafka.URN_WITH_METADATA,
    kafka.ReadFromKafka.URN_WITHOUT_METADATA,
    kafka.WriteToKafka.URN,
)


def describe(transform: beam.ExternalTransform) -> dict[str, Any]:
    """The payload of any other transform may be in a format of its own, and is left out."""
    urn, payload = transform._urn, transform._payload
    if urn == common_urns.schematransform_based_expand.urn:
        sent = external_transforms_pb2.SchemaTransformPayload.FromString(payload)
        row = RowCoder(sent.configuration_schema).decode(sent.configuration_row)
        return {"urn": sent.identifier, "configuration": _values.plain(row)}
    if urn not in _JDBC + _KAFKA:
        return {"urn": urn}
    sent = external_transforms_pb2.ExternalConfigurationPayload.FromString(payload)
    row = RowCoder(sent.schema).decode(sent.payload)
    if urn in _JDBC:
        row = row._replace(config=RowCoder(named_tuple_to_schema(jdbc.Config)).decode(row.config))
    return {"urn": urn, "configuration": _values.plain(row)}
