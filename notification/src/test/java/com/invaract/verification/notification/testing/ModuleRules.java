package com.invaract.verification.notification.testing;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The rules that hold for every module on the class path of the test that extends this. */
public abstract class ModuleRules {
  protected static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(
              location ->
                  !location.matches(
                      Pattern.compile(
                          ".*(/test-classes/|/test/com/|-tests.jar|/internal/shaded/).*")))
          .importPackages("com.invaract");

  /** The root package of each module. A module may use only those before it. */
  private static final List<String> MODULES =
      List.of(
          "contract",
          "verification",
          "verification.notification",
          "verification.notification.kafka",
          "cli",
          "enforcement",
          "sparkadapter",
          "beam");

  /**
   * A released package holds both a module's model, which is its lowest layer, and the classes that
   * users call, which are its highest. Neither can move, so these may reach down.
   */
  private static final Set<String> ENTRY_POINTS =
      Set.of(
          "Contract",
          "ContractCompatibility",
          "ContractDraftMerger",
          "ContractParser",
          "ContractValidator",
          "OrgPolicyParser",
          "NotificationSinkFactory");

  @Test
  void modulesDependOneWay() {
    assertNoDependency((from, to) -> module(to) > module(from));
  }

  @Test
  void noModuleUsesAnothersInternalPackage() {
    assertNoDependency(
        (from, to) ->
            module(to) >= 0 && module(to) != module(from) && to.getName().contains(".internal."));
  }

  @Test
  void noPackagesFormACycle() {
    slices()
        .matching("com.invaract.(**)")
        .should()
        .beFreeOfCycles()
        .ignoreDependency(describe("entry points", ModuleRules::isEntryPoint), alwaysTrue())
        .check(CLASSES);
  }

  @Test
  void noTwoTypesShareASimpleName() {
    assertThat(
            CLASSES.stream()
                .filter(JavaClass::isTopLevelClass)
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("package-info")))
        .doesNotHaveDuplicates();
  }

  protected static void assertNoDependency(BiPredicate<JavaClass, JavaClass> isForbidden) {
    assertThat(CLASSES).hasSizeGreaterThan(100);
    Stream<Dependency> all =
        CLASSES.stream().flatMap(type -> type.getDirectDependenciesFromSelf().stream());
    assertThat(
            all.filter(use -> isForbidden.test(use.getOriginClass(), use.getTargetClass()))
                .map(Dependency::getDescription))
        .isEmpty();
  }

  private static boolean isEntryPoint(JavaClass type) {
    String topLevel = type.getName().replaceFirst(".*\\.", "").replaceFirst("\\$.*", "");
    return ENTRY_POINTS.contains(topLevel) || topLevel.matches("\\w+NotificationSink");
  }

  /** Its place in {@link #MODULES}; -1 for a class of a library. */
  private static int module(JavaClass type) {
    int found = -1;
    for (int i = 0; i < MODULES.size(); i++) {
      found = type.getName().startsWith("com.invaract." + MODULES.get(i) + ".") ? i : found;
    }
    return found;
  }
}
