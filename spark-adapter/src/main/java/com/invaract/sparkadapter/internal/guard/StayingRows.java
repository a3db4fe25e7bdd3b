package com.invaract.sparkadapter.internal.guard;

import com.invaract.contract.PartitionOverwriteMode;
import com.invaract.contract.SaveMode;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.WritePayload;
import com.invaract.sparkadapter.internal.table.ColumnExpressions;
import com.invaract.verification.spi.facts.Write;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser$;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OverwriteByExpression;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;

/** The rows of a dataset that a write leaves in place. */
final class StayingRows {
  private final LogicalPlan command;
  private final Change change;
  private final TargetReader target;
  private final CaseSensitivity names;
  private final CheckQueries queries;

  /** The {@code name=value} directories between the dataset and the write, with their values. */
  private final Map<String, Expression> directories;

  StayingRows(LogicalPlan command, Change change, GuardPlan guard, DatasetResolver datasets) {
    this.command = command;
    this.change = change;
    this.target = new TargetReader(command, change, datasets);
    this.names = guard.names();
    this.queries = new CheckQueries(datasets.session());
    this.directories = guard.directories(change);
  }

  /** Whether any row may outlast the write, going by its plan alone. */
  static boolean mayExist(Change change, GuardPlan guard) {
    return keepsRowsOfTarget(change) || !guard.directories(change).isEmpty();
  }

  /** Empty when none stays. */
  Optional<LogicalPlan> beside(LogicalPlan written, List<RowChecks.Value> columns) {
    if (!keepsRowsOfTarget(change) && directories.isEmpty()) {
      return Optional.empty();
    }
    Optional<LogicalPlan> existing =
        target.read(CatalystExpressions.schema(columns), directories.size()).map(queries::analyzed);
    return change.saveMode() == SaveMode.OVERWRITE
        ? existing.flatMap(rows -> notReplaced(rows, CatalystExpressions.project(columns, written)))
        : existing;
  }

  private static boolean keepsRowsOfTarget(Change change) {
    return change.saveMode() == SaveMode.APPEND
        || (change.saveMode() == SaveMode.OVERWRITE && !change.replacesAllRows());
  }

  private Optional<LogicalPlan> notReplaced(LogicalPlan existing, LogicalPlan written) {
    List<Expression> stated = bounds(existing);
    Expression bounds = CatalystExpressions.all(stated);
    if (change.scope() != PartitionOverwriteMode.DYNAMIC) {
      if (stated.isEmpty() && change.isSelective()) {
        throw new IllegalStateException(
            "the rows that this overwrite replaces are not known, so unique needs scope: write");
      }
      return Optional.of(
          new Filter(
              new Not(new EqualNullSafe(bounds, CatalystExpressions.TRUE)),
              GuardedRows.fenced(existing)));
    }
    // A row is replaced if it is within the bounds, and its partition gets a new row.
    List<Expression> old = new ArrayList<>(List.of(bounds));
    List<Expression> fresh = new ArrayList<>(List.of(CatalystExpressions.TRUE));
    for (Write.Partitioning key : Objects.requireNonNull(change.partitioning())) {
      old.add(partitionValue(key, existing));
      fresh.add(partitionValue(key, written));
    }
    int width = old.size();
    List<Attribute> columns = Scala.list(existing.output());
    old.addAll(columns);
    String others =
        "SELECT t0.* FROM t0 LEFT ANTI JOIN (SELECT DISTINCT * FROM t1) t1 ON "
            + CheckQueries.each(width, "t0.c# <=> t1.c#", " AND ");
    return Optional.of(
        CatalystExpressions.project(
            IntStream.range(0, columns.size())
                .mapToObj(
                    i ->
                        new RowChecks.Value(
                            columns.get(i).name(), CheckQueries.named("c" + (width + i))))
                .toList(),
            CheckQueries.sql(
                others, CheckQueries.select(old, existing), CheckQueries.select(fresh, written))));
  }

  /** What the statement itself says of the rows that it replaces. */
  private List<Expression> bounds(LogicalPlan existing) {
    Map<String, Expression> fixed = new LinkedHashMap<>(directories);
    for (NamedExpression constant : ((WritePayload.Rows) change.content()).constants()) {
      fixed.put(constant.name(), ColumnExpressions.valueOf(constant));
    }
    if (command instanceof InsertIntoHadoopFsRelationCommand insert) {
      Scala.map(insert.staticPartitions())
          .forEach((column, value) -> fixed.put(column, CatalystExpressions.text(value)));
    }
    Map<String, Attribute> columns = names.index(Scala.list(existing.output()), Attribute::name);
    List<Expression> bounds = new ArrayList<>();
    fixed.forEach(
        (name, value) -> {
          Attribute column = Objects.requireNonNull(columns.get(names.key(name)));
          bounds.add(new EqualNullSafe(column, CatalystExpressions.cast(value, column.dataType())));
        });
    if (command instanceof OverwriteByExpression overwrite) {
      bounds.add(byName(overwrite.deleteExpr()));
    }
    if ("delta".equals(change.target().format())) {
      target.options().get("replaceWhere").map(StayingRows::parsed).ifPresent(bounds::add);
    }
    return bounds;
  }

  /** A catalog that partitions by a transform, as Iceberg does, has a function of that name. */
  private Expression partitionValue(Write.Partitioning key, LogicalPlan rows) {
    if (key.equals(Write.Partitioning.by(key.column()))) {
      return List.of(rows.schema().fieldNames()).stream().anyMatch(n -> names.same(n, key.column()))
          ? CheckQueries.named(key.column())
          : parsed(TargetReader.quoted(List.of(key.column().split("\\.", -1))));
    }
    String catalog = Objects.requireNonNull(change.target().catalog()).catalogName();
    return parsed(TargetReader.quoted(List.of(catalog, "system")) + "." + key.description());
  }

  private static Expression byName(Expression condition) {
    return condition instanceof Attribute column
        ? CheckQueries.named(column.name())
        : condition.mapChildren(StayingRows::byName);
  }

  private static Expression parsed(String sql) {
    return CatalystSqlParser$.MODULE$.parseExpression(sql);
  }
}
