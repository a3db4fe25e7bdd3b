package com.invaract.enforcement.internal.startup;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.invaract.contract.InvalidFileException;
import com.invaract.contract.OrgPolicy;
import com.invaract.contract.OrgPolicyParser;
import com.invaract.contract.Position;
import com.invaract.contract.Problem;
import com.invaract.contract.spi.PropertiesFiles;
import com.invaract.contract.spi.TextFiles;
import com.invaract.enforcement.internal.dryrun.DryRun;
import com.invaract.enforcement.internal.dryrun.DryRunReport;
import com.invaract.enforcement.internal.dryrun.SelfChecker;
import com.invaract.enforcement.internal.events.EventPublisher;
import com.invaract.enforcement.internal.events.RunListener;
import com.invaract.enforcement.internal.events.SafeListener;
import com.invaract.enforcement.internal.openlineage.LineageRun;
import com.invaract.enforcement.internal.openlineage.LineageTransport;
import com.invaract.enforcement.internal.source.ContractLookup;
import com.invaract.enforcement.spi.Engine;
import com.invaract.enforcement.spi.RunSetup;
import com.invaract.enforcement.spi.Settings;
import com.invaract.enforcement.spi.Settings.Flag;
import com.invaract.enforcement.spi.Settings.Group;
import com.invaract.enforcement.spi.Settings.Text;
import com.invaract.verification.VerificationOptions;
import com.invaract.verification.VerificationOptions.Check;
import com.invaract.verification.notification.NotificationConfig;
import com.invaract.verification.notification.NotificationSink;
import com.invaract.verification.notification.NotificationSinkFactory;
import com.invaract.verification.notification.spi.FailureMessages;
import com.invaract.verification.notification.spi.SinkSettings;
import com.invaract.verification.spi.Capability;
import com.invaract.verification.spi.Explanation;
import com.invaract.verification.spi.dataset.LocationFiller;
import com.invaract.verification.spi.dataset.ScratchArea;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads the files that a job's settings name. A fault stops an enforcing job at its start. A dry
 * run only logs a warning.
 */
public final class RunInputs {
  private static final Logger LOG = LoggerFactory.getLogger("com.invaract.Invaract");

  final Engine engine;
  final Settings settings;
  final RunSetup setup;
  final String defaultRoot;
  final ClassLoader loader =
      requireNonNullElse(
          Thread.currentThread().getContextClassLoader(), getClass().getClassLoader());
  private @Nullable Map<String, String> references;
  private @Nullable ContractLookup lookup;
  private boolean goesWithoutContract;

  public RunInputs(Engine engine, RunSetup setup) {
    this.engine = engine;
    this.settings = engine.settings();
    this.setup = setup;
    this.defaultRoot = engine.files().defaultRoot();
  }

  /** Whether the run enforces nothing. After {@link #findContract}, that may be for lack of one. */
  public boolean isDryRun() {
    return setup.onDraft() != null || settings.is(Flag.DRY_RUN) || goesWithoutContract;
  }

  /** Under {@code checkOnly} the job's writes must still be seen, so it gets a dry run instead. */
  public boolean isOff() {
    return goesWithoutContract && onMissingContractIs("off") && !settings.is(Flag.CHECK_ONLY);
  }

  /** Looks for the contract, unless code gave one or a dry run was asked for. */
  public void findContract() {
    if (isDryRun()) {
      Stream.of(Text.CONTRACT, Text.CONTRACT_DIR)
          .filter(text -> settings.get(text).isPresent())
          .map(settings::spell)
          .forEach(key -> LOG.warn("Invaract dry run ignores {}, and enforces nothing", key));
      if (setup.contract() != null) {
        LOG.warn("Invaract dry run ignores the contract given in code, and enforces nothing");
      }
    } else if (setup.contract() == null
        && lookup() instanceof ContractLookup.Absent absent
        && !onMissingContractIs("fail")) {
      goesWithoutContract = true;
      LOG.warn(
          "Invaract {}, since this job has no contract: {}",
          isOff() ? "is off" : "makes a dry run",
          Explanation.oneLine(absent.reason()));
    }
  }

  ContractLookup lookup() {
    if (lookup == null) {
      lookup = ContractLookup.by(engine);
    }
    return lookup;
  }

  private boolean onMissingContractIs(String choice) {
    return settings.get(Text.ON_MISSING_CONTRACT).orElse("fail").equalsIgnoreCase(choice);
  }

  public void checkSettings() {
    List<String> faults = settings.faults();
    if (isDryRun()) {
      faults.forEach(fault -> LOG.warn("Invaract dry run: {}", Explanation.oneLine(fault)));
    }
    // Even a dry run must not go on to write when it was told not to.
    Optional<String> obstacle = engine.whyNoCheckOnly();
    if (obstacle.isPresent() && settings.is(Flag.CHECK_ONLY)) {
      throw cannotStart(List.of(settings.spell(Flag.CHECK_ONLY) + " is on, but " + obstacle.get()));
    }
    if (!isDryRun() && !faults.isEmpty()) {
      throw cannotStart(faults);
    }
    boolean named =
        settings.get(Text.CONTRACT).or(() -> settings.get(Text.CONTRACT_DIR)).isPresent();
    if (!isDryRun() && setup.contract() == null && !named && onMissingContractIs("fail")) {
      String set = "set " + settings.spell(Text.CONTRACT) + " to a contract file, or ";
      throw cannotStart(List.of(set + settings.spell(Flag.DRY_RUN) + "=true to draft one"));
    }
  }

