package com.invaract.verification.internal.policy;

import com.invaract.contract.Contract;
import com.invaract.contract.Dataset;
import com.invaract.contract.OrgPolicy;
import com.invaract.contract.OrgPolicy.Policy;
import com.invaract.contract.internal.Quoted;
import com.invaract.verification.CustomPolicyVerifier;
import com.invaract.verification.CustomPolicyVerifier.Breach;
import java.lang.reflect.InvocationTargetException;
import java.util.List;

/** Runs a policy type's own class. One that can't be run counts as broken, never as met. */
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
      Class<?> type = Class.forName(className, false, loader);
      if (!CustomPolicyVerifier.class.isAssignableFrom(type)) {
        return unchecked(className, "does not implement " + CustomPolicyVerifier.class.getName());
      }
      CustomPolicyVerifier verifier =
          type.asSubclass(CustomPolicyVerifier.class).getConstructor().newInstance();
      return List.copyOf(verifier.verify(contract, policy, datasets));
    } catch (ClassNotFoundException e) {
      return unchecked(className, "is not on the class path");
    } catch (NoSuchMethodException | IllegalAccessException | InstantiationException e) {
      return unchecked(className, "has no public constructor without arguments");
    } catch (Exception | LinkageError e) {
      Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
      return unchecked(className, "threw " + Quoted.bare(String.valueOf(cause)));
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
