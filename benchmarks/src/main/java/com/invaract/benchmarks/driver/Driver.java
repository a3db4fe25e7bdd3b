package com.invaract.benchmarks.driver;

import com.invaract.contract.Contract;
import com.invaract.contract.ContractParser;
import com.invaract.sparkadapter.ContractEnforcementRule;
import com.invaract.verification.VerificationOptions;
import com.invaract.verification.VerificationOptions.Check;
import com.invaract.verification.notification.FileNotificationSink;
import com.invaract.verification.notification.NotificationSink;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.immutable.Map$;
import scala.runtime.BoxedUnit;

/** What the benchmarks of the driver have in common. */
final class Driver {
  static final VerificationOptions STRUCTURAL =
      VerificationOptions.defaults()
          .with(Check.REJECT_UNDECLARED_INPUTS)
          .with(Check.REJECT_UNDECLARED_FIELDS);
  static final VerificationOptions STATIC =
      STRUCTURAL
          .with(Check.STATIC_DATA_QUALITY)
          .with(Check.ROLE_CONSISTENCY)
          .with(Check.COMPUTE_FINGERPRINT);

  private Driver() {}

  /** A new session without Delta, whose rules would lengthen the analysis that is the yardstick. */
  static SparkSession session(Consumer<SparkSessionExtensions> install) {
    SparkSession.clearActiveSession();
    SparkSession.clearDefaultSession();
    return SparkSession.builder()
        .master("local[1]")
        .config("spark.ui.enabled", "false")
        .config("spark.ui.showConsoleProgress", "false")
        .config("spark.sql.shuffle.partitions", "1")
        .withExtensions(
            extensions -> {
              install.accept(extensions);
              return BoxedUnit.UNIT;
            })
        .getOrCreate();
  }

  /** A session with the tables of {@code plain}, under a contract. */
  static SparkSession beside(
      SparkSession plain, Meter meter, String contract, VerificationOptions options) {
    return beside(plain, meter, contract, options, null);
  }

  static SparkSession beside(
      SparkSession plain,
      Meter meter,
      String contract,
      VerificationOptions options,
      @Nullable NotificationSink sink) {
    Contract parsed = ContractParser.parse(contract, "contract.yaml");
    SparkSessionExtensions extensions = new SparkSessionExtensions();
    meter.install(extensions, own -> ContractEnforcementRule.install(own, parsed, options, sink));
    return new SparkSession(
        plain.sparkContext(),
        Option.apply(plain.sharedState()),
        Option.empty(),
        extensions,
        Map$.MODULE$.empty());
  }

  static NotificationSink fileSink(Path file) {
    NotificationSink sink = new FileNotificationSink();
    sink.configure(Map.of("path", file.toString()));
    return sink;
  }

  /** Analyzes a statement, which is when it is checked, and does not run it. */
  static LogicalPlan analyze(SparkSession spark, LogicalPlan statement) {
    return spark.sessionState().executePlan(statement, CommandExecutionMode.SKIP()).analyzed();
  }

  static LogicalPlan parse(SparkSession spark, String statement) {
    try {
      return spark.sessionState().sqlParser().parsePlan(statement);
    } catch (ParseException e) {
      throw new IllegalArgumentException(e);
    }
  }

  /** One entry of a contract's inputs or outputs; {@code more} gives further keys for a field. */
  static String dataset(
      String name,
      String location,
      String keys,
      StructType schema,
      Function<StructField, String> more) {
    return Stream.of(schema.fields())
        .map(
            field ->
                "{name: %s, type: '%s'%s}"
                    .formatted(field.name(), field.dataType().catalogString(), more.apply(field)))
        .collect(
            Collectors.joining(
                ", ",
                "- {name: %s, location: '%s'%s, schema: {fields: [".formatted(name, location, keys),
                "]}}\n"));
  }

  static <T> double median(List<T> runs, ToDoubleFunction<T> figure) {
    double[] sorted = runs.stream().mapToDouble(figure).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  static void print(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }

  static int argument(String[] args, int index, int otherwise) {
    return args.length > index ? Integer.parseInt(args[index]) : otherwise;
  }
}
