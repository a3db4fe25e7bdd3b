package com.invaract.enforcement.internal.mode;

import com.invaract.contract.EnforcementBlock;
import com.invaract.enforcement.spi.PinnedSettings;
import com.invaract.enforcement.spi.Settings;
import com.invaract.enforcement.spi.Settings.Flag;
import com.invaract.enforcement.spi.Settings.Text;
import com.invaract.verification.VerificationOptions;
import com.invaract.verification.VerificationOptions.Check;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What holds for a run, once its settings, its contract's block and the policies are weighed. */
public record RunTerms(Settings settings, EnforcementBlock block, PolicyFloor floor) {
  /** Those of a run without a contract. */
  public static RunTerms of(Settings settings) {
    PolicyFloor none = new PolicyFloor(List.of(), VerificationOptions.defaults());
    return new RunTerms(settings, EnforcementBlock.NONE, none);
  }

  public VerificationOptions options() {
    VerificationOptions options = settings.options().with(floor.options());
    for (Check check : Check.values()) {
      boolean asked = block.switchedOn().contains(check.key()) && !settings.isPinned(check.key());
      options = asked ? options.with(check) : options;
    }
    return options;
  }

  public boolean onlyWarns() {
    return settings.isSet(Text.ON_VIOLATION)
        ? settings.onlyWarns()
        : "warn".equals(block.onViolation());
  }

  /**
   * Whether only the contract asks for warnings, so that a policy's findings still stop a write.
   */
  public boolean policyStillStops() {
    return onlyWarns() && !settings.onlyWarns() && floor.judgesWrites();
  }

  public boolean onlyCountsBadRows() {
    return onlyWarns() && !(policyStillStops() && floor.options().has(Check.RUNTIME_DATA_QUALITY));
  }

  public boolean failsOnMissingOutput() {
    Flag flag = Flag.FAIL_ON_MISSING_OUTPUT;
    return settings.isSet(flag)
        ? settings.is(flag)
        : block.switchedOn().contains(Settings.key(flag));
  }

  public List<String> scratch() {
    return sum(Text.SCRATCH, block.scratch(), floor.judgesSteps());
  }

  /** Whether a command that can't be translated may run. Its package may be given, or left out. */
  public boolean allows(String command) {
    return sum(Text.ALLOW_COMMANDS, block.allowCommands(), floor.judgesWrites()).stream()
        .anyMatch(name -> name.equals(command) || name.endsWith("." + command));
  }

  /** A sentence for each key of the contract's block that does not hold as it is written. */
  public List<String> overrides() {
    List<String> lines = new ArrayList<>();
    String reaction = block.onViolation();
    if (reaction != null && reaction.equals("warn") != onlyWarns()) {
      lines.add(beaten(Settings.key(Text.ON_VIOLATION)));
    } else if (policyStillStops()) {
      lines.add("'onViolation: warn' does not cover the rules and options that a policy injects");
    }
    for (String key : block.switchedOn()) {
      VerificationOptions options = options();
      boolean holds =
          key.equals(Settings.key(Flag.FAIL_ON_MISSING_OUTPUT))
              ? failsOnMissingOutput()
              : Stream.of(Check.values()).anyMatch(c -> c.key().equals(key) && options.has(c));
      if (!holds) {
        lines.add(beaten(key));
      }
    }
    noteDropped(Text.SCRATCH, block.scratch(), floor.judgesSteps(), lines);
    noteDropped(Text.ALLOW_COMMANDS, block.allowCommands(), floor.judgesWrites(), lines);
    return lines;
  }

  private List<String> sum(Text list, List<String> ofContract, boolean bypassesPolicy) {
    return bypassesPolicy || settings.isPinned(Settings.key(list))
        ? settings.list(list)
        : Stream.concat(settings.list(list).stream(), ofContract.stream()).toList();
  }

  private void noteDropped(
      Text list, List<String> ofContract, boolean bypassesPolicy, List<String> lines) {
    if (sum(list, ofContract, bypassesPolicy).containsAll(ofContract)) {
      return;
    }
    String key = Settings.key(list);
    lines.add(
        settings.isPinned(key)
            ? beaten(key)
            : "'%s' is ignored, because it would bypass what a policy injects; set %s instead"
                .formatted(key, settings.spell(list)));
  }

  private String beaten(String key) {
    String how = settings.isPinned(key) ? "pinned by " + PinnedSettings.VARIABLE : "set";
    return "'%s' is ignored, because %s is %s".formatted(key, settings.spell(key), how);
  }
}
