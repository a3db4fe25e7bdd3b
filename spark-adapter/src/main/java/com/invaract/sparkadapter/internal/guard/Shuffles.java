package com.invaract.sparkadapter.internal.guard;

import com.invaract.sparkadapter.internal.Scala;
import org.apache.spark.HashPartitioner;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.rdd.ShuffledRDD;
import scala.Tuple2;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/** Shuffles of packed bytes, each sent to the partition that its key numbers. */
final class Shuffles {
  private Shuffles() {}

  /** With these class tags Spark picks Kryo, and passes the bytes on without holding them. */
  static ShuffledRDD<Object, byte[], byte[]> byKey(
      JavaRDD<Tuple2<Object, byte[]>> chunks, int partitions) {
    ClassTag<byte[]> bytes = ClassTag$.MODULE$.apply(byte[].class);
    return new ShuffledRDD<>(
        chunks.rdd(), new HashPartitioner(partitions), ClassTag$.MODULE$.Int(), bytes, bytes);
  }

  static JavaRDD<byte[]> values(RDD<Tuple2<Object, byte[]>> chunks) {
    return JavaPairRDD.fromRDD(
            chunks, ClassTag$.MODULE$.Int(), ClassTag$.MODULE$.<byte[]>apply(byte[].class))
        .values();
  }

  static int id(RDD<?> shuffled) {
    return ((ShuffleDependency<?, ?, ?>) shuffled.dependencies().head()).shuffleId();
  }

  static void remove(SparkContext context, int shuffle) {
    Scala.optional(context.cleaner())
        .ifPresent(cleaner -> cleaner.doCleanupShuffle(shuffle, false));
  }
}
