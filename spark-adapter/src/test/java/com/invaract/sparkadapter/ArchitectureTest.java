package com.invaract.sparkadapter;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.type;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.verification.notification.testing.ModuleRules;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaModifier;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ArchitectureTest extends ModuleRules {
  private static final String ADAPTER = "com.invaract.sparkadapter..";

  /** The adapter's packages, lowest first. Each may use only those before it. */
  private static final List<String> LAYERS =
      List.of(
          "shim dataset plan table statement standin connector provenance review metrics guard checkonly run hooks sqlcheck"
              .split(" "));

  @Test
  void theAdapterIsLayered() {
    assertNoDependency((from, to) -> layer(from) >= 0 && layer(to) > layer(from));
    assertThat(
            CLASSES.stream()
                .filter(type -> type.getPackageName().contains(".sparkadapter.internal.")))
        .allMatch(type -> layer(type) >= 0, "is in a layer");
  }

  @Test
  void connectorsArePassedIn() {
    assertNoDependency(
        (from, to) ->
            to.getPackageName().contains(".internal.connector")
                && !from.getPackageName().contains(".internal.connector")
                && !List.of("Applications", "SqlCheck").contains(from.getSimpleName()));
  }

  @Test
  void onlyTheShimUsesReflectionOrTheStack() {
    noClasses()
        .that(resideInAPackage(ADAPTER))
        .and()
        .resideOutsideOfPackage("..shim")
        .should()
        .dependOnClassesThat(
            resideInAPackage("java.lang.reflect")
                .or(nameMatching("java.lang.Stack(Walker|TraceElement).*")))
        .orShould()
        .callMethodWhere(target(name("forName")).and(target(owner(type(Class.class)))))
        .check(CLASSES);
  }

  @Test
  void onlyTheAdapterSeesAnEngine() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "com.invaract.contract..", "com.invaract.verification..", "com.invaract.enforcement..")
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
                    .resideOutsideOfPackages("..connector." + name, "..shim")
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

  private static int layer(JavaClass type) {
    return LAYERS.indexOf(
        type.getPackageName().replaceFirst(".*\\.sparkadapter\\.internal\\.(\\w+).*", "$1"));
  }
}
