package com.invaract.enforcement.internal.dryrun;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SavedModelsTest {
  @ParameterizedTest
  @CsvSource({
    "/m/data, /m/data, /m",
    "/m/stages/0_Pipe_1f/stages/1_Tree_2e/treesMetadata, /m/metadata, /m",
    "/m/model_0/data /m/model_1/data, /m/model_1/data, /m",
    "/m/bestModel/data /m/metadata, /m/bestModel/data, /m",
    "/models/model_1/data, /models/model_1/data, /models/model_1",
    "/m/data, /m/metrics,",
    "/m/data, /m2/metadata,"
  })
  void findsTheModelThatAPathIsPartOf(String parts, String path, String model) {
    SavedModels models = new SavedModels();
    List.of(parts.split(" ")).forEach(models::add);
    assertThat(models.holding(path).orElse(null)).isEqualTo(model);
  }
}
