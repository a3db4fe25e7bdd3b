package com.invaract.enforcement.internal.dryrun;

import com.invaract.contract.Contract;
import com.invaract.contract.Dataset;
import java.util.List;
import java.util.Map;

/**
 * The contract that one write suggests.
 *
 * @param doubts what a reviewer must check. A draft that has any is reported as degraded
 * @param storage the storage path of each table that the contract names
 */
record Draft(Contract contract, List<String> doubts, Map<String, String> storage) {
  Dataset output() {
    return contract.outputs().get(0);
  }
}
