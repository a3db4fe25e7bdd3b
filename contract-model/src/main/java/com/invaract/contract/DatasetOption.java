package com.invaract.contract;

import org.jspecify.annotations.Nullable;

/**
 * A key of a dataset that holds a value of type {@code T}. A new key of the contract format is a
 * new constant here, so that the constructors of {@link Dataset} never change.
 */
public final class DatasetOption<T> {
  public static final DatasetOption<CsvOptions> CSV = new DatasetOption<>("csv", CsvOptions.class);

  private final String key;
  private final Class<T> type;

  private DatasetOption(String key, Class<T> type) {
    this.key = key;
    this.type = type;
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
