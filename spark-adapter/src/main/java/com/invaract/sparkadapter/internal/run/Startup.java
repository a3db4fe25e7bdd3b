package com.invaract.sparkadapter.internal.run;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.invaract.contract.Contract;
import com.invaract.contract.ContractParser;
import com.invaract.contract.ContractValidator;
import com.invaract.contract.InvalidFileException;
import com.invaract.contract.OrgPolicy;
import com.invaract.contract.OrgPolicyParser;
import com.invaract.contract.Position;
import com.invaract.contract.Problem;
import com.invaract.contract.internal.PropertiesFiles;
import com.invaract.sparkadapter.internal.dataset.Storage;
import com.invaract.sparkadapter.internal.guard.Guards;
import com.invaract.sparkadapter.internal.guard.Rejections;
import com.invaract.sparkadapter.internal.settings.SettingFiles;
import com.invaract.sparkadapter.internal.settings.Settings;
import com.invaract.sparkadapter.internal.settings.Settings.Text;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.VerificationOptions;
import com.invaract.verification.VerificationResult;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.internal.Capability;
import com.invaract.verification.internal.Explanation;
import com.invaract.verification.internal.Verifier;
import com.invaract.verification.internal.identity.LocationFiller;
import com.invaract.verification.internal.identity.ScratchArea;
import com.invaract.verification.internal.policy.Policies;
import com.invaract.verification.internal.policy.PolicyOutcome;
import com.invaract.verification.notification.ContractValidationEvent.Status;
import com.invaract.verification.notification.NotificationConfig;
import com.invaract.verification.notification.NotificationSink;
import com.invaract.verification.notification.NotificationSinkFactory;
import java.io.File;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads and checks all that an application is given, so that a fault stops it at its start. */
final class Startup {
  private static final Logger LOG = LoggerFactory.getLogger("com.invaract.Invaract");
  private static final String ADAPTER = "the Spark adapter";

  private static final String RULE_ALONE =
      "a check rule can't change a plan; use ContractEnforcementRule.install or the extension";

  private final SparkContext context;
  private final Settings settings;
  private final Setup setup;
  private final SettingFiles files;
  private final String defaultRoot;
  private final ClassLoader loader =
      requireNonNullElse(
          Thread.currentThread().getContextClassLoader(), Startup.class.getClassLoader());

  Startup(SparkContext context, Settings settings, Setup setup) {
    this.context = context;
    this.settings = settings;
    this.setup = setup;
    this.files = new SettingFiles(context.hadoopConfiguration());
    this.defaultRoot = new Storage(context.hadoopConfiguration()).defaultRoot();
  }

  /** Even a dry run must not go on to write when it was told not to. */
  void requireRulesForCheckOnly() {
    if (setup.checkRuleOnly() && settings.is(Settings.Flag.CHECK_ONLY)) {
      throw cannotStart(List.of(Settings.PREFIX + "checkOnly is on, but " + RULE_ALONE));
    }
  }

  Application enforcing() {
    requireRulesForCheckOnly();
    List<String> faults = new ArrayList<>(settings.faults());
    if (faults.isEmpty() && setup.contract() == null && settings.get(Text.CONTRACT).isEmpty()) {
      faults.add(
          "set "
              + Text.CONTRACT.fullKey()
              + " to a contract file, or "
              + Settings.PREFIX
              + "dryRun=true to infer one");
    }
    if (!faults.isEmpty()) {
      throw cannotStart(faults);
    }
    Events events = new Events(readOrStop(this::sink), context, settings);
    LocationFiller filler = readOrStop(this::filler);
    ScratchArea scratch = readOrStop(() -> scratch(filler));
    Verifier verifier = verifier(filler, events);
    if (settings.is(Settings.Flag.FAIL_ON_MISSING_OUTPUT)) {
      ExitStatus.arm();
    }
    Contract contract = verifier.declarations().contract();
    contract.notices().forEach(notice -> LOG.warn("{}", Explanation.oneLine(notice.toString())));
    LOG.info(
        "Invaract enforces contract {}: {} inputs, {} outputs, {} rules, options {}, onViolation={}{}, events {}",
        Explanation.oneLine(contract.reference()),
        contract.inputs().size(),
        contract.outputs().size(),
        contract.rules().size(),
        verifier.options(),
        settings.onlyWarns() ? "warn" : "fail",
        settings.is(Settings.Flag.CHECK_ONLY) ? ", checkOnly" : "",
        events.hasSink() ? "on" : "off");
    Application application =
        new Application(
            context, new Enforcement(verifier, settings, events), scratch, settings, events);
    if (!setup.checkRuleOnly()) {
      events.sink().ifPresent(application::reportWritesTo);
    }
    Guards guards = application.guards();
    if (guards != null && settings.onlyWarns() && !events.hasSink()) {
      // Bad rows are counted, and logged, as a write is reported.
      application.reportWritesTo(event -> {});
    } else if (guards != null && !settings.onlyWarns()) {
      context
          .listenerBus()
          .addToQueue(
              new Rejections(
                  result -> events.validation(result, Status.FAILED, contract.extensions())),
              Applications.QUEUE);
    }
    return application;
  }

