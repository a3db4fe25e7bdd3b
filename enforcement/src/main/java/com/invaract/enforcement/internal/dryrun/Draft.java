package com.invaract.enforcement.internal.dryrun;

import com.invaract.contract.Contract;
import com.invaract.contract.Dataset;
import java.util.List;
import java.util.Map;

/**
 * The contract that one write suggests.
 *
 * @param doubts what its reviewer must look at; any makes the draft a degraded one
 * @param storage where each table that it names is stored
 */
record Draft(Contract contract, List<String> doubts, Map<String, String> storage) {
  Dataset output() {
    return contract.outputs().get(0);
  }
}
