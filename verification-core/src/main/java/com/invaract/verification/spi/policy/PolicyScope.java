package com.invaract.verification.spi.policy;

import com.invaract.contract.Contract;
import com.invaract.contract.Dataset;
import com.invaract.contract.Field;
import com.invaract.contract.OrgPolicy.Policy;
import java.util.List;
import java.util.stream.Stream;

/** The datasets that a policy's {@code scope} and {@code when} pick. */
final class PolicyScope {
  private PolicyScope() {}

  static List<Dataset> of(Contract contract, Policy policy) {
    Stream<Dataset> inScope =
        switch (policy.scope()) {
          case INPUTS -> contract.inputs().stream();
          case OUTPUTS -> contract.outputs().stream();
          case ALL -> Stream.concat(contract.inputs().stream(), contract.outputs().stream());
        };
    String tag = policy.sensitivityTag();
    return inScope.filter(dataset -> tag == null || anyHas(tag, dataset.fields())).toList();
  }

  private static boolean anyHas(String tag, List<Field> fields) {
    return fields.stream().anyMatch(field -> has(tag, field) || anyHas(tag, field.properties()));
  }

  private static boolean has(String tag, Field field) {
    return field.sensitivityTags().stream().anyMatch(tag::equalsIgnoreCase);
  }
}
