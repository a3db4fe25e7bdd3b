"""Describes a pipeline to the checker. What is a read or a write is not decided here.

The portable pipeline has the graph. It keeps most of an IO's settings only in pickles, which Java
can't read, so the object behind each transform is described beside it.
"""

from __future__ import annotations

from typing import Any

import apache_beam as beam
from apache_beam.pipeline import PipelineVisitor
from apache_beam.pvalue import PCollection
from apache_beam.typehints.schemas import schema_from_element_type
from google.protobuf.json_format import MessageToDict

from invaract_beam import _external, _values

_WITH_SETTINGS = ("apache_beam.io.", "apache_beam.dataframe.io.")


def describe(pipeline: beam.Pipeline) -> dict[str, Any]:
    objects = _Objects()
    pipeline.visit(objects)
    proto = pipeline.to_runner_api()
    for part in ("pcollections", "windowing_strategies", "coders", "environments"):
        proto.components.ClearField(part)
    proto.ClearField("display_data")
    for transform in proto.components.transforms.values():
        for part in ("spec", "display_data", "annotations"):
            transform.ClearField(part)
    return {"pipeline": MessageToDict(proto), "objects": objects.by_name}


class _Objects(PipelineVisitor):
    def __init__(self) -> None:
        self.by_name: dict[str, dict[str, Any]] = {}

    def enter_composite_transform(self, node: Any) -> None:
        self.visit_transform(node)

    def visit_transform(self, node: Any) -> None:
        transform = node.transform
        if transform is None:
            return
        expander = next(base for base in type(transform).__mro__ if "expand" in vars(base))
        name = _values.name_of(expander)
        described: dict[str, Any] = {}
        if expander is beam.ExternalTransform:
            described = {**_external.describe(transform), **_schemas(node)}
        elif name.startswith(_WITH_SETTINGS):
            described = {**_values.attributes(transform), **_schemas(node)}
        self.by_name[node.full_label] = {**described, "@type": name}


def _schemas(node: Any) -> dict[str, Any]:
    return {
        "inputSchema": _schema(list(node.inputs)),
        "outputSchema": _schema(list(node.outputs.values())),
    }


def _schema(collections: list[Any]) -> Any:
    if len(collections) != 1 or not isinstance(collections[0], PCollection):
        return None
    try:
        return MessageToDict(schema_from_element_type(collections[0].element_type))
    except (TypeError, ValueError):
        # That is how Beam says that the elements are no rows.
        return None
