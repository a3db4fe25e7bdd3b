package com.invaract.verification.spi.policy;

import com.invaract.contract.Contract;
import com.invaract.contract.Dataset;
import com.invaract.contract.OrgPolicy;
import com.invaract.contract.OrgPolicy.Policy;
import com.invaract.contract.spi.Quoted;
import com.invaract.contract.spi.UserClasses;
import com.invaract.verification.CustomPolicyVerifier;
import com.invaract.verification.CustomPolicyVerifier.Breach;
import java.util.List;

/** Runs a custom policy's class. If the class can't be run, the policy counts as broken. */
final class CustomPolicies {
  private CustomPolicies() {}

  static List<Breach> verify(
      OrgPolicy file,
      ClassLoader loader,
      Contract contract,
      Policy policy,
      List<Dataset> datasets) {
    String className = file.customPolicyTypes().getOrDefault(policy.type(), policy.type()).strip();
    try {
      CustomPolicyVerifier verifier =
          UserClasses.instantiate(className, CustomPolicyVerifier.class, loader, "check its name");
      return List.copyOf(verifier.verify(contract, policy, datasets));
    } catch (UserClasses.LoadException e) {
      return unchecked(className, String.valueOf(e.getMessage()));
    } catch (Exception | LinkageError e) {
      return unchecked(className, "threw " + Quoted.bare(e.toString()));
    }
  }

  private static List<Breach> unchecked(String className, String reason) {
    return List.of(
        new Breach(
            null,
            "it can't be checked, as its class " + Quoted.of(className) + " " + reason,
            "Correct the class or its entry under 'customPolicyTypes', and ship its jar with the"
                + " job."));
  }
}
