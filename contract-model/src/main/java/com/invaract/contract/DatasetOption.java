package com.invaract.contract;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A key of a dataset that holds a value of type {@code T}. A new key of the contract format is a
 * new constant here, so that the constructors of {@link Dataset} never change.
 */
public final class DatasetOption<T> {
  public static final DatasetOption<CsvOptions> CSV = new DatasetOption<>("csv", CsvOptions.class);

  /** An output that not every run writes, or an input that a write need not read. */
  public static final DatasetOption<Boolean> OPTIONAL =
      new DatasetOption<>("optional", Boolean.class);

  /** The columns that must bound each overwrite of an output. */
  public static final DatasetOption<List<String>> OVERWRITE_SCOPE = listOf("overwriteScope");

  /** The only required fields that a write may leave to null. An empty list allows none. */
  public static final DatasetOption<List<String>> MAY_OMIT = listOf("mayOmit");

  /** The locations at which a write is checked as this output. */
  public static final DatasetOption<List<String>> STAGED_AT = listOf("stagedAt");

  public static final DatasetOption<WhenHalfWritten> WHEN_HALF_WRITTEN =
      new DatasetOption<>("whenHalfWritten", WhenHalfWritten.class);

  /** {@code fail} or {@code warn}, for this output alone. */
  public static final DatasetOption<String> ON_VIOLATION =
      new DatasetOption<>("onViolation", String.class);

  /** The checks on the dataset as a whole. An input's are assumed to hold. */
  public static final DatasetOption<List<DatasetCheck>> CHECKS = listOf("checks");

  public static final DatasetOption<Quarantine> QUARANTINE =
      new DatasetOption<>("quarantine", Quarantine.class);

  private final String key;
  private final Class<T> type;

  private DatasetOption(String key, Class<T> type) {
    this.key = key;
    this.type = type;
  }

  @SuppressWarnings("unchecked") // A class object can't carry the type of a list's elements.
  private static <E> DatasetOption<List<E>> listOf(String key) {
    return new DatasetOption<>(key, (Class<List<E>>) (Class<?>) List.class);
  }

  @Nullable T cast(@Nullable Object value) {
    return type.cast(value);
  }

  /** The key, as a contract spells it. */
  @Override
  public String toString() {
    return key;
  }
}
