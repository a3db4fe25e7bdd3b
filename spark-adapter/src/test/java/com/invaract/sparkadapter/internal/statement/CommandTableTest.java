package com.invaract.sparkadapter.internal.statement;

import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.internal.connector.InstalledConnectors;
import com.invaract.sparkadapter.internal.dataset.Connectors;
import java.io.File;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("linkage")
class CommandTableTest {
  @Test
  void everyCommandOfSparkDeltaAndIcebergIsClassified() throws Exception {
    List<Class<?>> commands = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (new File(entry).getName().matches("(spark-|delta-spark|iceberg-).*(?<!-tests)\\.jar")) {
        try (JarFile jar = new JarFile(entry)) {
          jar.stream()
              .map(JarEntry::getName)
              .filter(
                  name ->
                      name.matches(
                          "(org/apache/spark/sql|io/delta|org/apache/iceberg/spark)/.*\\.class"))
              .flatMap(CommandTableTest::ifCommand)
              .forEach(commands::add);
        }
      }
    }

    Connectors connectors = new Connectors(InstalledConnectors.find());
    assertThat(commands).hasSizeGreaterThan(150);
    assertThat(
            commands.stream()
                .filter(command -> CommandTable.kindOf(command, connectors).isEmpty())
                .map(Class::getName))
        .isEmpty();
  }

  private static Stream<Class<?>> ifCommand(String file) {
    try {
      Class<?> type =
          Class.forName(
              file.replace('/', '.').replaceFirst("\\.class$", ""),
              false,
              Command.class.getClassLoader());
      return Command.class.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers())
          ? Stream.of(type)
          : Stream.empty();
    } catch (ClassNotFoundException | NoClassDefFoundError needsAnotherLibrary) {
      return Stream.empty();
    }
  }
}
