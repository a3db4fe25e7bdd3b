package com.invaract.sparkadapter.internal.guard;

import com.invaract.contract.CsvOptions;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.spi.url.JdbcLocation;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.Relations;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Location;
import com.invaract.verification.spi.dataset.Locations;
import com.invaract.verification.spi.declared.Declarations;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.jspecify.annotations.Nullable;

/**
 * Reads the whole of a declared input, for {@code references}. Where the job reads it too, that
 * read tells what the contract doesn't: its format, options and credentials.
 */
record InputReader(Declarations declared, List<LogicalPlan> queries, DatasetResolver datasets) {
  private static final Set<String> PATH_OPTIONS =
      Set.of("path", "paths", "basepath", "pathglobfilter", "modifiedafter", "modifiedbefore");

  private record JobRead(LogicalPlan relation, DatasetRef dataset) {}

  static Dataset input(Declarations declared, String name) {
    return declared.contract().inputs().stream()
        .filter(input -> input.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  /** False for a topic, and for a pattern that stands for many datasets. */
  static boolean canRead(Dataset input) {
    return !(Locations.parse(input.location()) instanceof Location.Topic)
        && !input.location().contains("{");
  }

  LogicalPlan read(Dataset input) {
    SparkSession session = datasets.session();
    Location location = Locations.parse(input.location());
    JobRead own = jobRead(input);
    if (location instanceof Location.Jdbc) {
      JdbcLocation table = JdbcLocation.parse(input.location());
      return own != null
          ? own.relation()
          : TargetReader.plan(
              session.read().jdbc(table.url().toString(), table.table(), new Properties()));
    }
    if (own != null && (own.dataset().catalog() != null || own.dataset().storage().isEmpty())) {
      return own.relation();
    }
    if (own == null && location instanceof Location.Name name && !name.table().isEmpty()) {
      return TargetReader.plan(session.table(TargetReader.quoted(name.table())));
    }
    return TargetReader.plan(reader(input, own).load(path(input, location, own)));
  }

  /** A relative location is the end of a path, and the job's own read has the rest. */
  private static String path(Dataset input, Location location, @Nullable JobRead own) {
    if (own != null
        && location instanceof Location.Name name
        && own.relation() instanceof LogicalRelation relation
        && relation.relation() instanceof HadoopFsRelation files) {
      for (Path at = files.location().rootPaths().head(); at != null; at = at.getParent()) {
        if (at.toString().endsWith("/" + name)) {
          return at.toString();
        }
      }
    }
    return input.location();
  }

  private DataFrameReader reader(Dataset input, @Nullable JobRead own) {
    DataFrameReader reader = datasets.session().read();
    String format = own == null ? input.format() : own.dataset().format();
    CsvOptions csv = input.option(DatasetOption.CSV);
    if (format != null || csv != null) {
      reader.format(format == null ? "csv" : format);
    }
    if (own != null
        && own.relation() instanceof LogicalRelation relation
        && relation.relation() instanceof HadoopFsRelation files
        && !"delta".equals(format)) {
      Map<String, String> options = Scala.map(files.options());
      options.keySet().removeIf(key -> PATH_OPTIONS.contains(key.toLowerCase(Locale.ROOT)));
      return reader.options(options).schema(files.dataSchema());
    }
    return csv == null ? reader : reader.options(csv.values());
  }

  private @Nullable JobRead jobRead(Dataset input) {
    for (LogicalPlan query : queries) {
      for (LogicalPlan leaf : Scala.list(query.collectLeaves())) {
        for (DatasetRef read : Relations.datasets(leaf, datasets).orElse(List.of())) {
          if (declared.input(read).filter(m -> m.declarations().contains(input)).isPresent()) {
            return new JobRead(leaf, read);
          }
        }
      }
    }
    return null;
  }
}
