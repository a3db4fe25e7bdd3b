package com.invaract.verification.internal;

import com.invaract.contract.Dataset;
import com.invaract.verification.VerificationResult;
import com.invaract.verification.internal.facts.Write;
import java.util.List;

/**
 * A write, and what its check found.
 *
 * @param write as it was checked: with the columns that its directory stands for
 * @param outputs the declared outputs that it lands on; the first is the one that it was compared
 *     with
 */
public record Verdict(Write write, List<Dataset> outputs, VerificationResult result) {}
