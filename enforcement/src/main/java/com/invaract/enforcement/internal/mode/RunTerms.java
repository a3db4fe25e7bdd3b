package com.invaract.enforcement.internal.mode;

import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.EnforcementBlock;
import com.invaract.contract.WhenHalfWritten;
import com.invaract.enforcement.spi.PinnedSettings;
import com.invaract.enforcement.spi.Settings;
import com.invaract.enforcement.spi.Settings.Flag;
import com.invaract.enforcement.spi.Settings.Text;
import com.invaract.verification.VerificationOptions;
import com.invaract.verification.VerificationOptions.Check;
import com.invaract.verification.spi.Explanation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What holds for a run, once its settings, its contract's block and the policies are weighed. */
public record RunTerms(
    Settings settings, EnforcementBlock block, List<Dataset> outputs, PolicyFloor floor) {
  /** Those of a run without a contract. */
  public static RunTerms of(Settings settings) {
    PolicyFloor none = new PolicyFloor(List.of(), VerificationOptions.defaults());
    return new RunTerms(settings, EnforcementBlock.NONE, List.of(), none);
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

  /** An output's own key beats the run's, unless {@code fail} is pinned. */
  public boolean onlyWarns(Dataset output) {
    String own = output.option(DatasetOption.ON_VIOLATION);
    return (own == null || failIsPinned()) ? onlyWarns() : own.equals("warn");
  }

  public WhenHalfWritten whenHalfWritten(Dataset output) {
    WhenHalfWritten asked = output.option(DatasetOption.WHEN_HALF_WRITTEN);
    return (asked == null || (asked == WhenHalfWritten.FINISH && failIsPinned()))
        ? WhenHalfWritten.STOP
        : asked;
  }

  /** Whether a policy's findings stop a write for which only the contract asks for warnings. */
  public boolean policyStillStops() {
    return !settings.onlyWarns() && floor.judgesWrites();
  }

  /**
   * Whether the contract would let a finding pass, so that a policy's must be told from its own.
   */
  public boolean mayWaivePolicy() {
    return (policyStillStops() && (onlyWarns() || outputs.stream().anyMatch(this::onlyWarns)))
        || (floor.judgesWrites() && outputs.stream().anyMatch(this::finishes));
  }

  public boolean mayStop() {
    return !onlyWarns() || policyStillStops() || !outputs.stream().allMatch(this::onlyWarns);
  }

  public boolean onlyCountsBadRows(Dataset output) {
    return onlyWarns(output)
        && !(policyStillStops() && floor.options().has(Check.RUNTIME_DATA_QUALITY));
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

  /**
   * The contract's scratch, where a policy keeps it from holding in full. A swap still needs a
   * place to which it renames an output and which it drops, and no rule or option judges either
   * step.
   */
  public List<String> backupScratch() {
    return floor.judgesSteps() && !settings.isPinned(Settings.key(Text.SCRATCH))
        ? block.scratch()
        : List.of();
  }

  /** Whether a command that can't be translated may run. Its package may be given, or left out. */
  public boolean allows(String command) {
    return sum(Text.ALLOW_COMMANDS, block.allowCommands(), floor.judgesWrites()).stream()
        .anyMatch(name -> name.equals(command) || name.endsWith("." + command));
  }

  /** A sentence for each key of the contract that does not hold as it is written. */
  public List<String> overrides() {
    List<String> lines = new ArrayList<>();
    String reaction = block.onViolation();
    if (reaction != null && reaction.equals("warn") != onlyWarns()) {
      lines.add(beaten(Settings.key(Text.ON_VIOLATION)));
    } else if (onlyWarns() && policyStillStops()) {
      lines.add("'onViolation: warn' does not cover the rules and options that a policy injects");
    }
    outputs.forEach(output -> noteOverrides(output, lines));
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

  boolean finishes(Dataset output) {
    return whenHalfWritten(output) == WhenHalfWritten.FINISH;
  }

  private boolean failIsPinned() {
    return settings.isPinned(Settings.key(Text.ON_VIOLATION)) && !settings.onlyWarns();
  }

  private void noteOverrides(Dataset output, List<String> lines) {
    if ("warn".equals(output.option(DatasetOption.ON_VIOLATION))) {
      noteOverride("onViolation: warn", output, policyStillStops(), lines);
    }
    if (output.option(DatasetOption.WHEN_HALF_WRITTEN) == WhenHalfWritten.FINISH) {
      noteOverride("whenHalfWritten: finish", output, floor.judgesWrites(), lines);
    }
  }

  private void noteOverride(String key, Dataset output, boolean meetsPolicy, List<String> lines) {
    String subject = "'%s' of output '%s' ".formatted(key, Explanation.oneLine(output.name()));
    if (failIsPinned()) {
      lines.add(
          subject
              + "is ignored, because %s is pinned by %s"
                  .formatted(settings.spell(Text.ON_VIOLATION), PinnedSettings.VARIABLE));
    } else if (meetsPolicy) {
      lines.add(subject + "does not cover the rules and options that a policy injects");
    }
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
            : "'%s' is ignored%s, because it would bypass what a policy injects; set %s instead"
                .formatted(
                    key,
                    list == Text.SCRATCH
                        ? " except to rename an output aside and to drop a table"
                        : "",
                    settings.spell(list)));
  }

  private String beaten(String key) {
    String how = settings.isPinned(key) ? "pinned by " + PinnedSettings.VARIABLE : "set";
    return "'%s' is ignored, because %s is %s".formatted(key, settings.spell(key), how);
  }
}
