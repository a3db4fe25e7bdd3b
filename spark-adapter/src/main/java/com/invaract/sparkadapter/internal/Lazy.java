package com.invaract.sparkadapter.internal;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Builds a value when it is first asked for. Thread-safe. */
public final class Lazy<T> implements Supplier<T> {
  private final Supplier<T> build;
  private @Nullable T value;

  public Lazy(Supplier<T> build) {
    this.build = build;
  }

  @Override
  public synchronized T get() {
    if (value == null) {
      value = build.get();
    }
    return value;
  }
}
