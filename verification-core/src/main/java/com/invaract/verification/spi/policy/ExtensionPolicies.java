package com.invaract.verification.spi.policy;

import com.invaract.contract.Contract;
import com.invaract.contract.OrgPolicy.Policy;
import com.invaract.contract.spi.Booleans;
import com.invaract.contract.spi.Quoted;
import com.invaract.verification.CustomPolicyVerifier.Breach;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The policies on a contract's {@code extensions}. */
final class ExtensionPolicies {
  private static final Set<String> NOTHING = Set.of("", "~", "null");

  private ExtensionPolicies() {}

  static Stream<Breach> required(Policy policy, Contract contract) {
    return require(contract, policy.text("key").orElseThrow(), policy.text("value"), "");
  }

  static Stream<Breach> requiredIf(Policy policy, Contract contract) {
    String ifKey = policy.text("ifKey").orElseThrow();
    Optional<String> ifValue = policy.text("ifValue");
    if (!has(contract.extensions().get(ifKey), ifValue)) {
      return Stream.empty();
    }
    String because = ", though it has " + describe(ifKey, ifValue);
    return require(
        contract, policy.text("thenKey").orElseThrow(), policy.text("thenValue"), because);
  }

  private static Stream<Breach> require(
      Contract contract, String key, Optional<String> value, String because) {
    if (has(contract.extensions().get(key), value)) {
      return Stream.empty();
    }
    return Stream.of(
        new Breach(
            null,
            "the contract lacks the extension " + describe(key, value) + because,
            "Set " + describe(key, value) + " under the contract's 'extensions'."));
  }

  /** Whether the extension is set and, if a value is wanted, is or lists that value. */
  private static boolean has(@Nullable Object extension, Optional<String> wanted) {
    if (extension instanceof List<?> list) {
      return list.stream().anyMatch(item -> has(item, wanted));
    }
    if (extension instanceof Map<?, ?> map) {
      return wanted.isEmpty() && !map.isEmpty();
    }
    String text = extension == null ? "" : extension.toString().strip();
    return wanted
        .map(value -> Booleans.normalize(value).equals(Booleans.normalize(text)))
        .orElse(!NOTHING.contains(text));
  }

  private static String describe(String key, Optional<String> value) {
    return Quoted.of(key + value.map(text -> ": " + text).orElse(""));
  }
}
