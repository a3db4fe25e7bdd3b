package com.invaract.sparkadapter.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.testing.TestSpark;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

class SparkCorpusTest {
  private final Random random = new Random(Long.getLong("soundness.seed", 1));

  @Test
  void aSampleFailsNoCheckAndBreaksNoGuarantee() throws IOException {
    List<String> examples = SparkScript.examples().values().stream().flatMap(List::stream).toList();
    List<String> methods = sample(List.copyOf(DatasetCalls.ALL.keySet()), 5);
    try (SparkCorpus corpus =
        new SparkCorpus(
            TestSpark.session(), Files.createTempDirectory(TestSpark.root(), "corpus"))) {
      corpus.run(new SparkScript("functions", sample(examples, 40)));
      for (SparkScript script : sample(SparkScript.ofSqlTests(), 4)) {
        List<String> all = script.statements();
        corpus.run(new SparkScript(script.name(), all.subList(0, Math.min(all.size(), 8))));
      }
      corpus.runMethods(name -> name.equals("withField") || methods.contains(name));

      assertThat(corpus.writes.oracle.wrong).isEmpty();
      assertThat(corpus.counts.get("as written: run")).isGreaterThan(60);
      assertThat(corpus.counts.get("from files: run")).isGreaterThan(50);
      assertThat(corpus.writes.oracle.guaranteed).isGreaterThan(100);
    } finally {
      SparkSession.setActiveSession(TestSpark.session());
    }
  }

  private <T> List<T> sample(List<T> all, int size) {
    List<T> shuffled = new ArrayList<>(all);
    Collections.shuffle(shuffled, random);
    return shuffled.subList(0, size);
  }
}
