package com.invaract.sparkadapter;

import static com.invaract.sparkadapter.testing.Contracts.output;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.testing.Contracts;
import com.invaract.sparkadapter.testing.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The shipped jar alone, on a Spark that has no connectors. */
class SubmitIT {
  private static final String PLUGIN =
      "--conf=spark.plugins=com.invaract.sparkadapter.InvaractSparkPlugin";
  private static final String JAR = "--jars=" + Jvm.adapterJar();
  private static final String CONTRACT = "--conf=spark.invaract.contract=conf/contract.yaml";

  @TempDir Path folder;

  @BeforeEach
  void writeContract() throws IOException {
    Files.writeString(
        Files.createDirectory(folder.resolve("conf")).resolve("contract.yaml"),
        Contracts.of(
            output("ids", "lake/ids", "id long!"), output("more", "lake/more", "id long")));
  }

  @Test
  void letsACorrectWriteRunAndStopsABreakingOne() throws Exception {
    Jvm job =
        submit(
            List.of(
                JAR,
                "--conf=" + Jvm.EXTENSION,
                "--files=conf/contract.yaml",
                "--conf=spark.invaract.contract=contract.yaml"),
            overwrite("id"),
            overwrite("id AS key"));

    assertThat(job.status()).as(job.output()).isEqualTo(1);
    assertThat(job.output())
        .contains("Invaract enforces contract test@1.0.0")
        .contains(
            "1. [MISSING_OUTPUT_FIELD] output 'ids' lacks the required field 'id' (contract.yaml:8)");
    try (Stream<Path> files = Files.list(folder.resolve("lake/ids"))) {
      assertThat(files.filter(file -> file.toString().endsWith(".json")))
          .singleElement()
          .satisfies(file -> assertThat(file).hasContent("{\"id\":0}"));
    }
  }

  @Test
  void thePluginOutlastsTheJobsOwnExtensionsAndAMissingOutputFailsTheJob() throws Exception {
    Jvm job =
        submit(
            List.of(JAR, PLUGIN, CONTRACT, "--conf=spark.invaract.failOnMissingOutput=true"),
            "spark.sql.extensions=com.example.TheJobsOwn",
            overwrite("id"));

    assertThat(job.status()).as(job.output()).isEqualTo(1);
    assertThat(job.output())
        .contains("[MISSING_OUTPUT] output 'more' at lake/more was never written")
        .doesNotContain("[MISSING_OUTPUT] output 'ids'");
    assertThat(folder.resolve("lake/ids/_SUCCESS")).exists();
  }

  @Test
  void thePluginStopsAJobThatLacksTheJar() throws Exception {
    Jvm job = submit(List.of(PLUGIN, CONTRACT), overwrite("id"));

    assertThat(job.status()).isNotZero();
    assertThat(job.output()).contains("InvaractSparkPlugin").doesNotContain("The session is up.");
  }

  @Test
  void aMistypedSettingStopsTheJobAtItsStart() throws Exception {
    Jvm job = submit(List.of(JAR, PLUGIN, CONTRACT, "--conf=spark.invaract.onviolation=warn"));

    assertThat(job.status()).isEqualTo(1);
    assertThat(job.output())
        .contains("did you mean spark.invaract.onViolation?")
        .doesNotContain("The session is up.");
  }

  @Test
  void theJarIsSmallAndHoldsNoClassOutsideOurPackage() throws IOException {
    assertThat(Files.size(Path.of(Jvm.adapterJar()))).isLessThan(5_000_000);
    try (JarFile jar = new JarFile(Jvm.adapterJar())) {
      assertThat(jar.stream().map(JarEntry::getName).filter(name -> name.endsWith(".class")))
          .isNotEmpty()
          .allMatch(name -> name.startsWith("com/invaract/"));
    }
  }

  private String overwrite(String columns) {
    return "INSERT OVERWRITE DIRECTORY '%s/lake/ids' USING json SELECT %s FROM range(1)"
        .formatted(folder, columns);
  }

  private Jvm submit(List<String> options, String... statements) throws IOException {
    return Jvm.submitSql(folder, Jvm.plainSpark(Path.of("target")), options, statements);
  }
}
