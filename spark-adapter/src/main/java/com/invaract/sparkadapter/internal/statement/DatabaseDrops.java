package com.invaract.sparkadapter.internal.statement;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Cleanup;
import java.net.URI;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.ResolvedNamespace;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.SupportsNamespaces;

/** {@code DROP DATABASE}, in any catalog. */
record DatabaseDrops(LogicalPlan command, DatasetResolver datasets) {
  Effect of(ResolvedNamespace namespace, boolean cascades) {
    String[] name = Scala.list(namespace.namespace()).toArray(String[]::new);
    if (namespace.catalog().name().equals(DatasetResolver.SESSION_CATALOG) && name.length == 1) {
      return of(name[0], cascades);
    }
    List<String> whole =
        Stream.concat(Stream.of(namespace.catalog().name()), Stream.of(name)).toList();
    if (!(namespace.catalog() instanceof SupportsNamespaces catalog)) {
      return cascades ? cascade(whole, Stream.empty()) : Effect.NONE;
    }
    return cascades && catalog.namespaceExists(name)
        ? cascade(whole, DirectoryLookup.tablesIn(catalog, name).map(Identifier::name))
        : Effect.NONE;
  }

  /** The session's catalog deletes a database's directory, also when it has no tables. */
  Effect of(String name, boolean cascades) {
    if (!datasets.catalog().databaseExists(name)) {
      return Effect.NONE;
    }
    URI location = datasets.catalog().getDatabaseMetadata(name).locationUri();
    Effect tables =
        cascades
            ? cascade(
                List.of(DatasetResolver.SESSION_CATALOG, name),
                Scala.list(datasets.catalog().listTables(name, "*", false)).stream()
                    .map(TableIdentifier::table))
            : Effect.NONE;
    return Effect.all(
        tables,
        List.of(
            new Effect.Deletion(command.nodeName(), Cleanup.of(datasets.storage().of(location)))));
  }

  /**
   * Refused unless the database is scratch, and even then a drop of each declared table in it.
   *
   * @param namespace from the catalog on
   */
  private Effect cascade(List<String> namespace, Stream<String> tables) {
    return Effect.all(
        Effect.Refused.of(
                command,
                "with CASCADE drops every table of " + String.join(".", namespace),
                "Drop the declared tables one by one, then the empty database.")
            .on(in(namespace, "*")),
        tables
            .map(name -> in(namespace, name))
            .map(
                table -> Effect.Definition.of(command, table, () -> Change.removal(command, table)))
            .toList());
  }

  private static DatasetRef in(List<String> namespace, String table) {
    return DatasetRef.of(
        new Address.Table(Stream.concat(namespace.stream(), Stream.of(table)).toList()), null);
  }
}
