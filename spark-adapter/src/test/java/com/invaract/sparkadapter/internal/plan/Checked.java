package com.invaract.sparkadapter.internal.plan;

import com.invaract.contract.Contract;
import com.invaract.contract.ContractParser;
import com.invaract.contract.SaveMode;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.sparkadapter.internal.SparkTypes;
import com.invaract.sparkadapter.testing.TestSpark;
import com.invaract.verification.VerificationOptions;
import com.invaract.verification.VerificationOptions.Check;
import com.invaract.verification.VerificationResult;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.internal.Findings;
import com.invaract.verification.internal.MatchedWrite;
import com.invaract.verification.spi.LogicChecks;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Read;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.Sources;
import com.invaract.verification.spi.facts.TableFills;
import com.invaract.verification.spi.facts.Write;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Step;
import com.invaract.verification.spi.plan.WritePlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.plans.logical.View;
import org.apache.spark.sql.execution.LogicalRDD;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/**
 * Runs the logic checks on analyzed plans, in which each fixture view stands for a stored input.
 */
final class Checked {
  private static final Map<String, String> FIXTURES =
      Map.of(
          "o",
              "id long, customer_id long, amount double, country string, qty int, price decimal(10,2), day date",
          "c", "customer_id long, name string, email string",
          "d", "day_id long, open boolean",
          "p",
              "id long, who struct<name:string, email:string>, kin array<struct<name:string, email:string>>");

  private static SparkSession session;

  private Checked() {}

  static synchronized SparkSession spark() {
    if (session == null || session.sparkContext().isStopped()) {
      session = TestSpark.session().newSession();
      session.conf().set("spark.sql.ansi.enabled", false);
      FIXTURES.forEach(
          (name, columns) ->
              session
                  .createDataFrame(List.<Row>of(), StructType.fromDDL(columns))
                  .createOrReplaceTempView(name));
      session.udf().register("mine", (UDF1<Long, Long>) x -> x, DataTypes.LongType);
      session.udf().register("tokenize", (UDF1<String, String>) x -> x, DataTypes.StringType);
      session
          .createDataFrame(session.table("c").rdd(), session.table("c").schema())
          .createOrReplaceTempView("hidden");
    }
    return session;
  }

  static LogicalPlan analyzed(String query) {
    return spark().sql(query).queryExecution().analyzed();
  }

  /** A view with a name of one letter is a stored input, and an RDD is hidden. */
  static Optional<Leaf> leaf(LogicalPlan node) {
    if (node instanceof SubqueryAlias alias
        && (alias.child() instanceof View || alias.child() instanceof LocalRelation)
        && alias.alias().length() == 1) {
      Read read = new Read(table(alias.alias()), SparkTypes.members(node.schema()));
      return Optional.of(new Leaf.Stored(List.of(read)));
    }
    return node instanceof LogicalRDD
        ? Optional.of(new Leaf.Hidden("LogicalRDD"))
        : Optional.empty();
  }

  static WritePlan logic(LogicalPlan plan) {
    return new PlanTranslator(Checked::leaf).query(plan, List.of());
  }

  static WritePlan logic(String query) {
    return logic(analyzed(query));
  }

  /** A contract whose one output has these fields, with more top-level YAML after it. */
  static Contract contract(String fields, String more) {
    return ContractParser.parse(
        "id: test\nversion: 1.0.0\noutputs:\n- {name: out, location: out, schema: {fields: [%s]}}\n%s\n"
            .formatted(fields, more),
        "contract.yaml");
  }

  static VerificationResult check(Contract contract, String query, Check... checks) {
    return check(contract, logic(query), checks);
  }

  static VerificationResult check(Contract contract, WritePlan logic, Check... checks) {
    VerificationOptions options = VerificationOptions.defaults();
    for (Check check : checks) {
      options = options.with(check);
    }
    Findings findings = new Findings();
    new LogicChecks(contract, options, Set.of(), Checked.class.getClassLoader())
        .check(subject(contract, logic), findings);
    return findings.toResult(contract.reference());
  }

  static List<ViolationType> types(VerificationResult result) {
    return result.violations().stream().map(Violation::type).distinct().toList();
  }

  private static MatchedWrite subject(Contract contract, WritePlan logic) {
    List<Read> reads = new ArrayList<>();
    for (Rel rel : logic.inOrder()) {
      if (rel.step() instanceof Step.Scan scan) {
        reads.addAll(scan.reads());
      }
    }
    Write write =
        new Write(
            Operation.WRITE,
            "Insert",
            table("out"),
            SaveMode.APPEND,
            logic.rows().columns(),
            null,
            null,
            List.of(),
            new Sources(reads, List.of()),
            () -> logic,
            () -> logic,
            TableFills.NONE);
    return new MatchedWrite(
        write,
        contract.outputs().get(0),
        read ->
            contract.inputs().stream()
                .filter(in -> in.location().equals(read.dataset().location()))
                .findFirst(),
        read ->
            contract.inputs().stream()
                .filter(in -> in.location().equals(read.dataset().location()))
                .toList(),
        CaseSensitivity.IGNORE_CASE);
  }

  private static DatasetRef table(String name) {
    return DatasetRef.of(new Address.Table(List.of(name)), "parquet");
  }
}
