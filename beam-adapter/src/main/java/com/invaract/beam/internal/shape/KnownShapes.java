package com.invaract.beam.internal.shape;

import com.invaract.beam.internal.reflect.Reflected;
import com.invaract.verification.spi.plan.Rel;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The transforms in which rules can see a filter, a join, a grouping or a rename. */
public final class KnownShapes {
  private static final String SCHEMA = "schemas.transforms.";
  private static final String SQL = "extensions.sql.impl.rel.";

  private static final Map<String, Function<AppliedShape, Rel>> BY_CLASS =
      Map.ofEntries(
          Map.entry(SCHEMA + "Select$Fields", SchemaShapes::select),
          Map.entry(SCHEMA + "Filter$Inner", SchemaShapes::filter),
          Map.entry(SCHEMA + "Group$ByFields", SchemaShapes::group),
          Map.entry(SCHEMA + "Group$CombineFieldsByFields", SchemaShapes::group),
          Map.entry(SCHEMA + "CoGroup$Impl", SchemaShapes::coGroup),
          Map.entry(SCHEMA + "CoGroup$ExpandCrossProduct", SchemaShapes::coGroup),
          Map.entry(
              SCHEMA + "RenameFields$Inner",
              shape -> Plans.renamed(shape.input(), shape.columns())),
          Map.entry(SCHEMA + "Convert$ConvertTransform", SchemaShapes::sameRows),
          Map.entry("transforms.Flatten$PCollections", SchemaShapes::sameRows),
          Map.entry("transforms.windowing.Window", SchemaShapes::sameRows),
          Map.entry(SQL + "BeamCalcRel$Transform", SqlShapes::calc),
          Map.entry(SQL + "BeamAggregationRel$Transform", SqlShapes::aggregate),
          Map.entry(SQL + "BeamCoGBKJoinRel$StandardJoin", SqlShapes::join),
          Map.entry(SQL + "BeamSideInputJoinRel$SideInputJoin", SqlShapes::join));

  private KnownShapes() {}

  public static Optional<Function<AppliedShape, Rel>> of(Reflected transform) {
    return transform.lookUp(BY_CLASS);
  }
}
