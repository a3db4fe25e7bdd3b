package com.invaract.cli.internal.report;

import static com.invaract.cli.internal.report.LineageNames.dataset;

import com.invaract.cli.internal.output.OutputText;
import com.invaract.cli.internal.report.FleetReport.Flow;
import com.invaract.contract.Contract;
import com.invaract.contract.InvalidFileException;
import com.invaract.contract.Position;
import com.invaract.contract.Problem;
import com.invaract.contract.spi.NormalForms;
import com.invaract.contract.spi.pattern.LocationPatterns;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Which job reads and writes which dataset, from drafts, checks and completed writes. */
final class LineageCollector {
  private static final int FLOWS_OF_A_JOB = 200;
  private static final int FLOWS = 100_000;

  private static final int NOTES = 20;

  private final Map<String, Set<Flow>> flowsByJob = new HashMap<>();
  private final LineageNames names = new LineageNames();
  private final Map<String, Problem> notes = new TreeMap<>();
  private final SeenHashes drafts = new SeenHashes();
  private int flowCount;

  void add(String job, EventType type, EventObject event, Position position) {
    switch (type) {
      case WRITE -> {
        // A write with a digest names its target in its link, and is scratch if it has none.
        // Release 0.1.0 sent neither.
        if (event.text("contractDigest").isEmpty()) {
          write(job, event);
        }
        link(job, event);
      }
      case CONTRACT_VALIDATION -> link(job, event);
      case CONTRACT_INFERENCE -> draft(job, event.text("contractYaml"), position);
      case DRY_RUN_SUMMARY -> draft(job, event.text("mergedContractYaml"), position);
      case JOB_SUMMARY -> {}
    }
  }

  /**
   * In a fixed order, and without scratch and stages. A table that one job knows only by its path
   * is shown by its name.
   */
  List<Flow> flows() {
    return flowsByJob.values().stream()
        .flatMap(Set::stream)
        .filter(flow -> !names.isTemporary(flow.job(), flow.dataset()))
        .map(flow -> new Flow(flow.job(), names.shown(flow.dataset()), flow.writes()))
        .distinct()
        .sorted(
            Comparator.comparing(Flow::job)
                .thenComparing(Flow::dataset)
                .thenComparing(Flow::writes))
        .toList();
  }

  List<Problem> notes() {
    return List.copyOf(notes.values());
  }

  private void write(String job, EventObject event) {
    String dataset = dataset(event.text("location"));
    EventObject catalog = event.object("catalog");
    if (add(job, dataset, true) && !catalog.text("table").isEmpty()) {
      List<String> parts = new ArrayList<>(List.of(catalog.text("catalogName")));
      parts.addAll(catalog.texts("namespace"));
      parts.add(catalog.text("table"));
      parts.removeIf(String::isEmpty);
      names.addTable(dataset, LineageNames.table(parts));
    }
  }

  /** A write to no declared output that was stopped is no flow. */
  private void link(String job, EventObject event) {
    EventObject target = event.object("target");
    if (!target.text("declared").isEmpty() || !event.text("status").equals("FAILED")) {
      link(job, target, true);
      event.objects("inputs").forEach(input -> link(job, input, false));
    }
  }

  /**
   * A dataset is shown as the contract has it when that is a pattern, or it was written by way of a
   * stage.
   */
  private void link(String job, EventObject linked, boolean writes) {
    String declared = linked.text("declared");
    String table = linked.text("table");
    String dataset = dataset(linked.text("location"));
    boolean isItself =
        declared.isEmpty()
            || (!declared.contains("*")
                && (LocationPatterns.covers(dataset(declared), dataset)
                    || LocationPatterns.covers(declared, table)));
    if (add(job, isItself ? dataset : dataset(declared), writes) && isItself && !table.isEmpty()) {
      names.addTable(dataset, NormalForms.location(table));
    }
  }

  /** A job sends the same drafts run after run, and each is parsed once. */
  private void draft(String job, String yaml, Position position) {
    if (yaml.isEmpty() || !drafts.add(job + "\n" + yaml)) {
      return;
    }
    try {
      Contract draft = EventDrafts.parse(yaml);
      names.addDraft(job, draft);
      draft.inputs().forEach(input -> add(job, dataset(input.location()), false));
      draft.outputs().forEach(output -> add(job, dataset(output.location()), true));
    } catch (InvalidFileException e) {
      String why = e.problems().get(0).message();
      note(job, position, "a draft that can't be read is left out of the lineage: " + why);
    }
  }

  private boolean add(String job, String dataset, boolean writes) {
    Set<Flow> flows = flowsByJob.computeIfAbsent(job, unused -> new HashSet<>());
    Flow flow = new Flow(job, dataset, writes);
    if (flows.contains(flow)) {
      return true;
    }
    if (dataset.isEmpty() || isFull(job)) {
      return false;
    }
    flowCount++;
    return flows.add(flow);
  }

  private boolean isFull(String job) {
    boolean full =
        flowCount >= FLOWS || flowsByJob.getOrDefault(job, Set.of()).size() >= FLOWS_OF_A_JOB;
    if (full && !notes.containsKey(job)) {
      note(
          job,
          Position.NONE,
          "the lineage stops at %s reads and writes of one job, and %s in all"
              .formatted(FLOWS_OF_A_JOB, OutputText.number(FLOWS)));
    }
    return full;
  }

  private void note(String job, Position position, String message) {
    if (notes.size() < NOTES) {
      notes.putIfAbsent(job, Problem.warning(position, job + ": " + message));
    }
  }
}
