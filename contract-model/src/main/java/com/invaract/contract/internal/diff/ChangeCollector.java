package com.invaract.contract.internal.diff;

import static java.util.stream.Collectors.joining;

import com.invaract.contract.ContractCompatibility.Change;
import com.invaract.contract.ContractCompatibility.Level;
import com.invaract.contract.Position;
import com.invaract.contract.spi.NormalForms;
import com.invaract.contract.spi.url.SafeUrls;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Collects changes, each worded as being about one subject, such as {@code output 'totals'}. */
record ChangeCollector(List<Change> found, String subject) {
  ChangeCollector about(String other) {
    return new ChangeCollector(found, other);
  }

  void add(Level level, String what, Position position) {
    found.add(new Change(level, subject + " " + what, position));
  }

  /** Adds a change when the values under {@code key} differ. */
  void compare(
      Level level, String key, @Nullable Object from, @Nullable Object to, Position owner) {
    if (!Objects.equals(from, to)) {
      add(level, "changes %s from %s to %s".formatted(key, show(from), show(to)), owner.of(key));
    }
  }

  /** Like {@link #compare}, for free text that is too long to show. */
  void compareDescriptions(@Nullable String from, @Nullable String to, Position owner) {
    if (!Objects.equals(from, to)) {
      add(Level.PATCH, "changes its description", owner.of("description"));
    }
  }

  private static String show(@Nullable Object value) {
    if (value == null) {
      return "none";
    }
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(part -> part.getKey() + "=" + SafeUrls.service(String.valueOf(part.getValue())))
          .collect(joining(", ", "{", "}"));
    }
    return value instanceof Collection<?>
        ? value.toString()
        : "'" + NormalForms.shown(value.toString()) + "'";
  }
}
