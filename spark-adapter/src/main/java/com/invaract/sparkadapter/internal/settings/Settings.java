package com.invaract.sparkadapter.internal.settings;

import com.invaract.contract.internal.Nearest;
import com.invaract.verification.VerificationOptions;
import com.invaract.verification.VerificationOptions.Check;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import scala.Tuple2;

/** The {@code spark.invaract.*} settings of one {@code SparkContext}. */
public final class Settings {
  public static final String PREFIX = "spark.invaract.";

  /** A setting that is true or false, and off unless set. */
  public enum Flag {
    DRY_RUN("dryRun"),
    CHECK_ONLY("checkOnly"),
    FAIL_ON_MISSING_OUTPUT("failOnMissingOutput");

    private final String key;

    Flag(String key) {
      this.key = key;
    }
  }

  /** A setting that is free text. */
  public enum Text {
    CONTRACT("contract"),
    LOCATION_MAP("locationMap"),
    SCRATCH("scratch"),
    DRAFT_PATH("draftPath"),
    NOTIFY_CONFIG("notifyConfig"),
    JOB_ID("jobId"),
    ORG_POLICY("orgPolicy"),
    ORG_POLICY_OVERLAYS("orgPolicyOverlays"),
    ODCS_SERVER("odcsServer");

    private final String key;

    Text(String key) {
      this.key = key;
    }

    public String fullKey() {
      return PREFIX + key;
    }
  }

  /** Settings whose keys end in a name that the user chooses. */
  public enum Group {
    VARIABLES("var."),
    CONTRACT_METADATA("contract.metadata."),
    JOB_METADATA("job.metadata.");

    private final String prefix;

    Group(String prefix) {
      this.prefix = prefix;
    }

    public String fullPrefix() {
      return PREFIX + prefix;
    }
  }

  private static final String ON_VIOLATION = "onViolation";
  private static final List<String> FLAGS =
      Stream.concat(
              Arrays.stream(Flag.values()).map(flag -> flag.key),
              Arrays.stream(Check.values()).map(Check::key))
          .toList();
  private static final List<String> KEYS =
      Stream.of(
              FLAGS.stream(),
              Arrays.stream(Text.values()).map(text -> text.key),
              Stream.of(ON_VIOLATION))
          .flatMap(keys -> keys)
          .toList();

  private final Map<String, String> values = new TreeMap<>();
  private final List<String> faults = new ArrayList<>();

  /** Takes all of Spark's settings, and keeps those that are Invaract's. */
  public Settings(Map<String, String> conf) {
    new TreeMap<>(conf)
        .forEach(
            (key, value) -> {
              if (key.startsWith(PREFIX)) {
                values.put(key.substring(PREFIX.length()), value.strip());
                fault(key.substring(PREFIX.length()), value.strip()).ifPresent(faults::add);
              } else if (hasMisspeltPrefix(key)) {
                faults.add(key + " is not read: Invaract's settings start with " + PREFIX);
              }
            });
  }

  public static Settings of(SparkConf conf) {
    Map<String, String> all = new HashMap<>();
    for (Tuple2<String, String> entry : conf.getAll()) {
      all.put(entry._1(), entry._2());
    }
    return new Settings(all);
  }

  /** Every setting that there is, without the prefix. */
  public static List<String> keys() {
    return KEYS;
  }

  /** One sentence for each unknown key and bad value. Such a value reads as the default. */
  public List<String> faults() {
    return List.copyOf(faults);
  }

  public boolean is(Flag flag) {
    return isOn(flag.key);
  }

  public Optional<String> get(Text text) {
    return Optional.ofNullable(values.get(text.key)).filter(value -> !value.isEmpty());
  }

  /** The entries of a comma list. */
  public List<String> list(Text text) {
    return get(text).stream()
        .flatMap(list -> Arrays.stream(list.split(",")))
        .map(String::strip)
        .filter(entry -> !entry.isEmpty())
        .toList();
  }

  public Map<String, String> get(Group group) {
    Map<String, String> entries = new TreeMap<>();
    values.forEach(
        (key, value) -> {
          if (key.startsWith(group.prefix)) {
            entries.put(key.substring(group.prefix.length()), value);
          }
        });
    return entries;
  }

  public boolean onlyWarns() {
    return "warn".equalsIgnoreCase(values.get(ON_VIOLATION));
  }

  public VerificationOptions options() {
    VerificationOptions options = VerificationOptions.defaults();
    for (Check check : Check.values()) {
      options = isOn(check.key()) ? options.with(check) : options;
    }
    return options;
  }

  private boolean isOn(String key) {
    return "true".equalsIgnoreCase(values.get(key));
  }

  private static Optional<String> fault(String key, String value) {
    if (FLAGS.contains(key)) {
      return choice(key, value, List.of("true", "false"));
    }
    if (key.equals(ON_VIOLATION)) {
      return choice(key, value, List.of("fail", "warn"));
    }
    if (KEYS.contains(key)
        || Arrays.stream(Group.values())
            .anyMatch(group -> key.startsWith(group.prefix) && !key.equals(group.prefix))) {
      return Optional.empty();
    }
    // The value is not shown: under a mistyped key it may be anything.
    List<String> candidates = new ArrayList<>(KEYS);
    Arrays.stream(Group.values())
        .forEach(group -> candidates.add(group.prefix + key.substring(key.lastIndexOf('.') + 1)));
    String advice =
        Nearest.to(key, candidates)
            .map(near -> "did you mean " + PREFIX + near + "?")
            .orElse(
                "the settings are "
                    + String.join(", ", KEYS)
                    + ", var.*, contract.metadata.* and job.metadata.*");
    return Optional.of(PREFIX + key + " is no setting; " + advice);
  }

  private static Optional<String> choice(String key, String value, List<String> choices) {
    if (choices.stream().anyMatch(value::equalsIgnoreCase)) {
      return Optional.empty();
    }
    return Optional.of(
        PREFIX
            + key
            + " must be "
            + String.join(" or ", choices)
            + ", not '"
            + value
            + "'"
            + Nearest.to(value, choices).map(near -> "; did you mean " + near + "?").orElse(""));
  }

  /**
   * Such as {@code spark.invaract.Contract} in another case, or {@code spark.invarcat.contract}.
   */
  private static boolean hasMisspeltPrefix(String key) {
    String[] parts = key.split("\\.", 3);
    return parts.length == 3
        && parts[0].equals("spark")
        && KEYS.contains(parts[2])
        && Nearest.within(2, parts[1].toLowerCase(Locale.ROOT), List.of("invaract")).isPresent();
  }
}
