package com.invaract.sparkadapter.internal.plan;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.contract.Contract;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.verification.DataQuality;
import com.invaract.verification.VerificationOptions.Check;
import com.invaract.verification.Violation;
import com.invaract.verification.spi.lineage.Lineage;
import com.invaract.verification.spi.lineage.ValueOrigin;
import com.invaract.verification.spi.plan.Slot;
import com.invaract.verification.spi.plan.WritePlan;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.WithField;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.junit.jupiter.api.Test;

/** Expressions whose parts have no type of their own. */
class UnusualExpressionsTest {
  @Test
  void aMemberThatIsDroppedOrReplacedReachesNothing() {
    assertThat(origins(logic(col("who").dropFields(Scala.seq(List.of("email"))))))
        .containsExactly("who.name");
    assertThat(origins(logic(col("who").withField("email", col("id")))))
        .containsExactlyInAnyOrder("who.name", "id");
    assertThat(
            origins(
                logic(
                    col("who")
                        .dropFields(Scala.seq(List.of("name")))
                        .withField("n", lit(1))
                        .getField("email"))))
        .containsExactly("who.email");
  }

  @Test
  void aMemberThatIsSetHasItsOwnProof() {
    Contract contract =
        Checked.contract(
            "{name: v, type: any, properties: [{name: name, type: any, nullable: false},"
                + " {name: email, type: any, nullable: false}]}",
            "");
    assertThat(Checked.check(contract, logic(col("who").withField("NAME", lit("a")))).violations())
        .extracting(Violation::column)
        .containsExactly("v.email");
  }

  @Test
  void aLongChainOfUpdatesIsFollowed() {
    Column struct = col("who");
    for (int i = 0; i < 40; i++) {
      struct = struct.withField("f" + i, col("id"));
    }
    assertThat(origins(logic(struct.getField("f7")))).containsExactly("id");
  }

  @Test
  void whatCannotBeTranslatedIsAnUnknownFunctionOfItsInputs() {
    Project query = (Project) Checked.analyzed("SELECT concat(who.name, id) FROM p");
    Expression text = ((Alias) query.projectList().head()).child();
    Expression test = new IsNull(new WithField("a", text));
    WritePlan logic = Checked.logic(TrialWrites.named(List.of(test), query.child()));

    assertThat(origins(logic)).containsExactlyInAnyOrder("id", "who");
    Contract present =
        Checked.contract("{name: c0, type: any, constraints: [{type: equals, value: false}]}", "");
    assertThat(Checked.check(present, logic, Check.values()).dataQuality())
        .extracting(DataQuality::verdict)
        .containsExactly(DataQuality.Verdict.NOT_GUARANTEED);
  }

  private static WritePlan logic(Column value) {
    return Checked.logic(
        Checked.spark().table("p").select(value.as("v")).queryExecution().analyzed());
  }

  private static List<String> origins(WritePlan logic) {
    return Lineage.of(new Slot(logic.rows(), 0)).stream()
        .map(origin -> String.join(".", ((ValueOrigin.Stored) origin).path()))
        .toList();
  }
}
