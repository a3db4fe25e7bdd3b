package com.invaract.beam;

import com.invaract.verification.notification.testing.ModuleRules;
import org.junit.jupiter.api.Test;

class BeamArchitectureTest extends ModuleRules {
  @Test
  void thePartsThatEverySdkSharesUseNoClassOfBeams() {
    String shared = "com\\.invaract\\.beam\\.internal\\.(graph|dataset|run|portable)\\..*";
    assertNoDependency(
        (from, to) ->
            from.getName().matches(shared)
                && to.getName().matches("(org\\.apache|com\\.invaract\\.beam)\\..*")
                && !to.getName().matches(shared));
  }

  @Test
  void reflectionIsInOneClass() {
    assertNoDependency(
        (from, to) ->
            from.getName().startsWith("com.invaract.beam.")
                && to.getPackageName().equals("java.lang.reflect")
                && !from.getSimpleName().equals("Reflected"));
  }

  @Test
  void onlyTheClassesOfAnIoLinkToItsJar() {
    assertNoDependency(
        (from, to) ->
            to.getName()
                    .matches(
                        "org\\.apache\\.(iceberg|avro|kafka|beam\\.sdk\\.(extensions|io\\.(gcp|iceberg)))\\..*")
                && !from.getSimpleName().matches("Iceberg(Ios|Columns)|BigQueryProject|"));
  }
}
