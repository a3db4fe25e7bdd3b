package com.invaract.verification.internal.proof;

import com.invaract.contract.DataType;
import com.invaract.verification.spi.plan.CallProperty;
import com.invaract.verification.spi.plan.Expr;
import java.util.Arrays;
import java.util.List;

/** Functions that build structs and arrays, and take them apart. */
final class ContainerFunctions {
  private ContainerFunctions() {}

  static Value apply(Expr.Call call, List<Value> arguments) {
    Value any = Evaluator.unknown(call, arguments);
    return switch (call.op()) {
      case STRUCT -> any.withNullable(false).withParts(arguments);
      case FIELD -> member(arguments.get(0), Expr.ordinal(call), call.type());
      case UPDATE_FIELDS -> {
        Value struct = arguments.get(0);
        List<Value> kept = struct.parts();
        yield any.withNullable(struct.nullable())
            .withParts(
                Arrays.stream(Expr.memberSources(call))
                    .mapToObj(source -> source < 0 ? arguments.get(-source) : kept.get(source))
                    .toList());
      }
      case ARRAY ->
          any.withNullable(false)
              .meet(Domain.ofLength(Interval.of(arguments.size(), arguments.size())))
              .withParts(arguments.stream().reduce(Value::join).stream().toList());
      case ELEMENT -> {
        Value element = arguments.get(0).parts().get(0);
        boolean isThere = call.is(CallProperty.SEES_A_ROW) && !element.nullable();
        WitnessValues witnesses = element.witnesses();
        yield element
            .withNullable(any.nullable() && !isThere)
            .withWitnesses(call.is(CallProperty.GENERATES) ? witnesses : witnesses.dropped());
      }
      default -> {
        Value array = arguments.get(0);
        yield any.withNullable(array.nullable())
            .meet(Domain.ofLength(array.domain().length()))
            .withParts(List.of(arguments.get(1)));
      }
    };
  }

  private static Value member(Value whole, int ordinal, DataType type) {
    if (whole.type() instanceof DataType.ArrayOf && type instanceof DataType.ArrayOf array) {
      return Value.any(type, whole.nullable(), whole.witnesses().dropped())
          .withParts(List.of(member(whole.parts().get(0), ordinal, array.element())));
    }
    List<Value> parts = whole.parts();
    if (ordinal >= parts.size()) {
      return Value.any(type, true, whole.witnesses().dropped());
    }
    Value part = parts.get(ordinal);
    return part.withNullable(part.nullable() || whole.nullable());
  }
}
