package com.invaract.beam.internal.run;

import static java.util.Objects.requireNonNullElse;

import com.invaract.enforcement.spi.PinnedSettings;
import com.invaract.enforcement.spi.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A pipeline's Invaract options.
 *
 * @param common those that every engine has
 */
public record BeamSettings(BeamSdk sdk, Settings common, TrustedSteps trusted) {
  public static final String TRUSTED_STEPS = "trustedSteps";
  private static final String VAR = "var";

  /** The key of each setting, apart from the delegate, which is the front end's to read. */
  public static final List<String> KEYS =
      Stream.concat(Settings.KEYS.stream(), Stream.of(VAR, TRUSTED_STEPS)).toList();

  /** Beam's options have fixed names, so each group is given as a comma list of key=value. */
  static final Map<Settings.Group, String> GROUP_LISTS =
      Map.of(
          Settings.Group.VAR, VAR,
          Settings.Group.JOB_METADATA, Settings.key(Settings.Text.JOB_ATTRIBUTES),
          Settings.Group.CONTRACT_METADATA, Settings.key(Settings.Text.CONTRACT_METADATA));

  private static final Logger LOG = LoggerFactory.getLogger("com.invaract.Invaract");

  /**
   * Reads the options that were given, and lays the platform's pinned settings over them.
   *
   * @param given by their {@link #KEYS}
   */
  public static BeamSettings of(
      BeamSdk sdk, Map<String, String> given, Map<String, String> environment) {
    Map<String, String> values = new HashMap<>(given);
    List<String> trusted = entries(values.remove(TRUSTED_STEPS));
    List<String> faults = new ArrayList<>();
    List<String> variables = entries(values.remove(VAR));
    for (int i = 0; i < variables.size(); i++) {
      String[] parts = variables.get(i).split("=", 2);
      if (parts.length == 2 && !parts[0].isBlank()) {
        values.put(Settings.key(Settings.Group.VAR) + parts[0].strip(), parts[1]);
      } else {
        faults.add("entry " + (i + 1) + " of " + sdk.spell(VAR) + " is not key=value");
      }
    }
    Settings common = PinnedSettings.over(new Settings(values, sdk::spell, faults), environment);
    if (!trusted.isEmpty() && common.isPinned(Settings.key(Settings.Text.ALLOW_COMMANDS))) {
      LOG.warn(
          "Invaract ignores the job's {}, because {} pins allowCommands",
          sdk.spell(TRUSTED_STEPS),
          PinnedSettings.VARIABLE);
      trusted = List.of();
    }
    return new BeamSettings(sdk, common, new TrustedSteps(trusted));
  }

  public boolean isCheckOnly() {
    return common.is(Settings.Flag.CHECK_ONLY);
  }

  private static List<String> entries(@Nullable String list) {
    return Stream.of(requireNonNullElse(list, "").split(","))
        .map(String::strip)
        .filter(entry -> !entry.isEmpty())
        .toList();
  }
}