  public EventPublisher events() {
    Optional<NotificationSink> sink =
        isOff() ? Optional.empty() : read(Text.NOTIFY_CONFIG, this::sink, Optional.empty());
    String jobId = settings.get(Text.JOB_ID).orElse(null);
    EventPublisher events =
        new EventPublisher(sink, engine.job(jobId, settings.get(Group.JOB_METADATA)));
    settings
        .get(Text.OPEN_LINEAGE_URL)
        .filter(url -> !isOff())
        .flatMap(
            url ->
                read(
                    Text.OPEN_LINEAGE_URL,
                    () -> Optional.of(lineage(url, events)),
                    Optional.empty()))
        .ifPresent(events::setListener);
    return events;
  }

  public ScratchArea scratch(List<String> locations) {
    return read(
        Text.SCRATCH, () -> scratch(locations, filler()), new ScratchArea(List.of(), defaultRoot));
  }

  /** The dry run, which checks each draft with the options and policies that would enforce it. */
  public DryRun dryRun(EventPublisher events) {
    VerificationOptions options = options();
    boolean hasSink = events.sink().isPresent();
    boolean fingerprints = hasSink && !engine.lacking().containsKey(Capability.FINGERPRINTS);
    VerificationOptions used = fingerprints ? options.with(Check.COMPUTE_FINGERPRINT) : options;
    SelfChecker checker =
        new SelfChecker(
            used, refusedOptions(), policies(), filler(Map.of(), Map.of()), defaultRoot, loader);
    String notice = "Invaract is in dry-run mode and enforces nothing";
    LOG.info("{}: self-check options {}, events {}", notice, options, hasSink ? "on" : "off");
    return new DryRun(engine, checker, new DryRunReport(engine, events, setup.onDraft()));
  }

  Set<Check> refusedOptions() {
    return Capability.refusedOptions(engine.lacking().keySet());
  }

  VerificationOptions options() {
    return setup.options().with(settings.options());
  }

  List<OrgPolicy> policies() {
    List<String> files = new ArrayList<>(settings.list(Text.ORG_POLICY_OVERLAYS));
    settings.get(Text.ORG_POLICY).ifPresent(base -> files.add(0, base));
    OrgPolicyParser parser = OrgPolicyParser.using(engine.files());
    return read(Text.ORG_POLICY, () -> files.stream().map(parser::read).toList(), List.of());
  }

  LocationFiller filler() {
    if (references == null) {
      Optional<String> map = settings.get(Text.LOCATION_MAP);
      references = map.map(file -> PropertiesFiles.parse(text(file), file)).orElse(Map.of());
    }
    return filler(settings.get(Group.VAR), references);
  }

  private LocationFiller filler(Map<String, String> variables, Map<String, String> references) {
    return new LocationFiller(
        variables, references, settings.spell(Group.VAR), settings.spell(Text.LOCATION_MAP));
  }

  private Optional<NotificationSink> sink() {
    Optional<String> config = settings.get(Text.NOTIFY_CONFIG);
    return setup.sink() != null || config.isEmpty()
        ? Optional.ofNullable(setup.sink())
        : NotificationSinkFactory.create(
            NotificationConfig.parse(text(config.get()), config.get()));
  }

  private RunListener lineage(String url, EventPublisher events) {
    Map<String, String> config =
        settings
            .get(Text.NOTIFY_CONFIG)
            .map(file -> PropertiesFiles.parse(text(file), file))
            .orElse(Map.of());
    Map<String, String> tuning = new SinkSettings(config).under(LineageTransport.PREFIX);
    return new SafeListener(
        new LineageRun(engine, events, LineageTransport.open(engine, url, tuning)));
  }

  private ScratchArea scratch(List<String> listed, LocationFiller filler) {
    List<Problem> unset = new ArrayList<>();
    Position where = new Position(settings.spell(Text.SCRATCH), 0);
    List<String> locations = new ArrayList<>(listed);
    locations.replaceAll(location -> filler.fill(location, where, unset::add));
    if (!unset.isEmpty()) {
      throw new InvalidFileException(unset);
    }
    return new ScratchArea(locations, defaultRoot);
  }

  private String text(String file) {
    return TextFiles.read(engine.files(), file);
  }

  private <T> T read(Text setting, Supplier<T> reader, T fallback) {
    try {
      return reader.get();
    } catch (Exception | LinkageError e) {
      if (isDryRun()) {
        String key = settings.spell(setting);
        LOG.warn("Invaract dry run goes on without {}: {}", key, FailureMessages.describe(e));
        return fallback;
      }
      if (e instanceof InvalidFileException invalid) {
        throw cannotStart(invalid.problems().stream().map(Problem::toString).toList());
      }
      throw e;
    }
  }

  private static IllegalArgumentException cannotStart(List<String> faults) {
    String list = faults.stream().map(Explanation::oneLine).collect(joining("\n- "));
    return new IllegalArgumentException("Invaract can't start:\n- " + list);
  }
}
