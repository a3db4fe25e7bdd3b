package com.invaract.verification.spi.lineage;

import com.invaract.contract.Dataset;
import com.invaract.contract.Field;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.verification.spi.dataset.Read;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.SideDoors;
import com.invaract.verification.spi.plan.SideDoors.Door;
import com.invaract.verification.spi.plan.SideDoors.Shows;
import com.invaract.verification.spi.plan.Step;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the fields with a sensitivity tag whose values an origin may show. Not thread-safe. */
public final class TaggedFields {
  private final Function<Read, List<Dataset>> holders;
  private final @Nullable Dataset output;
  private final CaseSensitivity names;
  private final Map<Rel, List<Holder>> byLeaf = new HashMap<>();

  /** A field that has tags itself, by its dataset's name and its path. */
  public record Found(String name, List<String> tags) {}

  /** A declaration of a leaf's rows, and those of its fields that have a tag at any depth. */
  private record Holder(Dataset dataset, List<Field> tagged) {}

  /**
   * Looks among the declarations of one write's reads.
   *
   * @param holders every input or output that is declared for the data of a read
   * @param output the declaration of the write's own target
   */
  public TaggedFields(
      Function<Read, List<Dataset>> holders, @Nullable Dataset output, CaseSensitivity names) {
    this.holders = holders;
    this.output = output;
    this.names = names;
  }

  /** The fields that have a sensitivity tag, on themselves or on a nested field. */
  static List<Field> among(List<Field> fields) {
    return fields.stream()
        .filter(field -> !field.sensitivityTags().isEmpty() || !among(field.properties()).isEmpty())
        .toList();
  }

  /** None for an origin that is hidden. */
  public Set<Found> shownBy(ValueOrigin origin) {
    Set<Found> found = new LinkedHashSet<>(0);
    if (origin instanceof ValueOrigin.FilePath file) {
      for (Holder holder : holdersOf(file.leaf())) {
        addBehind(Door.of(Shows.PARTITION_FIELDS), file.leaf(), holder, found);
      }
    } else if (origin instanceof ValueOrigin.Stored stored) {
      SideDoors side = stored.leaf().sideDoors();
      for (Holder holder : holdersOf(stored.leaf())) {
        if (side.described().isEmpty()) {
          add(holder.tagged(), stored.path(), holder.dataset().name(), found);
        }
        for (Door door : side.doors()) {
          if (door.overlaps(stored.path())) {
            addBehind(door, stored.leaf(), holder, found);
          }
        }
      }
      if (!side.described().isEmpty()) {
        // A contract may declare a table of metadata itself, and tag its columns.
        stored.reads().stream()
            .flatMap(read -> holders.apply(read).stream())
            .forEach(own -> add(own.fields(), stored.path(), own.name(), found));
      }
    }
    return found;
  }

  private void addBehind(Door door, Rel leaf, Holder holder, Set<Found> found) {
    String dataset = holder.dataset().name();
    switch (door.shows()) {
      case ALL_FIELDS -> add(holder.tagged(), List.of(), dataset, found);
      case ONE_FIELD -> add(holder.tagged(), door.field(), dataset, found);
      case PARTITION_FIELDS -> {
        List<Field> keys = holder.tagged().stream().filter(Field::partitioned).toList();
        add(keys, List.of(), dataset, found);
        for (String column : leaf.sideDoors().partitionColumns()) {
          add(holder.tagged(), List.of(column), dataset, found);
          add(holder.tagged(), List.of(column.split("\\.", -1)), dataset, found);
        }
      }
      case UNREAD_FIELDS -> add(unread(leaf, holder), List.of(), dataset, found);
      case UNREAD_FIELDS_IF_UNDECLARED -> {
        if (holder.dataset().fields().stream()
            .noneMatch(field -> names.same(field.name(), door.path().get(0)))) {
          add(unread(leaf, holder), List.of(), dataset, found);
        }
      }
    }
  }

  private List<Field> unread(Rel leaf, Holder holder) {
    return holder.tagged().stream()
        .filter(field -> leaf.columns().stream().noneMatch(c -> names.same(c.name(), field.name())))
        .toList();
  }

  /** Adds the tagged fields that hold the value at {@code path}, or that it holds. */
  private void add(List<Field> fields, List<String> path, String parent, Set<Found> found) {
    for (Field field : fields) {
      if (path.isEmpty() || names.same(field.name(), path.get(0))) {
        String name = parent + "." + field.name();
        if (!field.sensitivityTags().isEmpty()) {
          found.add(new Found(name, field.sensitivityTags()));
        }
        add(field.properties(), path.isEmpty() ? path : path.subList(1, path.size()), name, found);
      }
    }
  }

  /** Each declaration once, however many paths the leaf has. */
  private List<Holder> holdersOf(Rel leaf) {
    return byLeaf.computeIfAbsent(
        leaf,
        key -> {
          Set<Dataset> seen = Collections.newSetFromMap(new IdentityHashMap<>());
          List<Read> described = leaf.sideDoors().described();
          Stream<Dataset> datasets =
              leaf.step() instanceof Step.Scan scan
                  ? Stream.of(
                          described.isEmpty() ? scan.reads() : described, leaf.sideDoors().below())
                      .flatMap(List::stream)
                      .flatMap(read -> holders.apply(read).stream())
                  : Stream.ofNullable(output);
          return datasets
              .filter(seen::add)
              .map(dataset -> new Holder(dataset, among(dataset.fields())))
              .filter(holder -> !holder.tagged().isEmpty())
              .toList();
        });
  }
}
