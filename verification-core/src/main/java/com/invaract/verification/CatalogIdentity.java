package com.invaract.verification;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The catalog entry through which a table was reached.
 *
 * @param location the catalog service's own address, without credentials; null when it has none or
 *     doesn't tell
 */
public record CatalogIdentity(
    String technology,
    String catalogName,
    @Nullable String location,
    List<String> namespace,
    String table) {
  public CatalogIdentity {
    namespace = List.copyOf(namespace);
  }
}
