package com.invaract.verification.spi.dataset;

import com.invaract.verification.CatalogIdentity;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A BigQuery table, which every engine names alike.
 *
 * @param project null when the job leaves it to its credentials. The table then matches by name
 *     only
 * @param table without a partition decorator
 */
public record BigQueryTable(@Nullable String project, String dataset, String table) {
  /** The name of the format, the URI scheme and the catalog. */
  public static final String BIGQUERY = "bigquery";

  // A project may have a domain in front, as in example.com:shop.
  private static final Pattern SPEC =
      Pattern.compile(
          "(?:(?:(?<project>(?:[\\w.-]{1,253}:)?[\\w-]++)[:.])?(?<dataset>\\w++)\\.)?"
              + "(?<table>[\\p{L}\\p{M}\\p{N}_*-]++)(?:[$@][\\w-]++)?");

  /**
   * Reads {@code project:dataset.table}, {@code project.dataset.table}, or the end of either. A
   * write to a partition, such as {@code orders$20260101}, is one to its table.
   *
   * @param project for a spec that has none
   * @param dataset for a spec that has none
   * @return empty when the text is no table's name, such as a query, or the dataset is unknown
   */
  public static Optional<BigQueryTable> parse(
      String spec, @Nullable String project, @Nullable String dataset) {
    Matcher name = SPEC.matcher(spec.strip().replace("`", ""));
    if (!name.matches()) {
      return Optional.empty();
    }
    String inProject = name.group("project") == null ? project : name.group("project");
    return Optional.ofNullable(name.group("dataset") == null ? dataset : name.group("dataset"))
        .map(inDataset -> new BigQueryTable(inProject, inDataset, name.group("table")));
  }

  /** It matches {@code bigquery://project/dataset/table}, and a table's name. */
  public DatasetRef toDataset() {
    List<String> namespace = project == null ? List.of(dataset) : List.of(project, dataset);
    Address name = new Address.Table(Stream.concat(namespace.stream(), Stream.of(table)).toList());
    return new DatasetRef(
        project == null ? List.of(name) : List.of(uri(project), name),
        BIGQUERY,
        new CatalogIdentity(BIGQUERY, BIGQUERY, null, namespace, table));
  }

  /** A URI's host can't hold the colon after a project's domain, so a dot stands for it. */
  private Address uri(String inProject) {
    return Address.StoreTable.of(BIGQUERY, inProject.replace(':', '.'), List.of(dataset, table));
  }
}
