package com.invaract.verification.internal.fingerprint;

import static com.invaract.verification.testing.PlanBuilder.existing;
import static com.invaract.verification.testing.PlanBuilder.read;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.verification.Fingerprints;
import com.invaract.verification.VerificationOptions.Check;
import com.invaract.verification.testing.PlanBuilder;
import com.invaract.verification.testing.WriteBuilder;
import org.junit.jupiter.api.Test;

class FingerprinterTest {
  private static final String CONTRACT = "outputs: [{name: result, location: /out}]";
  private static final PlanBuilder ORDERS = read("/orders", "id long, amount long");

  @Test
  void aliasesAndTheDaysPartitionLeaveNoTrace() {
    PlanBuilder other =
        read("/orders/dt=2", "id long, amount long")
            .select("id AS k", "amount AS a")
            .select("k AS id", "(add a 1) AS n");
    assertThat(of(other)).isEqualTo(of(ORDERS.select("id", "(add amount 1) AS n")));
  }

  @Test
  void aChangeOfOneColumnChangesNoOther() {
    Fingerprints before = of(ORDERS.select("id", "(add amount 1) AS n"));
    Fingerprints after = of(ORDERS.select("id", "(add amount 2) AS n"));
    assertThat(after.overall()).isNotEqualTo(before.overall());
    assertThat(after.outputs().get("id")).isEqualTo(before.outputs().get("id"));
    assertThat(after.outputs().get("n").expression())
        .isNotEqualTo(before.outputs().get("n").expression());
    assertThat(after.outputs().get("n").lineage()).isEqualTo(before.outputs().get("n").lineage());
  }

  @Test
  void aFilterChangesOnlyTheWhole() {
    Fingerprints filtered = of(ORDERS.filter("(less 0 id)"));
    assertThat(filtered.overall()).isNotEqualTo(of(ORDERS).overall());
    assertThat(filtered.outputs()).isEqualTo(of(ORDERS).outputs());
  }

  @Test
  void eachReadOfADatasetIsListed() {
    assertThat(of(ORDERS.union(ORDERS)).inputs())
        .containsOnlyKeys("file:/orders#0", "file:/orders#1");
  }

  @Test
  void nonDeterminismFollowsAColumn() {
    Fingerprints prints = of(ORDERS.select("id", "(random) AS r").select("id", "(upper r) AS r"));
    assertThat(prints.outputs().get("r").nonDeterministic()).isTrue();
    assertThat(prints.outputs().get("id").nonDeterministic()).isFalse();
  }

  @Test
  void onlyARowChangeHasAMutation() {
    PlanBuilder target = existing("id long");
    assertThat(of(ORDERS).rowMutation()).isNull();
    assertThat(of(target.filter("(equal id 1)").deleteFrom("/out")).rowMutation())
        .isNotNull()
        .isNotEqualTo(of(target.filter("(equal id 2)").deleteFrom("/out")).rowMutation());
  }

  @Test
  void aPrivateNameIsHiddenAndHashedAsItIs() {
    PlanBuilder plan = ORDERS.select("id AS f(salt)", "amount AS f(pepper)");
    Fingerprints hidden = of(plan.writeTo("/out").withPrivateNames("f(pepper)", "f(salt)"));
    assertThat(hidden.outputs()).containsOnlyKeys("f(...)", "f(...)#2");
    assertThat(hidden.outputs().get("f(...)")).isEqualTo(of(plan).outputs().get("f(salt)"));
    assertThat(hidden.overall()).isEqualTo(of(plan).overall());
  }

  private static Fingerprints of(PlanBuilder plan) {
    return of(plan.writeTo("/out"));
  }

  private static Fingerprints of(WriteBuilder write) {
    return write.verify(CONTRACT, Check.COMPUTE_FINGERPRINT).fingerprints();
  }
}
