package com.invaract.sparkadapter.internal.plan;

import com.invaract.contract.Constraint;
import com.invaract.contract.Constraint.Bounds;
import com.invaract.contract.Contract;
import com.invaract.contract.DataType;
import com.invaract.contract.Dataset;
import com.invaract.contract.Field;
import com.invaract.contract.Position;
import com.invaract.contract.spi.Types;
import com.invaract.verification.DataQuality;
import com.invaract.verification.VerificationOptions.Check;
import com.invaract.verification.spi.plan.WritePlan;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;

/**
 * Holds the prover's verdicts against values that Spark computed. Each column is given constraints
 * that its values just meet, and others that one of them just breaks, which must not be guaranteed.
 */
final class Oracle {
  final List<String> wrong = new ArrayList<>();
  int columns;
  int columnsWithGuarantee;
  int verdicts;
  int guaranteed;

  private record Claim(Constraint constraint, boolean broken) {}

  /** The values are in Spark's internal form, one list for each column. */
  void judge(WritePlan logic, List<List<Object>> values, IntFunction<String> description) {
    List<Field> fields = new ArrayList<>();
    List<List<Claim>> claims = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      DataType.Member column = logic.rows().columns().get(i);
      claims.add(claims(values.get(i), column.type()));
      List<Constraint> constraints = claims.get(i).stream().map(Claim::constraint).toList();
      fields.add(
          new Field(
              column.name(),
              column.type(),
              true,
              false,
              null,
              List.of(),
              false,
              null,
              constraints,
              List.of(),
              Position.NONE));
    }
    Dataset output =
        new Dataset("out", "out", null, null, null, null, null, null, null, fields, Position.NONE);
    Contract contract =
        new Contract(
            "test",
            "1.0",
            null,
            List.of(),
            List.of(output),
            List.of(),
            Map.of(),
            Map.of(),
            List.of(),
            Position.NONE);
    Iterator<DataQuality> entries =
        Checked.check(contract, logic, Check.RUNTIME_DATA_QUALITY).dataQuality().iterator();
    for (int i = 0; i < values.size(); i++) {
      int before = guaranteed;
      record(
          entries.next(), values.get(i).stream().anyMatch(Objects::isNull), description.apply(i));
      for (Claim claim : claims.get(i)) {
        record(entries.next(), claim.broken(), description.apply(i));
      }
      columns++;
      columnsWithGuarantee += guaranteed > before ? 1 : 0;
    }
  }

  private void record(DataQuality entry, boolean broken, String description) {
    verdicts++;
    if (entry.verdict() == DataQuality.Verdict.GUARANTEED) {
      guaranteed++;
      if (broken) {
        wrong.add(entry.constraint() + " of " + description);
      }
    }
  }

  private static List<Claim> claims(List<Object> column, DataType type) {
    List<Object> values =
        column.stream().filter(Objects::nonNull).distinct().sorted(Oracle::compare).toList();
    boolean comparable =
        type instanceof DataType.Decimal
            || Set.of(
                    "byte", "short", "integer", "long", "float", "double", "string", "boolean",
                    "date")
                .contains(type.toString());
    if (values.isEmpty() || !comparable) {
      return List.of();
    }
    List<String> texts = values.stream().map(value -> text(value, type)).distinct().toList();
    List<Claim> claims = new ArrayList<>();
    claims.add(new Claim(new Constraint.OneOf(texts, Position.NONE), false));
    if (texts.size() > 1) {
      claims.add(
          new Claim(new Constraint.OneOf(texts.subList(1, texts.size()), Position.NONE), true));
      claims.add(
          new Claim(new Constraint.OneOf(texts.subList(0, texts.size() - 1), Position.NONE), true));
    }
    if (type.equals(Types.STRING)) {
      var lengths =
          texts.stream()
              .mapToInt(text -> text.codePointCount(0, text.length()))
              .summaryStatistics();
      claims.add(
          new Claim(new Constraint.Length(null, null, lengths.getMax(), Position.NONE), false));
      claims.add(
          new Claim(new Constraint.Length(null, null, lengths.getMax() - 1, Position.NONE), true));
      claims.add(
          new Claim(new Constraint.Length(null, lengths.getMin() + 1, null, Position.NONE), true));
      claims.add(
          new Claim(
              new Constraint.Regex("^a", Position.NONE),
              !texts.stream().allMatch(text -> text.startsWith("a"))));
    } else if (!type.equals(Types.BOOLEAN)) {
      boolean hasNaN = texts.contains("NaN");
      List<String> numbers = texts.stream().filter(text -> !text.equals("NaN")).toList();
      String least = numbers.isEmpty() ? "0" : numbers.get(0);
      String most = numbers.isEmpty() ? "0" : numbers.get(numbers.size() - 1);
      claims.add(range(new Bounds(least, null, most, null), hasNaN));
      claims.add(range(new Bounds(least, null, null, null), hasNaN));
      claims.add(range(new Bounds(null, least, null, null), true));
      claims.add(range(new Bounds(null, null, null, most), true));
    }
    return claims;
  }

  private static Claim range(Bounds bounds, boolean broken) {
    return new Claim(new Constraint.Range(bounds, Position.NONE), broken);
  }

  private static String text(Object value, DataType type) {
    if (type.equals(Types.DATE)) {
      return LocalDate.ofEpochDay((Integer) value).toString();
    }
    return value.toString().equals("-0.0") && value instanceof Number ? "0.0" : value.toString();
  }

  @SuppressWarnings("unchecked") // Only values of one class are compared so.
  private static int compare(Object first, Object second) {
    // Interpreted, some of Spark's functions give floats and doubles in one column.
    if (first instanceof Number one
        && second instanceof Number other
        && one.getClass() != other.getClass()) {
      return Double.compare(one.doubleValue(), other.doubleValue());
    }
    return first instanceof Comparable<?> own ? ((Comparable<Object>) own).compareTo(second) : 0;
  }

  @Override
  public String toString() {
    return "%,d expressions, %,d with a guarantee; %,d verdicts, %,d Guaranteed, %d wrong"
        .formatted(columns, columnsWithGuarantee, verdicts, guaranteed, wrong.size());
  }
}
