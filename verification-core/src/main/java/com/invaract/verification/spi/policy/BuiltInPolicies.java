package com.invaract.verification.spi.policy;

import com.invaract.contract.CatalogRequirement;
import com.invaract.contract.Contract;
import com.invaract.contract.Dataset;
import com.invaract.contract.OrgPolicy.Policy;
import com.invaract.contract.spi.BuiltInPolicy;
import com.invaract.contract.spi.NearestWord;
import com.invaract.contract.spi.Quoted;
import com.invaract.verification.CustomPolicyVerifier.Breach;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the built-in policy types. Those about a dataset's own keys are implemented here. */
final class BuiltInPolicies {
  private BuiltInPolicies() {}

  static List<Breach> verify(
      BuiltInPolicy type, Contract contract, Policy policy, List<Dataset> datasets) {
    Stream<Dataset> each = datasets.stream();
    Stream<Breach> breaches =
        switch (type) {
          case REQUIRE_CATALOG -> each.flatMap(dataset -> catalog(policy, dataset));
          case REQUIRE_FIELD -> each.flatMap(dataset -> FieldPolicies.required(policy, dataset));
          case FIELD_NAMING_CONVENTION ->
              each.flatMap(dataset -> FieldPolicies.named(policy, dataset));
          case REQUIRE_FORMAT ->
              each.flatMap(d -> oneOf(d, "format", d.format(), policy.strings("formats")));
          case REQUIRE_DATASET_DESCRIPTION ->
              each.flatMap(d -> oneOf(d, "description", d.description(), List.of()));
          case REQUIRE_DATASET_TYPE ->
              each.flatMap(d -> oneOf(d, "type", d.type(), policy.strings("types")));
          case REQUIRE_ABSOLUTE_LOCATION -> each.flatMap(AbsoluteLocations::verify);
          case REQUIRE_EXTENSION -> ExtensionPolicies.required(policy, contract);
          case REQUIRE_EXTENSION_IF -> ExtensionPolicies.requiredIf(policy, contract);
        };
    return breaches.toList();
  }

  /** A breach whose message starts with the dataset's name. */
  static Stream<Breach> breach(Dataset dataset, String predicate, String remediation) {
    return Stream.of(
        new Breach(dataset, "dataset " + Quoted.of(dataset.name()) + " " + predicate, remediation));
  }

  private static Stream<Breach> catalog(Policy policy, Dataset dataset) {
    CatalogRequirement catalog = dataset.catalog();
    if (catalog == null || !catalog.required()) {
      String technology = policy.text("technology").map(t -> ", technology: " + t).orElse("");
      return breach(
          dataset,
          "doesn't have 'catalog.required: true'",
          "Register it in a catalog, and declare 'catalog: {required: true" + technology + "}'.");
    }
    List<String> technologies = policy.strings("technology");
    return technologies.isEmpty()
        ? Stream.empty()
        : oneOf(dataset, "catalog.technology", catalog.technology(), technologies);
  }

  /** Requires the key to be set and, unless {@code allowed} is empty, to have one of its values. */
  private static Stream<Breach> oneOf(
      Dataset dataset, String key, @Nullable Object value, List<String> allowed) {
    String text = value == null ? "" : value.toString().strip();
    String remediation =
        allowed.isEmpty()
            ? "Give the dataset a '" + key + "'."
            : "Set the dataset's '" + key + "' to one of " + NearestWord.list(allowed) + ".";
    if (text.isEmpty()) {
      return breach(dataset, "has no '" + key + "'", remediation);
    }
    return allowed.isEmpty() || allowed.stream().anyMatch(text::equalsIgnoreCase)
        ? Stream.empty()
        : breach(dataset, "has the " + key + " " + Quoted.of(text), remediation);
  }
}