  private Verifier verifier(LocationFiller filler, Events events) {
    List<OrgPolicy> policies = readOrStop(this::policies);
    try {
      PolicyOutcome outcome =
          Policies.apply(
              filler.fill(contract()), policies, LocalDate.now(java.time.ZoneOffset.UTC), loader);
      Contract contract = outcome.contract();
      VerificationOptions options =
          setup.options().with(settings.options()).with(outcome.options());
      warn(
          "Contract " + contract.reference() + " falls short of the organization's policy.",
          contract,
          outcome.warnings(),
          events);
      if (settings.onlyWarns()) {
        warn(
            "Contract " + contract.reference() + " breaks the organization's policy.",
            contract,
            outcome.violations(),
            events);
      } else {
        stopOn(outcome.violations(), contract.reference(), contract.extensions(), events);
      }
      stopOn(
          Capability.unsupported(ADAPTER, lacking(), contract, options),
          contract.reference(),
          contract.extensions(),
          events);
      return new Verifier(contract, options, defaultRoot, loader);
    } catch (InvalidFileException e) {
      String name =
          Optional.ofNullable(setup.contract())
              .map(Contract::reference)
              .orElseGet(() -> new File(settings.get(Text.CONTRACT).orElseThrow()).getName());
      stopOn(
          e.problems().stream().filter(Problem::isError).map(Startup::invalid).toList(),
          name,
          Map.of(),
          events);
      throw e;
    }
  }

  private Contract contract() {
    Contract given = setup.contract();
    Contract contract =
        given != null
            ? given
            : ContractParser.using(files)
                .withOdcsServer(settings.get(Text.ODCS_SERVER).orElse(null))
                .read(settings.get(Text.CONTRACT).orElseThrow());
    List<Problem> problems = new ArrayList<>(ContractValidator.unlocated(contract));
    if (given != null) {
      problems.addAll(ContractValidator.validate(given));
    }
    if (problems.stream().anyMatch(Problem::isError)) {
      throw new InvalidFileException(problems);
    }
    return contract;
  }

  private Map<Capability, String> lacking() {
    return setup.checkRuleOnly() ? Map.of(Capability.RUNTIME_DATA_QUALITY, RULE_ALONE) : Map.of();
  }

  List<OrgPolicy> policies() {
    return Stream.concat(
            settings.get(Text.ORG_POLICY).stream(),
            settings.list(Text.ORG_POLICY_OVERLAYS).stream())
        .map(OrgPolicyParser.using(files)::read)
        .toList();
  }

  @Nullable NotificationSink sink() {
    if (setup.sink() != null) {
      return setup.sink();
    }
    return settings
        .get(Text.NOTIFY_CONFIG)
        .flatMap(
            file ->
                NotificationSinkFactory.create(NotificationConfig.parse(files.text(file), file)))
        .orElse(null);
  }

  LocationFiller filler() {
    Map<String, String> references =
        settings
            .get(Text.LOCATION_MAP)
            .map(file -> PropertiesFiles.parse(files.text(file), file))
            .orElse(Map.of());
    return new LocationFiller(
        settings.get(Settings.Group.VARIABLES),
        references,
        Settings.Group.VARIABLES.fullPrefix(),
        Text.LOCATION_MAP.fullKey());
  }

  ScratchArea scratch(LocationFiller filler) {
    List<Problem> unset = new ArrayList<>();
    List<String> locations =
        settings.list(Text.SCRATCH).stream()
            .map(
                location ->
                    filler.fill(location, new Position(Text.SCRATCH.fullKey(), 0), unset::add))
            .toList();
    if (!unset.isEmpty()) {
      throw new InvalidFileException(unset);
    }
    return new ScratchArea(locations, defaultRoot);
  }

  private static <T extends @Nullable Object> T readOrStop(Supplier<T> read) {
    try {
      return read.get();
    } catch (InvalidFileException e) {
      throw cannotStart(e.problems().stream().map(Problem::toString).toList());
    }
  }

  private static IllegalArgumentException cannotStart(List<String> faults) {
    return new IllegalArgumentException(
        "Invaract can't start:"
            + faults.stream().map(fault -> "\n- " + Explanation.oneLine(fault)).collect(joining()));
  }

  private static Violation invalid(Problem problem) {
    String message = problem.position().line() == 0 ? problem.toString() : problem.message();
    return Violation.of(
            ViolationType.INVALID_CONTRACT,
            message,
            "Correct the contract or the settings that it needs; `invaract validate` checks a file without Spark.")
        .withPosition(problem.position());
  }

  private static void warn(
      String headline, Contract contract, List<Violation> violations, Events events) {
    if (!violations.isEmpty()) {
      LOG.warn("{}", Explanation.of(headline, violations));
      events.validation(
          VerificationResult.of(contract.reference(), violations),
          Status.WARNED,
          contract.extensions());
    }
  }

  private static void stopOn(
      List<Violation> violations, String contract, Map<String, Object> metadata, Events events) {
    if (!violations.isEmpty()) {
      VerificationResult result = VerificationResult.of(contract, violations);
      events.validation(result, Status.FAILED, metadata);
      events.flush();
      throw new ContractViolationException(
          Explanation.of(
              "Contract " + contract + " can't be enforced, so the job is stopped at its start.",
              violations),
          result,
          null);
    }
  }
}
