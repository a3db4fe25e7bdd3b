package com.invaract.sparkadapter.internal.run;

import static java.util.stream.Collectors.toMap;

import com.invaract.contract.DataType.Member;
import com.invaract.contract.spi.NearestWord;
import com.invaract.enforcement.spi.Engine;
import com.invaract.enforcement.spi.PinnedSettings;
import com.invaract.enforcement.spi.Settings;
import com.invaract.sparkadapter.internal.SparkTypes;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.TableHandle;
import com.invaract.sparkadapter.internal.plan.RowConditions;
import com.invaract.sparkadapter.internal.shim.Catalogs;
import com.invaract.sparkadapter.internal.statement.V2Definitions;
import com.invaract.verification.CatalogIdentity;
import com.invaract.verification.Violation;
import com.invaract.verification.notification.JobInfo;
import com.invaract.verification.spi.Capability;
import com.invaract.verification.spi.Explanation;
import com.invaract.verification.spi.dataset.Locations;
import com.invaract.verification.spi.plan.ConditionTranslator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import scala.Tuple2;

/**
 * A Spark application as its run sees it.
 *
 * @param checkRuleOnly whether the check rule was injected without the rules that rewrite plans
 */
public record SparkEngine(SparkContext context, Settings settings, boolean checkRuleOnly)
    implements Engine {
  public static final String PREFIX = "spark.invaract.";
  private static final int LONGEST_CONNECT_MESSAGE = 2048;
  private static final String RULE_ALONE =
      "a check rule can't change a plan; use ContractEnforcementRule.install or the extension";

  /** An application's settings, with those that the platform has pinned. */
  public static Settings settingsOf(SparkContext context) {
    Map<String, String> conf =
        Stream.of(context.getConf().getAll()).collect(toMap(Tuple2::_1, Tuple2::_2));
    return PinnedSettings.over(settingsOf(conf), System.getenv());
  }

  /** Takes all of Spark's settings, and keeps those that are Invaract's. */
  public static Settings settingsOf(Map<String, String> conf) {
    Map<String, String> ours = new HashMap<>();
    List<String> faults = new ArrayList<>();
    for (String key : conf.keySet()) {
      if (key.startsWith(PREFIX)) {
        ours.put(key.substring(PREFIX.length()), conf.get(key));
      } else if (hasMisspeltPrefix(key.split("\\.", 3))) {
        faults.add(key + " is not read: Invaract's settings start with " + PREFIX);
      }
    }
    return new Settings(ours, key -> PREFIX + key, faults);
  }

  /** As in {@code spark.Invaract.contract} or {@code spark.invarcat.contract}. */
  private static boolean hasMisspeltPrefix(String[] parts) {
    return parts.length == 3
        && parts[0].equals("spark")
        && Settings.KEYS.contains(parts[2])
        && NearestWord.within(2, parts[1].toLowerCase(Locale.ROOT), List.of("invaract"))
            .isPresent();
  }

  @Override
  public String name() {
    return "Spark";
  }

  @Override
  public JobInfo job(@Nullable String jobId, Map<String, String> attributes) {
    return new JobInfo(
        "spark",
        context.version(),
        jobId,
        context.applicationId(),
        context.appName(),
        context.sparkUser(),
        context.startTime(),
        Map.of("master", Locations.service(context.master()), "deployMode", context.deployMode()),
        attributes);
  }

  @Override
  public JobFiles files() {
    return new SettingFiles(context.hadoopConfiguration());
  }

  @Override
  public Map<String, String> openLineageSettings() {
    return Stream.of(context.getConf().getAllWithPrefix("spark.openlineage."))
        .collect(toMap(Tuple2::_1, Tuple2::_2));
  }

  @Override
  public String defaultCatalog() {
    return DatasetResolver.SESSION_CATALOG;
  }

  @Override
  public Optional<List<Member>> columnsOf(CatalogIdentity entry) {
    return TableHandle.load(
            Catalogs.of(SparkSession.active()).catalog(entry.catalogName()),
            Identifier.of(entry.namespace().toArray(String[]::new), entry.table()))
        .map(table -> SparkTypes.members(V2Definitions.schema(table)));
  }

  @Override
  public Map<Capability, String> lacking() {
    return checkRuleOnly ? Map.of(Capability.RUNTIME_DATA_QUALITY, RULE_ALONE) : Map.of();
  }

  @Override
  public Optional<String> faultOfCondition(String sql) {
    try {
      RowConditions.parse(sql);
      return Optional.empty();
    } catch (ConditionTranslator.InvalidConditionException e) {
      return Optional.ofNullable(e.getMessage());
    }
  }

  @Override
  public Optional<String> whyNoCheckOnly() {
    return checkRuleOnly ? Optional.of(RULE_ALONE) : Optional.empty();
  }

  @Override
  public boolean reportsCompletions() {
    return !checkRuleOnly;
  }

  /** Spark Connect cuts off the end of a long message, so its clients get only the findings. */
  @Override
  public String fitRejection(String message, List<Violation> findings) {
    if (message.length() <= LONGEST_CONNECT_MESSAGE
        || !Thread.currentThread().getName().startsWith("SparkConnectExecuteThread")) {
      return message;
    }
    LoggerFactory.getLogger("com.invaract.Invaract").warn("{}", message);
    return Explanation.of(message.substring(0, message.indexOf('\n')), findings);
  }

  @Override
  public void failJob(String message) {
    ExitStatus.fail(message);
  }
}
