package com.invaract.verification.internal.proof;

import com.invaract.contract.Constraint;
import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.Field;
import com.invaract.contract.Position;
import com.invaract.contract.Strictness;
import com.invaract.verification.DataQuality;
import com.invaract.verification.DataQuality.Verdict;
import com.invaract.verification.VerificationOptions;
import com.invaract.verification.VerificationOptions.Check;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.internal.Findings;
import com.invaract.verification.internal.MatchedWrite;
import com.invaract.verification.spi.facts.Write;
import com.invaract.verification.spi.lineage.Lineage;
import com.invaract.verification.spi.plan.Rel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks an output's nullability and constraints against what the write's plan proves. */
public final class OutputProofs {
  private final MatchedWrite matched;
  private final Findings findings;
  private final boolean rejects;
  private final boolean guards;
  private final Rel rows;
  private final Prover prover;
  private final OldRows oldRows;

  /** The fields that are declared never null, but that the plan can't prove to be. */
  private final Map<String, Position> unproved = new LinkedHashMap<>(0);

  private OutputProofs(
      MatchedWrite matched, Rel rows, VerificationOptions options, Findings findings) {
    this.matched = matched;
    this.findings = findings;
    this.rejects = options.has(Check.STATIC_DATA_QUALITY);
    this.guards = options.has(Check.RUNTIME_DATA_QUALITY);
    this.rows = rows;
    // With both data quality options off, a partition value that might be empty is not a finding.
    this.prover = new Prover(matched, rows, !rejects && !guards);
    this.oldRows = new OldRows(matched, findings);
  }

  /** Whether these fields leave anything to prove. */
  public static boolean areNeeded(List<Field> fields, VerificationOptions options) {
    boolean constraintsCount =
        options.has(Check.STATIC_DATA_QUALITY) || options.has(Check.RUNTIME_DATA_QUALITY);
    for (Field field : fields) {
      if (!field.nullable()
          || (constraintsCount && !field.constraints().isEmpty())
          || areNeeded(field.properties(), options)) {
        return true;
      }
    }
    return false;
  }

  public static void check(
      MatchedWrite matched,
      Dataset output,
      Rel rows,
      VerificationOptions options,
      Set<Check> refused,
      Findings findings) {
    OutputProofs proofs = new OutputProofs(matched, rows, options, findings);
    proofs.check(output);
    if (proofs.guards || proofs.unproved.isEmpty()) {
      return;
    }
    if (proofs.rejects) {
      // Proves again leniently: a partition value that might be empty is not a finding.
      proofs = new OutputProofs(matched, rows, VerificationOptions.defaults(), new Findings());
      proofs.check(output);
    }
    proofs.unproved.forEach(
        (path, position) ->
            findings.add(nullable(matched.write(), path, refused).withPosition(position)));
  }

  private void check(Dataset output) {
    List<Member> columns = new ArrayList<>(rows.columns());
    List<Value> values = new ArrayList<>(prover.rowOf(rows).columns());
    Map<String, Member> computed = matched.names().index(columns, Member::name);
    for (Member column : matched.write().schema()) {
      if (!computed.containsKey(matched.names().key(column.name()))) {
        columns.add(column);
        values.add(Value.any(column.type(), column.nullable(), WitnessValues.NONE));
      }
    }
    check(output.fields(), columns, values, "");
  }

  /** Skips a declared field that isn't written. The schema check reports it, if it is required. */
  private void check(List<Field> fields, List<Member> members, List<Value> values, String prefix) {
    Map<String, Integer> positions = new HashMap<>();
    for (int i = 0; i < members.size(); i++) {
      positions.putIfAbsent(matched.names().key(members.get(i).name()), i);
    }
    for (Field field : fields) {
      Integer index = positions.get(matched.names().key(field.name()));
      String path = prefix + field.name();
      if (index == null
          || (field.required() && matched.write().fills().lacks(path, matched.names()))) {
        continue;
      }
      Value value = values.get(index);
      if (!field.nullable()) {
        notNull(field, path, value);
      }
      for (Constraint constraint :
          rejects || guards ? field.constraints() : List.<Constraint>of()) {
        if (constraint.strictness().allowsNoBadRow()
            && oldRows.reportBadDefault(path, constraint)) {
          findings.add(new DataQuality(path, constraint.toString(), Verdict.VIOLATED, false));
          continue;
        }
        Verdict verdict =
            constraint instanceof Constraint.FieldRange range
                ? between(range, index, positions, values, prefix.isEmpty())
                : TypedConstraint.of(constraint, value.type()).verdict(value);
        record(
            path, constraint.toString(), verdict, constraint.position(), constraint.strictness());
      }
      while (!field.properties().isEmpty() && value.type() instanceof DataType.ArrayOf) {
        value = value.parts().get(0);
      }
      if (!field.properties().isEmpty() && value.type() instanceof DataType.StructOf struct) {
        // A member that is renamed has its new name only in the column's type.
        List<Member> named = Lineage.membersOf(members.get(index).type());
        check(
            field.properties(),
            named.size() == struct.members().size() ? named : struct.members(),
            value.parts(),
            path + ".");
      }
    }
  }

