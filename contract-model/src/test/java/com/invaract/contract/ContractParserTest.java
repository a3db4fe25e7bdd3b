package com.invaract.contract;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ContractParserTest {
  @Test
  void readsWhatItWrites() {
    String text =
        """
        id: inferred_contract
        version: 0.1.0
        status: draft
        outputs:
        - name: output
          location: /data/out
          format: parquet
          schema:
            fields:
            - name: id
              type: map<string,array<struct<x:decimal(10,2)>>>
              required: true
              nullable: true
          saveMode: overwrite
          derivedFrom: []
        """;
    assertThat(ContractParser.parse(text, "c.yaml").toYaml()).isEqualTo(text);
  }
}
