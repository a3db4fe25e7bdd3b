package com.invaract.sparkadapter.internal.guard;

import com.invaract.contract.SaveMode;
import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.V2Writes;
import com.invaract.sparkadapter.internal.statement.WritePayload;
import com.invaract.verification.spi.dataset.Address;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.MultiInstanceRelation;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.AppendData;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OverwriteByExpression;
import org.apache.spark.sql.catalyst.plans.logical.ReplaceTableAsSelect;
import org.apache.spark.sql.catalyst.plans.logical.V2CreateTableAsSelectPlan;
import org.apache.spark.sql.catalyst.plans.logical.V2WriteCommand;
import org.apache.spark.sql.execution.command.CreateDataSourceTableAsSelectCommand;
import org.apache.spark.sql.execution.command.InsertIntoDataSourceDirCommand;
import org.apache.spark.sql.execution.datasources.DataSource;
import org.apache.spark.sql.execution.datasources.InsertIntoDataSourceCommand;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;
import org.apache.spark.sql.execution.datasources.SaveIntoDataSourceCommand;
import org.apache.spark.sql.execution.datasources.jdbc.JdbcOptionsInWrite;
import org.apache.spark.sql.execution.datasources.jdbc.JdbcRelationProvider;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** Reads what a write's dataset holds before the write. */
record TargetReader(LogicalPlan command, Change change, DatasetResolver datasets) {
  /** False for a topic, and for a source that can't be asked whether its target exists. */
  static boolean canRead(Change change) {
    return !(change.target().addresses().get(0) instanceof Address.Topic)
        && (!change.command().equals(SaveIntoDataSourceCommand.class.getSimpleName())
            || Set.of("delta", "jdbc").contains(String.valueOf(change.target().format())));
  }

  /**
   * Empty when the dataset doesn't exist yet.
   *
   * @param schema the columns that files are read with
   * @param directories how many {@code name=value} directories lie between dataset and write
   */
  Optional<LogicalPlan> read(StructType schema, int directories) {
    if (command instanceof InsertIntoHadoopFsRelationCommand insert) {
      return insert.catalogTable().isDefined() && directories == 0
          ? table(insert.catalogTable().get())
          : files(
              insert.outputPath(), insert.fileFormat().getClass().getName(), schema, directories);
    }
    if (command instanceof InsertIntoDataSourceDirCommand insert) {
      Path directory = new Path(insert.storage().locationUri().get());
      return files(directory, insert.provider(), schema, directories);
    }
    if (command instanceof InsertIntoDataSourceCommand insert) {
      return Optional.of(insert.logicalRelation().newInstance());
    }
    if (command instanceof V2WriteCommand write) {
      return Optional.of(((MultiInstanceRelation) write.table()).newInstance());
    }
    if (command instanceof SaveIntoDataSourceCommand save) {
      boolean exists =
          save.dataSource() instanceof JdbcRelationProvider
              ? IgnoredWrites.isInDatabase(new JdbcOptionsInWrite(save.options()))
              : findsTable();
      return exists
          ? Optional.of(plan(reader(save.dataSource().getClass().getName()).load()))
          : Optional.empty();
    }
    if (command instanceof V2CreateTableAsSelectPlan create && directories == 0) {
      return findsTable() ? Optional.of(replaced(create)) : Optional.empty();
    }
    CatalogTable table =
        argument(CatalogTable.class)
            .orElseThrow(
                () -> new IllegalStateException("the target's existing rows can't be read"));
    // An overwrite keeps rows only as files under the new table, since it drops the old one.
    return command instanceof CreateDataSourceTableAsSelectCommand
            && (directories > 0 || change.saveMode() == SaveMode.OVERWRITE)
        ? files(new Path(datasets.location(table)), table.provider().get(), schema, directories)
        : table(table);
  }

  /** The writer's own options. */
  Options options() {
    if (command instanceof InsertIntoHadoopFsRelationCommand insert) {
      return Options.of(insert.options());
    }
    if (command instanceof InsertIntoDataSourceDirCommand insert) {
      return Options.of(insert.storage().properties());
    }
    if (command instanceof SaveIntoDataSourceCommand save) {
      return Options.of(save.options());
    }
    if (command instanceof AppendData append) {
      return Options.of(append.writeOptions());
    }
    if (command instanceof OverwriteByExpression overwrite) {
      return Options.of(overwrite.writeOptions());
    }
    if (command instanceof ReplaceTableAsSelect replace) {
      return Options.of(replace.writeOptions());
    }
    return argument(CatalogTable.class)
        .map(table -> Options.of(table.storage().properties()))
        .orElse(Options.NONE);
  }

  static LogicalPlan plan(org.apache.spark.sql.Dataset<Row> rows) {
    return rows.queryExecution().analyzed();
  }

  static String quoted(List<String> name) {
    return String.join(
        ".", name.stream().map(part -> "`" + part.replace("`", "``") + "`").toList());
  }

  private boolean findsTable() {
    return ((WritePayload.Rows) change.content()).table().get().isPresent();
  }

  /** Only Delta keeps rows of a table that it replaces. */
  private LogicalPlan replaced(V2CreateTableAsSelectPlan create) {
    Option<String> location = V2Writes.spec(command).location();
    if (location.isDefined()) {
      return plan(datasets.session().read().format("delta").load(location.get()));
    }
    ResolvedIdentifier name = (ResolvedIdentifier) create.name();
    List<String> parts = new ArrayList<>(List.of(name.catalog().name()));
    parts.addAll(List.of(name.identifier().namespace()));
    parts.add(name.identifier().name());
    return plan(datasets.session().table(quoted(parts)));
  }

  private Optional<LogicalPlan> table(CatalogTable table) {
    TableIdentifier name = datasets.catalog().qualifyIdentifier(table.identifier());
    if (!datasets.catalog().tableExists(name)) {
      return Optional.empty();
    }
    // The session remembers a table's files, and another job may have added some.
    datasets.catalog().refreshTable(name);
    return Optional.of(plan(datasets.session().table(name.quotedString())));
  }

  private Optional<LogicalPlan> files(Path written, String format, StructType schema, int up) {
    Path root = written;
    for (int i = 0; i < up; i++) {
      root = root.getParent();
    }
    Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    options.putAll(options().asMap());
    options.put("path", root.toString());
    options.put(DataSource.GLOB_PATHS_KEY(), "false");
    if ("csv".equals(change.target().format())) {
      // The writer keeps a value's line breaks, with or without this option.
      options.put("multiLine", "true");
    }
    Configuration hadoop = datasets.session().sessionState().newHadoopConf();
    options.forEach(hadoop::set);
    try {
      return root.getFileSystem(hadoop).exists(root)
          ? Optional.of(plan(reader(format).options(options).schema(schema).load()))
          : Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private DataFrameReader reader(String format) {
    return datasets.session().read().format(format).options(options().asMap());
  }

  private <T> Optional<T> argument(Class<T> type) {
    return IntStream.range(0, command.productArity())
        .mapToObj(command::productElement)
        .filter(type::isInstance)
        .map(type::cast)
        .findFirst();
  }
}
