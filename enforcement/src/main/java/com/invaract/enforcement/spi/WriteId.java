package com.invaract.enforcement.spi;

import com.invaract.contract.DataType.Member;
import com.invaract.contract.SaveMode;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Identifies a write when it completes. The engine holds it until then, so the run keeps nothing
 * for a write that never runs. It refers to no plan.
 */
public record WriteId(
    StatementId statement,
    DatasetRef dataset,
    Operation operation,
    @Nullable SaveMode saveMode,
    boolean mayBeAppend,
    List<Member> schema,
    List<String> partitionColumns) {}
