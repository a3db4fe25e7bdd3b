package com.invaract.verification.spi.lineage;

import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.verification.spi.plan.Step;
import com.invaract.verification.spi.plan.WritePlan;
import com.invaract.verification.testing.PlanBuilder;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnEdgesTest {
  private static final PlanBuilder ORDERS =
      PlanBuilder.read("/in/orders", "id long, customer long, amount long");
  private static final PlanBuilder CUSTOMERS =
      PlanBuilder.read("/in/customers", "key long, email string");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      amount                              | amount IDENTITY
      (same amount)                       | amount IDENTITY
      (add amount 1)                      | amount TRANSFORMATION
      (add amount (same amount))          | amount TRANSFORMATION
      (udf id amount)                     | id TRANSFORMATION, amount TRANSFORMATION
      (md5 (add id 1))                    | id TRANSFORMATION masked
      (case (less id 1) amount customer)  | id CONDITIONAL, amount TRANSFORMATION, customer TRANSFORMATION
      (coalesce amount id)                | amount CONDITIONAL, amount TRANSFORMATION, id TRANSFORMATION
      """)
  void tellsHowAColumnIsUsed(String value, String edges) {
    assertThat(shown(of(ORDERS.select(value + " AS x"), 100).columns().get("x")))
        .containsExactlyInAnyOrder(edges.split(", "));
  }

  @Test
  void theStrongestDerivationOnAPathCounts() {
    PlanBuilder counted =
        ORDERS
            .groupBy(List.of("customer"), "customer", "(count amount) AS n")
            .select("(add n 1) AS x");
    assertThat(shown(of(counted, 100).columns().get("x")))
        .containsExactly("amount AGGREGATION masked");
  }

  @Test
  void whatChoosesRowsIsListedOnceForTheWholeWrite() {
    PlanBuilder plan =
        ORDERS
            .select("customer", "(add amount id) AS total")
            .filter("(less 0 total)")
            .join(Step.JoinKind.INNER, CUSTOMERS, "(equal customer key)")
            .groupBy(List.of("email"), "email");
    ColumnEdges edges = of(plan, 100);
    assertThat(shown(edges.columns().get("email"))).containsExactly("email IDENTITY");
    assertThat(shown(edges.rows()))
        .containsExactlyInAnyOrder(
            "amount FILTER", "id FILTER", "customer JOIN", "key JOIN", "email GROUP_BY");
  }

  @Test
  void aFilterThatReadsBothSidesOfAJoinAlsoJoins() {
    PlanBuilder plan =
        PlanBuilder.read("/in/days", "day long")
            .join(Step.JoinKind.INNER, ORDERS.join(Step.JoinKind.INNER, CUSTOMERS, "true"), "true")
            .filter("(and (equal customer key) (and (less id amount) (less 0 day)))");
    assertThat(shown(of(plan, 100).rows()))
        .containsExactlyInAnyOrder(
            "customer JOIN",
            "key JOIN",
            "customer FILTER",
            "key FILTER",
            "id FILTER",
            "amount FILTER",
            "day FILTER");
  }

  @Test
  void followsEachBranchOfAUnionAndNoOpaqueStep() {
    PlanBuilder plan =
        ORDERS
            .select("id")
            .union(CUSTOMERS.select("key"))
            .union(PlanBuilder.opaque("RDD", "n long"));
    assertThat(shown(of(plan, 100).columns().get("id")))
        .containsExactlyInAnyOrder("id IDENTITY", "key IDENTITY");
  }

  @Test
  void aColumnThatIsDoubledManyTimesIsOneEdge() {
    PlanBuilder plan = ORDERS;
    for (int i = 0; i < 5_000; i++) {
      plan = plan.select("(add id id) AS id");
    }
    ColumnEdges edges = of(plan, 100);
    assertThat(shown(edges.columns().get("id"))).containsExactly("id TRANSFORMATION");
    assertThat(edges.isCut()).isFalse();
  }

  @Test
  void stopsAtTheLimitAndSaysSo() {
    assertThat(of(ORDERS, 3).isCut()).isFalse();
    ColumnEdges edges = of(ORDERS, 2);
    assertThat(edges.isCut()).isTrue();
    assertThat(edges.columns().values().stream().flatMap(List::stream)).hasSize(2);
  }

  private static ColumnEdges of(PlanBuilder plan, int mostEdges) {
    return new ColumnEdges(new WritePlan(plan.rel()), mostEdges);
  }

  private static List<String> shown(List<ColumnEdges.Edge> edges) {
    return edges.stream()
        .map(
            edge ->
                edge.source().member().name()
                    + " "
                    + edge.derivation()
                    + (edge.masked() ? " masked" : ""))
        .toList();
  }
}
