package com.invaract.enforcement.internal.dryrun;

import static com.invaract.contract.Position.NONE;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.invaract.contract.Contract;
import com.invaract.contract.ContractDraftMerger;
import com.invaract.contract.CsvOptions;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.Field;
import com.invaract.contract.PartitionOverwriteMode;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.contract.spi.CsvOption;
import com.invaract.contract.spi.DraftFiles;
import com.invaract.enforcement.internal.dryrun.DraftLocations.Place;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Read;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.Sources;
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
import org.jspecify.annotations.Nullable;

/** Infers the draft of one write. */
final class Drafter {
  static final String ID = DraftFiles.WRITE_DRAFT_ID;
  static final String VERSION = "0.1.0";

  private final SeenWrite seen;
  private final Write write;
  private final CaseSensitivity names;
  private final DraftLocations places;
  private final Set<String> doubts = new LinkedHashSet<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final Map<String, String> storage = new HashMap<>();

  Drafter(SeenWrite seen, DraftLocations places) {
    this.seen = seen;
    this.write = PrivateNames.hide(seen.write(), List.of());
    this.names = seen.names();
    this.places = places;
  }

  Draft draft(Map<String, Object> given) {
    Operation operation = write.operation();
    Place place = places.ofOutput(write.target());
    if (operation.changesRowsInPlace()) {
      notes.add(Diagnostics.rowChange(operation));
    } else if (operation != Operation.WRITE) {
      notes.add(Diagnostics.noQuery(operation, place.location()));
    }
    boolean hasRows = operation == Operation.WRITE || operation.changesRowsInPlace();
    List<Dataset> inputs = hasRows ? inputs() : List.of();
    Map<String, Object> metadata = new LinkedHashMap<>(given);
    if (operation != Operation.WRITE && operation != Operation.MERGE) {
      metadata.put(ContractDraftMerger.OWES_NO_READS, "true");
    }
    Dataset output =
        place.isModel() ? dataset("output", place.location(), List.of()) : output(place);
    List<Dataset> outputs =
        List.of(
            output.toBuilder().derivedFrom(inputs.stream().map(Dataset::name).toList()).build());
    if (place.isModel()) {
      // What a model was fitted on is in no plan, so there is nothing that a reviewer could mend.
      doubts.clear();
    }
    Contract contract =
        new Contract(
            ID, VERSION, "draft", inputs, outputs, List.of(), Map.of(), metadata, List.of(), NONE);
    return new Draft(contract, List.copyOf(doubts), List.copyOf(notes), storage);
  }

  private Dataset output(Place place) {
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
      boolean mayBeNull = column.nullable() || seen.nullable().contains(column.name());
      boolean required = !write.fills().lacks(column.name(), names);
      fields.add(DraftFields.of(column.name(), column.type(), required, mayBeNull, isKey));
    }
    PartitionOverwriteMode scope = whole.overwriteScope();
    Dataset output =
        dataset("output", noted(place), fields).toBuilder()
            .format(write.target().format())
            .option(DatasetOption.CSV, csvLayout())
            .saveMode(write.saveMode())
            .partitionOverwriteMode(scope == PartitionOverwriteMode.DYNAMIC ? scope : null)
            .build();
    return new OutputKeys(List.of(seen), places).limiting(output);
  }

  /** The options without which a reader gets every row of a CSV file wrong. */
  private @Nullable CsvOptions csvLayout() {
    Map<String, String> layout = new LinkedHashMap<>();
    for (CsvOption option : List.of(CsvOption.DELIMITER, CsvOption.HEADER, CsvOption.ENCODING)) {
      String value = write.target().csvOptions().get(option);
      if (value != null && option.expectation(value).isEmpty()) {
        layout.put(option.key(), value);
      }
    }
    boolean isCsv = "csv".equals(write.target().format());
    return isCsv && !layout.isEmpty() ? new CsvOptions(layout, NONE) : null;
  }

  private List<Dataset> inputs() {
    for (String step : write.sources().opaque()) {
      if (!step.equals(Sources.LOCAL_ROWS)) {
        doubts.add(Diagnostics.hiddenInputs(step));
      }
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
      byLocation.merge(
          location,
          fields(read, place),
          (a, b) -> DraftFields.either(location, a, b, names, notes));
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
      doubts.add(Diagnostics.TOPIC_PATTERN);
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
        .map(column -> DraftFields.of(column.name(), column.type(), true, column.nullable(), false))
        .toList();
  }

  private String noted(Place place) {
    if (!place.stored().equals(place.location())) {
      storage.put(place.location(), place.stored());
    }
    return place.location();
  }

  static Dataset dataset(String name, String at, List<Field> fields) {
    return new Dataset(name, at, null, null, null, null, null, null, null, fields, NONE);
  }
}
