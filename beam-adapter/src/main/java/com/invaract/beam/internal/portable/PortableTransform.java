package com.invaract.beam.internal.portable;

import com.fasterxml.jackson.databind.JsonNode;
import com.invaract.contract.DataType.Member;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A transform of the pipeline's proto, with what Python tells of the object behind it.
 *
 * @param request all that Python handed over
 */
record PortableTransform(JsonNode request, JsonNode proto) {
  static List<PortableTransform> roots(JsonNode request) {
    return byIds(request, request.path("pipeline").required("rootTransformIds"));
  }

  /**
   * The full name of the Python class or function that a value stands for; empty for plain data.
   */
  static String typeOf(JsonNode value) {
    return value.path("@type").asText();
  }

  /** Whether an argument was given, and is not {@code None}. */
  static boolean isSet(JsonNode value) {
    return !value.isMissingNode() && !value.isNull();
  }

  /** Empty for a value that is missing, or that comes only when the pipeline runs. */
  static Optional<String> text(JsonNode value) {
    return Optional.ofNullable(value.textValue()).filter(text -> !text.isEmpty());
  }

  static List<String> texts(JsonNode values) {
    List<String> texts = new ArrayList<>();
    values.forEach(value -> texts.add(value.asText()));
    return texts;
  }

  String name() {
    return proto.path("uniqueName").asText();
  }

  /** The object's attributes, by their names less a leading underscore. */
  JsonNode config() {
    return request.path("objects").path(name());
  }

  /**
   * The class whose {@code expand} ran, so a subclass that changes it is not taken for its base.
   */
  String type() {
    return typeOf(config());
  }

  /** Chains and {@code ptransform_fn} are classes of Beam's around the user's own steps. */
  boolean isBeams() {
    return type().startsWith("apache_beam.")
        && !type().startsWith("apache_beam.transforms.ptransform.");
  }

  List<PortableTransform> parts() {
    return byIds(request, proto.path("subtransforms"));
  }

  /** This transform and all that are inside it, outermost first. */
  Stream<PortableTransform> withAllParts() {
    return Stream.concat(
        Stream.of(this), parts().stream().flatMap(PortableTransform::withAllParts));
  }

  Optional<JsonNode> configOfPart(String type) {
    return withAllParts()
        .filter(part -> part.type().equals(type))
        .findFirst()
        .map(PortableTransform::config);
  }

  /** The ids of its collections, side inputs included. */
  List<String> inputs() {
    return texts(proto.path("inputs"));
  }

  List<String> outputs() {
    return texts(proto.path("outputs"));
  }

  @Nullable List<Member> inputColumns() {
    return PortableColumns.of(config().path("inputSchema"));
  }

  @Nullable List<Member> outputColumns() {
    return PortableColumns.of(config().path("outputSchema"));
  }

  private static List<PortableTransform> byIds(JsonNode request, JsonNode ids) {
    JsonNode all = request.path("pipeline").path("components").path("transforms");
    return texts(ids).stream().map(id -> new PortableTransform(request, all.required(id))).toList();
  }
}
