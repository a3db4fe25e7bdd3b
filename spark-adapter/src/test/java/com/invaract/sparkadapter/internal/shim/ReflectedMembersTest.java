package com.invaract.sparkadapter.internal.shim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.invaract.sparkadapter.testing.Technology;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.parser.ParserUtils$;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Members that are named as text. {@code LinkageTest} finds the fields of classes that we link. */
@Tag("linkage")
class ReflectedMembersTest {
  @ParameterizedTest
  @EnumSource
  void eachMethodIsFound(SparkMethod method) {
    assumeTrue(
        switch (method) {
          case DELTA_UPDATE, DELTA_WIDENS -> Technology.DELTA.isInstalled();
          case DELTA_COMMITTED_VERSION ->
              Technology.DELTA.isInstalled() && SparkVersionCheck.isAtLeast("4.1");

          case SET_SCHEMA -> SparkVersionCheck.isAtLeast("4.1");
          default -> true;
        });

    assertThat(method.findIn(method.owner())).isNotNull();
  }

  @Test
  void aMissingMethodOrParameterFailsLoudly() {
    assertThatThrownBy(() -> new ScalaMethod(ParserUtils$.class, "unescapeSQLString", List.of("x")))
        .hasMessageContaining("can't reach", "unescapeSQLString");
  }

  @Test
  void theFileSinkHasItsFields() {
    assertThat(Stream.of(FileSink.TYPE.getDeclaredFields()).map(Field::getName))
        .contains("path", "fileFormat", "options", "partitionColumnNames");
  }

  @Test
  void theQueryManagerHasTheMethodsThatAreForwarded() {
    Class<?> manager =
        SparkReflection.load(
            "org.apache.spark.sql.classic.StreamingQueryManager",
            "org.apache.spark.sql.streaming.StreamingQueryManager");

    assertThat(Stream.of(manager.getMethods()).map(Method::getName))
        .containsAll(OptionsRecordingManager.FORWARDED);
  }
}
