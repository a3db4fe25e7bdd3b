package com.invaract.sparkadapter;

import static com.invaract.sparkadapter.testing.Contracts.ORDERS;
import static com.invaract.sparkadapter.testing.Contracts.out;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.internal.shim.SparkReflection;
import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.Technology;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class NoHarmTest {
  @RegisterExtension
  final Job job = new Job().interpreted().strict().with("runtimeDataQuality", "computeFingerprint");

  @Test
  void aSampleOfSparksOwnQueriesStillWorks() throws Exception {
    NoHarm.Result result = NoHarm.run(25);

    assertThat(result.working()).isGreaterThan(100);
    assertThat(result.newlyFailing()).isEmpty();
  }

  @Test
  void readsCostNoFurtherCallToAFileSystemOrTheMetastore() throws Exception {
    job.given(
            Technology.HIVE.create("t")
                + "; CREATE VIEW v AS SELECT * FROM hive_t JOIN src.visits USING (id)")
        .under(out(ORDERS));
    SparkSession plain = job.session(extensions -> {});
    SparkSession guarded = job.spark();
    calls(plain);
    calls(guarded);

    assertThat(calls(guarded)).isEqualTo(calls(plain)).containsKeys("getTable", "getFileStatus");
  }

  private Map<String, Integer> calls(SparkSession spark) {
    Map<String, Integer> calls = new ConcurrentHashMap<>();
    ExternalCatalog shared = spark.sharedState().externalCatalog();
    SparkReflection.set(
        spark.sessionState().catalog(),
        SessionCatalog.class,
        "externalCatalog",
        (ExternalCatalog)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {ExternalCatalog.class},
                (self, method, arguments) -> {
                  calls.merge(method.getName(), 1, Integer::sum);
                  return method.invoke(shared, arguments);
                }));
    Counting.calls = calls;
    spark.conf().set("fs.file.impl", Counting.class.getName());
    spark.conf().set("fs.file.impl.disable.cache", true);
    spark
        .sql("SELECT * FROM v WHERE id IN (SELECT id FROM src.orders)")
        .queryExecution()
        .executedPlan();
    spark.read().schema(ORDERS).parquet(job.fill("$IN/orders")).createOrReplaceTempView("o");
    spark.sql("DESCRIBE v");
    return Map.copyOf(calls);
  }

  /** The local file system, which counts the calls that ask about files. */
  public static final class Counting extends LocalFileSystem {
    static volatile Map<String, Integer> calls;

    @Override
    public FileStatus getFileStatus(org.apache.hadoop.fs.Path path) throws IOException {
      calls.merge("getFileStatus", 1, Integer::sum);
      return super.getFileStatus(path);
    }

    @Override
    public FileStatus[] listStatus(org.apache.hadoop.fs.Path path) throws IOException {
      calls.merge("listStatus", 1, Integer::sum);
      return super.listStatus(path);
    }
  }
}
