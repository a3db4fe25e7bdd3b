package com.invaract.sparkadapter.internal.plan;

import com.invaract.sparkadapter.internal.Scala;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.runtime.AbstractPartialFunction;

/** Moves a query's constants into Parquet files, where neither Spark nor the prover sees them. */
final class FileColumns {
  private final SparkSession spark;
  private final Path folder;
  private final Map<List<Object>, String> files = new HashMap<>();

  FileColumns(SparkSession spark, Path folder) {
    this.spark = spark;
    this.folder = folder;
  }

  /** The query with its inline tables read from files. It is the same object when it has none. */
  LogicalPlan inFiles(LogicalPlan query) {
    List<LogicalPlan> moved = new ArrayList<>();
    LogicalPlan result =
        query.transformUpWithSubqueries(
            new AbstractPartialFunction<LogicalPlan, LogicalPlan>() {
              @Override
              public boolean isDefinedAt(LogicalPlan node) {
                return node instanceof LocalRelation table
                    && !table.output().isEmpty()
                    && isStorable(table.schema());
              }

              @Override
              @SuppressWarnings("unchecked") // Every result is a plan.
              public <A extends LogicalPlan, B> B applyOrElse(A node, scala.Function1<A, B> other) {
                if (!isDefinedAt(node)) {
                  return other.apply(node);
                }
                moved.add(node);
                return (B)
                    stored(Scala.list(node.output()), Scala.list(((LocalRelation) node).data()));
              }
            });
    return moved.isEmpty() ? query : result;
  }

  /** A plan that reads these rows from a file, as these very columns. */
  LogicalPlan stored(List<Attribute> columns, List<InternalRow> rows) {
    StructType schema = new StructType();
    for (Attribute column : columns) {
      schema = schema.add("a" + schema.size(), column.dataType());
    }
    StructType written = schema;
    UnsafeProjection bytes = UnsafeProjection.create(schema);
    List<UnsafeRow> content = rows.stream().map(row -> bytes.apply(row).copy()).toList();
    String path = files.computeIfAbsent(List.of(schema, content), key -> write(written, rows));
    LogicalPlan file = spark.read().schema(schema).parquet(path).queryExecution().analyzed();
    List<NamedExpression> same = new ArrayList<>();
    for (Attribute column : columns) {
      same.add(alias(file.output().apply(same.size()), column.name(), column.exprId()));
    }
    return new Project(Scala.seq(same), file);
  }

  /** With Spark's own writer, but without the cost of a job. */
  private String write(StructType schema, List<InternalRow> rows) {
    String path = folder.resolve(UUID.randomUUID() + ".parquet").toString();
    try {
      Job job = Job.getInstance(spark.sessionState().newHadoopConf());
      OutputWriter writer =
          new ParquetFileFormat()
              .prepareWrite(spark, job, Scala.emptyMap(), schema)
              .newInstance(
                  path,
                  schema,
                  new TaskAttemptContextImpl(job.getConfiguration(), new TaskAttemptID()));
      rows.forEach(writer::write);
      writer.close();
      return path;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Replaces each literal in turn, unless Spark needs a constant there. */
  static Expression withLiterals(Expression call, UnaryOperator<Expression> replacement) {
    if (call instanceof Literal) {
      return isStorable(call.dataType()) ? replacement.apply(call) : call;
    }
    Expression result = call;
    for (int i = 0; i < call.children().size(); i++) {
      List<Expression> arguments = Scala.list(result.children());
      arguments.set(i, withLiterals(arguments.get(i), replacement));
      try {
        Expression changed = result.withNewChildren(Scala.seq(arguments));
        result =
            changed.resolved() && changed.dataType().sameType(call.dataType()) ? changed : result;
      } catch (Exception | AssertionError needsAConstant) {
        // The argument stays as it is.
      }
    }
    return result;
  }

  static Alias alias(Expression value, String name, ExprId id) {
    return new Alias(value, name, id, Scala.seq(List.of()), Option.empty(), Scala.seq(List.of()));
  }

  static LogicalPlan parsed(SparkSession spark, String statement) {
    try {
      return spark.sessionState().sqlParser().parsePlan(statement);
    } catch (Exception malformed) {
      throw new IllegalArgumentException(malformed);
    }
  }

  private static boolean isStorable(DataType type) {
    return new ParquetFileFormat().supportDataType(type)
        && !type.existsRecursively(
            part ->
                part.equals(DataTypes.NullType)
                    // Spark 4.3 reads a TIME from files only when a setting allows the type.
                    || part.typeName().startsWith("time(")
                    || (part instanceof StructType struct
                        && (struct.isEmpty()
                            || struct.size() > Set.copyOf(List.of(struct.names())).size())));
  }
}
