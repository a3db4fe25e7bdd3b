package com.invaract.beam.internal.shape;

import com.invaract.beam.internal.reflect.Reflected;
import com.invaract.contract.DataType.Member;
import com.invaract.verification.spi.plan.Rel;
import java.util.List;
import org.apache.beam.sdk.runners.TransformHierarchy;
import org.apache.beam.sdk.schemas.FieldAccessDescriptor;
import org.apache.beam.sdk.schemas.Schema;

/**
 * A relational transform, where the pipeline applies it.
 *
 * @param inputs the plan of each of the node's inputs
 * @param columns those of its output
 */
public record AppliedShape(TransformHierarchy.Node node, List<Rel> inputs, List<Member> columns) {
  Reflected transform() {
    return Reflected.of(node.getTransform());
  }

  Rel input() {
    return inputs.get(0);
  }

  /** The fields of the first input that a {@link FieldAccessDescriptor} picks. */
  SelectedFields select(Reflected fields) {
    Schema schema = node.getInputs().values().iterator().next().getSchema();
    return SelectedFields.of(input(), schema, fields.as(FieldAccessDescriptor.class));
  }
}
