package com.invaract.verification.spi;

import static com.invaract.verification.testing.PlanBuilder.columns;
import static com.invaract.verification.testing.PlanBuilder.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import com.invaract.contract.spi.Types;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Op;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.SqlFunction;
import com.invaract.verification.spi.plan.Step;
import com.invaract.verification.spi.plan.Step.JoinKind;
import com.invaract.verification.testing.PlanBuilder;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PlanNodesTest {
  private static final Expr FIRST = new Expr.Column(0);
  private static final Expr THIRD = new Expr.Column(2);
  private final PlanBuilder narrow = read("/narrow", "id long");
  private final PlanBuilder wide = read("/wide", "id long, name string");

  @Test
  void eachStepNeedsItsNumberOfInputs() {
    Rel one = narrow.rel();
    refuses(new Step.Existing(), one);
    refuses(new Step.Filter(Expr.TRUE));
    refuses(new Step.Project(List.of(FIRST)), one, one);
    refuses(new Step.Join(JoinKind.SEMI, Expr.TRUE, false), one);
    refuses(new Step.Except(false), one, one, one);
  }

  @Test
  void aStepMustGiveTheColumnsOfItsNode() {
    Rel one = narrow.rel();
    refuses(new Step.Project(List.of(FIRST, FIRST)), one);
    refuses(new Step.Aggregate(List.of(FIRST), List.of()), one);
    refuses(new Step.Expand(List.of(List.of(FIRST), List.of())), one);
    refuses(new Step.Subset("sort", Step.Selection.OTHER, List.of()), wide.rel());
    refuses(new Step.Join(JoinKind.INNER, Expr.TRUE, false), one, one);
    assertThatIllegalArgumentException().isThrownBy(() -> narrow.except(wide));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> narrow.union(wide))
        .withMessage("Union does not give 1 columns from inputs of widths [1, 2]");
  }

  @Test
  void aColumnMustBeOneOfTheInputs() {
    Step nested = new Step.Filter(Expr.not(THIRD));
    assertThatIndexOutOfBoundsException().isThrownBy(() -> wide.rel().then(nested));

    assertThat(wide.join(JoinKind.SEMI, narrow, "(equal id r.id)").rel().width()).isEqualTo(2);
  }

  @Test
  void aCallNeedsItsNumberOfArguments() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> narrow.filter("(equal id)"))
        .withMessage("EQUAL takes 2 arguments, not 1");
    assertThat(narrow.select("(coalesce id id 0) AS n").rel().width()).isEqualTo(1);
  }

  @Test
  void childrenIncludeSteeringKeysAndSubqueries() {
    Expr exists = new Expr.Subquery(Expr.Use.EXISTS, narrow.rel(), List.of(FIRST));
    Expr sum =
        new Expr.Call(
            SqlFunction.of(Op.SUM), List.of(FIRST), List.of(exists), Types.LONG, Set.of(), "");
    assertThat(sum.operands()).containsExactly(FIRST);
    assertThat(sum.children()).containsExactly(FIRST, exists);
    assertThat(exists.children()).containsExactly(FIRST);
    Rel rel = new Rel(new Step.Project(List.of(sum)), List.of(wide.rel()), columns("n long"));
    assertThat(rel.children()).containsExactly(wide.rel(), narrow.rel());
    assertThat(Rel.inOrder(List.of(rel))).containsExactly(wide.rel(), narrow.rel(), rel);
  }

  private static void refuses(Step step, Rel... inputs) {
    assertThatIllegalArgumentException()
        .as("%s", step)
        .isThrownBy(() -> new Rel(step, List.of(inputs), columns("id long")));
  }
}
