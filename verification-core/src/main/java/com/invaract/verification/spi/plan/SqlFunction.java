package com.invaract.verification.spi.plan;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A function, as the checks and fingerprints know it.
 *
 * @param id tells it from every other function; fingerprints hold it, so it must never change
 * @param names every name by which a contract may refer to it, in lower case
 * @param limits what its result always lies within: a number's value, or a string's length
 */
public record SqlFunction(Op op, String id, Set<String> names, @Nullable Limits limits) {
  private static final Map<Op, SqlFunction> PLAIN = new EnumMap<>(Op.class);

  static {
    for (Op op : Op.values()) {
      PLAIN.put(op, named(op, op.name().toLowerCase(Locale.ROOT)));
    }
  }

  /** Both ends are included. */
  public record Limits(long least, long most) {}

  public static SqlFunction of(Op op) {
    return requireNonNull(PLAIN.get(op));
  }

  public static SqlFunction named(Op op, String id) {
    return new SqlFunction(op, id, Set.of(id), null);
  }
}
