package com.invaract.verification.internal.structure;

import com.invaract.contract.Dataset;
import com.invaract.verification.ViolationType;

/** The findings that exist once for inputs and once for outputs. */
enum DatasetSide {
  INPUT(
      "input",
      ViolationType.MISSING_INPUT_FIELD,
      ViolationType.UNDECLARED_INPUT_COLUMN,
      ViolationType.INPUT_FIELD_TYPE_MISMATCH,
      ViolationType.MISSING_INPUT_CATALOG_REGISTRATION,
      ViolationType.INPUT_CATALOG_MISMATCH,
      ViolationType.INPUT_FORMAT_MISMATCH,
      ViolationType.INPUT_CSV_OPTIONS_MISMATCH),
  OUTPUT(
      "output",
      ViolationType.MISSING_OUTPUT_FIELD,
      ViolationType.UNDECLARED_OUTPUT_COLUMN,
      ViolationType.OUTPUT_FIELD_TYPE_MISMATCH,
      ViolationType.MISSING_OUTPUT_CATALOG_REGISTRATION,
      ViolationType.OUTPUT_CATALOG_MISMATCH,
      ViolationType.OUTPUT_FORMAT_MISMATCH,
      ViolationType.OUTPUT_CSV_OPTIONS_MISMATCH);

  final String noun;
  final ViolationType missingField;
  final ViolationType undeclaredColumn;
  final ViolationType typeMismatch;
  final ViolationType unregistered;
  final ViolationType catalogMismatch;
  final ViolationType formatMismatch;
  final ViolationType csvMismatch;

  DatasetSide(
      String noun,
      ViolationType missingField,
      ViolationType undeclaredColumn,
      ViolationType typeMismatch,
      ViolationType unregistered,
      ViolationType catalogMismatch,
      ViolationType formatMismatch,
      ViolationType csvMismatch) {
    this.noun = noun;
    this.missingField = missingField;
    this.undeclaredColumn = undeclaredColumn;
    this.typeMismatch = typeMismatch;
    this.unregistered = unregistered;
    this.catalogMismatch = catalogMismatch;
    this.formatMismatch = formatMismatch;
    this.csvMismatch = csvMismatch;
  }

  /** Such as {@code output 'totals'}. */
  String name(Dataset dataset) {
    return noun + " '" + dataset.name() + "'";
  }
}
