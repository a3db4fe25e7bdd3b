package com.invaract.cli.internal.report;

import com.invaract.cli.internal.output.CheckedItem;
import com.invaract.cli.internal.output.CommandResult;
import com.invaract.cli.internal.output.Diagnostic;
import com.invaract.cli.internal.output.Diagnostic.Severity;
import com.invaract.cli.internal.output.OutputText;
import com.invaract.contract.Contract;
import com.invaract.contract.InvalidFileException;
import com.invaract.contract.Position;
import com.invaract.contract.spi.DraftFiles;
import com.invaract.contract.spi.Quoted;
import com.invaract.contract.spi.UserFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Makes one contract for each job from the events of its dry runs, and saves them in a folder. */
public final class FleetContracts {
  private static final String SET_ID = "Set spark.invaract.jobId for it, and run it again.";

  private final Map<String, JobRuns> byId = new TreeMap<>();
  private final Map<String, JobRuns> byApplication = new TreeMap<>();
  private final Path folder;
  private final String version;
  private final boolean overwrite;
  private final List<Path> saved = new ArrayList<>();
  private long skipped;

  /** With {@code overwrite}, a file that is there and differs is replaced. */
  public FleetContracts(Path folder, String version, boolean overwrite) {
    this.folder = folder;
    this.version = version;
    this.overwrite = overwrite;
  }

  public void read(Path file) {
    EventFiles.read(file, new EventScanner.Listener(this::add, (why, position) -> skipped++));
  }

  public CommandResult save() {
    List<CheckedItem> results = new ArrayList<>();
    Map<String, JobRuns> jobs = new TreeMap<>(byId);
    byApplication.forEach(
        (name, runs) -> {
          JobRuns other = jobs.putIfAbsent(name, runs);
          if (other != null && other.applicationNames.contains(name)) {
            other.addAll(runs);
          } else if (other != null) {
            String message = name + ": an application has this name, which is another job's id";
            results.add(new CheckedItem(name, List.of(error("JOB_NAME", message, SET_ID))));
          }
        });
    jobs.forEach((name, runs) -> results.add(save(name, runs)));
    if (saved.isEmpty()
        && results.stream().allMatch(job -> job.exitStatus() == CommandResult.FINE)) {
      String fix = "Run the jobs with dryRun=true and a sink, when they have something to write.";
      Diagnostic none = error("NO_DRAFT", "these files hold no draft of a whole run", fix);
      results.add(new CheckedItem("(event files)", List.of(none)));
    }
    String summary =
        "%s for %s in %s; %s skipped"
            .formatted(
                OutputText.count(saved.size(), "contract"),
                OutputText.count(jobs.size(), "job"),
                folder,
                OutputText.count(skipped, "line"));
    return new CommandResult(results, summary, Map.of("skippedLines", skipped));
  }

  private void add(EventObject event, Position position) {
    EventType type = EventType.named(event.text("eventType")).orElse(null);
    if (event.number("schemaVersion") > 1) {
      skipped++;
    } else if (type == EventType.DRY_RUN_SUMMARY || type == EventType.CONTRACT_INFERENCE) {
      EventObject job = event.object("job");
      Map<String, JobRuns> jobs = job.text("jobId").isEmpty() ? byApplication : byId;
      jobs.computeIfAbsent(
              FleetAggregator.first(job.text("jobId"), job.text("name")), unused -> new JobRuns())
          .add(event, position);
      FleetAggregator.requireWithinLimit(byId.size() + byApplication.size(), position);
    }
  }

  private CheckedItem save(String name, JobRuns runs) {
    List<Diagnostic> findings = new ArrayList<>();
    Optional<Contract> contract = runs.merge(name, version, findings);
    if (contract.isEmpty()) {
      return new CheckedItem(name, findings);
    }
    try {
      Path file = folder.resolve(name + ".yaml");
      String yaml = contract.get().toYaml();
      Optional<Diagnostic> obstacle = obstacle(name, file, yaml);
      if (obstacle.isEmpty()) {
        UserFiles.write(file, yaml);
        saved.add(file);
        return new CheckedItem(name, findings, Map.of("file", file.toString()));
      }
      findings.add(obstacle.get());
    } catch (InvalidPathException e) {
      findings.add(noFileName(name));
    } catch (IOException e) {
      findings.add(Diagnostic.unusable(UserFiles.failure(folder, "read", e).problems().get(0)));
    } catch (InvalidFileException e) {
      e.problems().forEach(problem -> findings.add(Diagnostic.unusable(problem)));
    }
    return new CheckedItem(name, findings);
  }

  private Optional<Diagnostic> obstacle(String name, Path file, String yaml) throws IOException {
    if (!DraftFiles.JOB_NAME.matcher(name).matches()) {
      return Optional.of(noFileName(name));
    }
    if (!Files.exists(file)) {
      return Optional.empty();
    }
    // Names that differ only in case are one file on some file systems.
    for (Path other : saved) {
      if (other.toString().equalsIgnoreCase(file.toString()) && Files.isSameFile(other, file)) {
        String message = name + ": " + file + " is the file of another job, " + other;
        return Optional.of(error("JOB_NAME", message, SET_ID));
      }
    }
    byte[] content = yaml.getBytes(StandardCharsets.UTF_8);
    if (overwrite
        || (Files.size(file) == content.length
            && Arrays.equals(Files.readAllBytes(file), content))) {
      return Optional.empty();
    }
    return Optional.of(
        error(
            "FILE_EXISTS",
            name + ": " + file + " differs from the merged contract, and is left as it was",
            "Merge into another folder and compare the two with diff, or pass --overwrite."));
  }

  private static Diagnostic noFileName(String name) {
    String message =
        Quoted.of(name) + " can't be a file name, so contractDir could not find its contract";
    return error("JOB_NAME", message, SET_ID);
  }

  private static Diagnostic error(String type, String message, String remediation) {
    return new Diagnostic(Severity.ERROR, type, message, remediation, Position.NONE);
  }
}
