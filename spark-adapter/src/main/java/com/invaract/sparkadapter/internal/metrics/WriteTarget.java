package com.invaract.sparkadapter.internal.metrics;

import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.DataType.Member;
import com.invaract.enforcement.spi.StatementId;
import com.invaract.enforcement.spi.WriteId;
import com.invaract.sparkadapter.internal.plan.RowChangePlan;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.StoredRows;
import com.invaract.sparkadapter.internal.statement.WritePayload;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.Write;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What the check learned about a write's target. It keeps no plan alive. */
record WriteTarget(WriteId id, boolean mayDeleteRows) {
  /** Empty for an effect that stores no rows, such as a DROP or an ALTER. */
  static Optional<WriteTarget> of(StatementId statement, Effect effect) {
    if (!(effect instanceof Change change)
        || !(change.operation() == Operation.WRITE || change.operation().changesRowsInPlace())) {
      return Optional.empty();
    }
    Set<String> keys = new LinkedHashSet<>();
    for (Write.Partitioning key :
        requireNonNullElse(change.partitioning(), List.<Write.Partitioning>of())) {
      keys.add(key.description());
    }
    WriteId id =
        new WriteId(
            statement,
            change.target(),
            change.operation(),
            change.saveMode(),
            change.mayBeAppend(),
            schema(change.content()),
            List.copyOf(keys));
    return Optional.of(new WriteTarget(id, mayDeleteRows(change)));
  }

  boolean hasFormat(String format) {
    return format.equals(id.dataset().format());
  }

  private static boolean mayDeleteRows(Change change) {
    return change.content() instanceof WritePayload.RowChange rows
        ? rows.plan().actions().stream()
            .anyMatch(action -> action.effect() == RowChangePlan.Effect.DELETE)
        : change.operation() != Operation.UPDATE;
  }

  private static List<Member> schema(WritePayload content) {
    if (content instanceof WritePayload.Rows rows) {
      return StoredRows.of(rows).schema();
    }
    if (content instanceof WritePayload.RowChange rows) {
      return rows.schema();
    }
    return content instanceof WritePayload.RewrittenRowChange rows ? rows.schema() : List.of();
  }
}
