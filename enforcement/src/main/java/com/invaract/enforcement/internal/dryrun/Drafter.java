package com.invaract.enforcement.internal.dryrun;

import static com.invaract.contract.Position.NONE;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.invaract.contract.Contract;
import com.invaract.contract.ContractDraftMerger;
import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Family;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.Dataset;
import com.invaract.contract.Field;
import com.invaract.contract.PartitionOverwriteMode;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.enforcement.internal.dryrun.DraftLocations.Place;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Read;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.Write;
import com.invaract.verification.spi.lineage.PrivateNames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Infers the draft of one write. */
final class Drafter {
  static final String ID = "inferred_contract";
  static final String VERSION = "0.1.0";

  private final Write write;
  private final CaseSensitivity names;
  private final DraftLocations places;
  private final Set<String> doubts = new LinkedHashSet<>();
  private final Map<String, String> storage = new HashMap<>();

  Drafter(Write write, CaseSensitivity names, DraftLocations places) {
    this.write = PrivateNames.hide(write, List.of());
    this.names = names;
    this.places = places;
  }

  /** The output columns in {@code nullable} are declared nullable, whatever the engine says. */
  Draft draft(Map<String, Object> given, Set<String> nullable) {
    Operation operation = write.operation();
    if (operation.changesRowsInPlace()) {
      doubts.add(
          "row-level DML (%s): the draft has the target's columns, and none of the statement's own logic"
              .formatted(operation.name()));
    } else if (operation != Operation.WRITE) {
      doubts.add(
          write.command() + " writes no query's rows: the draft has only the table's columns");
    }
    boolean hasRows = operation == Operation.WRITE || operation.changesRowsInPlace();
    List<Dataset> inputs = hasRows ? inputs() : List.of();
    Map<String, Object> metadata = new LinkedHashMap<>(given);
    if (operation != Operation.WRITE && operation != Operation.MERGE) {
      metadata.put(ContractDraftMerger.OWES_NO_READS, "true");
    }
    List<Dataset> outputs = List.of(output(inputs, nullable));
    Contract contract =
        new Contract(
            ID, VERSION, "draft", inputs, outputs, List.of(), Map.of(), metadata, List.of(), NONE);
    return new Draft(contract, List.copyOf(doubts), storage);
  }

  private Dataset output(List<Dataset> inputs, Set<String> nullable) {
    Place place = places.ofOutput(write.target());
    Write whole = write.underDirectories(place.directories(), names);
    Set<String> keys =
        requireNonNullElse(whole.partitioning(), List.<Write.Partitioning>of()).stream()
            .map(key -> names.key(key.column()))
            .collect(toSet());
    // A key inside a struct can't be declared, and the others alone would not match.
    boolean declaresKeys = names.index(whole.schema(), Member::name).keySet().containsAll(keys);
    List<Field> fields = new ArrayList<>();
    for (Member column : whole.schema()) {
      boolean isKey = declaresKeys && keys.contains(names.key(column.name()));
      boolean mayBeNull = column.nullable() || nullable.contains(column.name());
      boolean required = !write.fills().lacks(column.name(), names);
      fields.add(field(column.name(), column.type(), required, mayBeNull, isKey));
    }
    PartitionOverwriteMode scope = whole.overwriteScope();
    return dataset("output", noted(place), fields).toBuilder()
        .format(write.target().format())
        .saveMode(write.saveMode())
        .partitionOverwriteMode(scope == PartitionOverwriteMode.DYNAMIC ? scope : null)
        .derivedFrom(inputs.stream().map(Dataset::name).toList())
        .build();
  }

  private List<Dataset> inputs() {
    for (String step : write.sources().opaque()) {
      doubts.add(
          "rows come from a step that hides what it reads (%s), so inputs may be missing"
              .formatted(step));
    }
    List<Read> reads = write.sources().reads().stream().filter(this::isInput).toList();
    Set<String> locations =
        reads.stream().map(read -> places.ofInput(read.dataset()).location()).collect(toSet());
    Map<String, List<Field>> byLocation = new LinkedHashMap<>();
    for (Read read : reads) {
      Place place = places.ofInput(read.dataset());
      // A path also matches the table stored there. If both are read, only the path is declared.
      String stored = place.stored();
      boolean byPath = locations.contains(stored) && !stored.equals(place.location());
      String location = byPath ? stored : noted(place);
      byLocation.merge(location, fields(read, place), (a, b) -> either(location, a, b));
    }
    List<Dataset> inputs = new ArrayList<>();
    for (String location : byLocation.keySet()) {
      String name = inputs.isEmpty() ? "input" : "input_" + inputs.size();
      inputs.add(dataset(name, location, byLocation.get(location)));
    }
    return inputs;
  }

  private boolean isInput(Read read) {
    DatasetRef dataset = read.dataset();
    if (dataset.addresses().get(0) instanceof Address.Topic topic && topic.isPattern()) {
      doubts.add("the job subscribes to a pattern of topics, which a contract can't declare");
      return false;
    }
    boolean isChangedInPlace =
        write.operation().changesRowsInPlace()
            && !Collections.disjoint(dataset.addresses(), write.target().addresses());
    return dataset.hasName() && !isChangedInPlace;
  }

  private List<Field> fields(Read read, Place place) {
    List<Member> columns = new ArrayList<>(read.schema());
    columns.addAll(place.directories());
    return names.index(columns, Member::name).values().stream()
        .map(column -> field(column.name(), column.type(), true, column.nullable(), false))
        .toList();
  }

  /** Merges the fields of two reads of one location, so that both reads pass. */
  private List<Field> either(String location, List<Field> first, List<Field> second) {
    Map<String, Field> left = names.index(first, Field::name);
    Map<String, Field> right = names.index(second, Field::name);
    Map<String, Field> all = new LinkedHashMap<>(left);
    right.forEach(all::putIfAbsent);
    List<Field> fields = new ArrayList<>();
    for (Field field : all.values()) {
      String key = names.key(field.name());
      Field other = right.getOrDefault(key, field);
      boolean inBoth = left.containsKey(key) && right.containsKey(key);
      boolean sameType = field.type().equals(other.type());
      boolean fromDirectory = field.type() == Family.ANY || other.type() == Family.ANY;
      if (!inBoth || !(sameType || fromDirectory)) {
        doubts.add(
            location
                + " is read with different columns, so the draft leaves open those that differ");
      }
      DataType type = sameType ? field.type() : Family.ANY;
      boolean nullable = field.nullable() || other.nullable();
      fields.add(field(field.name(), type, inBoth && field.required(), nullable, false));
    }
    return fields;
  }

  private String noted(Place place) {
    if (place.namesOneDay()) {
      doubts.add(
          place.location()
              + " seems to name one day; put a ${variable} there, or the next run won't match");
    }
    if (!place.stored().equals(place.location())) {
      storage.put(place.location(), place.stored());
    }
    return place.location();
  }

  private static Dataset dataset(String name, String at, List<Field> fields) {
    return new Dataset(name, at, null, null, null, null, null, null, null, fields, NONE);
  }

  private static Field field(
      String name, DataType type, boolean required, boolean nullable, boolean isKey) {
    return new Field(
        name, type, required, nullable, null, List.of(), isKey, null, List.of(), List.of(), NONE);
  }
}
