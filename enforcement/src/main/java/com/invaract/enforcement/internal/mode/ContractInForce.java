package com.invaract.enforcement.internal.mode;

import com.invaract.enforcement.internal.staging.StagedVerifier;
import com.invaract.verification.spi.Verifier;
import java.util.Optional;

/**
 * A contract that is ready to be enforced.
 *
 * @param withoutPolicy finds only what the contract's own {@code warn} or {@code finish} may let
 *     pass; present when {@link RunTerms#mayWaivePolicy}
 */
public record ContractInForce(
    StagedVerifier staged, RunTerms terms, Optional<StagedVerifier> withoutPolicy) {
  public Verifier verifier() {
    return staged.live();
  }
}
