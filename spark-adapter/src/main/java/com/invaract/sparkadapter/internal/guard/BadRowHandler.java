package com.invaract.sparkadapter.internal.guard;

import java.io.Serializable;
import org.apache.spark.unsafe.types.UTF8String;

/** What a task does with a row that breaks one constraint. Generated code calls it. */
public sealed interface BadRowHandler extends Serializable permits BadRowRejection, BadRowCounter {
  void broken(UTF8String value);
}
