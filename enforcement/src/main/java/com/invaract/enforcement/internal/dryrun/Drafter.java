package com.invaract.enforcement.internal.dryrun;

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
import com.invaract.contract.Position;
import com.invaract.contract.internal.Names;
import com.invaract.enforcement.internal.dryrun.DraftLocations.Place;
import com.invaract.verification.internal.facts.Address;
import com.invaract.verification.internal.facts.DatasetRef;
import com.invaract.verification.internal.facts.Operation;
import com.invaract.verification.internal.facts.Read;
import com.invaract.verification.internal.facts.Write;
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
  private final Write write;
  private final Names names;
  private final DraftLocations places;
  private final Set<String> doubts = new LinkedHashSet<>();
  private final Map<String, String> storage = new HashMap<>();

  Drafter(Write write, Names names, DraftLocations places) {
    this.write = write;
    this.names = names;
    this.places = places;
  }

  Draft draft(Map<String, Object> metadata) {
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
    Map<String, Object> extensions = new LinkedHashMap<>(metadata);
    if (operation != Operation.WRITE && operation != Operation.MERGE) {
      extensions.put(ContractDraftMerger.OWES_NO_READS, "true");
    }
    Contract contract =
        new Contract(
            Draft.ID,
            Draft.VERSION,
            "draft",
            inputs,
            List.of(output(inputs)),
            List.of(),
            Map.of(),
            extensions,
            List.of(),
            Position.NONE);
    return new Draft(contract, List.copyOf(doubts), storage);
  }

  private Dataset output(List<Dataset> inputs) {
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
      fields.add(Draft.field(column.name(), column.type(), true, column.nullable(), isKey));
    }
    PartitionOverwriteMode scope = whole.overwriteScope();
    return new Dataset(
        "output",
        noted(place),
        null,
        null,
        write.target().format(),
        write.saveMode(),
        scope == PartitionOverwriteMode.DYNAMIC ? scope : null,
        null,
        inputs.stream().map(Dataset::name).toList(),
        fields,
        Position.NONE);
  }

  private List<Dataset> inputs() {
    for (String step : write.sources().opaque()) {
      doubts.add(
          "rows come from a step that hides what it reads ("
              + step
              + "), so inputs may be missing");
    }
    List<Read> reads = write.sources().reads().stream().filter(this::isInput).toList();
    Set<String> locations =
        reads.stream().map(read -> places.ofInput(read.dataset()).location()).collect(toSet());
    Map<String, List<Field>> byLocation = new LinkedHashMap<>();
    for (Read read : reads) {
      Place place = places.ofInput(read.dataset());
      // A path also matches the table stored there. If both are read, only the path is declared.
      String location =
          locations.contains(place.stored()) && !place.stored().equals(place.location())
              ? place.stored()
              : noted(place);
      byLocation.merge(
          location, fields(read, place), (first, second) -> either(location, first, second));
    }
    List<Dataset> inputs = new ArrayList<>();
    byLocation.forEach(
        (location, fields) -> {
          String name = inputs.isEmpty() ? "input" : "input_" + inputs.size();
          inputs.add(
              new Dataset(
                  name, location, null, null, null, null, null, null, null, fields, Position.NONE));
        });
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
        .map(column -> Draft.field(column.name(), column.type(), true, column.nullable(), false))
        .toList();
  }

  /** The fields that both reads of one location pass. */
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
      fields.add(Draft.field(field.name(), type, inBoth && field.required(), nullable, false));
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
}
