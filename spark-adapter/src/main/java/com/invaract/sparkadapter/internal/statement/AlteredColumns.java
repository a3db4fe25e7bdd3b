package com.invaract.sparkadapter.internal.statement;

import com.invaract.contract.DataType.Member;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.SparkTypes;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.TableHandle;
import com.invaract.sparkadapter.internal.plan.PlanTranslator;
import com.invaract.sparkadapter.internal.table.RowProbe;
import com.invaract.sparkadapter.internal.table.WithoutData;
import com.invaract.verification.spi.facts.TableFills.AddedField;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.analysis.UnresolvedRelation$;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.util.ResolveDefaultColumns;
import org.apache.spark.sql.connector.catalog.CatalogV2Util;
import org.apache.spark.sql.connector.catalog.ColumnDefaultValue;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.TableCatalogCapability;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** What an ALTER of a table's columns makes of the rows that are there. */
final class AlteredColumns {
  private AlteredColumns() {}

  /** An ADD COLUMNS on a table of the session's own catalog, whose readers fill in a default. */
  static WritePayload.Altered of(
      CatalogTable table, List<StructField> columns, DatasetResolver datasets) {
    List<Member> schema = new ArrayList<>(SparkTypes.members(table.schema()));
    schema.addAll(SparkTypes.members(new StructType(columns.toArray(StructField[]::new))));
    List<AddedField> added = new ArrayList<>();
    for (StructField column : columns) {
      added.add(
          added(column.name(), column.dataType(), Scala.orNull(column.getCurrentDefaultValue())));
    }
    return new WritePayload.Altered(
        schema,
        schema,
        added,
        () ->
            RowProbe.findsRow(
                UnresolvedRelation$.MODULE$.apply(table.identifier()), datasets.session()));
  }

  static WritePayload.Altered of(
      TableHandle table, List<TableChange> changes, DatasetResolver datasets) {
    StructType before = V2Definitions.schema(table);
    // Delta finds a column's data by its name, so one that REPLACE COLUMNS lists again keeps it.
    boolean keepsByName = "delta".equals(datasets.of(table).get(0).format());
    boolean hasDefaults =
        table.catalog() instanceof TableCatalog catalog
            && catalog.capabilities().contains(TableCatalogCapability.SUPPORT_COLUMN_DEFAULT_VALUE);
    List<AddedField> added = new ArrayList<>();
    for (TableChange change : changes) {
      if (change instanceof TableChange.AddColumn add
          && !(keepsByName
              && List.of(before.fieldNames()).contains(String.join(".", add.fieldNames())))) {
        ColumnDefaultValue value = hasDefaults ? add.defaultValue() : null;
        added.add(
            added(
                String.join(".", add.fieldNames()),
                add.dataType(),
                value == null ? null : value.getSql()));
      }
    }
    return new WritePayload.Altered(
        changed(before, changes),
        changed(
            before,
            changes.stream()
                .filter(change -> !(change instanceof TableChange.RenameColumn))
                .toList()),
        added,
        () -> mayHaveRows(table, datasets));
  }

  /** Leaves defaults out, since Spark would refuse them for any format that it doesn't list. */
  private static List<Member> changed(StructType schema, List<TableChange> changes) {
    StructType plain = new StructType();
    for (StructField column : schema.fields()) {
      plain = plain.add(column.name(), column.dataType(), column.nullable());
    }
    List<TableChange> shaping = new ArrayList<>();
    for (TableChange change : changes) {
      if (change instanceof TableChange.AddColumn add) {
        shaping.add(
            TableChange.addColumn(
                add.fieldNames(), add.dataType(), add.isNullable(), null, add.position(), null));
      } else if (!(change instanceof TableChange.UpdateColumnDefaultValue)) {
        shaping.add(change);
      }
    }
    return SparkTypes.members(
        CatalogV2Util.applySchemaChanges(plain, Scala.seq(shaping), Option.empty(), "ALTER TABLE"));
  }

  private static AddedField added(String path, DataType type, @Nullable String defaultSql) {
    Object value =
        defaultSql == null
            ? null
            : ResolveDefaultColumns.analyze(path, type, defaultSql, "ALTER TABLE").eval(null);
    return new AddedField(path, PlanTranslator.constant(value, type));
  }

  /** A stand-in has no rows, but the table that it stands for may have. */
  private static boolean mayHaveRows(TableHandle table, DatasetResolver datasets) {
    return table.table() instanceof WithoutData
        || RowProbe.findsRow(
            DataSourceV2Relation.create(
                table.table(), Option.apply(table.catalog()), Option.apply(table.name())),
            datasets.session());
  }
}
