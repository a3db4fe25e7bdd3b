package com.invaract.enforcement.spi;

import com.invaract.verification.spi.dataset.DatasetRef;
import java.nio.charset.StandardCharsets;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Joins the check of a statement to the completion of its writes. It compares by identity: the run
 * remembers a statement for as long as the engine holds this object.
 */
public final class StatementId {
  private @Nullable UUID random;

  /** The id of this statement's writes to one dataset, the same in each event about them. */
  public synchronized String writeId(DatasetRef target) {
    if (random == null) {
      random = UUID.randomUUID();
    }
    return UUID.nameUUIDFromBytes((random + target.location()).getBytes(StandardCharsets.UTF_8))
        .toString();
  }
}
