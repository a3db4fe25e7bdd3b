package com.invaract.verification.spi.lineage;

import static com.invaract.verification.testing.PlanBuilder.read;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.verification.DataQuality;
import com.invaract.verification.VerificationOptions.Check;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.testing.PlanBuilder;
import com.invaract.verification.testing.WriteBuilder;
import java.util.List;
import org.junit.jupiter.api.Test;

class PlanFolderTest {
  private static final String CONTRACT =
      "outputs: [{name: result, location: /out, schema: {fields: [{name: n, type: long, required: true, constraints: [{type: range, lte: 0}]}]}}]";

  @Test
  void plansThatDifferInLiteralsAndPathsBecomeOneThatProvesNoRange() {
    List<Rel> folded =
        PlanFolder.fold(List.of(batch("/a", "0"), batch("/b", "1"), batch("/a", "2")));
    assertThat(folded).hasSize(1);
    WriteBuilder write = new PlanBuilder(folded.get(0)).writeTo("/out");
    assertThat(write.build().sources().reads()).hasSize(2);
    assertThat(write.verify(CONTRACT, Check.STATIC_DATA_QUALITY).dataQuality())
        .extracting(DataQuality::verdict)
        .containsExactly(DataQuality.Verdict.GUARANTEED, DataQuality.Verdict.NOT_GUARANTEED);
  }

  @Test
  void equalPlansLoseNothing() {
    Rel first = batch("/a", "0");
    assertThat(PlanFolder.fold(List.of(first, batch("/a", "0")))).containsExactly(first);
  }

  @Test
  void aNullOrAColumnIsNoLiteral() {
    List<Rel> plans = List.of(batch("/a", "0"), batch("/a", "null"), batch("/a", "id"));
    assertThat(PlanFolder.fold(plans)).isEqualTo(plans);
  }

  private static Rel batch(String path, String value) {
    return read(path, "id long").filter("(less 0 id)").select(value + " AS n").rel();
  }
}
