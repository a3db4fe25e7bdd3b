package com.invaract.verification.spi.policy;

import com.invaract.contract.Dataset;
import com.invaract.contract.spi.Quoted;
import com.invaract.contract.spi.pattern.LocationPatterns;
import com.invaract.verification.CustomPolicyVerifier.Breach;
import com.invaract.verification.spi.dataset.Location;
import com.invaract.verification.spi.dataset.Locations;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** {@code require_absolute_location}: no location may match by its last segments alone. */
final class AbsoluteLocations {
  /** {@code orders.csv} is a relative path, though it has the form of {@code db.table}. */
  private static final Set<String> FILE_ENDINGS =
      Set.of("avro", "csv", "delta", "gz", "json", "jsonl", "orc", "parquet", "tsv", "txt", "xml");

  private AbsoluteLocations() {}

  static Stream<Breach> verify(Dataset dataset) {
    String location = dataset.location();
    if (isUnfilled(location) || isAbsolute(location)) {
      return Stream.empty();
    }
    return BuiltInPolicies.breach(
        dataset,
        location.isBlank()
            ? "has no location"
            : "has the relative location " + Quoted.of(Locations.shown(location)),
        "Give it a URI, an absolute path, or a table name with its database.");
  }

  /** The datasets whose location starts with something that only their job can fill in. */
  static Stream<Breach> undecided(List<Dataset> datasets) {
    String predicate = "is not checked, as its location starts with an unset variable or reference";
    String remediation = "Set it to check this now. A job checks it when it starts.";
    return datasets.stream()
        .filter(dataset -> isUnfilled(dataset.location()))
        .flatMap(dataset -> BuiltInPolicies.breach(dataset, predicate, remediation));
  }

  private static boolean isUnfilled(String location) {
    return location.startsWith("${") || location.regionMatches(true, 0, "ref://", 0, 6);
  }

  private static boolean isAbsolute(String location) {
    Location parsed = Locations.parse(location);
    if (parsed instanceof Location.AbsolutePath path) {
      return path.segments().indexOf(LocationPatterns.ALL_BELOW) != 0;
    }
    return !(parsed instanceof Location.Name name)
        || (name.table().size() > 1
            && !name.table().contains("")
            && !name.table().get(name.table().size() - 2).matches("\\*+")
            && !FILE_ENDINGS.contains(name.table().get(name.table().size() - 1)));
  }
}
