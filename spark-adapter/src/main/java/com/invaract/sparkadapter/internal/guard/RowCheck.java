package com.invaract.sparkadapter.internal.guard;

import com.invaract.contract.Position;
import com.invaract.contract.Strictness;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.verification.DataQuality;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;

/**
 * One constraint of one field, or one {@code expression}, ready to be checked on a row.
 *
 * @param breach null when the row meets it; else the value as text, which is empty if it is not
 *     shown
 */
record RowCheck(
    DataQuality entry, Position position, Strictness strictness, Shown shown, Expression breach) {
  /** What an error tells of the value. */
  enum Shown {
    VALUE,
    SIZE,
    NULL,
    NOTHING,
    /** The check is about no one field. */
    ROW
  }

  /** As errors and {@code _violations} have it. */
  String name() {
    return shown == Shown.ROW ? entry.constraint() : entry.field() + " " + entry.constraint();
  }

  /** The names of the columns that it reads. */
  List<String> columns() {
    return Scala.list(breach.references().toSeq()).stream().map(Attribute::name).toList();
  }
}
