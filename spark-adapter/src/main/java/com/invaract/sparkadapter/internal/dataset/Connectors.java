package com.invaract.sparkadapter.internal.dataset;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** An application's connectors, in the order in which they are asked. */
public record Connectors(List<? extends SourceConnector> all) {
  /** The first answer that is not empty, from the connectors that implement {@code type}. */
  public <C, T> Optional<T> first(Class<C> type, Function<C, Optional<T>> question) {
    for (SourceConnector connector : all) {
      Optional<T> answer =
          type.isInstance(connector) ? question.apply(type.cast(connector)) : Optional.empty();
      if (answer.isPresent()) {
        return answer;
      }
    }
    return Optional.empty();
  }

  public <C> boolean any(Class<C> type, Predicate<C> test) {
    for (SourceConnector connector : all) {
      if (type.isInstance(connector) && test.test(type.cast(connector))) {
        return true;
      }
    }
    return false;
  }

  <T> List<T> firstList(Function<SourceConnector, List<T>> question) {
    for (SourceConnector connector : all) {
      List<T> answer = question.apply(connector);
      if (!answer.isEmpty()) {
        return answer;
      }
    }
    return List.of();
  }
}
