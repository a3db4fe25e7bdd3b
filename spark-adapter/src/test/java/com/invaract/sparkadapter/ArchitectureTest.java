package com.invaract.sparkadapter;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(
              location ->
                  !location.matches(
                      Pattern.compile(".*(/test-classes/|-tests.jar|/testing/|(Test|IT)[.$]).*")))
          .importPackages("com.invaract");
  private static final String NOTIFICATION = "com.invaract.verification.notification..";
  private static final String ENFORCEMENT = "com.invaract.enforcement..";
  private static final String ADAPTER = "com.invaract.sparkadapter..";

  @Test
  void modulesDependOneWay() {
    noClasses()
        .that()
        .resideInAPackage("com.invaract.contract..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("com.invaract.verification..", ENFORCEMENT, ADAPTER)
        .check(CLASSES);
    noClasses()
        .that()
        .resideInAPackage("com.invaract.verification..")
        .and()
        .resideOutsideOfPackage(NOTIFICATION)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(NOTIFICATION, ENFORCEMENT, ADAPTER)
        .check(CLASSES);
    noClasses()
        .that()
        .resideInAPackage(NOTIFICATION)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(ENFORCEMENT, ADAPTER)
        .check(CLASSES);
    noClasses()
        .that()
        .resideInAPackage(ENFORCEMENT)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(ADAPTER)
        .check(CLASSES);
  }

  @Test
  void enforcementHasNoCycleAndKeepsItsInternalsToItself() {
    slices().matching("com.invaract.enforcement.(**)").should().beFreeOfCycles().check(CLASSES);
    noClasses()
        .that()
        .resideOutsideOfPackage(ENFORCEMENT)
        .should()
        .dependOnClassesThat()
        .resideInAPackage("com.invaract.enforcement.internal..")
        .check(CLASSES);
  }

  @Test
  void onlyTheAdapterSeesAnEngine() {
    noClasses()
        .that()
        .resideInAnyPackage("com.invaract.contract..", "com.invaract.verification..", ENFORCEMENT)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.spark..", "scala..", "org.apache.hadoop..")
        .check(CLASSES);
  }

  @Test
  void aConnectorsClassesStayInItsPackage() {
    Map.of(
            "delta",
            "org.apache.spark.sql.delta..",
            "iceberg",
            "org.apache.iceberg..",
            "hive",
            "org.apache.spark.sql.hive..")
        .forEach(
            (name, theirs) ->
                noClasses()
                    .that()
                    .resideInAPackage(ADAPTER)
                    .and()
                    .resideOutsideOfPackages("..connector." + name, "..compat")
                    .should()
                    .dependOnClassesThat()
                    .resideInAPackage(theirs)
                    .check(CLASSES));
  }

  @Test
  void publicSignaturesHoldNoRelocatedOrInternalType() {
    assertThat(
            CLASSES.stream()
                .filter(
                    type ->
                        !type.getPackageName()
                                .matches(".*\\.(internal|spi|cli|benchmarks|examples).*")
                            && type.getModifiers().contains(JavaModifier.PUBLIC))
                .flatMap(type -> type.getCodeUnits().stream())
                .filter(code -> code.getModifiers().contains(JavaModifier.PUBLIC)))
        .hasSizeGreaterThan(100)
        .allSatisfy(
            code ->
                assertThat(code.getAllInvolvedRawTypes())
                    .as(code.getFullName())
                    .noneMatch(
                        type ->
                            type.getName()
                                .matches(
                                    ".*(jackson|snakeyaml|re2j|invaract.*\\.(internal|spi)\\.).*")));
  }
}
