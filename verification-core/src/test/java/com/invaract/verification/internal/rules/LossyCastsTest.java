package com.invaract.verification.internal.rules;

import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.contract.ContractParser;
import com.invaract.contract.DataType;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LossyCastsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int           | long          | false
          long          | int           | true
          int           | double        | false
          int           | float         | true
          long          | double        | true
          float         | double        | false
          double        | float         | true
          double        | decimal(38,9) | true
          int           | decimal(12,2) | false
          int           | decimal(10,2) | true
          decimal(9,0)  | int           | false
          decimal(10,0) | int           | true
          decimal(5,2)  | decimal(6,3)  | false
          decimal(5,2)  | decimal(5,3)  | true
          decimal(5,2)  | decimal(9,1)  | true
          decimal(15,2) | double        | false
          decimal(16,2) | double        | true
          timestamp     | date          | true
          timestamp_ntz | date          | true
          timestamp     | long          | true
          timestamp     | timestamp_ntz | false
          date          | timestamp     | false
          double        | string        | false
          string        | int           | true
          string        | date          | true
          int           | boolean       | true
          """)
  void aCastIsLossyIfSomeValueLosesDigitsOrTime(String from, String to, boolean lossy) {
    assertThat(LossyCasts.isLossy(type(from), type(to))).isEqualTo(lossy);
  }

  private static DataType type(String name) {
    String contract =
        "{id: c, version: 1.0, outputs: [{name: o, location: /o, schema: {fields: [{name: a, type: '%s'}]}}]}";
    return ContractParser.parse(contract.formatted(name), "c.yaml")
        .outputs()
        .get(0)
        .fields()
        .get(0)
        .type();
  }
}
