package com.invaract.enforcement.spi;

import com.invaract.contract.spi.NearestWord;
import com.invaract.verification.VerificationOptions;
import com.invaract.verification.VerificationOptions.Check;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A job's settings, by keys that are the same on every engine, such as {@code dryRun}. */
public final class Settings {
  /** A setting that is true or false, and off unless set. Its key is its name in camel case. */
  public enum Flag {
    DRY_RUN,
    DRAFT_USED_FIELDS_ONLY,
    CHECK_ONLY,
    FAIL_ON_MISSING_OUTPUT
  }

  /** A setting that is text. Its key is its name in camel case. */
  public enum Text {
    CONTRACT,
    CONTRACT_DIR,
    REGISTRY_URL,
    REGISTRY_TOKEN_ENV,
    ON_MISSING_CONTRACT,
    LOCATION_MAP,
    SCRATCH,
    ALLOW_COMMANDS,
    DRAFT_PATH,
    DRAFT_DIR,
    CONTRACT_METADATA,
    JOB_ATTRIBUTES,
    NOTIFY_CONFIG,
    JOB_ID,
    ORG_POLICY,
    ORG_POLICY_OVERLAYS,
    ODCS_SERVER,
    OPEN_LINEAGE_URL,
    OPEN_LINEAGE_NAMESPACE,
    OPEN_LINEAGE_API_KEY_ENV,
    ON_VIOLATION
  }

  /** Settings whose keys end in a name that the user chooses, such as {@code job.metadata.team}. */
  public enum Group {
    VAR,
    CONTRACT_METADATA,
    JOB_METADATA
  }

  private static final Pattern WORD_START = Pattern.compile("_(.)");
  private static final List<String> FLAGS =
      Stream.concat(
              Stream.of(Flag.values()).map(Settings::key),
              Stream.of(Check.values()).map(Check::key))
          .toList();

  /** The key of every setting that is in no group. */
  public static final List<String> KEYS =
      Stream.concat(FLAGS.stream(), Stream.of(Text.values()).map(Settings::key)).toList();

  private final Map<String, String> values = new TreeMap<>();
  private final List<Flag> flagsOn;
  private final Set<String> faults;
  private final UnaryOperator<String> spelling;
  private final List<String> engineFaults;
  private final Set<String> pinned;

  /**
   * Checks each key and value.
   *
   * @param spelling turns a key into what a user of the engine types
   * @param engineFaults a sentence for each mistake that the engine found itself
   */
  public Settings(
      Map<String, String> given, UnaryOperator<String> spelling, List<String> engineFaults) {
    this(given, spelling, engineFaults, Set.of());
  }

  private Settings(
      Map<String, String> given,
      UnaryOperator<String> spelling,
      List<String> engineFaults,
      Set<String> pinned) {
    this.spelling = spelling;
    this.engineFaults = List.copyOf(engineFaults);
    this.pinned = Set.copyOf(pinned);
    this.faults = new TreeSet<>(engineFaults);
    given.forEach((key, value) -> values.put(key, value.strip()));
    values.forEach((key, value) -> fault(key, value).ifPresent(faults::add));
    spread(Text.JOB_ATTRIBUTES, Group.JOB_METADATA);
    spread(Text.CONTRACT_METADATA, Group.CONTRACT_METADATA);
    this.flagsOn = Stream.of(Flag.values()).filter(flag -> isOn(key(flag))).toList();
  }

  /** One sentence for each unknown key and bad value. Such a value reads as the default. */
  public List<String> faults() {
    return List.copyOf(faults);
  }

  /** A {@link Flag}, a {@link Text} or the start of a {@link Group}, as a user types it. */
  public String spell(Enum<?> setting) {
    return spelling.apply(key(setting));
  }

  public String spell(String key) {
    return spelling.apply(key);
  }

  /** Whether a {@link Flag} or a {@link Text} was given, even as its default. */
  public boolean isSet(Enum<?> setting) {
    return values.containsKey(key(setting));
  }

  /** Whether the value comes from the {@link PinnedSettings}. */
  public boolean isPinned(String key) {
    return pinned.contains(key);
  }

  public boolean is(Flag flag) {
    return flagsOn.contains(flag);
  }

  public Optional<String> get(Text text) {
    return Optional.ofNullable(values.get(key(text))).filter(value -> !value.isEmpty());
  }

