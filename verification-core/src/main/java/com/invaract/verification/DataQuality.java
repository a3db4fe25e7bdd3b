package com.invaract.verification;

import java.io.Serializable;

/**
 * What the plan proves about one constraint of one output field.
 *
 * @param field dotted when nested
 * @param constraint the constraint as text, or {@link #NOT_NULL}
 * @param guarded whether the rows are checked as they are written
 */
public record DataQuality(String field, String constraint, Verdict verdict, boolean guarded)
    implements Serializable {
  /** The {@code constraint} of a field that is declared {@code nullable: false}. */
  public static final String NOT_NULL = "notNull";

  /** {@code toString} gives the spelling in events. */
  public enum Verdict {
    /** No input rows can break it. */
    GUARANTEED("Guaranteed"),
    /** The job's own logic breaks it. */
    VIOLATED("Violated"),
    /** Understood, and neither guaranteed nor violated. */
    NOT_GUARANTEED("NotGuaranteed"),
    /** Fed by a user-defined function or an opaque step. */
    NOT_STATICALLY_VERIFIABLE("NotStaticallyVerifiable");

    private final String spelling;

    Verdict(String spelling) {
      this.spelling = spelling;
    }

    @Override
    public String toString() {
      return spelling;
    }
  }
}