  private void notNull(Field field, String path, Value value) {
    Position position = field.position().of("nullable");
    if (oldRows.reportNulls(path, position)) {
      if (rejects || guards) {
        findings.add(new DataQuality(path, DataQuality.NOT_NULL, Verdict.VIOLATED, false));
      }
      return;
    }
    Verdict verdict = Verdict.GUARANTEED;
    if (value.nullable()) {
      boolean written = value.domain().isEmpty() || value.witnesses().nullLiteral();
      verdict = written ? Verdict.VIOLATED : TypedConstraint.unproved(value);
      unproved.put(path, position);
    }
    if (rejects || guards) {
      record(path, DataQuality.NOT_NULL, verdict, position, Strictness.STRICT);
    }
  }

  private static Violation nullable(Write write, String path, Set<Check> refused) {
    boolean isPartition =
        write.partitioning() != null && write.partitioning().contains(Write.Partitioning.by(path));
    return Violation.of(
            ViolationType.OUTPUT_FIELD_NULLABILITY_MISMATCH,
            "Output field '%s' must never be null, and nothing in the job ensures it.%s"
                .formatted(
                    path, isPartition ? " Files store an empty partition value as null too." : ""),
            nullableFix(path, refused))
        .withLocation(write.target().location())
        .withColumn(path)
        .withValues("not null", "nullable");
  }

  private static String nullableFix(String path, Set<Check> refused) {
    // An engine that can't prove values doesn't see most filters, and goes by the write's schema.
    String inTheJob =
        refused.contains(Check.STATIC_DATA_QUALITY)
            ? "Give the write a schema in which '%s' can't be null, and drop or fill in the rows that lack it."
            : "Filter out the rows where '%s' is null, or give it a default with coalesce.";
    return inTheJob.formatted(path)
        + " Else declare it `nullable: true`"
        + (refused.contains(Check.RUNTIME_DATA_QUALITY)
            ? "."
            : ", or turn on runtimeDataQuality to check each row as it is written.");
  }

  private Verdict between(
      Constraint.FieldRange range,
      int index,
      Map<String, Integer> positions,
      List<Value> values,
      boolean areColumns) {
    Verdict verdict = Verdict.GUARANTEED;
    Value value = values.get(index);
    for (Bound bound : Bound.of(range.bounds())) {
      Integer sibling = positions.get(matched.names().key(bound.text()));
      if (sibling == null) {
        continue;
      }
      int less = bound.isLower() ? sibling : index;
      int more = bound.isLower() ? index : sibling;
      Value other = values.get(sibling);
      // Numbers of two types are compared after a cast, which may round them together.
      boolean comparable =
          value.type().equals(other.type())
              || (NumberLine.isExact(value.type()) && NumberLine.isExact(other.type()));
      ColumnOrderProof order =
          new ColumnOrderProof(
              prover, matched, bound.strict(), isFreeOfNaN(value) && isFreeOfNaN(other));
      if (Value.anyAlwaysNull(List.of(value, other))
          || (comparable && order.byRanges(values.get(less), values.get(more)))
          || (comparable
              && areColumns
              && Math.max(less, more) < rows.width()
              && order.prove(rows, less, more))) {
        continue;
      }
      if (comparable
          && new ColumnOrderProof(prover, matched, !bound.strict(), true)
              .byRanges(values.get(more), values.get(less))) {
        return Verdict.VIOLATED;
      }
      verdict =
          verdict == Verdict.NOT_STATICALLY_VERIFIABLE
              ? verdict
              : TypedConstraint.unproved(value.dependingOn(other.witnesses()));
    }
    return verdict;
  }

  private static boolean isFreeOfNaN(Value value) {
    return !NumberLine.isFloating(value.type()) || !value.domain().contains(NumberLine.NAN);
  }

  private void record(
      String path, String constraint, Verdict verdict, Position position, Strictness strictness) {
    findings.add(
        new DataQuality(path, constraint, verdict, guards && verdict != Verdict.GUARANTEED));
    Dataset output = matched.output();
    boolean isDiverted =
        guards && output != null && output.option(DatasetOption.QUARANTINE) != null;
    if (rejects && verdict == Verdict.VIOLATED && strictness.allowsNoBadRow() && !isDiverted) {
      findings.add(
          Violation.of(
                  ViolationType.DATA_QUALITY_VIOLATION,
                  "The job's own logic gives output field '%s' values that break %s."
                      .formatted(path, constraint),
                  "Check the constants, filters and arithmetic that produce '%s', or change the constraint if those values are right."
                      .formatted(path))
              .withLocation(matched.write().target().location())
              .withColumn(path)
              .withValues(constraint, null)
              .withPosition(position));
    }
  }
}
