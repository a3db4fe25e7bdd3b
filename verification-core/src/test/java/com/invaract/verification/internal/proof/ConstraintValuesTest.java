package com.invaract.verification.internal.proof;

import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.contract.DataType;
import com.invaract.contract.spi.Types;
import java.math.BigDecimal;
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
    "float, 0.1, 0.100000001490116119384765625",
    "boolean, Yes, true",
    "date, 1970-02-01, 31",
    "timestamp, 1970-01-02, 86400000000",
    "timestamp, 1970-01-01 02:00:01+02:00, 1000000",
    "timestamp, 1970-01-01 01:00:01 Europe/Berlin, 1000000",
    "timestamp_ntz, 1970-01-01T00:00:00.5, 500000"
  })
  void readsTextInTheColumnsType(String type, String text, String value) {
    assertThat(
            ConstraintValues.point(text, TYPES.get(type))
                .map(
                    point ->
                        point instanceof BigDecimal number
                            ? number.stripTrailingZeros().toPlainString()
                            : point.toString()))
        .contains(value);
  }

  @ParameterizedTest
  @CsvSource({"-.inf, -Infinity", "+Infinity, Infinity", "NaN, NaN"})
  void readsWhatIsNotFinite(String text, double value) {
    assertThat(ConstraintValues.point(text, Types.DOUBLE)).contains(NumberLine.point(value));
  }

  @ParameterizedTest
  @CsvSource({
    "integer, ten",
    "integer, 1e999999999",
    "double, 1d",
    "boolean, 1",
    "date, 2021-02-29",
    "timestamp_ntz, 2020-01-01 12:00:00Z",
    "binary, ab"
  })
  void givesNothingForTextOfAnotherType(String type, String text) {
    assertThat(ConstraintValues.point(text, TYPES.get(type))).isEmpty();
  }
}
