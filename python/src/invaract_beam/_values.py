"""The settings of Beam's IOs as JSON. An object is its "@type" and some of its attributes."""

from __future__ import annotations

import inspect
from collections.abc import Mapping
from typing import Any

import pyarrow as pa
from apache_beam import PTransform
from apache_beam.options.value_provider import StaticValueProvider

# Those that the checker reads, less a leading underscore.
_ATTRIBUTES = frozenset(
    {
        *("source", "pattern", "file_pattern", "columns"),
        *("sink", "file_path_prefix", "file_name_suffix", "shard_name_format"),
        *("schema", "use_deprecated_int96_timestamps"),
        *("path", "file_naming_fn", "prefix", "suffix", "destination_fn", "destination"),
        *("sink_fn", "kls", "input_sink", "reader", "writer", "kwargs"),
        *("table_reference", "projectId", "datasetId", "tableId", "dataset", "project"),
        *("write_disposition", "additional_bq_parameters", "use_cdc_writes"),
        *("full_topic", "full_subscription"),
    }
)


def name_of(definition: Any) -> str:
    return f"{definition.__module__}.{definition.__qualname__}"


def attributes(holder: object, within: tuple[int, ...] = ()) -> dict[str, Any]:
    # Only what is stored is read, so that no property of the user's is run.
    stored = getattr(holder, "__dict__", {})
    if hasattr(type(holder), "all_fields"):
        message: Any = holder
        stored = {field.name: getattr(message, field.name) for field in message.all_fields()}
    return _chosen(stored, within)


def plain(value: Any, within: tuple[int, ...] = ()) -> Any:
    """`within` has the ids of the values around this one, which may refer back to them."""
    if value is None or isinstance(value, (str, bool, int)):
        return value
    if id(value) in within:
        return {"@type": name_of(type(value))}
    within = (*within, id(value))
    if isinstance(value, StaticValueProvider):
        return plain(value.get(), within)
    if isinstance(value, pa.Schema):
        return [_arrow_field(field) for field in value]
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        return plain(value._asdict(), within)
    if isinstance(value, Mapping):
        return {str(key): plain(each, within) for key, each in value.items()}
    if isinstance(value, (list, tuple)):
        return [plain(each, within) for each in value]
    if inspect.isclass(value):
        return {"@type": name_of(value)}
    if inspect.isfunction(value):
        is_beams = name_of(value).startswith("apache_beam.")
        captured = inspect.getclosurevars(value).nonlocals if is_beams else {}
        return {**_chosen(captured, within), "@type": name_of(value)}
    return {**attributes(value, within), "@type": name_of(type(value))}


def _chosen(values: Mapping[str, Any], within: tuple[int, ...]) -> dict[str, Any]:
    return {
        name.removeprefix("_"): plain(value, within)
        for name, value in values.items()
        # A transform is described where it is applied.
        if name.removeprefix("_") in _ATTRIBUTES and not isinstance(value, PTransform)
    }


def _arrow_field(field: pa.Field) -> dict[str, Any]:
    kind = field.type
    if pa.types.is_map(kind):
        inner = [kind.key_field, kind.item_field]
    elif pa.types.is_dictionary(kind):
        inner = [pa.field("value", kind.value_type)]
    elif pa.types.is_struct(kind):
        inner = list(kind)
    else:
        inner = [kind.value_field] if hasattr(kind, "value_field") else []
    return {
        "name": field.name,
        "type": str(kind),
        "nullable": field.nullable,
        "fields": [_arrow_field(each) for each in inner],
    }
