package com.invaract.sparkadapter.internal.guard;

import com.invaract.contract.Position;
import com.invaract.verification.DataQuality;
import org.apache.spark.sql.catalyst.expressions.Expression;

/**
 * One constraint of one field, ready to be checked on a row.
 *
 * @param breach null when the row meets it; else the value as text, which is empty if it is not
 *     shown
 */
record RowCheck(DataQuality entry, Position position, Shown shown, Expression breach) {
  /** What an error tells of the value. */
  enum Shown {
    VALUE,
    SIZE,
    NULL,
    NOTHING
  }
}
