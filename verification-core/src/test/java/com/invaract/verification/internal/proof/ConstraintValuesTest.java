package com.invaract.verification.internal.proof;

import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.contract.DataType;
import com.invaract.contract.internal.Types;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConstraintValuesTest {
  private static final Map<String, DataType> TYPES =
      Stream.of(
              Types.STRING,
              Types.INTEGER,
              Types.FLOAT,
              Types.DOUBLE,
              Types.BOOLEAN,
              Types.DATE,
              Types.TIMESTAMP,
              Types.TIMESTAMP_NTZ,
              Types.BINARY)
          .collect(Collectors.toMap(DataType::toString, type -> type));

  @ParameterizedTest
  @CsvSource({
    "string, 010, 010",
    "integer, 010, 10",
    "integer, 0.5, 0.5",
    "float, 0.1, 0.1",
    "double, -.inf, -Infinity",
    "double, NaN, NaN",
    "boolean, Yes, true",
    "date, 2020-02-29, 2020-02-29",
    "timestamp, 2020-01-01, 2020-01-01T00:00:00Z",
    "timestamp, 2020-01-01 12:00:00+02:00, 2020-01-01T10:00:00Z",
    "timestamp_ntz, 2020-01-01 12:00:00.5, 2020-01-01T12:00:00.500"
  })
  void readsTextInTheColumnsType(String type, String text, String value) {
    assertThat(ConstraintValues.read(text, TYPES.get(type)).map(Object::toString)).contains(value);
  }

  @ParameterizedTest
  @CsvSource({
    "integer, ten",
    "integer, 1e999999999",
    "double, 1d",
    "boolean, 1",
    "date, 2021-02-29",
    "binary, ab"
  })
  void givesNothingForTextOfAnotherType(String type, String text) {
    assertThat(ConstraintValues.read(text, TYPES.get(type))).isEmpty();
  }
}
