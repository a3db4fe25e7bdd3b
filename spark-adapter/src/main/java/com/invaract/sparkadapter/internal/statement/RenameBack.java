package com.invaract.sparkadapter.internal.statement;

import com.invaract.enforcement.spi.Undo;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.verification.CatalogIdentity;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;

/** Gives a renamed table or view its old name. A catalog refuses that if the name is taken. */
public record RenameBack(
    CatalogIdentity before, CatalogIdentity after, boolean isView, SparkSession session)
    implements Undo {
  @Override
  public Optional<String> statement() {
    // Spark takes the new name within the catalog. Iceberg looks a view's up as any other name.
    boolean namesCatalog =
        isView
            && before.technology().equals("iceberg")
            && !before.catalogName().equals(DatasetResolver.SESSION_CATALOG);
    return Optional.of(
        "ALTER %s %s RENAME TO %s"
            .formatted(
                isView ? "VIEW" : "TABLE",
                UndoStatements.fullName(after),
                namesCatalog
                    ? UndoStatements.fullName(before)
                    : UndoStatements.nameInCatalog(before)));
  }

  @Override
  public Optional<String> run() {
    if (session.catalog().tableExists(UndoStatements.fullName(before))) {
      return Optional.of("another table has taken its name");
    }
    UndoStatements.run(statement().orElseThrow(), session);
    return Optional.empty();
  }
}
