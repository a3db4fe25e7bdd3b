package com.invaract.sparkadapter.internal.connector.hudi;

import static com.invaract.sparkadapter.testing.Contracts.input;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.internal.dataset.Connectors;
import com.invaract.sparkadapter.internal.statement.CommandTable;
import com.invaract.sparkadapter.testing.Contracts;
import com.invaract.sparkadapter.testing.Jvm;
import com.invaract.sparkadapter.testing.StepScript;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

/** Hudi's own bundle. It shades much of what Spark has, so it gets a JVM of its own. */
@EnabledIf("bundleFits")
class HudiIT {
  private static final Path BUNDLE = Path.of("target/hudi/bundle.jar").toAbsolutePath();
  private static final String COLUMNS =
      "id long, n int {constraints: [{type: range, gte: 0}]}, c string {partitioned: true}";

  /** What release 0.1.0 gave a read of {@code lake/p}. It covers Hudi's own columns too. */
  private static final String RELEASED_INPUT_HASH =
      "098fbaf6ab1a376ae731cdb540b374c00dc75406b6420b3ad2c717412875cafc";

  @TempDir Path folder;

  /** It is built for Spark 3.5 on Scala 2.12. */
  static boolean bundleFits() {
    return scala.util.Properties.versionNumberString().startsWith("2.12");
  }

