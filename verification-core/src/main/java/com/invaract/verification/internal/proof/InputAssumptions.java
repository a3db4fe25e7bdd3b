package com.invaract.verification.internal.proof;

import com.invaract.contract.Constraint;
import com.invaract.contract.DataType;
import com.invaract.contract.Dataset;
import com.invaract.contract.Field;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.verification.internal.MatchedWrite;
import com.invaract.verification.spi.dataset.Read;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What the contract promises of stored data, which proofs take as true. */
final class InputAssumptions {
  private InputAssumptions() {}

  /** The declared fields, by name, of each dataset whose rows a leaf gives. */
  static List<Map<String, Field>> fields(Rel leaf, MatchedWrite matched) {
    Set<Dataset> datasets = Collections.newSetFromMap(new IdentityHashMap<>(2));
    if (leaf.step() instanceof Step.Scan scan) {
      for (Read read : scan.reads()) {
        Optional<Dataset> declared = matched.declaration().apply(read);
        if (declared.isEmpty()) {
          return List.of();
        }
        datasets.add(declared.get());
      }
    } else if (leaf.step() instanceof Step.Existing && matched.output() != null) {
      datasets.add(matched.output());
    }
    List<Map<String, Field>> fields = new ArrayList<>();
    datasets.forEach(dataset -> fields.add(matched.names().index(dataset.fields(), Field::name)));
    return fields;
  }

  /**
   * Narrows a stored column to its declaration. Declared nullability is trusted only for the
   * target, whose rows were checked when they were written. An input's comes from its source.
   */
  static Value value(Value stored, Field field, boolean isTarget, CaseSensitivity names) {
    Value value = isTarget && !field.nullable() ? stored.withNullable(false) : stored;
    for (Constraint constraint : promises(field)) {
      value = value.meet(TypedConstraint.of(constraint, value.type()).promise());
      if (!isTarget
          && constraint instanceof Constraint.Range range
          && NumberLine.isOrdered(value.type())) {
        value = value.withWitnesses(ends(value, range.bounds()));
      }
    }
    return field.properties().isEmpty() ? value : members(value, field, isTarget, names);
  }

  /** The constraints that every stored row meets. */
  static List<Constraint> promises(Field field) {
    return field.constraints().stream().filter(each -> each.strictness().allowsNoBadRow()).toList();
  }

  private static WitnessValues ends(Value value, Constraint.Bounds bounds) {
    WitnessValues before = value.witnesses();
    return before.withEnds(
        bounds.gte() != null || bounds.gt() != null ? value.interval().low() : before.low(),
        bounds.lte() != null || bounds.lt() != null ? value.interval().high() : before.high());
  }

  private static Value members(Value value, Field field, boolean isTarget, CaseSensitivity names) {
    List<Value> parts = new ArrayList<>(value.parts());
    if (value.type() instanceof DataType.StructOf struct) {
      Map<String, Field> properties = names.index(field.properties(), Field::name);
      for (int i = 0; i < parts.size(); i++) {
        Field property = properties.get(names.key(struct.members().get(i).name()));
        if (property != null) {
          parts.set(i, value(parts.get(i), property, isTarget, names));
        }
      }
    } else {
      parts.replaceAll(element -> members(element, field, isTarget, names));
    }
    return value.withParts(parts);
  }
}
