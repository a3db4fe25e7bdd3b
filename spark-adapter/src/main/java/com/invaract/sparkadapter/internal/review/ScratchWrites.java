package com.invaract.sparkadapter.internal.review;

import com.invaract.contract.PartitionOverwriteMode;
import com.invaract.contract.SaveMode;
import com.invaract.sparkadapter.internal.dataset.Datasets;
import com.invaract.sparkadapter.internal.dataset.Storage;
import com.invaract.sparkadapter.internal.provenance.Origins;
import com.invaract.sparkadapter.internal.provenance.Provenance;
import com.invaract.sparkadapter.internal.provenance.ScratchMemory;
import com.invaract.sparkadapter.internal.provenance.Trace;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Content;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.verification.internal.facts.Address;
import com.invaract.verification.internal.facts.DatasetRef;
import com.invaract.verification.internal.facts.Operation;
import com.invaract.verification.internal.facts.Read;
import com.invaract.verification.internal.facts.Sources;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationDef;
import org.apache.spark.sql.types.StructType;

/** Notes what feeds scratch data, once the statement that writes it is allowed to run. */
public record ScratchWrites(Provenance provenance, Datasets datasets, List<CTERelationDef> ctes) {

  public void note(Effect effect) {
    if (effect instanceof Change change) {
      note(change);
    } else if (effect instanceof Effect.Refused refused && refused.target() != null) {
      provenance
          .scratch()
          .add(refused.target(), origins().opaque(refused.command(), new StructType()));
    }
  }

  private void note(Change change) {
    ScratchMemory memory = provenance.scratch();
    DatasetRef target = change.target();
    if (change.content() instanceof Content.Rows rows) {
      // Traced first, since the query may read what it replaces.
      Trace trace = provenance.trace(rows.stored(), ctes, datasets);
      if (replacesEverything(change)) {
        memory.forget(target);
      } else if (memory.find(target).isEmpty() && mayHoldData(target)) {
        memory.add(target, origins().opaque(Origins.EARLIER_SCRATCH, rows.query().schema()));
      }
      memory.add(target, trace);
    } else if (change.content() instanceof Content.Moved moved) {
      Trace trace = origins().stored(moved.from(), moved.schema());
      memory.forget(target);
      memory.add(target, trace);
    } else if (change.operation() != Operation.REMOVE && change.operation() != Operation.DELETE) {
      // Values may have moved between columns, so what is known of the columns no longer holds.
      Sources read = new WriteFacts(provenance, origins()).of(change).sources();
      List<Read> others =
          read.reads().stream().filter(source -> !provenance.isScratch(source.dataset())).toList();
      memory.add(
          target,
          new Trace(
              new Sources(others, read.opaque()),
              origins().opaque(change.command(), new StructType()).plans()));
    } else if (change.command().startsWith("DropTable")
        || change.command().equals("TruncateTable")) {
      memory.forget(target);
    }
  }

  /** A write in {@code error} mode only runs where nothing is. */
  private static boolean replacesEverything(Change change) {
    return change.saveMode() == SaveMode.ERROR
        || (change.scope() == PartitionOverwriteMode.STATIC && !change.isSelective());
  }

  private boolean mayHoldData(DatasetRef target) {
    if (!(target.addresses().get(0) instanceof Address.Storage storage)) {
      return true;
    }
    Path directory = datasets.storage().path(storage);
    try {
      FileStatus[] entries =
          directory
              .getFileSystem(datasets.session().sessionState().newHadoopConf())
              .listStatus(directory);
      return Arrays.stream(entries).anyMatch(entry -> Storage.mayBeData(entry.getPath().getName()));
    } catch (FileNotFoundException e) {
      return false;
    } catch (IOException | IllegalArgumentException unknown) {
      return true;
    }
  }

  private Origins origins() {
    return new Origins(provenance, datasets, ctes);
  }
}