  @Test
  void savesStreamsAndStatementsAreChecked() throws Exception {
    Files.writeString(
        folder.resolve("contract.yaml"),
        Contracts.of(
            input(
                "p", "lake/p", "id long {sensitivityTags: [pii]}, n int, c string", "format: hudi"),
            output("p", "lake/p", COLUMNS, "format: hudi", "saveMode: append", "derivedFrom: []"),
            output(
                "t", "default.t", COLUMNS, "format: hudi", "saveMode: append", "derivedFrom: []"),
            output("keys", "lake/keys", "k string", "derivedFrom: [p]"),
            output(
                "whole",
                "default.whole",
                "id long, n int?",
                "saveMode: overwrite",
                "derivedFrom: []"),
            """
            rules:
              - {type: forbid_unconditional_delete}
              - {type: merge_condition, columns: [n]}
              - {type: allowed_update_columns, columns: [n]}
              - {type: forbid_sensitive_flow, tags: [pii], outputs: [keys]}"""));
    Files.writeString(
        folder.resolve("notify.properties"),
        """
        sink.enabled=true
        sink.class=com.invaract.verification.notification.FileNotificationSink
        sink.property.path=events.jsonl""");
    String script =
        """
        save hudi append $P $KEY $BY_C: SELECT 1L id, 'a' c => MISSING_OUTPUT_FIELD
        save hudi append $P $KEY: SELECT 1L id, 1 n, 'a' c => OUTPUT_PARTITIONING_MISMATCH
        save hudi append $P $KEY $BY_C: SELECT id, int(id) - 1 n, 'a' c FROM range(2) => RUNTIME_DATA_QUALITY_VIOLATION
        save org.apache.hudi append $P $KEY $BY_C $OP=bulk_insert: SELECT id, int(id) n, 'a' c FROM range(2) => passes
        view p hudi $P => passes
        save hudi append $P $KEY $OP=insert_overwrite: SELECT 1L id, 1 n, 'a' c => OUTPUT_SAVE_MODE_MISMATCH
        save hudi append $P $KEY $OP=INSERT_OVERWRITE_TABLE: SELECT 1L id, 1 n, 'a' c => OUTPUT_SAVE_MODE_MISMATCH
        save hudi append $P $KEY $OP=delete_partition: SELECT 'a' c => OUTPUT_SAVE_MODE_MISMATCH
        save hudi append $P $KEY $OP=bootstrap: SELECT 1L id, 1 n, 'a' c => UNVERIFIABLE_WRITE
        save hudi append $P $KEY $OP=delete: SELECT 0L id, 'a' c => passes
        save json append $D/lake/keys: SELECT _hoodie_record_key k FROM p => RULE_SENSITIVE_FLOW_VIOLATION
        save json append $D/lake/keys: SELECT c k FROM p => passes
        CREATE TABLE source (id long, n int, c string) USING parquet LOCATION '$D/lake/source' => passes
        INSERT INTO source SELECT 5, 5, 'b' => passes
        stream hudi append $P $KEY $OP=insert_overwrite checkpointLocation=$D/c: source => OUTPUT_SAVE_MODE_MISMATCH
        stream hudi append $P $KEY $OP=bulk_insert checkpointLocation=$D/c: source => passes
        view p hudi $P => passes
        SELECT id FROM p ORDER BY id => [[1], [5]]

        SET hoodie.metadata.enable=false => passes
        SET hoodie.embed.timeline.server=false => passes
        CREATE TABLE t USING hudi PARTITIONED BY (c) TBLPROPERTIES (primaryKey = 'id') AS SELECT 1L id, 1 n, 'a' c => OUTPUT_SAVE_MODE_MISMATCH
        CREATE TABLE t (id long, n int, c string) USING hudi PARTITIONED BY (c) TBLPROPERTIES (primaryKey = 'id', preCombineField = 'n') => passes
        INSERT INTO t PARTITION (c = 'a') SELECT id, int(id) n FROM range(2) => passes
        INSERT INTO t SELECT n, 1 other, c FROM source => OUTPUT_COLUMN_ORDER_MISMATCH
        INSERT OVERWRITE t SELECT 1, 1, 'a' => OUTPUT_SAVE_MODE_MISMATCH
        SET $OP=insert_overwrite_table => passes
        INSERT INTO t SELECT 1, 1, 'a' => OUTPUT_SAVE_MODE_MISMATCH
        save hudi append $P $KEY: SELECT 1L id, 1 n, 'a' c => OUTPUT_SAVE_MODE_MISMATCH
        RESET $OP => passes
        SET hoodie.spark.sql.insert.into.operation=insert_overwrite_table => passes
        INSERT INTO t SELECT 1, 1, 'a' => OUTPUT_SAVE_MODE_MISMATCH
        SET hoodie.schema.on.read.enable=true => passes
        writeTo t: SELECT 1L id, 1 n, 'a' c => OUTPUT_SAVE_MODE_MISMATCH
        RESET hoodie.spark.sql.insert.into.operation => passes
        writeTo t: SELECT _hoodie_record_key, id, n, c FROM t WHERE id = 0 => passes
        RESET hoodie.schema.on.read.enable => passes
        MERGE INTO t USING (SELECT 7L id, 7 n, 'a' c) s ON t.id = s.id WHEN NOT MATCHED THEN INSERT * => RULE_MERGE_CONDITION_VIOLATION
        MERGE INTO t USING (SELECT 7L id, 7 n, 'a' c) s ON t.id = s.id AND t.n = s.n WHEN NOT MATCHED THEN INSERT * => passes
        UPDATE t SET n = 9 WHERE id = 1 => passes
        DELETE FROM t => RULE_UNCONDITIONAL_DELETE
        ALTER TABLE t ADD COLUMNS (extra int) => UNDECLARED_OUTPUT_COLUMN
        ALTER TABLE t DROP PARTITION (c = 'a') => OUTPUT_SAVE_MODE_MISMATCH
        TRUNCATE TABLE t => OUTPUT_SAVE_MODE_MISMATCH
        DROP TABLE t => OUTPUT_SAVE_MODE_MISMATCH
        CALL truncate_table(table => 't') => UNVERIFIABLE_WRITE
        CALL show_commits(table => 't') => passes
        SELECT id, n FROM t ORDER BY id => [[0,0], [1,9], [7,7]]

        CREATE TABLE whole (id long, n int) USING hudi => passes
        saveAsTable hudi overwrite whole: SELECT 1L other => MISSING_OUTPUT_FIELD UNDECLARED_OUTPUT_COLUMN
        saveAsTable hudi overwrite whole: SELECT _hoodie_record_key, id, n FROM t => passes
        SELECT id FROM whole ORDER BY id => [[0], [1], [7]]
        """
            .replace("$P", "$D/lake/p")
            .replace(
                "$KEY", "hoodie.table.name=p $W.recordkey.field=id $W.precombine.field=n $FAST")
            .replace("$FAST", "hoodie.metadata.enable=false hoodie.embed.timeline.server=false")
            .replace("$BY_C", "$W.partitionpath.field=c")
            .replace("$OP", "$W.operation")
            .replace("$W", "hoodie.datasource.write");

    StepScript.verify(
        folder,
        Jvm.sparkWithHive(Path.of("target")),
        Stream.concat(
                Stream.of("--jars=" + Jvm.adapterJar() + "," + BUNDLE),
                Stream.of(
                        Jvm.EXTENSION + ",org.apache.spark.sql.hudi.HoodieSparkSessionExtension",
                        "spark.sql.catalog.spark_catalog=org.apache.spark.sql.hudi.catalog.HoodieCatalog",
                        "spark.serializer=org.apache.spark.serializer.KryoSerializer",
                        "spark.sql.codegen.wholeStage=false",
                        "spark.log.level=ERROR",
                        "spark.invaract.contract=contract.yaml",
                        "spark.invaract.scratch=default.source",
                        "spark.invaract.rejectUndeclaredFields=true",
                        "spark.invaract.computeFingerprint=true",
                        "spark.invaract.notifyConfig=notify.properties",
                        "spark.invaract.runtimeDataQuality=true")
                    .map(setting -> "--conf=" + setting))
            .toList(),
        script);
    assertThat(folder.resolve("events.jsonl")).content().contains(RELEASED_INPUT_HASH);
  }

  @Test
  void everyCommandOfHudiIsClassified() throws Exception {
    List<Class<?>> commands = new ArrayList<>();
    try (JarFile jar = new JarFile(BUNDLE.toFile());
        URLClassLoader hudi =
            new URLClassLoader(new URL[] {BUNDLE.toUri().toURL()}, getClass().getClassLoader())) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().matches("org/apache/(spark/sql/.*|hudi/[^/]*)\\.class")) {
          String name = entry.getName().replace('/', '.').replaceFirst("\\.class$", "");
          try {
            commands.add(Class.forName(name, false, hudi));
          } catch (NoClassDefFoundError needsAnotherLibrary) {
            assertThat(name).doesNotEndWith("Command");
          }
        }
      }
      commands.removeIf(
          type ->
              !Command.class.isAssignableFrom(type) || Modifier.isAbstract(type.getModifiers()));
    }

    Connectors connectors = new Connectors(List.of(new HudiConnector()));
    assertThat(commands)
        .hasSizeGreaterThan(30)
        .allSatisfy(command -> assertThat(CommandTable.kindOf(command, connectors)).isPresent());
  }
}
