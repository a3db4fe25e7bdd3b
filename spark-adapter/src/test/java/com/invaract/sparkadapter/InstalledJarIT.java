package com.invaract.sparkadapter;

import static com.invaract.sparkadapter.testing.Contracts.output;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.testing.Contracts;
import com.invaract.sparkadapter.testing.Jvm;
import com.invaract.sparkadapter.testing.StepScript;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jar beside Spark's own, as a platform installs it, and a job that brings its connectors. */
class InstalledJarIT {
  @TempDir Path folder;

  @Test
  void checksDeltaAndIcebergThatComeByJars() throws Exception {
    Files.writeString(
        folder.resolve("contract.yaml"),
        Contracts.of(
            output("d", "default.d", "id long"),
            output("i", "ice.db.i", "id long", "saveMode: append"),
            "rules: [{type: forbid_unconditional_delete}]"));
    List<String> installed = new ArrayList<>(Jvm.plainSpark(Path.of("target")));
    installed.add(Jvm.adapterJar());
    String connectors =
        Stream.of(Files.readString(Path.of("target/spark.classpath")).split(File.pathSeparator))
            .filter(jar -> new File(jar).getName().matches("(delta|iceberg)-.*"))
            .collect(Collectors.joining(","));

    String output =
        StepScript.verify(
            folder,
            installed,
            List.of(
                "--jars=" + connectors,
                "--conf=spark.plugins=" + InvaractSparkPlugin.class.getName(),
                "--conf=spark.invaract.contract=contract.yaml",
                "--conf=spark.sql.extensions=io.delta.sql.DeltaSparkSessionExtension,"
                    + "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions",
                "--conf=spark.sql.catalog.spark_catalog=org.apache.spark.sql.delta.catalog.DeltaCatalog",
                "--conf=spark.sql.catalog.ice=org.apache.iceberg.spark.SparkCatalog",
                "--conf=spark.sql.catalog.ice.type=hadoop",
                "--conf=spark.sql.catalog.ice.warehouse=" + folder.resolve("ice"),
                "--conf=spark.databricks.delta.snapshotPartitions=1",
                "--conf=spark.sql.codegen.wholeStage=false"),
            """
            CREATE TABLE d USING delta AS SELECT 1L id => passes
            DELETE FROM d => RULE_UNCONDITIONAL_DELETE
            SELECT id FROM d => [[1]]
            CREATE TABLE ice.db.i (id long) USING iceberg => passes
            INSERT INTO ice.db.i SELECT 2L => passes
            INSERT OVERWRITE ice.db.i SELECT 3L => OUTPUT_SAVE_MODE_MISMATCH
            CALL ice.system.rollback_to_snapshot('db.i', 1) => OUTPUT_SAVE_MODE_MISMATCH
            SELECT id FROM ice.db.i => [[2]]
            """);

    assertThat(output).doesNotContain("NoClassDefFoundError", "LinkageError");
  }
}
