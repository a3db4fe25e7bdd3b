package com.invaract.verification;

import com.invaract.contract.Contract;
import com.invaract.contract.Dataset;
import com.invaract.contract.OrgPolicy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A policy type of an organization's own. A policy file names the class under {@code
 * customPolicyTypes}; it must be public, with a public constructor that takes no arguments.
 */
@FunctionalInterface
public interface CustomPolicyVerifier {
  /**
   * The ways in which the contract breaks the policy. Its mode and exemptions are applied by the
   * caller.
   *
   * @param datasets those that the policy's {@code scope} and {@code when} select
   */
  List<Breach> verify(Contract contract, OrgPolicy.Policy policy, List<Dataset> datasets);

  /**
   * One way in which a contract breaks a policy.
   *
   * @param dataset the dataset that it is about; null when it is about the whole contract
   * @param message what was found
   * @param remediation what to do about it
   */
  record Breach(@Nullable Dataset dataset, String message, String remediation) {}
}
