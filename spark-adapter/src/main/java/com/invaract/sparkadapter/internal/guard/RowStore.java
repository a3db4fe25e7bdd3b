package com.invaract.sparkadapter.internal.guard;

import java.io.Serializable;
import java.util.Optional;
import org.apache.spark.rdd.PartitionPruningRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.rdd.ShuffledRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SparkPlan;
import org.jspecify.annotations.Nullable;
import scala.Function1;

/**
 * A query's rows, computed once and read any number of times, in the same partitions and order.
 * They are kept as shuffle files, which take no memory from the job and outlive an executor
 * wherever the job's own shuffles do.
 */
public final class RowStore implements Serializable {
  private static final long serialVersionUID = 1;

  /** Spark may serialize a plan into a task, and this is for the driver alone. */
  private transient volatile @Nullable Contents contents;

  private record Contents(
      QueryExecution origin, RDD<InternalRow> rows, int shuffle, long count, long bytes) {}

  /** Spark sends the filter of a pruned RDD to the tasks. */
  private record Below(int partitions) implements Function1<Object, Object>, Serializable {
    @Override
    public Object apply(Object partition) {
      return (int) partition < partitions;
    }
  }

  RowStore() {}

  /**
   * Runs the query, and returns how many rows it gave.
   *
   * @param exact whether a partition that is lost must be computed with the same rows again. It
   *     need not be if the query itself has every check in it
   */
  long fill(QueryExecution query, boolean exact) {
    RDD<InternalRow> rows = query.toRdd();
    int partitions = rows.getNumPartitions();
    RowPacker packer = new RowPacker(query.analyzed().schema(), partitions, exact);
    ShuffledRDD<Object, byte[], byte[]> chunks =
        Shuffles.byKey(rows.toJavaRDD().mapPartitionsWithIndex(packer, false), partitions + 1);
    int shuffle = Shuffles.id(chunks);
    long[] digests = new long[partitions];
    long count = 0;
    long bytes = 0;
    try {
      for (byte[] packed : Shuffles.values(chunks).collectPartitions(new int[] {partitions})[0]) {
        RowPacker.Totals totals = RowPacker.Totals.of(packed);
        digests[totals.partition()] = totals.digest();
        count += totals.rows();
        bytes += totals.bytes();
      }
    } catch (Exception e) {
      Shuffles.remove(rows.context(), shuffle);
      throw e;
    }
    packer.expect(digests);
    RDD<InternalRow> kept =
        Shuffles.values(PartitionPruningRDD.create(chunks, new Below(partitions)))
            .mapPartitionsWithIndex(
                new RowUnpacker(query.analyzed().output().size(), digests), false)
            .rdd();
    contents = new Contents(query, kept, shuffle, count, bytes);
    return count;
  }

  RDD<InternalRow> read() {
    return filled().rows();
  }

  long count() {
    return filled().count();
  }

  long bytes() {
    return filled().bytes();
  }

  /** The plan that computed the rows, once it has. */
  Optional<SparkPlan> origin() {
    return Optional.ofNullable(contents).map(known -> known.origin().executedPlan());
  }

  /** Deletes the files now, where Spark would wait for a garbage collection on the driver. */
  void release() {
    Contents known = contents;
    if (known != null) {
      Shuffles.remove(known.rows().context(), known.shuffle());
    }
  }

  private Contents filled() {
    Contents known = contents;
    if (known == null) {
      throw new IllegalStateException(
          "Invaract did not check these rows, because their target existed and the write was to be skipped. Run the job again.");
    }
    return known;
  }

  @Override
  public String toString() {
    return "kept";
  }
}
