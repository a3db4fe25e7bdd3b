package com.invaract.verification.internal.proof;

import com.invaract.contract.CheckSeverity;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetCheck;
import com.invaract.contract.DatasetOption;
import com.invaract.verification.DataQuality.Verdict;
import com.invaract.verification.VerificationOptions;
import com.invaract.verification.VerificationOptions.Check;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.internal.Findings;
import com.invaract.verification.spi.facts.CheckProof;
import com.invaract.verification.spi.facts.Write;

/** Turns the proofs of an output's dataset checks into entries and violations. */
record CheckFindings(Write write, Dataset output, VerificationOptions options, Findings findings) {
  void add(CheckProof proof) {
    DatasetCheck check = proof.check();
    boolean guards = options.has(Check.RUNTIME_DATA_QUALITY);
    if (guards) {
      findings.add(proof);
    } else {
      findings.add(new CheckProof(check, proof.verdict(), false, false).toEntry());
    }
    boolean isDiverted =
        guards
            && output.option(DatasetOption.QUARANTINE) != null
            && check instanceof DatasetCheck.Expression;
    // The verdict on a row count has allowed for its tolerance already.
    boolean fails =
        check instanceof DatasetCheck.RowCount
            ? check.strictness().severity() == CheckSeverity.FAIL
            : check.strictness().allowsNoBadRow();
    if (proof.verdict() == Verdict.VIOLATED
        && options.has(Check.STATIC_DATA_QUALITY)
        && fails
        && !isDiverted) {
      report(
          check,
          Violation.of(
              ViolationType.DATA_QUALITY_VIOLATION,
              "The job's own logic gives output '%s' rows that break %s."
                  .formatted(output.name(), check),
              "Check the query's constants, filters and limits, or change the check if those rows are right."));
    }
  }

  void missingColumn(DatasetCheck check, String column) {
    report(
        check,
        Violation.of(
                ViolationType.MISSING_OUTPUT_FIELD,
                "The write has no column '%s', which the check %s needs.".formatted(column, check),
                "Write the column, or correct its name in the check.")
            .withColumn(column));
  }

  void invalid(DatasetCheck check, String why) {
    report(
        check,
        Violation.of(
            ViolationType.INVALID_CONTRACT,
            "The SQL of the check %s %s".formatted(check, why),
            "Give a deterministic condition on the output's columns, with built-in functions only."));
  }

  private void report(DatasetCheck check, Violation violation) {
    findings.add(
        violation
            .withLocation(write.target().location())
            .withValues(check.toString(), null)
            .withPosition(check.position()));
  }
}
