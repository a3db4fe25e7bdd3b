package com.invaract.contract.internal.validate;

import com.invaract.contract.Contract;
import com.invaract.contract.EnforcementBlock;
import com.invaract.contract.Position;
import com.invaract.contract.internal.ProblemCollector;
import com.invaract.contract.internal.yaml.YamlSection;
import com.invaract.contract.spi.Quoted;
import java.util.List;
import java.util.stream.Stream;

/** Checks a contract's {@code enforcement}, which code may have built. */
public final class EnforcementChecks {
  public static final List<String> REACTIONS = List.of("fail", "warn");

  /** The names of the verification options, which this module can't see. */
  public static final List<String> OPTIONS =
      List.of(
          "rejectUndeclaredInputs",
          "rejectUndeclaredFields",
          "rejectOpaqueInputs",
          "staticDataQuality",
          "runtimeDataQuality",
          "roleConsistency",
          "computeFingerprint");

  public static final List<String> SWITCHES =
      Stream.concat(Stream.of("failOnMissingOutput"), OPTIONS.stream()).toList();

  private EnforcementChecks() {}

  static void check(Contract contract, ProblemCollector faults) {
    EnforcementBlock block = contract.enforcement();
    Position at = contract.position().of("enforcement");
    String reaction = block.onViolation();
    if (reaction != null && !REACTIONS.contains(reaction)) {
      faults.error(at, "'onViolation' must be fail or warn, not " + Quoted.of(reaction));
    }
    block.switchedOn().stream()
        .filter(key -> !SWITCHES.contains(key))
        .forEach(key -> faults.error(at, YamlSection.unknownKey(key, "'enforcement'", SWITCHES)));
    if (block.scratch().stream().anyMatch(String::isBlank)) {
      faults.error(at, "'scratch' has an empty entry");
    }
    if (block.allowCommands().stream().anyMatch(String::isBlank)) {
      faults.error(at, "'allowCommands' has an empty entry");
    }
  }
}
