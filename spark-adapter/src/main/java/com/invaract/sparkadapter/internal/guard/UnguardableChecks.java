package com.invaract.sparkadapter.internal.guard;

import com.invaract.contract.DatasetCheck;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.WritePayload;
import com.invaract.verification.spi.facts.CheckProof;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.RowOrdering;
import org.apache.spark.sql.catalyst.streaming.WriteToStream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;

/** Tells, from the plan alone, which checks on a dataset as a whole can't be run on a write. */
final class UnguardableChecks {
  private static final Set<DataType> TIMES =
      Set.of(
          DataTypes.DateType,
          DataTypes.TimestampType,
          DataTypes.TimestampNTZType,
          DataTypes.NullType);

  /** Why something can't be guarded, and what to do about that. */
  record Obstacle(String reason, String remediation) {
    static final Obstacle TYPE =
        new Obstacle(
            "it doesn't apply to the written column's type, or the table computes the value itself",
            "Correct the constraint or the field's type, or have the job write the column.");
    static final Obstacle UNREPEATABLE =
        new Obstacle(
            "the statement has a value or a condition that would differ if it were computed twice",
            "Compute the value in the source of a MERGE, and use that column.");
  }

  private UnguardableChecks() {}

  static List<CheckProof> runnable(Change change, GuardPlan guard, List<RowChecks.Value> columns) {
    return guard.datasetChecks().stream()
        .filter(proof -> obstacle(proof, change, guard, columns).isEmpty())
        .toList();
  }

  static boolean isStream(Change change) {
    return change.command().equals(WriteToStream.class.getSimpleName());
  }

  static Optional<Obstacle> obstacle(
      CheckProof proof, Change change, GuardPlan guard, List<RowChecks.Value> columns) {
    DatasetCheck check = proof.check();
    if (isStream(change)) {
      return Optional.of(
          new Obstacle(
              "a stream has no end at which all of its rows could be judged",
              "Write each batch in foreachBatch, where it is checked as a write, or remove the check."));
    }
    List<Expression> values = guard.values(check.columns(), columns).orElse(null);
    if (values == null || !values.stream().allMatch(value -> suits(check, value.dataType()))) {
      return Optional.of(Obstacle.TYPE);
    }
    if (check instanceof DatasetCheck.References references
        && !InputReader.canRead(InputReader.input(guard.declared(), references.input()))) {
      return Optional.of(
          new Obstacle(
              "that input is not a single table or directory",
              "Refer to an input that is a table, or a path without {date} and {id}."));
    }
    if (change.content() instanceof WritePayload.RowChange rows) {
      ChangedRows changed = new ChangedRows(rows, guard.names());
      return changed.assignsAny(check.columns()) && !changed.isRepeatable(check.columns())
          ? Optional.of(Obstacle.UNREPEATABLE)
          : Optional.empty();
    }
    if (proof.checksKeptRows()
        && StayingRows.mayExist(change, guard)
        && !TargetReader.canRead(change)) {
      return Optional.of(
          new Obstacle(
              "the rows that this target already has can't be read",
              "Give the check scope: write, which leaves those rows out."));
    }
    return Optional.empty();
  }

  private static boolean suits(DatasetCheck check, DataType type) {
    return check instanceof DatasetCheck.Freshness
        ? TIMES.contains(type) || type instanceof StringType
        : RowOrdering.isOrderable(type);
  }
}
