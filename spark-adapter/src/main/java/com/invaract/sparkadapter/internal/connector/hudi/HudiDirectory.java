package com.invaract.sparkadapter.internal.connector.hudi;

import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.table.ExistingTable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.StructType;

/**
 * The Hudi table that is in a directory now.
 *
 * @param properties those of its {@code hoodie.properties}
 */
record HudiDirectory(Path path, Options properties, DatasetResolver datasets) {
  /** Empty when there is no table yet. */
  static Optional<HudiDirectory> at(Path path, DatasetResolver datasets) {
    Path file = new Path(path, ".hoodie/hoodie.properties");
    try (InputStream text =
        file.getFileSystem(datasets.session().sparkContext().hadoopConfiguration()).open(file)) {
      Properties properties = new Properties();
      properties.load(text);
      return Optional.of(new HudiDirectory(path, Options.of(properties), datasets));
    } catch (FileNotFoundException absent) {
      return Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A comma list of fields. A custom key generator gives each a kind, as in {@code dt:SIMPLE}. */
  static List<String> fields(String list) {
    return Stream.of(list.split(",", -1))
        .map(field -> field.split(":", -1)[0].strip())
        .filter(field -> !field.isEmpty())
        .toList();
  }

  List<String> partitionFields() {
    return fields(properties.get("hoodie.table.partition.fields").orElse(""));
  }

  /** None when Hudi generates the keys. */
  List<String> keyFields() {
    return fields(properties.get("hoodie.table.recordkey.fields").orElse(""));
  }

  /** A read of the table, which is never run. */
  LogicalPlan relation() {
    return datasets
        .session()
        .read()
        .format("org.apache.hudi")
        .option(HudiReads.QUERY_TYPE, "snapshot")
        .load(path.toString())
        .queryExecution()
        .analyzed();
  }

  /** Empty for a table that has no columns until its first commit. */
  Optional<ExistingTable> columns() {
    StructType schema = HudiColumns.withoutMeta(relation().schema());
    return schema.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new ExistingTable(
                schema,
                ExistingTable.namesOf(datasets.conf()),
                ExistingTable.TypeRule.WIDENS,
                (column, row) -> Optional.empty(),
                () -> true));
  }
}
