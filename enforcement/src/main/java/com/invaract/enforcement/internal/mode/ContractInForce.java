package com.invaract.enforcement.internal.mode;

import com.invaract.verification.spi.Verifier;
import java.util.Optional;

/**
 * A contract that is ready to be enforced.
 *
 * @param withoutPolicy finds only what the contract's own {@code onViolation: warn} may let pass;
 *     present when {@link RunTerms#policyStillStops}
 */
public record ContractInForce(
    Verifier verifier, RunTerms terms, Optional<Verifier> withoutPolicy) {}
