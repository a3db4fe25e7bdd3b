package com.invaract.verification.spi.policy;

import com.invaract.contract.Contract;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.Field;
import com.invaract.contract.OrgPolicy.Policy;
import com.invaract.contract.Quarantine;
import com.invaract.contract.SaveMode;
import com.invaract.contract.spi.BuiltInPolicy;
import com.invaract.verification.spi.dataset.Location;
import com.invaract.verification.spi.dataset.Locations;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The datasets that a policy's {@code scope} and {@code when} pick. */
final class PolicyScope {
  private static final Set<BuiltInPolicy> ABOUT_STORAGE =
      Set.of(
          BuiltInPolicy.REQUIRE_CATALOG,
          BuiltInPolicy.REQUIRE_FORMAT,
          BuiltInPolicy.REQUIRE_ABSOLUTE_LOCATION);

  private PolicyScope() {}

  static List<Dataset> of(Contract contract, Policy policy) {
    Stream<Dataset> inScope =
        switch (policy.scope()) {
          case INPUTS -> contract.inputs().stream();
          case OUTPUTS -> contract.outputs().stream();
          case ALL -> Stream.concat(contract.inputs().stream(), contract.outputs().stream());
        };
    String tag = policy.sensitivityTag();
    return inScope
        .filter(dataset -> tag == null || anyHas(tag, dataset.fields()))
        .flatMap(dataset -> Stream.concat(Stream.of(dataset), quarantineOf(dataset, policy)))
        .toList();
  }

  /** A quarantine holds its output's rows, so each policy on where and how rows lie covers it. */
  private static Stream<Dataset> quarantineOf(Dataset output, Policy policy) {
    Quarantine quarantine = output.option(DatasetOption.QUARANTINE);
    if (quarantine == null
        || !BuiltInPolicy.named(policy.type()).map(ABOUT_STORAGE::contains).orElse(true)) {
      return Stream.empty();
    }
    boolean isTable =
        Locations.parse(quarantine.location()) instanceof Location.Name name
            && !name.table().isEmpty();
    return Stream.of(
        output.toBuilder()
            .name(output.name() + " (quarantine)")
            .location(quarantine.location())
            .format(quarantine.format())
            .saveMode(SaveMode.APPEND)
            .catalog(isTable ? output.catalog() : null)
            .option(DatasetOption.QUARANTINE, null)
            .position(quarantine.position())
            .build());
  }

  private static boolean anyHas(String tag, List<Field> fields) {
    return fields.stream().anyMatch(field -> has(tag, field) || anyHas(tag, field.properties()));
  }

  private static boolean has(String tag, Field field) {
    return field.sensitivityTags().stream().anyMatch(tag::equalsIgnoreCase);
  }
}
