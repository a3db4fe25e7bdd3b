package com.invaract.verification.internal.structure;

import com.invaract.contract.Dataset;

/** Whether a check is of an input or of an output. */
enum DatasetSide {
  INPUT,
  OUTPUT;

  <T> T pick(T forInput, T forOutput) {
    return this == INPUT ? forInput : forOutput;
  }

  /** Such as {@code output 'totals'}. */
  String name(Dataset dataset) {
    return pick("input", "output") + " '" + dataset.name() + "'";
  }
}
