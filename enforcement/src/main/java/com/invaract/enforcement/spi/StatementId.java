package com.invaract.enforcement.spi;

import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/**
 * Joins the check of a statement to the completion of its writes. It compares by identity: the run
 * remembers a statement for as long as the engine holds this object.
 */
public final class StatementId {
  private final Map<String, String> writeIds = new HashMap<>();

  /** The id of this statement's writes to one dataset, the same in each event about them. */
  public synchronized String writeId(DatasetRef target) {
    return writeIds.computeIfAbsent(target.location(), location -> UUID.randomUUID().toString());
  }
}
