package com.invaract.enforcement.internal.startup;

import com.invaract.contract.Contract;
import com.invaract.contract.ContractParser;
import com.invaract.contract.ContractValidator;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetCheck;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.InvalidFileException;
import com.invaract.contract.OrgPolicy;
import com.invaract.contract.Position;
import com.invaract.contract.Problem;
import com.invaract.contract.spi.IdleConstraints;
import com.invaract.contract.spi.Quoted;
import com.invaract.contract.spi.Sha256;
import com.invaract.contract.spi.url.SafeUrls;
import com.invaract.enforcement.internal.events.EventPublisher;
import com.invaract.enforcement.internal.mode.ContractInForce;
import com.invaract.enforcement.internal.mode.PolicyFloor;
import com.invaract.enforcement.internal.mode.RunTerms;
import com.invaract.enforcement.internal.source.ContractLookup;
import com.invaract.enforcement.internal.staging.StagedVerifier;
import com.invaract.enforcement.spi.Settings;
import com.invaract.enforcement.spi.Settings.Text;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.VerificationOptions;
import com.invaract.verification.VerificationOptions.Check;
import com.invaract.verification.VerificationResult;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.notification.ContractValidationEvent.Status;
import com.invaract.verification.spi.Capability;
import com.invaract.verification.spi.Explanation;
import com.invaract.verification.spi.Verifier;
import com.invaract.verification.spi.dataset.LocationFiller;
import com.invaract.verification.spi.dataset.ScratchArea;
import com.invaract.verification.spi.policy.Policies;
import com.invaract.verification.spi.policy.PolicyOutcome;
import java.io.File;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds the job's contract, applies the policies, and stops the job if it can't be enforced. */
public record ContractLoader(RunInputs inputs, EventPublisher events) {
  private static final Logger LOG = LoggerFactory.getLogger("com.invaract.Invaract");

  public ContractInForce load() {
    List<OrgPolicy> policies = inputs.policies();
    LocationFiller filler = inputs.filler();
    try {
      LocalDate today = LocalDate.now(ZoneOffset.UTC);
      PolicyOutcome governed =
          Policies.apply(runnable(filler.fill(find())), policies, today, inputs.loader);
      return compile(governed, PolicyFloor.of(policies, governed));
    } catch (InvalidFileException e) {
      Contract given = inputs.setup.contract();
      String name = given != null ? given.reference() : fileName();
      Stream<Problem> errors = e.problems().stream().filter(Problem::isError);
      stopOn(errors.map(this::invalid).toList(), name, Map.of());
      throw e;
    }
  }

  /** Finds the faults that show only with the locations filled in, or only to the engine. */
  private Contract runnable(Contract contract) {
    List<Problem> problems = new ArrayList<>();
    if (contract.outputs().stream().anyMatch(out -> out.option(DatasetOption.QUARANTINE) != null)) {
      problems.addAll(ContractValidator.validate(contract));
    }
    for (Dataset output : contract.outputs()) {
      for (DatasetCheck check : output.checks()) {
        if (check instanceof DatasetCheck.Expression expression) {
          inputs
              .engine
              .faultOfCondition(expression.sql())
              .map(why -> "the SQL of the check " + Quoted.bare(check.toString()) + " " + why)
              .ifPresent(why -> problems.add(Problem.error(check.position().of("sql"), why)));
        }
      }
    }
    if (problems.stream().anyMatch(Problem::isError)) {
      throw new InvalidFileException(problems);
    }
    return contract;
  }

  private Contract find() {
    Contract given = inputs.setup.contract();
    Contract contract = given != null ? given : read();
    List<Problem> problems = new ArrayList<>(ContractValidator.unlocated(contract));
    if (given != null) {
      problems.addAll(ContractValidator.validate(given));
    }
    if (problems.stream().anyMatch(Problem::isError)) {
      throw new InvalidFileException(problems);
    }
    if (given != null) {
      events.setContractDigest(Sha256.hex(given.toYaml()));
    }
    return contract;
  }

