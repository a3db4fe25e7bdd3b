package com.invaract.verification.internal;

import com.invaract.verification.DataQuality;
import com.invaract.verification.Fingerprints;
import com.invaract.verification.RoleConformance;
import com.invaract.verification.UnverifiableInput;
import com.invaract.verification.VerificationResult;
import com.invaract.verification.Violation;
import com.invaract.verification.spi.facts.CheckProof;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects what the checks of one write find. */
public final class Findings {
  private final Set<Violation> violations = new LinkedHashSet<>();
  private final List<UnverifiableInput> unverifiableInputs = new ArrayList<>();
  private final List<DataQuality> dataQuality = new ArrayList<>();
  private final List<RoleConformance> roleConformance = new ArrayList<>();
  private final List<CheckProof> checks = new ArrayList<>(0);
  private @Nullable Fingerprints fingerprints;
  private int reported;

  /** A finding that is made twice, as for a dataset that is read twice, is kept once. */
  public void add(Violation violation) {
    violations.add(violation);
    reported++;
  }

  /** How many violations have been added, repeats included. */
  public int reported() {
    return reported;
  }

  public void add(UnverifiableInput input) {
    unverifiableInputs.add(input);
  }

  public void add(DataQuality entry) {
    dataQuality.add(entry);
  }

  public void add(CheckProof proof) {
    checks.add(proof);
    dataQuality.add(proof.toEntry());
  }

  public List<CheckProof> checks() {
    return List.copyOf(checks);
  }

  public void add(RoleConformance entry) {
    roleConformance.add(entry);
  }

  public void set(Fingerprints fingerprints) {
    this.fingerprints = fingerprints;
  }

  public VerificationResult toResult(String contract) {
    return new VerificationResult(
        contract,
        List.copyOf(violations),
        unverifiableInputs,
        dataQuality,
        roleConformance,
        fingerprints);
  }
}
