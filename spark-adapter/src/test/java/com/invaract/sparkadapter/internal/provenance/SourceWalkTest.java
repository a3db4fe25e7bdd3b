package com.invaract.sparkadapter.internal.provenance;

import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.testing.TestSpark;
import com.invaract.verification.spi.facts.Sources;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Range;
import org.junit.jupiter.api.Test;

class SourceWalkTest {
  private static final int LEVELS = 12;

  @Test
  void aSharedUnionIsWalkedOnce() {
    LogicalPlan union = analyzed("SELECT * FROM range(1) UNION ALL SELECT * FROM range(1)");
    LogicalPlan plan = union;
    for (int i = 0; i < LEVELS; i++) {
      plan = union.withNewChildren(Scala.seq(List.of(plan, plan)));
    }

    assertThat(rangesVisitedIn(plan)).hasSize(2);
  }

  @Test
  void aCteIsWalkedOnceHoweverOftenItIsUsed() {
    StringBuilder sql = new StringBuilder("WITH t0 AS (SELECT * FROM range(1))");
    for (int i = 0; i < LEVELS; i++) {
      sql.append(
          ", t%d AS (SELECT * FROM t%d WHERE id IN (SELECT id FROM t%2$d))".formatted(i + 1, i));
    }

    assertThat(rangesVisitedIn(analyzed(sql + " SELECT * FROM t" + LEVELS))).hasSize(1);
  }

  private static LogicalPlan analyzed(String sql) {
    return TestSpark.session().sql(sql).queryExecution().analyzed();
  }

  private static List<LogicalPlan> rangesVisitedIn(LogicalPlan plan) {
    List<LogicalPlan> visited = new ArrayList<>();
    new SourceWalk(node -> node instanceof Range && visited.add(node) ? Sources.NONE : null)
        .over(List.of(plan), List.of());
    return visited;
  }
}
