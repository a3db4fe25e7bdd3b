package com.invaract.verification.internal.proof;

import com.invaract.contract.DataType;
import com.invaract.verification.spi.plan.CallProperty;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Op;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Functions of strings. */
final class StringFunctions {
  private static final Set<Integer> SHA2_BITS = Set.of(224, 256, 384, 512);
  private static final int MOST_COMBINATIONS = 256;

  private StringFunctions() {}

  /** Compares by code point, which is also the order of UTF-8 bytes. */
  static int compare(String first, String second) {
    return Arrays.compare(first.codePoints().toArray(), second.codePoints().toArray());
  }

  /** A VARCHAR column keeps a text that fits. A longer one loses trailing spaces, or fails. */
  static Value limited(Expr.Call call, List<Value> arguments) {
    Value text = arguments.get(0);
    BigDecimal limit = arguments.get(1).interval().low();
    if (text.domain().length().high().compareTo(limit) <= 0) {
      return text;
    }
    Set<Object> fitting = new HashSet<>(text.witnesses().literals());
    fitting.removeIf(literal -> literal.toString().codePoints().count() > limit.longValue());
    Value any = Evaluator.unknown(call, arguments);
    return any.withWitnesses(any.witnesses().withLiterals(fitting, text.witnesses().nullLiteral()));
  }

  static Value apply(Expr.Call call, List<Value> arguments) {
    if (call.type() instanceof DataType.ArrayOf || arguments.isEmpty()) {
      return Evaluator.unknown(call, arguments);
    }
    Value any = Value.any(call.type(), Value.anyNullable(arguments), WitnessValues.NONE);
    Value first = arguments.get(0);
    Interval length = first.domain().length();
    Interval shorter = new Interval(BigDecimal.ZERO, length.high());
    return switch (call.op()) {
      case LENGTH -> any.meet(Domain.in(length));
      case SUBSTRING -> any.meet(Domain.ofLength(substring(arguments, length)));
      case TRIM -> any.meet(Domain.ofLength(shorter));
      case PAD -> {
        Interval wanted = counts(arguments.get(1));
        boolean fills = arguments.get(2).domain().length().low().signum() > 0;
        yield any.meet(Domain.ofLength(fills ? wanted : wanted.hull(Interval.of(0, 0))));
      }
      case CONCAT -> concat(any, arguments);
      case SHA2 -> {
        Object bits = arguments.get(1).domain().only();
        int size = bits instanceof BigDecimal number ? number.intValue() : -1;
        yield SHA2_BITS.contains(size)
            ? any.meet(Domain.ofLength(Interval.of(size / 4, size / 4)))
            : any.withNullable(true);
      }
      default -> call.is(CallProperty.COLLATED) ? any : recased(any, first, call.op() == Op.UPPER);
    };
  }

  private static Interval substring(List<Value> arguments, Interval length) {
    Interval wanted = counts(arguments.get(arguments.size() - 1));
    boolean fromAnEnd =
        arguments.size() == 2 || Interval.of(0, 1).contains(arguments.get(1).interval());
    return new Interval(
        fromAnEnd ? wanted.low().min(length.low()) : BigDecimal.ZERO,
        wanted.high().min(length.high()));
  }

  private static Interval counts(Value count) {
    Interval given = count.interval();
    return new Interval(given.low().max(BigDecimal.ZERO), given.high().max(BigDecimal.ZERO));
  }

  private static Value concat(Value any, List<Value> parts) {
    Interval length = Interval.of(0, 0);
    Set<Object> texts = Set.of("");
    for (Value part : parts) {
      Interval own = part.domain().length();
      length = new Interval(length.low().add(own.low()), length.high().add(own.high()));
      texts = texts == null ? null : joined(texts, part.domain().values());
    }
    return any.meet(texts == null ? Domain.ofLength(length) : Domain.of(texts));
  }

  private static @Nullable Set<Object> joined(Set<Object> heads, @Nullable Set<Object> tails) {
    if (tails == null || heads.size() * tails.size() > MOST_COMBINATIONS) {
      return null;
    }
    Set<Object> texts = new HashSet<>();
    for (Object head : heads) {
      for (Object tail : tails) {
        String text = head + tail.toString();
        // Without this limit, thirty steps of concat(c, c) would exhaust the memory.
        if (text.length() > Domain.MOST_VALUES) {
          return null;
        }
        texts.add(text);
      }
    }
    return texts;
  }

  /** Outside ASCII the result depends on the worker's locale, and one letter may become three. */
  private static Value recased(Value any, Value source, boolean upper) {
    Set<Object> texts = source.domain().values();
    if (texts == null
        || !texts.stream().allMatch(t -> t.toString().chars().allMatch(c -> c < 128))) {
      Interval length = source.domain().length();
      BigDecimal longest = length.high().multiply(BigDecimal.valueOf(3));
      return any.meet(Domain.ofLength(new Interval(length.low().min(BigDecimal.ONE), longest)));
    }
    return any.meet(Domain.of(recased(texts, upper)))
        .withWitnesses(
            WitnessValues.NONE.withLiterals(recased(source.witnesses().literals(), upper), false));
  }

  private static Set<Object> recased(Set<Object> texts, boolean upper) {
    Set<Object> result = new HashSet<>();
    for (Object text : texts) {
      String own = text.toString();
      result.add(upper ? own.toUpperCase(Locale.ROOT) : own.toLowerCase(Locale.ROOT));
    }
    return result;
  }
}
