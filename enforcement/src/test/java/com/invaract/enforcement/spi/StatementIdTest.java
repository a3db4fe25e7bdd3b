package com.invaract.enforcement.spi;

import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.StoragePaths;
import org.junit.jupiter.api.Test;

class StatementIdTest {
  @Test
  void aWriteIdBelongsToOneStatementAndOneTarget() {
    StatementId statement = new StatementId();

    assertThat(statement.writeId(at("/a")))
        .isEqualTo(statement.writeId(at("/a")))
        .isNotEqualTo(statement.writeId(at("/b")))
        .isNotEqualTo(new StatementId().writeId(at("/a")));
  }

  private static DatasetRef at(String path) {
    return DatasetRef.of(StoragePaths.address("file", null, path), "parquet");
  }
}
