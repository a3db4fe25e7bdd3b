package com.invaract.sparkadapter.internal.standin;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.shim.SparkMethod;
import com.invaract.sparkadapter.internal.table.ColumnExpressions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.AliasIdentifier;
import org.apache.spark.sql.catalyst.analysis.ResolvedTable;
import org.apache.spark.sql.catalyst.analysis.UnresolvedRelation;
import org.apache.spark.sql.catalyst.analysis.UnresolvedStar;
import org.apache.spark.sql.catalyst.analysis.UnresolvedTable;
import org.apache.spark.sql.catalyst.analysis.UnresolvedTableOrView;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.InsertIntoStatement;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.plans.logical.V2WriteCommand;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.types.StructField;
import scala.Option;
import scala.runtime.AbstractPartialFunction;

/** Resolves to a stand-in each name that Spark's own rules found no table for. */
public final class ResolveStandIns extends Rule<LogicalPlan> {
  private final StandIns standIns;
  private final SparkSession session;

  public ResolveStandIns(StandIns standIns, SparkSession session) {
    this.standIns = standIns;
    this.session = session;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return plan.resolveOperatorsUp(
        new AbstractPartialFunction<LogicalPlan, LogicalPlan>() {
          @Override
          public boolean isDefinedAt(LogicalPlan node) {
            return !node.resolved();
          }

          @Override
          public LogicalPlan apply(LogicalPlan node) {
            return resolve(node).orElse(node);
          }
        });
  }

  private Optional<LogicalPlan> resolve(LogicalPlan node) {
    if (node instanceof UnresolvedRelation read && !read.isStreaming()) {
      List<String> written = Scala.list(read.multipartIdentifier());
      List<String> name = TableName.of(written, session).parts();
      return aliased(written, standIns.view(written))
          .or(() -> aliased(name, standIns.view(name)))
          .or(() -> aliased(name, relation(read)));
    }
    if (node instanceof InsertIntoStatement insert) {
      return (insert.table() instanceof DataSourceV2Relation found
                  && found.table() instanceof StandInTable
              ? Optional.of(found)
              : relation(insert.table()))
          .map(table -> into(insert, table));
    }
    if (node instanceof V2WriteCommand write) {
      return relation((LogicalPlan) write.table())
          .map(table -> (LogicalPlan) write.withNewTable(table));
    }
    if (node instanceof UnresolvedTable table) {
      return resolved(Scala.list(table.multipartIdentifier()));
    }
    return node instanceof UnresolvedTableOrView table
        ? resolved(Scala.list(table.multipartIdentifier()))
        : Optional.empty();
  }

  /**
   * Real tables fill the columns that an insert by name leaves out, and Spark 3.5 only does that
   * for its own.
   */
  private LogicalPlan into(InsertIntoStatement insert, DataSourceV2Relation table) {
    List<String> listed = Scala.list(insert.userSpecifiedCols());
    LogicalPlan query =
        insert.byName()
            ? session.sessionState().analyzer().execute(insert.query())
            : insert.query();
    List<String> given =
        new ArrayList<>(
            insert.byName() && query.resolved() ? List.of(query.schema().fieldNames()) : listed);
    List<NamedExpression> nulls = new ArrayList<>();
    if (!given.isEmpty()) {
      given.addAll(Scala.map(insert.partitionSpec()).keySet());
      for (StructField column : table.schema().fields()) {
        if (given.stream().noneMatch(column.name()::equalsIgnoreCase)) {
          nulls.add(ColumnExpressions.alias(new Literal(null, column.dataType()), column.name()));
        }
      }
    }
    if (!nulls.isEmpty()) {
      if (!listed.isEmpty()) {
        nulls.forEach(column -> listed.add(column.name()));
      }
      nulls.add(0, new UnresolvedStar(Option.empty()));
      query = new Project(Scala.seq(nulls), query);
    }
    return SparkMethod.COPY_INSERT.on(
        insert, InsertIntoStatement.class, table, Scala.seq(listed), query);
  }

  private Optional<DataSourceV2Relation> relation(LogicalPlan node) {
    if (!(node instanceof UnresolvedRelation unresolved)) {
      return Optional.empty();
    }
    TableName name = TableName.of(Scala.list(unresolved.multipartIdentifier()), session);
    return standIns
        .table(name.parts())
        .map(
            table ->
                DataSourceV2Relation.create(
                    table, Option.apply(name.catalog()), Option.apply(name.identifier())));
  }

  private Optional<LogicalPlan> resolved(List<String> parts) {
    TableName name = TableName.of(parts, session);
    return standIns
        .table(name.parts())
        .map(
            table -> ResolvedTable.create((TableCatalog) name.catalog(), name.identifier(), table));
  }

  private static Optional<LogicalPlan> aliased(
      List<String> name, Optional<? extends LogicalPlan> plan) {
    int last = name.size() - 1;
    return plan.map(
        child ->
            new SubqueryAlias(
                new AliasIdentifier(name.get(last), Scala.seq(name.subList(0, last))), child));
  }
}
