package com.invaract.sparkadapter.internal.shim;

import static com.invaract.sparkadapter.internal.shim.SparkVersionCheck.isAtLeast;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.internal.shim.CallStackProbe.Frame;
import com.invaract.sparkadapter.testing.Technology;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A probe for a method that has been renamed would answer false, and so let a change through. */
@Tag("linkage")
class CallStackProbeTest {
  @ParameterizedTest
  // Hudi is not on this class path. HudiIT runs the statement that needs its frame.
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "HUDI_CREATE_AS_SELECT")
  void sparkHasTheMethodThatIsLookedFor(Frame frame) {
    assertThat(
            Stream.of(
                    "",
                    "classic.",
                    "streaming.",
                    "catalyst.analysis.",
                    "execution.command.",
                    "hive.execution.",
                    "pipelines.graph.",
                    "delta.commands.")
                .flatMap(place -> methodsOf("org.apache.spark.sql." + place + frame.type))
                .filter(method -> !Modifier.isAbstract(method.getModifiers()))
                .anyMatch(method -> method.getName().equals(frame.method)))
        .isEqualTo(
            switch (frame) {
              case EXECUTE_IMMEDIATE -> isAtLeast("4.0") && !isAtLeast("4.1");
              case SAVE_AS_V1_TABLE, PIPELINE_TRUNCATE, PIPELINE_STREAM, PIPELINE_APPEND ->
                  isAtLeast("4.1");
              case DELTA_VACUUM, DELTA_CONVERT -> Technology.DELTA.isInstalled();
              default -> true;
            });
  }

  private static Stream<Method> methodsOf(String className) {
    try {
      return Stream.of(
          Class.forName(className, false, CallStackProbeTest.class.getClassLoader())
              .getDeclaredMethods());
    } catch (ClassNotFoundException elsewhere) {
      return Stream.empty();
    }
  }
}
