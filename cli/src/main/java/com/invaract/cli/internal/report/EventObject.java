package com.invaract.cli.internal.report;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** A JSON object of an event. A key that is absent, null or of another type reads as absent. */
record EventObject(JsonNode node) {
  /** Empty when there is none. */
  String text(String key) {
    return node.path(key).asText("");
  }

  /** 0 when there is none. Some stores hand 64-bit numbers back as strings, which are read too. */
  long number(String key) {
    return node.path(key).asLong();
  }

  EventObject object(String key) {
    return new EventObject(node.path(key));
  }

  List<EventObject> objects(String key) {
    return items(key).filter(JsonNode::isObject).map(EventObject::new).toList();
  }

  /** The items of a list; an object among them is shown by its {@code message}. */
  List<String> texts(String key) {
    return items(key)
        .map(item -> (item.isObject() ? item.path("message") : item).asText(""))
        .toList();
  }

  private Stream<JsonNode> items(String key) {
    JsonNode list = node.path(key);
    return list.isArray() ? StreamSupport.stream(list.spliterator(), false) : Stream.empty();
  }
}
