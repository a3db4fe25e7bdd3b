package com.invaract.contract.internal.diff;

import static com.invaract.contract.ContractCompatibility.Level.BREAKING;
import static com.invaract.contract.ContractCompatibility.Level.MINOR;
import static com.invaract.contract.ContractCompatibility.Level.PATCH;

import com.invaract.contract.ContractCompatibility.Level;
import com.invaract.contract.Field;
import com.invaract.contract.Position;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.contract.spi.ConstraintImplication;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The changes to one dataset's fields, which are paired by name. */
record FieldDiff(ChangeCollector dataset, boolean output) {
  void fields(String parent, List<Field> before, List<Field> after, Position owner) {
    Map<String, Field> unpaired = CaseSensitivity.EXACT.index(after, Field::name);
    List<String> kept = new ArrayList<>();
    for (Field from : before) {
      Field to = unpaired.remove(from.name());
      if (to == null) {
        about(parent, from).add(BREAKING, "is removed", from.position());
      } else {
        kept.add(from.name());
        field(about(parent, from), from, to);
        fields(parent + from.name() + ".", from.properties(), to.properties(), to.position());
      }
    }
    for (Field added : unpaired.values()) {
      String what = added.required() ? "is added as required" : "is added as optional";
      about(parent, added).add(added.required() ? BREAKING : MINOR, what, added.position());
    }
    if (!kept.equals(
        after.stream().map(Field::name).filter(name -> !unpaired.containsKey(name)).toList())) {
      dataset.add(PATCH, "lists its fields in another order", owner);
    }
  }

  private static List<String> constraints(Field field) {
    return field.constraints().stream()
        .map(each -> CheckDiff.shown(each, each.strictness()))
        .toList();
  }

  private ChangeCollector about(String parent, Field field) {
    return dataset.about("field '" + parent + field.name() + "' of " + dataset.subject());
  }

  private void field(ChangeCollector changes, Field from, Field to) {
    Position here = to.position();
    // Loosening an output can break its consumers. Loosening an input breaks nothing.
    Level loosened = output ? BREAKING : MINOR;
    changes.compare(BREAKING, "type", from.type(), to.type(), here);
    if (from.required() != to.required()) {
      changes.add(
          to.required() ? BREAKING : loosened,
          to.required() ? "becomes required" : "is no longer required",
          here.of("required"));
    }
    if (from.nullable() != to.nullable()) {
      changes.add(
          to.nullable() ? loosened : BREAKING,
          to.nullable() ? "becomes nullable" : "becomes non-null",
          here.of("nullable"));
    }
    boolean looser =
        !ConstraintImplication.unmet(to.constraints(), from.constraints(), to.type()).isEmpty();
    boolean tighter =
        !ConstraintImplication.unmet(from.constraints(), to.constraints(), to.type()).isEmpty();
    String step = " its constraints from " + constraints(from) + " to " + constraints(to);
    if (looser) {
      changes.add(loosened, "loosens" + step, here.of("constraints"));
    } else if (tighter) {
      changes.add(MINOR, "tightens" + step, here.of("constraints"));
    } else if (!constraints(from).equals(constraints(to))) {
      changes.add(PATCH, "restates" + step, here.of("constraints"));
    }
    Set<String> oldTags = new TreeSet<>(from.sensitivityTags());
    changes.compare(MINOR, "sensitivityTags", oldTags, new TreeSet<>(to.sensitivityTags()), here);
    changes.compareDescriptions(from.description(), to.description(), here);
  }
}
