package com.invaract.enforcement.spi;

import com.invaract.verification.spi.dataset.DatasetRef;

/** What a dry run must know of a statement, and a check need not. It comes before the facts. */
public sealed interface DraftHint {
  /** The job drops this table or view, which may not exist until the next run. */
  record Drop(DatasetRef table) implements DraftHint {}

  /** The job creates this table at a location of its choice, so its files would outlast a drop. */
  record ExternalTable(DatasetRef table) implements DraftHint {}

  /** The job creates this table over its files in each run. */
  record Registration(DatasetRef table) implements DraftHint {}

  /** A machine learning library writes this directory, as one part of a model that it saves. */
  record ModelPart(DatasetRef directory) implements DraftHint {}
}
