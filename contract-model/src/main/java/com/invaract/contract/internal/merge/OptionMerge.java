package com.invaract.contract.internal.merge;

import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetBuilder;
import com.invaract.contract.DatasetCheck;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.SaveMode;
import com.invaract.contract.spi.NormalForms;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Merges the keys of a dataset that describe a whole job, so that both drafts' runs pass. */
record OptionMerge(Dataset earlier, Dataset later, Consumer<String> conflict) {
  DatasetBuilder addTo(DatasetBuilder merged) {
    return merged
        .option(DatasetOption.OPTIONAL, (earlier.optional() || later.optional()) ? true : null)
        .option(DatasetOption.OVERWRITE_SCOPE, overwriteScope())
        .option(DatasetOption.MAY_OMIT, mayOmit())
        .option(DatasetOption.STAGED_AT, union(DatasetOption.STAGED_AT, NormalForms::location))
        .option(
            DatasetOption.WHEN_HALF_WRITTEN,
            given(DatasetOption.WHEN_HALF_WRITTEN).max(Comparator.naturalOrder()).orElse(null))
        .option(DatasetOption.ON_VIOLATION, agreed(DatasetOption.ON_VIOLATION, value -> value))
        .option(DatasetOption.CHECKS, union(DatasetOption.CHECKS, OptionMerge::meaning))
        .option(
            DatasetOption.QUARANTINE,
            agreed(
                DatasetOption.QUARANTINE,
                bad ->
                    Arrays.asList(NormalForms.location(bad.location()), bad.format(), bad.max())));
  }

  /** The columns that bound every overwrite. A draft whose save mode allows none has no say. */
  private @Nullable List<String> overwriteScope() {
    List<String> first = earlier.option(DatasetOption.OVERWRITE_SCOPE);
    List<String> second = later.option(DatasetOption.OVERWRITE_SCOPE);
    if (first == null || second == null) {
      SaveMode unbounded = (first == null ? earlier : later).saveMode();
      boolean mayOverwrite = unbounded == null || unbounded == SaveMode.OVERWRITE;
      return mayOverwrite ? null : first == null ? second : first;
    }
    List<String> both =
        first.stream().filter(key -> second.stream().anyMatch(key::equalsIgnoreCase)).toList();
    return both.isEmpty() ? null : both;
  }

  /** A draft without the key lets a write omit any field. */
  private @Nullable List<String> mayOmit() {
    return given(DatasetOption.MAY_OMIT).count() == 2
        ? union(DatasetOption.MAY_OMIT, name -> name)
        : null;
  }

  private <E> @Nullable List<E> union(DatasetOption<List<E>> key, Function<E, Object> identity) {
    Map<Object, E> all = new LinkedHashMap<>();
    given(key).flatMap(List::stream).forEach(each -> all.putIfAbsent(identity.apply(each), each));
    return given(key).findAny().isEmpty() ? null : List.copyOf(all.values());
  }

  private <T> @Nullable T agreed(DatasetOption<T> key, Function<T, Object> meaning) {
    if (given(key).map(meaning).distinct().count() > 1) {
      conflict.accept("its '" + key + "' differs between two drafts");
    }
    return given(key).findFirst().orElse(null);
  }

  private <T> Stream<T> given(DatasetOption<T> key) {
    return Stream.of(earlier, later).flatMap(dataset -> Stream.ofNullable(dataset.option(key)));
  }

  private static Object meaning(DatasetCheck check) {
    return check instanceof DatasetCheck.Expression expression
        ? List.of(check.toString(), expression.sql())
        : check.toString();
  }
}
