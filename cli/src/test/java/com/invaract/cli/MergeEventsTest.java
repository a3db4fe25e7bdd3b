package com.invaract.cli;

import static com.invaract.cli.Invocation.invaract;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.contract.ContractParser;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetOption;
import com.invaract.verification.notification.ContractInferenceEvent.SelfCheck;
import com.invaract.verification.notification.DryRunSummaryEvent.DraftReview;
import com.invaract.verification.notification.DryRunSummaryEvent.MergeStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MergeEventsTest {
  private static final DraftReview CLEAN = Events.review(SelfCheck.PASSED, List.of());

  @TempDir Path folder;

  private static String output(String location, String type, String more) {
    return "{name: '%s', location: '%s', %s schema: {fields: [{name: a, type: %s, required: true}]}}"
        .formatted(location, location, more, type);
  }

  private static Events run(String job, int day, String... outputs) {
    return new Events(job, day).drafted(List.of(outputs).toString(), CLEAN);
  }

  private Invocation merge(List<Events> runs, String... more) throws IOException {
    Path events = Events.save(folder.resolve("events"), runs.toArray(Events[]::new));
    Stream<Object> args =
        Stream.of(
            "merge", "--format=json", "--events", events, "--output-dir", folder.resolve("c"));
    return invaract(Stream.concat(args, Stream.of(more)).toArray());
  }

  private List<Dataset> outputs(String job) {
    return ContractParser.parse(folder.resolve("c/" + job + ".yaml")).outputs();
  }

  @Test
  void makesOneContractOfAJobsRunsAndSkipsThoseWithoutADraft() throws IOException {
    String created = output("db.t", "long", "");
    Invocation merge =
        merge(
            List.of(
                run("daily load", 1, created),
                run(
                    "daily load",
                    2,
                    output("db.t", "long", "mayOmit: [a],"),
                    output("/w", "long", "")),
                new Events("daily load", 3).summary(MergeStatus.NO_DRAFTS, Map.of()),
                new Events("daily load", 4).inference("INFERRED", SelfCheck.PASSED, null),
                run(null, 5, created)));
    assertThat(merge.status()).isZero();
    assertThat(merge.findings()).containsExactly("warning NO_DRAFT");
    assertThat(outputs("daily load")).extracting(Dataset::optional).containsExactly(false, true);
    assertThat(outputs("daily load").get(0).option(DatasetOption.MAY_OMIT)).containsExactly("a");
    assertThat(outputs("app-5")).hasSize(1);
  }

  @Test
  void theDatesOfEarlierReleasesDraftsBecomeOnePattern() throws IOException {
    merge(
        List.of(
            new Events("job", 1).drafted("[" + output("/e/t_20261224", "long", "") + "]", null),
            run("job", 2, output("/e/t_{date}", "long", "mayOmit: [],"))));
    assertThat(outputs("job"))
        .singleElement()
        .returns("/e/t_{date}", Dataset::location)
        .returns(null, output -> output.option(DatasetOption.MAY_OMIT));
  }

  @Test
  void aJobThatCannotBeSavedCostsOnlyItself() throws IOException {
    String output = output("/o", "long", "");
    Invocation merge =
        merge(
            List.of(
                run("../outside", 1, output),
                run("app-3", 2, output),
                run(null, 3, output("/other", "long", "")),
                run("changed", 1, output),
                run("changed", 2, output("/o", "string", "")),
                run("fine", 1, output),
                run("fine", 2, "[")));
    assertThat(merge.status()).isEqualTo(1);
    assertThat(merge.findings())
        .containsExactly("error JOB_NAME", "error JOB_NAME", "error CONFLICT", "warning NO_DRAFT");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("events", "c");
    assertThat(folder.resolve("c").toFile().list())
        .containsExactlyInAnyOrder("app-3.yaml", "fine.yaml");
    assertThat(outputs("app-3")).extracting(Dataset::location).containsExactly("/o");
  }

  @Test
  void anEditedContractIsOnlyReplacedOnRequest() throws IOException {
    List<Events> runs = List.of(run("job", 1, output("/o", "long", "")));
    Path file = folder.resolve("c/job.yaml");
    assertThat(merge(runs).status() + merge(runs).status()).isZero();
    String merged = Files.readString(file);
    Files.writeString(file, merged + "# reviewed");
    assertThat(merge(runs).findings()).containsExactly("error FILE_EXISTS");
    assertThat(file).hasContent(merged + "# reviewed");
    assertThat(merge(runs, "--overwrite").status()).isZero();
    assertThat(file).hasContent(merged);
  }

  @Test
  void saysWhatIsLacking() throws IOException {
    assertThat(merge(List.of()).findings()).containsExactly("error NO_DRAFT");
    assertThat(merge(List.of(), "--id", "x").status()).isEqualTo(2);
    assertThat(invaract("merge", "--events", folder).err()).contains("--output-dir");
    assertThat(invaract("merge").status()).isEqualTo(2);
  }
}
