package com.invaract.enforcement.internal.dryrun;

import com.invaract.contract.Contract;
import com.invaract.contract.Dataset;
import java.util.List;
import java.util.Map;

/**
 * The contract that one write suggests. With a doubt or a note, it is reported as degraded.
 *
 * @param doubts what must be settled before it is enforced
 * @param notes what it leaves open, although it can be enforced
 * @param storage the storage path of each table that the contract names
 */
record Draft(
    Contract contract, List<String> doubts, List<String> notes, Map<String, String> storage) {
  Dataset output() {
    return contract.outputs().get(0);
  }

  Draft with(List<Dataset> inputs, Dataset output) {
    return new Draft(contract.withDatasets(inputs, List.of(output)), doubts, notes, storage);
  }
}