  /**
   * The digest covers the bytes of the contract, then those of each ODCS file that it points at.
   */
  private Contract read() {
    ContractLookup lookup = inputs.lookup();
    if (!(lookup instanceof ContractLookup.Located located)) {
      String reason =
          lookup instanceof ContractLookup.Absent absent
              ? "this job has no contract: %s; add one, or set %s"
                  .formatted(absent.reason(), inputs.settings.spell(Text.ON_MISSING_CONTRACT))
              : ((ContractLookup.Unreachable) lookup).reason();
      throw new InvalidFileException(List.of(Problem.error(Position.NONE, reason)));
    }
    MessageDigest digest = Sha256.newDigest();
    Contract contract =
        ContractParser.using(file -> new DigestInputStream(located.opener().open(file), digest))
            .withOdcsServer(inputs.settings.get(Text.ODCS_SERVER).orElse(null))
            .read(located.file());
    events.setContractDigest(HexFormat.of().formatHex(digest.digest()));
    return located.confirmed(contract);
  }

  private String fileName() {
    return inputs.lookup() instanceof ContractLookup.Located located
        ? new File(SafeUrls.inText(located.file())).getName()
        : "(none)";
  }

  private ContractInForce compile(PolicyOutcome governed, PolicyFloor floor) {
    Contract contract = governed.contract();
    RunTerms terms =
        new RunTerms(inputs.settings, contract.enforcement(), contract.outputs(), floor);
    VerificationOptions options = inputs.options().with(terms.options());
    warn(contract, "falls short of", governed.warnings());
    if (inputs.settings.onlyWarns()) {
      warn(contract, "breaks", governed.violations());
    } else {
      stopOn(governed.violations(), contract.reference(), contract.extensions());
    }
    String adapter = "the " + inputs.engine.name() + " adapter";
    List<Violation> unsupported =
        Capability.unsupported(adapter, inputs.engine.lacking(), contract, options);
    stopOn(unsupported, contract.reference(), contract.extensions());
    ScratchArea scratch = inputs.scratch(terms.scratch());
    StagedVerifier verifier = verifier(contract, scratch, options);
    Optional<Problem> idle =
        IdleConstraints.notice(
            contract, keys(options::has), keys(inputs.refusedOptions()::contains));
    Stream.concat(contract.notices().stream(), idle.stream())
        .forEach(notice -> LOG.warn("{}", Explanation.oneLine(notice.toString())));
    terms.overrides().forEach(line -> LOG.warn("Invaract: the contract's {}", line));
    LOG.info(
        "Invaract enforces contract {}: inputs={}, outputs={}, rules={}, options {}, onViolation={}{}, events {}",
        Explanation.oneLine(contract.reference()),
        contract.inputs().size(),
        contract.outputs().size(),
        contract.rules().size(),
        options,
        terms.onlyWarns() ? "warn" : "fail",
        inputs.settings.is(Settings.Flag.CHECK_ONLY) ? ", checkOnly" : "",
        events.sink().isPresent() ? "on" : "off");
    Optional<StagedVerifier> withoutPolicy =
        terms.mayWaivePolicy()
            ? Optional.of(verifier(floor.takenFrom(contract), scratch, floor.takenFrom(options)))
            : Optional.empty();
    return new ContractInForce(verifier, terms, withoutPolicy);
  }

  private static Set<String> keys(Predicate<Check> chosen) {
    return Stream.of(Check.values()).filter(chosen).map(Check::key).collect(Collectors.toSet());
  }

  private StagedVerifier verifier(
      Contract contract, ScratchArea scratch, VerificationOptions options) {
    return new StagedVerifier(
        contract,
        scratch,
        each ->
            new Verifier(
                each, options, inputs.refusedOptions(), inputs.defaultRoot, inputs.loader));
  }

  private Violation invalid(Problem problem) {
    String message = problem.position().line() == 0 ? problem.toString() : problem.message();
    String fix =
        "Correct the contract or the settings that it needs; `invaract validate` checks a file without %s."
            .formatted(inputs.engine.name());
    return Violation.of(ViolationType.INVALID_CONTRACT, message, fix)
        .withPosition(problem.position());
  }

  private void warn(Contract contract, String verb, List<Violation> found) {
    if (!found.isEmpty()) {
      String name = contract.reference();
      String headline = "Contract " + name + " " + verb + " the organization's policy.";
      LOG.warn("{}", Explanation.of(headline, found));
      events.validation(VerificationResult.of(name, found), Status.WARNED, contract.extensions());
    }
  }

  private void stopOn(List<Violation> found, String contract, Map<String, Object> metadata) {
    if (!found.isEmpty()) {
      VerificationResult result = VerificationResult.of(contract, found);
      events.validation(result, Status.FAILED, metadata);
      events.flush();
      String headline =
          "Contract " + contract + " can't be enforced, so the job is stopped at its start.";
      throw new ContractViolationException(Explanation.of(headline, found), result, null);
    }
  }
}
