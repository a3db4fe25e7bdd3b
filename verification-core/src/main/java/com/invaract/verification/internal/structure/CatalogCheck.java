package com.invaract.verification.internal.structure;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.invaract.contract.CatalogRequirement;
import com.invaract.contract.Dataset;
import com.invaract.contract.spi.NormalForms;
import com.invaract.contract.spi.url.JdbcName;
import com.invaract.contract.spi.url.JdbcUrl;
import com.invaract.verification.CatalogIdentity;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.internal.Findings;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Locations;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Compares the catalog entry that a dataset was reached through with the required one. */
final class CatalogCheck {
  private CatalogCheck() {}

  static void run(
      DatasetSide side, Dataset dataset, DatasetRef actual, String location, Findings findings) {
    CatalogRequirement required = dataset.catalog();
    if (required == null || !required.required()) {
      return;
    }
    CatalogIdentity entry = actual.catalog();
    if (entry == null) {
      findings.add(
          Violation.of(
                  side.pick(
                      ViolationType.MISSING_INPUT_CATALOG_REGISTRATION,
                      ViolationType.MISSING_OUTPUT_CATALOG_REGISTRATION),
                  "%s must be registered in a catalog, but the job uses %s without a catalog"
                      .formatted(side.name(dataset), actual.location()),
                  "Use the table's name instead of its path, creating the table if there is none; or set catalog.required to false.")
              .withLocation(location)
              .withPosition(required.position()));
      return;
    }
    List<Part> parts = parts(required, entry);
    List<Part> wrong = parts.stream().filter(part -> !part.agrees()).toList();
    if (!wrong.isEmpty()) {
      String differences =
          wrong.stream()
              .map(p -> p.key() + " is '" + p.actual() + "', not '" + p.declared() + "'")
              .collect(joining("; "));
      findings.add(
          Violation.of(
                  side.pick(
                      ViolationType.INPUT_CATALOG_MISMATCH, ViolationType.OUTPUT_CATALOG_MISMATCH),
                  side.name(dataset) + " is registered elsewhere than declared: " + differences,
                  "Point the job at the declared catalog and table, or change the contract's catalog block if the move is intended.")
              .withLocation(location)
              .withValues(describe(parts, Part::declared), describe(parts, Part::actual))
              .withPosition(required.position().of(wrong.get(0).key())));
    }
  }

  private record Part(
      String key, @Nullable String declared, String actual, BiPredicate<String, String> same) {
    boolean agrees() {
      return declared == null || same.test(declared, actual);
    }
  }

  private static List<Part> parts(CatalogRequirement required, CatalogIdentity entry) {
    String address = required.location();
    List<String> namespace = required.namespace();
    return List.of(
        new Part("technology", required.technology(), entry.technology(), String::equalsIgnoreCase),
        new Part(
            "catalogName", required.catalogName(), entry.catalogName(), String::equalsIgnoreCase),
        new Part(
            "location",
            address == null ? null : Locations.service(address),
            requireNonNullElse(entry.location(), "unknown"),
            CatalogCheck::sameService),
        new Part(
            "namespace",
            namespace == null ? null : String.join(".", namespace),
            String.join(".", entry.namespace()),
            String::equalsIgnoreCase),
        new Part("table", required.table(), entry.table(), String::equalsIgnoreCase));
  }

  private static String describe(List<Part> parts, Function<Part, @Nullable String> value) {
    return parts.stream()
        .filter(p -> value.apply(p) != null)
        .map(p -> p.key() + "=" + value.apply(p))
        .collect(joining(", "));
  }

  /** A metastore may have several addresses, of which a contract may name some. */
  private static boolean sameService(String declared, String actual) {
    return (JdbcUrl.isJdbc(declared) && JdbcUrl.isJdbc(actual))
        ? database(declared).matches(database(actual))
        : normalForms(actual).containsAll(normalForms(declared));
  }

  private static JdbcName database(String url) {
    return JdbcName.of(JdbcUrl.parse(url), "", "");
  }

  private static List<String> normalForms(String address) {
    return Arrays.stream(address.split(","))
        .map(one -> NormalForms.location(Locations.parse(one).toString()))
        .toList();
  }
}
