package com.invaract.sparkadapter.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.contract.Contract;
import com.invaract.verification.VerificationOptions.Check;
import com.invaract.verification.VerificationResult;
import com.invaract.verification.spi.facts.Sources;
import com.invaract.verification.spi.plan.SideDoors;
import com.invaract.verification.spi.plan.WritePlan;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.View;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Plans that a check which recursed, or took the graph for a tree, would not get through. */
class LargePlanTest {
  private static final Contract EVERYTHING =
      Checked.contract(
          "{name: id, type: any, nullable: false, constraints: [{type: fieldRange, gte: qty}]}, {name: qty, type: any}",
          """
          inputs:
          - {name: orders, location: o, type: SOURCE, schema: {fields: [{name: country, type: string, sensitivityTags: [pii]}]}}
          rules:
          - {type: forbid_cross_join}
          - {type: required_filter_columns, columns: [id]}
          - {type: forbid_sensitive_flow, tags: [pii]}
          """);
  private static final String START = "SELECT id, qty FROM o WHERE id > qty";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id + id id, qty FROM earlier",
        "SELECT id, qty FROM earlier WHERE id > 0",
        "SELECT * FROM earlier UNION ALL SELECT * FROM earlier",
        "SELECT x1.id, y1.qty FROM earlier x1 JOIN earlier y1 ON x1.id = y1.id"
      })
  void followsThousandsOfCheckpoints(String step) {
    Checked.spark().sql(START).createOrReplaceTempView("earlier");
    LogicalPlan plan = Checked.analyzed(step);
    WritePlan logic = Checked.logic(START);
    for (int i = 0; i < 5000; i++) {
      Leaf checkpoint =
          new Leaf.Derived(
              Sources.NONE, List.of(logic.rows()), Leaf.Alignment.BY_POSITION, SideDoors.NONE);
      logic =
          new PlanTranslator(
                  node -> node instanceof View ? Optional.of(checkpoint) : Optional.empty())
              .query(plan, List.of());
    }
    assertPasses(logic);
  }

  @Test
  void doublesAStringFortyTimes() {
    var rows = Checked.spark().sql("SELECT 'ab' s, id, qty FROM o WHERE id > 0");
    for (int i = 0; i < 40; i++) {
      rows = rows.selectExpr("concat(s, s) s", "id", "qty");
    }
    assertPasses(Checked.logic(rows.queryExecution().analyzed()));
  }

  @Test
  void nestsLambdasAndConditionsDeeply() {
    String array = "array(id)";
    String choice = "id";
    for (int i = 0; i < 30; i++) {
      array = "transform(" + array + ", x -> x + x)";
      choice = "if(" + choice + " > 5, 1, 9)";
    }
    assertPasses(
        Checked.logic("SELECT id, qty, %s a, %s b FROM o WHERE id > 0".formatted(array, choice)));
  }

  private static void assertPasses(WritePlan logic) {
    VerificationResult result =
        Checked.check(
            EVERYTHING,
            logic,
            Check.STATIC_DATA_QUALITY,
            Check.ROLE_CONSISTENCY,
            Check.COMPUTE_FINGERPRINT);
    assertThat(result.violations()).isEmpty();
    assertThat(result.fingerprints().outputs()).containsKeys("id", "qty");
  }
}
