package com.invaract.sparkadapter.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.Tuple2;
import scala.collection.immutable.List$;

/** Conversions that compile against both Scala 2.12 and 2.13. */
public final class Scala {
  private Scala() {}

  public static <T> List<T> list(scala.collection.Iterable<T> items) {
    List<T> list = new ArrayList<>();
    scala.collection.Iterator<T> iterator = items.iterator();
    while (iterator.hasNext()) {
      list.add(iterator.next());
    }
    return list;
  }

  public static <K, V> Map<K, V> map(scala.collection.Map<K, V> entries) {
    Map<K, V> map = new LinkedHashMap<>();
    scala.collection.Iterator<Tuple2<K, V>> iterator = entries.iterator();
    while (iterator.hasNext()) {
      Tuple2<K, V> entry = iterator.next();
      map.put(entry._1(), entry._2());
    }
    return map;
  }

  /** A Scala list, which is a {@code Seq} in both versions. */
  public static <T> scala.collection.immutable.List<T> seq(List<? extends T> items) {
    scala.collection.immutable.List<T> seq = List$.MODULE$.empty();
    for (int i = items.size() - 1; i >= 0; i--) {
      seq = new scala.collection.immutable.$colon$colon<>(items.get(i), seq);
    }
    return seq;
  }

  public static <T> @Nullable T orNull(Option<T> option) {
    return option.isDefined() ? option.get() : null;
  }

  public static <T> Optional<T> optional(Option<T> option) {
    return Optional.ofNullable(orNull(option));
  }

  @SuppressWarnings("unchecked") // Later patches of Scala 2.13 give $plus a raw result.
  public static <K, V> scala.collection.immutable.Map<K, V> immutableMap(Map<K, V> entries) {
    scala.collection.immutable.Map<K, V> map = emptyMap();
    for (Map.Entry<K, V> entry : entries.entrySet()) {
      map = map.$plus(new Tuple2<>(entry.getKey(), entry.getValue()));
    }
    return map;
  }

  public static <K, V> scala.collection.immutable.Map<K, V> emptyMap() {
    return scala.collection.immutable.Map$.MODULE$.empty();
  }
}
