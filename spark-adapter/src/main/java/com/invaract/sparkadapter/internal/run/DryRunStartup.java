package com.invaract.sparkadapter.internal.run;

import static java.util.Objects.requireNonNullElse;

import com.invaract.sparkadapter.internal.dataset.Storage;
import com.invaract.sparkadapter.internal.dryrun.DraftFile;
import com.invaract.sparkadapter.internal.dryrun.DryRun;
import com.invaract.sparkadapter.internal.dryrun.DryRunReport;
import com.invaract.sparkadapter.internal.dryrun.SelfChecker;
import com.invaract.sparkadapter.internal.settings.Settings;
import com.invaract.sparkadapter.internal.settings.Settings.Text;
import com.invaract.verification.VerificationOptions;
import com.invaract.verification.internal.Explanation;
import com.invaract.verification.internal.identity.ScratchArea;
import com.invaract.verification.notification.internal.Failures;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.SparkContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts an application in dry-run mode, where whatever can't be used costs only a warning. */
record DryRunStartup(SparkContext context, Settings settings, Setup setup) {
  private static final Logger LOG = LoggerFactory.getLogger("com.invaract.Invaract");

  Application start() {
    settings
        .faults()
        .forEach(fault -> LOG.warn("Invaract dry run: {}", Explanation.oneLine(fault)));
    Startup given = new Startup(context, settings, setup);
    given.requireRulesForCheckOnly();
    String defaultRoot = new Storage(context.hadoopConfiguration()).defaultRoot();
    Events events =
        read(Text.NOTIFY_CONFIG, () -> new Events(given.sink(), context, settings))
            .orElseGet(() -> new Events(null, context, settings));
    ScratchArea scratch =
        read(Text.SCRATCH, () -> given.scratch(given.filler()))
            .orElseGet(() -> new ScratchArea(List.of(), defaultRoot));
    VerificationOptions options = setup.options().with(settings.options());
    SelfChecker checker =
        new SelfChecker(
            events.hasSink()
                ? options.with(VerificationOptions.Check.COMPUTE_FINGERPRINT)
                : options,
            read(Text.ORG_POLICY, given::policies).orElse(List.of()),
            defaultRoot,
            requireNonNullElse(
                Thread.currentThread().getContextClassLoader(), getClass().getClassLoader()));
    DryRunReport report =
        new DryRunReport(
            events,
            settings.get(Settings.Group.CONTRACT_METADATA),
            setup.onDraft(),
            settings
                .get(Text.DRAFT_PATH)
                .map(path -> new DraftFile(path, context.hadoopConfiguration()))
                .orElse(null));
    LOG.info(
        "Invaract is in dry-run mode and enforces nothing: self-check options {}, events {}",
        options,
        events.hasSink() ? "on" : "off");
    return new Application(
        context,
        new DryRun(checker, report, settings.is(Settings.Flag.CHECK_ONLY)),
        scratch,
        settings,
        events);
  }

  private static <T> Optional<T> read(Text setting, Supplier<T> reader) {
    try {
      return Optional.of(reader.get());
    } catch (Exception | LinkageError e) {
      LOG.warn("Invaract dry run goes on without {}: {}", setting.fullKey(), Failures.describe(e));
      return Optional.empty();
    }
  }
}
