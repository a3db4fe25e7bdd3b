package com.invaract.sparkadapter.internal.written;

import com.invaract.contract.DataType.Member;
import com.invaract.contract.Dataset;
import com.invaract.contract.SaveMode;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.SparkTypes;
import com.invaract.sparkadapter.internal.plan.RowChangePlan;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Content;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.verification.internal.facts.DatasetRef;
import com.invaract.verification.internal.facts.Operation;
import com.invaract.verification.internal.facts.Write;
import com.invaract.verification.internal.structure.Declarations;
import com.invaract.verification.notification.WriteEvent;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What an event says of a write, as far as its check could tell. It refers to no plan, and takes no
 * catalog lookup beyond those of the check.
 *
 * @param declared the output that it matches, if any
 */
record Target(
    DatasetRef dataset,
    Operation operation,
    boolean mayDeleteRows,
    @Nullable SaveMode saveMode,
    List<Member> schema,
    List<String> partitionColumns,
    @Nullable Dataset declared) {

  /** Empty for an effect that stores no rows, such as a DROP or an ALTER. */
  static Optional<Target> of(Effect effect, @Nullable Declarations declarations) {
    if (!(effect instanceof Change change)
        || !(change.operation() == Operation.WRITE || change.operation().changesRowsInPlace())) {
      return Optional.empty();
    }
    Dataset declared =
        declarations == null
            ? null
            : declarations.output(change.target()).map(match -> match.first()).orElse(null);
    boolean appends =
        change.mayBeAppend() && declared != null && declared.saveMode() == SaveMode.APPEND;
    List<Write.Partitioning> keys = change.partitioning();
    return Optional.of(
        new Target(
            change.target(),
            change.operation(),
            mayDeleteRows(change),
            appends ? SaveMode.APPEND : change.saveMode(),
            schema(change.content()),
            keys == null
                ? List.of()
                : keys.stream().map(Write.Partitioning::description).distinct().toList(),
            declared));
  }

  boolean hasFormat(String format) {
    return format.equals(dataset.format());
  }

  List<WriteEvent.Column> columns() {
    return schema.stream()
        .map(
            column ->
                new WriteEvent.Column(column.name(), column.type().toString(), column.nullable()))
        .toList();
  }

  private static boolean mayDeleteRows(Change change) {
    return change.content() instanceof Content.RowChange rows
        ? rows.plan().actions().stream()
            .anyMatch(action -> action.effect() == RowChangePlan.Effect.DELETE)
        : change.operation() != Operation.UPDATE;
  }

  private static List<Member> schema(Content content) {
    if (content instanceof Content.Rows rows) {
      return SparkTypes.members(Scala.list(rows.stored().output()));
    }
    if (content instanceof Content.RowChange rows) {
      return rows.schema();
    }
    return content instanceof Content.RewrittenRowChange rows ? rows.schema() : List.of();
  }
}
