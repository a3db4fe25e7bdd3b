package com.invaract.sparkadapter.internal.review;

import com.invaract.contract.SaveMode;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.HadoopPaths;
import com.invaract.sparkadapter.internal.provenance.Provenance;
import com.invaract.sparkadapter.internal.provenance.ScratchMemory;
import com.invaract.sparkadapter.internal.provenance.ScratchUpdate;
import com.invaract.sparkadapter.internal.provenance.ScratchUpdate.Kind;
import com.invaract.sparkadapter.internal.provenance.SourceTrace;
import com.invaract.sparkadapter.internal.provenance.SourceTracer;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.FileCommitter;
import com.invaract.sparkadapter.internal.statement.Statement;
import com.invaract.sparkadapter.internal.statement.WritePayload;
import com.invaract.verification.CatalogIdentity;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Read;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.Sources;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.StructType;

/** Works out what a statement that is allowed to run will do to scratch data. */
public final class ScratchWrites {

  private final Provenance provenance;
  private final ScratchMemory memory;
  private final DatasetResolver datasets;
  private final Statement statement;
  private final List<LogicalPlan> commands;
  private final SourceTracer origins;
  private final List<ScratchUpdate> updates = new ArrayList<>();

  /** What a listing finds. */
  private enum Found {
    NOTHING,
    DATA,
    UNKNOWN
  }

  private ScratchWrites(
      LogicalPlan plan, Statement statement, Provenance provenance, DatasetResolver datasets) {
    this.provenance = provenance;
    this.memory = provenance.scratch();
    this.datasets = datasets;
    this.statement = statement;
    this.commands = Statement.commands(plan);
    this.origins = new SourceTracer(provenance, datasets, statement.ctes());
  }

  public static void expect(
      LogicalPlan plan,
      Statement statement,
      StatementReview review,
      Provenance provenance,
      DatasetResolver datasets) {
    for (Effect.Refused refused : review.refusals()) {
      if (refused.target() == null) {
        provenance.scratch().rewindAll();
        break;
      }
    }
    if (!review.scratch().isEmpty()) {
      ScratchWrites writes = new ScratchWrites(plan, statement, provenance, datasets);
      review.scratch().forEach(writes::note);
      provenance
          .scratch()
          .expect(writes.commands, writes.updates, datasets.session().sparkContext());
    }
  }

  private void note(Effect effect) {
    if (effect instanceof Change change) {
      note(change);
    } else if (effect instanceof Effect.Refused refused && refused.target() != null) {
      update(Kind.REWIND, refused.target(), origins.opaque(refused.command(), new StructType()));
    }
  }

  private void note(Change change) {
    DatasetRef target = change.target();
    if (change.content() instanceof WritePayload.Rows rows) {
      write(change, provenance.trace(rows.stored(), statement.ctes(), datasets));
    } else if (change.content() instanceof WritePayload.Moved moved) {
      SourceTrace rows = origins.stored(moved.from(), moved.schema());
      SourceTrace versions = origins.inAnyVersion(moved.from(), moved.schema());
      update(Kind.FORGET, target, SourceTrace.EMPTY);
      updates.add(new ScratchUpdate(Kind.REPLACE, target, rows, versions, true));
    } else if (change.operation() != Operation.REMOVE && change.operation() != Operation.DELETE) {
      // Values may have moved between columns, so what is known of the columns no longer holds.
      Sources read = new WriteFacts(provenance, origins).of(change).sources();
      List<Read> others =
          read.reads().stream().filter(source -> !provenance.isScratch(source.dataset())).toList();
      update(
          change.operation().changesRowsInPlace() ? Kind.ADD : Kind.REWIND,
          target,
          new SourceTrace(
              new Sources(others, read.opaque()),
              origins.opaque(change.command(), new StructType()).plans()));
    } else if (DatasetChanges.isDrop(change)) {
      update(Kind.FORGET, target, SourceTrace.EMPTY);
    } else if (commands.stream().allMatch(DatasetChanges::emptiesItsTable) && !goesAside()) {
      update(Kind.REPLACE, target, SourceTrace.EMPTY);
    }
  }

  private void write(Change change, SourceTrace rows) {
    DatasetRef target = change.target();
    if (goesAside()) {
      update(Kind.SET_ASIDE, target, rows);
    } else if (change.saveMode() == SaveMode.ERROR) {
      // It only succeeds where nothing is.
      updates.add(
          new ScratchUpdate(Kind.REPLACE, target, rows, SourceTrace.EMPTY, isAtomic(target)));
    } else if (change.saveMode() == SaveMode.IGNORE) {
      writeUnlessThere(target, rows);
    } else {
      update(change.replacesAllRows() ? Kind.REPLACE : Kind.ADD, target, rows);
    }
  }

  /** Such a write succeeds whether or not it stores anything. */
  private void writeUnlessThere(DatasetRef target, SourceTrace rows) {
    CatalogIdentity table = target.catalog();
    boolean isThere =
        (table != null && DatasetResolver.SESSION_CATALOG.equals(table.catalogName()))
            ? datasets
                .catalog()
                .externalCatalog()
                .tableExists(String.join(".", table.namespace()), table.table())
            : list(target, file -> true) == Found.DATA;
    if (!isThere) {
      update(Kind.ADD, target, rows);
    }
  }

  private void update(Kind kind, DatasetRef target, SourceTrace rows) {
    boolean keepsOldRows =
        kind != Kind.FORGET && (kind != Kind.REPLACE || ScratchUpdate.keepsVersions(target));
    boolean hasEarlierData =
        keepsOldRows
            && !memory.covers(target)
            && list(target, file -> !memory.covers(file)) != Found.NOTHING;
    SourceTrace earlier =
        hasEarlierData
            ? origins.opaque(SourceTracer.EARLIER_SCRATCH, new StructType())
            : SourceTrace.EMPTY;
    updates.add(new ScratchUpdate(kind, target, rows, earlier, isAtomic(target)));
  }

  private boolean goesAside() {
    return DatasetChanges.goAside(commands, datasets);
  }

  private boolean isAtomic(DatasetRef target) {
    return ScratchUpdate.keepsVersions(target)
        || (target.storage().isPresent()
            && commands.stream()
                .allMatch(command -> FileCommitter.commitsAtTheEnd(command, datasets.session())));
  }

  /** Looks for data among those entries of the target's directory that count. */
  private Found list(DatasetRef target, Predicate<DatasetRef> counts) {
    if (!(target.addresses().get(0) instanceof Address.Storage storage)) {
      return Found.UNKNOWN;
    }
    Path directory = datasets.storage().path(storage);
    try {
      FileStatus[] entries =
          directory
              .getFileSystem(datasets.session().sessionState().newHadoopConf())
              .listStatus(directory);
      return Arrays.stream(entries)
              .map(FileStatus::getPath)
              .filter(entry -> HadoopPaths.mayBeData(entry.getName()))
              .anyMatch(
                  entry -> counts.test(DatasetRef.of(datasets.storage().of(entry.toUri()), null)))
          ? Found.DATA
          : Found.NOTHING;
    } catch (FileNotFoundException e) {
      return Found.NOTHING;
    } catch (IOException | IllegalArgumentException unknown) {
      return Found.UNKNOWN;
    }
  }
}
