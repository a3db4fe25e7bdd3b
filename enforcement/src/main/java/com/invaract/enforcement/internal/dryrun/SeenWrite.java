package com.invaract.enforcement.internal.dryrun;

import com.invaract.contract.DataType.Member;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Read;
import com.invaract.verification.spi.facts.InsertedCast;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.OverwriteBounds;
import com.invaract.verification.spi.facts.Sources;
import com.invaract.verification.spi.facts.TableFills;
import com.invaract.verification.spi.facts.Write;
import com.invaract.verification.spi.plan.WritePlan;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A statement of the run, kept until the run's end shows which tables were temporary.
 *
 * @param nullable the columns whose non-nullness can't be proved
 * @param feeds what had fed the run's own tables that it reads, and those that fed them
 * @param isFallback whether its draft only counts if no other statement has the same output
 * @param intoExisting whether its target was there before the run
 */
record SeenWrite(
    Write write,
    CaseSensitivity names,
    Set<String> nullable,
    Map<Feed, Read> feeds,
    boolean isFallback,
    boolean intoExisting) {
  /** A dataset whose rows went into one of the run's own tables. */
  record Feed(String table, String source, List<Member> columns) {}

  SeenWrite with(Write other, boolean fallback) {
    return new SeenWrite(other, names, nullable, feeds, fallback, intoExisting);
  }

  SeenWrite withNullable(Set<String> columns) {
    return new SeenWrite(write, names, columns, feeds, isFallback, intoExisting);
  }

  SeenWrite fedBy(Map<Feed, Read> others) {
    return new SeenWrite(write, names, nullable, others, isFallback, intoExisting);
  }

  /** Holds none of the engine's plans or sessions, and needs neither to be checked. */
  SeenWrite detached() {
    WritePlan logic = write.logic().get();
    TableFills fills = write.fills();
    boolean keepsOldRows = !fills.added().isEmpty() && fills.keepsOldRows().getAsBoolean();
    TableFills known = new TableFills(fills.omitted(), fills.added(), () -> keepsOldRows);
    List<InsertedCast> casts = write.casts().get();
    Write plain =
        new Write(
            write.operation(),
            write.command(),
            write.target(),
            write.saveMode(),
            write.schema(),
            write.partitioning(),
            write.overwriteScope(),
            write.byPosition(),
            write.sources(),
            () -> logic,
            () -> logic,
            known,
            OverwriteBounds.of(write.bounds().columns()),
            () -> casts);
    return with(plain, isFallback);
  }

  Write restated(Operation operation, DatasetRef target, List<Read> reads) {
    return new Write(
        operation,
        write.command(),
        target,
        write.saveMode(),
        write.schema(),
        write.partitioning(),
        write.overwriteScope(),
        write.byPosition(),
        new Sources(reads, write.sources().opaque(), write.sources().privateNames()),
        write.logic(),
        write.jobLogic(),
        write.fills(),
        write.bounds(),
        write.casts());
  }
}
