package com.invaract.verification.spi.facts;

import com.invaract.contract.DataType.Member;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.verification.spi.plan.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * The fields whose values the target supplies, because the write doesn't. A field is named by its
 * path, with a dot before each member of a struct.
 *
 * @param omitted fields that the write leaves to null in the rows that it stores
 * @param added fields that the write adds to a table that is already there
 * @param keepsOldRows whether rows from before the write remain. Finding out may read the table
 * @param replacesAllRows whether the write is known to leave none of the target's old rows
 */
public record TableFills(
    List<OmittedField> omitted,
    List<AddedField> added,
    BooleanSupplier keepsOldRows,
    boolean replacesAllRows) {
  public static final TableFills NONE = new TableFills(List.of(), List.of(), () -> false);

  public TableFills {
    omitted = List.copyOf(omitted);
    added = List.copyOf(added);
  }

  public TableFills(
      List<OmittedField> omitted, List<AddedField> added, BooleanSupplier keepsOldRows) {
    this(omitted, added, keepsOldRows, false);
  }

  /** The fills of a write that leaves the table's old rows with null in each new field. */
  public static TableFills of(
      List<OmittedField> omitted,
      List<Member> before,
      List<Member> after,
      BooleanSupplier keepsOldRows) {
    List<AddedField> added = new ArrayList<>(0);
    FieldPaths.onlyIn(after, before, CaseSensitivity.EXACT)
        .forEach((path, type) -> added.add(new AddedField(path, new Expr.Literal(null, type))));
    return new TableFills(omitted, added, keepsOldRows);
  }

  /** Whether the write omits this field, other than on purpose through a column list. */
  public boolean lacks(String path, CaseSensitivity names) {
    for (OmittedField field : omitted) {
      if (!field.byColumnList() && names.same(field.path(), path)) {
        return true;
      }
    }
    return false;
  }

  /** With {@code byColumnList}, an INSERT's column list or a MERGE leaves it out. */
  public record OmittedField(String path, boolean byColumnList) {}

  /** The old rows get {@code oldValue}, a constant: the default, or null. */
  public record AddedField(String path, Expr oldValue) {}
}
