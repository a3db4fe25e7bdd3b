package com.invaract.cli.internal.lint;

import com.invaract.cli.internal.output.Diagnostic;
import com.invaract.cli.internal.output.Diagnostic.Severity;
import com.invaract.contract.Contract;
import com.invaract.contract.Dataset;
import com.invaract.contract.Position;
import com.invaract.contract.spi.pattern.LocationPatterns;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Location;
import com.invaract.verification.spi.dataset.LocationIndex;
import com.invaract.verification.spi.dataset.Locations;
import com.invaract.verification.spi.dataset.StoragePaths;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the outputs that an input reads, by the rules that match a job's reads to its contract. */
public final class ProducerIndex {
  /** An output, and the contract that declares it. */
  record Producer(Contract contract, Dataset output) {
    /** By identity, since comparing two contracts visits all of their fields. */
    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(@Nullable Object other) {
      return other instanceof Producer producer && producer.output == output;
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(output);
    }

    @Override
    public String toString() {
      return "output '" + output.name() + "' of " + contract.reference();
    }
  }

  private final LocationIndex<Producer> outputs;
  private final Map<String, List<Producer>> producersByPattern = new HashMap<>();
  private final Map<String, Contract> firstByReference = new HashMap<>();

  public ProducerIndex(Collection<Contract> contracts) {
    List<Producer> producers = new ArrayList<>();
    for (Contract contract : contracts) {
      firstByReference.putIfAbsent(contract.reference(), contract);
      contract.outputs().forEach(output -> producers.add(new Producer(contract, output)));
    }
    outputs =
        new LocationIndex<>(
            producers, producer -> producer.output().location(), StoragePaths.LOCAL);
    List<String> patterns =
        contracts.stream()
            .flatMap(contract -> contract.inputs().stream())
            .map(Dataset::location)
            .filter(LocationPatterns::isPattern)
            .distinct()
            .toList();
    LocationIndex<String> read = new LocationIndex<>(patterns, text -> text, StoragePaths.LOCAL);
    for (Producer producer : producers) {
      for (String pattern : read.findAll(at(producer.output()))) {
        producersByPattern.computeIfAbsent(pattern, text -> new ArrayList<>()).add(producer);
      }
    }
  }

  public boolean produces(Dataset input) {
    return !find(input).isEmpty();
  }

  public List<Diagnostic> check(Contract contract) {
    List<Diagnostic> findings = new ArrayList<>();
    Position first = firstByReference.getOrDefault(contract.reference(), contract).position();
    if (!first.equals(contract.position())) {
      findings.add(
          new Diagnostic(
              Severity.WARNING,
              "DUPLICATE_CONTRACT",
              contract.reference() + " is also declared at " + first,
              contract.position().of("id")));
    }
    LocationIndex<Dataset> inputs =
        new LocationIndex<>(contract.inputs(), Dataset::location, StoragePaths.LOCAL);
    for (Dataset input : contract.inputs()) {
      for (Producer producer : find(input)) {
        if (!leavesToAnother(input, producer, inputs)) {
          new ProducerConsumerCheck(producer, input, findings).check();
        }
      }
    }
    return findings;
  }

  /** Whether the input's pattern takes in an output that a more specific input declares. */
  private boolean leavesToAnother(Dataset input, Producer producer, LocationIndex<Dataset> inputs) {
    return producersByPattern.getOrDefault(input.location(), List.of()).contains(producer)
        && inputs
            .find(at(producer.output()), LocationIndex.Depth.ANYTHING)
            .filter(best -> !best.declarations().contains(input))
            .isPresent();
  }

  /** The outputs that hold the input, and those that its pattern takes in. */
  private List<Producer> find(Dataset input) {
    return Stream.concat(
            outputs.find(at(input), LocationIndex.Depth.ANYTHING).stream()
                .flatMap(found -> found.declarations().stream()),
            producersByPattern.getOrDefault(input.location(), List.of()).stream())
        .distinct()
        .toList();
  }

  private static DatasetRef at(Dataset dataset) {
    return new DatasetRef(addresses(Locations.parse(dataset.location())), null, null);
  }

  /** The addresses that a job with this declared input would read. */
  private static List<Address> addresses(Location location) {
    if (location instanceof Location.Uri uri) {
      return List.of(uri.address());
    }
    if (location instanceof Location.AbsolutePath path) {
      return List.of(new Address.Storage(StoragePaths.LOCAL, path.segments()));
    }
    if (location instanceof Location.Jdbc jdbc) {
      return List.of(jdbc.address());
    }
    if (location instanceof Location.Topic topic) {
      return List.of(new Address.Topic(topic.servers(), topic.name(), false));
    }
    Location.Name name = (Location.Name) location;
    Address path = new Address.Storage("relative:", name.segments());
    List<String> table = new ArrayList<>(name.table());
    if (table.size() == 2) {
      table.add(0, "spark_catalog");
    }
    return table.isEmpty() ? List.of(path) : List.of(path, new Address.Table(table));
  }
}
