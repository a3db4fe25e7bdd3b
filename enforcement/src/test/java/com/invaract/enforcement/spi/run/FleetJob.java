package com.invaract.enforcement.spi.run;

import static com.invaract.enforcement.spi.run.JobRunTest.CONTRACT;
import static com.invaract.enforcement.spi.run.JobRunTest.dataset;

import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.enforcement.spi.RunSetup;
import com.invaract.enforcement.spi.StatementFacts;
import com.invaract.enforcement.spi.StatementFacts.Refusal;
import com.invaract.verification.Violation;
import com.invaract.verification.notification.ContractValidationEvent;
import com.invaract.verification.notification.NotificationEvent;
import java.util.ArrayList;
import java.util.List;

/** One job on a {@link FakeEngine}, with the events that it publishes. */
final class FleetJob {
  final FakeEngine engine = new FakeEngine();
  final List<NotificationEvent> events = new ArrayList<>();

  JobRun start(String... settings) {
    return new JobRun(engine.with(settings), RunSetup.fromSettings(events::add));
  }

  /** Starts under the usual contract, with this {@code enforcement}. */
  JobRun under(String block, String... settings) {
    engine.files.put("c.yaml", CONTRACT + "enforcement: " + block + "\n");
    List<String> all = new ArrayList<>(List.of("contract=c.yaml"));
    all.addAll(List.of(settings));
    return start(all.toArray(String[]::new));
  }

  List<String> verdicts() {
    return events.stream()
        .filter(ContractValidationEvent.class::isInstance)
        .map(ContractValidationEvent.class::cast)
        .map(e -> e.status() + " " + e.result().violations().stream().map(Violation::type).toList())
        .toList();
  }

  static StatementFacts refused(String command) {
    Refusal refusal = new Refusal(command, "is unknown", "Drop it.", dataset("totals"));
    return new StatementFacts(List.of(), List.of(refusal), CaseSensitivity.EXACT);
  }
}
