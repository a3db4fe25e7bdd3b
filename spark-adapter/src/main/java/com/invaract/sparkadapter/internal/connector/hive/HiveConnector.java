package com.invaract.sparkadapter.internal.connector.hive;

import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.CsvDialects;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.SourceFormats;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.CommandTable;
import com.invaract.sparkadapter.internal.statement.Connector;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.TableCreation;
import com.invaract.sparkadapter.internal.statement.V1Writes;
import com.invaract.sparkadapter.internal.statement.WritePayload.Rows;
import com.invaract.sparkadapter.internal.table.ColumnExpressions;
import com.invaract.sparkadapter.internal.table.TextStorage;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.io.File;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.hive.execution.CreateHiveTableAsSelectCommand;
import org.apache.spark.sql.hive.execution.InsertIntoHiveDirCommand;
import org.apache.spark.sql.hive.execution.InsertIntoHiveTable;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** Writes that go through a Hive serde. */
public final class HiveConnector implements Connector {
  @Override
  public CommandTable commands() {
    return HiveCommandTable.TABLE;
  }

  @Override
  public Optional<Effect> effect(LogicalPlan command, DatasetResolver datasets) {
    if (command instanceof InsertIntoHiveTable insert) {
      return Optional.of(toTable(insert, datasets));
    }
    if (command instanceof CreateHiveTableAsSelectCommand create) {
      Effect write =
          V1Writes.toNewTable(
              command,
              create.tableDesc(),
              Rows.of(create.query(), Scala.list(create.outputColumnNames())),
              create.mode(),
              datasets);
      // A CTAS through a serde also keeps the files that it finds at its location.
      StructType schema =
          Rows.of(create.query(), Scala.list(create.outputColumnNames())).stored().schema();
      Effect adoption =
          new TableCreation(command, datasets).of(create.tableDesc(), schema.asNullable());
      return Optional.of(Effect.all(write, List.of(adoption)));
    }
    if (command instanceof InsertIntoHiveDirCommand insert) {
      URI location = insert.storage().locationUri().get();
      Address directory =
          insert.isLocal()
              ? datasets.storage().of(new File(location.getPath()).toURI())
              : datasets.storage().of(location);
      Rows rows = Rows.of(insert.query(), Scala.list(insert.outputColumnNames()));
      return Optional.of(
          Change.write(
                  command,
                  CsvDialects.ofSerde(
                      DatasetRef.of(directory, SourceFormats.ofSerde(insert.storage())),
                      () -> Options.of(insert.storage().properties())),
                  rows,
                  Change.mode(insert.overwrite()))
              .partitionedBy(List.of()));
    }
    return Optional.empty();
  }

  private static Change toTable(InsertIntoHiveTable insert, DatasetResolver datasets) {
    CatalogTable table = insert.table();
    Options partition = Options.of(givenValues(insert));
    List<NamedExpression> constants = new ArrayList<>();
    for (StructField key : table.partitionSchema().fields()) {
      if (isGiven(insert, key)) {
        Expression value =
            Literal.create(partition.get(key.name()).orElse(null), DataTypes.StringType);
        constants.add(
            ColumnExpressions.alias(
                new Cast(
                    value, key.dataType(), Option.apply(datasets.conf().sessionLocalTimeZone())),
                key.name()));
      }
    }
    List<String> keys = Scala.list(table.partitionColumnNames());
    Rows rows =
        Rows.of(insert.query(), Scala.list(insert.outputColumnNames()))
            .withConstants(constants)
            .storedAs(new TextStorage(keys, null))
            .insertedBy(insert);
    // Hive never touches a partition that gets no rows, whatever Spark's setting says.
    return Change.write(insert, datasets.of(table), rows, Change.mode(insert.overwrite()))
        .partitionedBy(keys)
        .overwriting(true, constants.size());
  }

  private static boolean isGiven(InsertIntoHiveTable insert, StructField key) {
    return givenValues(insert).keySet().stream().anyMatch(key.name()::equalsIgnoreCase);
  }

  /** A key that is given as NULL maps to null. */
  private static Map<String, String> givenValues(InsertIntoHiveTable insert) {
    Map<String, String> given = new HashMap<>();
    Scala.map(insert.partition())
        .forEach(
            (key, value) -> {
              if (value.isDefined()) {
                given.put(key, value.get());
              }
            });
    return given;
  }
}