  /** The entries of a comma list. */
  public List<String> list(Text text) {
    return Stream.of(get(text).orElse("").split(","))
        .map(String::strip)
        .filter(entry -> !entry.isEmpty())
        .toList();
  }

  public Map<String, String> get(Group group) {
    String prefix = key(group);
    Map<String, String> entries = new TreeMap<>();
    values.keySet().stream()
        .filter(key -> key.startsWith(prefix))
        .forEach(key -> entries.put(key.substring(prefix.length()), values.get(key)));
    return entries;
  }

  public boolean onlyWarns() {
    return "warn".equalsIgnoreCase(get(Text.ON_VIOLATION).orElse("fail"));
  }

  public VerificationOptions options() {
    VerificationOptions options = VerificationOptions.defaults();
    for (Check check : Check.values()) {
      options = isOn(check.key()) ? options.with(check) : options;
    }
    return options;
  }

  Settings spelledAlike(Map<String, String> given) {
    return new Settings(given, spelling, List.of());
  }

  /** The keys that both set, to different values. */
  List<String> differingFrom(Settings other) {
    return values.entrySet().stream()
        .filter(
            own -> !other.values.getOrDefault(own.getKey(), own.getValue()).equals(own.getValue()))
        .map(Map.Entry::getKey)
        .toList();
  }

  Settings pinnedTo(Settings pins) {
    Map<String, String> both = new TreeMap<>(values);
    both.putAll(pins.values);
    return new Settings(both, spelling, engineFaults, pins.values.keySet());
  }

  /** Turns a comma list of {@code key=value} into settings of a group. One set singly wins. */
  private void spread(Text pairs, Group group) {
    List<String> entries = list(pairs);
    Map<String, String> spread = new TreeMap<>();
    for (int i = 0; i < entries.size(); i++) {
      String[] parts = entries.get(i).split("=", 2);
      if (parts.length == 2 && !parts[0].isBlank()) {
        spread.put(key(group) + parts[0].strip(), parts[1].strip());
      } else {
        faults.add("entry " + (i + 1) + " of " + spell(pairs) + " is not key=value");
      }
    }
    spread.forEach(values::putIfAbsent);
  }

  private boolean isOn(String key) {
    return "true".equalsIgnoreCase(values.get(key));
  }

  /** The key of a setting, as it is on every engine. */
  public static String key(Enum<?> setting) {
    String name = setting.name().toLowerCase(Locale.ROOT);
    return setting instanceof Group
        ? name.replace('_', '.') + "."
        : WORD_START.matcher(name).replaceAll(word -> word.group(1).toUpperCase(Locale.ROOT));
  }

  private Optional<String> fault(String key, String value) {
    if (FLAGS.contains(key)) {
      return choice(key, value, List.of("true", "false"));
    }
    if (key.equals(key(Text.ON_VIOLATION))) {
      return choice(key, value, List.of("fail", "warn"));
    }
    if (key.equals(key(Text.ON_MISSING_CONTRACT))) {
      return choice(key, value, List.of("fail", "dryRun", "off"));
    }
    List<String> groups = Stream.of(Group.values()).map(Settings::key).toList();
    if (KEYS.contains(key) || groups.stream().anyMatch(g -> key.startsWith(g) && !key.equals(g))) {
      return Optional.empty();
    }
    // The value is not shown: under a mistyped key it may be a secret.
    List<String> candidates = new ArrayList<>(KEYS);
    groups.forEach(group -> candidates.add(group + key.substring(key.lastIndexOf('.') + 1)));
    String all = String.join(", ", KEYS) + ", var.*, contract.metadata.* and job.metadata.*";
    Optional<String> near = NearestWord.to(key, candidates).map(spelling);
    String advice =
        near.isPresent() ? "did you mean " + near.get() + "?" : "the settings are " + all;
    return Optional.of(spelling.apply(key) + " is not a setting; " + advice);
  }

  private Optional<String> choice(String key, String value, List<String> choices) {
    if (choices.stream().anyMatch(value::equalsIgnoreCase)) {
      return Optional.empty();
    }
    String hint =
        NearestWord.to(value, choices).map(near -> "; did you mean " + near + "?").orElse("");
    String rule = spelling.apply(key) + " must be " + String.join(" or ", choices);
    return Optional.of(rule + ", not '" + value + "'" + hint);
  }
}
