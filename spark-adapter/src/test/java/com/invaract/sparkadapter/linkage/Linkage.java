package com.invaract.sparkadapter.linkage;

import static org.apache.xbean.asm9.Opcodes.ACC_ABSTRACT;
import static org.apache.xbean.asm9.Opcodes.ACC_FINAL;
import static org.apache.xbean.asm9.Opcodes.ACC_INTERFACE;
import static org.apache.xbean.asm9.Opcodes.ACC_PRIVATE;
import static org.apache.xbean.asm9.Opcodes.ACC_PROTECTED;
import static org.apache.xbean.asm9.Opcodes.ACC_PUBLIC;
import static org.apache.xbean.asm9.Opcodes.ACC_STATIC;

import com.invaract.sparkadapter.linkage.References.Owner;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Finds what would fail to link if a class ran on another class path than it was compiled against.
 * Both paths hold the class itself.
 */
record Linkage(ClassPath compiled, ClassPath target) {
  Set<String> faults(String name) {
    Set<String> faults = new TreeSet<>();
    References references = new References(target.bytes(name).orElseThrow());
    ClassShape type = target.find(name).orElseThrow();
    Stream.concat(references.classes.stream(), type.supertypes().stream())
        .filter(each -> target.find(each).isEmpty())
        .forEach(each -> faults.add("no class " + each));
    references.members.forEach(member -> fault(member, name).ifPresent(faults::add));
    for (References.Lambda lambda : references.lambdas) {
      unimplemented(lambda.type())
          .filter(method -> !method.equals(lambda.method()))
          .forEach(method -> faults.add("a lambda lacks " + lambda.type() + "." + method));
    }
    references.reflectedFields.stream()
        .filter(field -> !declares(field.getKey(), field.getValue()))
        .forEach(field -> faults.add("no field " + field.getKey() + "." + field.getValue()));
    checkInheritance(type, faults);
    return faults;
  }

  private boolean declares(String owner, String field) {
    return target.find(owner).stream()
        .flatMap(type -> type.members().keySet().stream())
        .anyMatch(member -> member.startsWith(field + ":"));
  }

  private Optional<String> fault(References.Member use, String user) {
    List<ClassShape> lineage = target.lineage(use.owner());
    if (lineage.isEmpty() || use.owner().startsWith("java/")) {
      return Optional.empty();
    }
    if (use.kind() == (lineage.get(0).is(ACC_INTERFACE) ? Owner.CLASS : Owner.INTERFACE)) {
      return Optional.of("class against interface: " + use.owner());
    }
    int visible = packageOf(use.owner()).equals(packageOf(user)) ? 0 : ACC_PUBLIC | ACC_PROTECTED;
    boolean links =
        lineage.stream()
            .limit(use.member().startsWith("<init>") ? 1 : lineage.size())
            .filter(type -> type.members().containsKey(use.member()))
            .findFirst()
            .filter(type -> type.has(use.member(), ACC_STATIC) == use.isStatic())
            .filter(type -> visible == 0 || type.has(use.member(), visible))
            .isPresent();
    return links ? Optional.empty() : Optional.of("no " + use.owner() + "." + use.member());
  }

  private static String packageOf(String name) {
    return name.substring(0, name.lastIndexOf('/') + 1);
  }

  private void checkInheritance(ClassShape type, Set<String> faults) {
    for (String name : type.supertypes()) {
      boolean isInterface = type.supertypes().indexOf(name) > 0;
      target
          .find(name)
          .filter(above -> above.is(ACC_FINAL) || above.is(ACC_INTERFACE) != isInterface)
          .ifPresent(above -> faults.add("can't extend " + name));
    }
    if (!type.is(ACC_ABSTRACT)) {
      unimplemented(type.name()).forEach(method -> faults.add("doesn't implement " + method));
    }
    for (String method : type.members().keySet()) {
      List<ClassShape> now = overridden(target, type, method);
      if (now.stream().anyMatch(above -> above.has(method, ACC_FINAL))) {
        faults.add("overrides the final " + method);
      } else if (now.isEmpty() && !overridden(compiled, type, method).isEmpty()) {
        faults.add("no longer overrides " + method);
      }
    }
  }

  private static List<ClassShape> overridden(ClassPath path, ClassShape type, String method) {
    return method.startsWith("<") || type.has(method, ACC_STATIC | ACC_PRIVATE)
        ? List.of()
        : path.lineage(type.name()).stream()
            .skip(1)
            .filter(above -> above.has(method, ACC_PUBLIC | ACC_PROTECTED))
            .toList();
  }

  private Stream<String> unimplemented(String name) {
    List<ClassShape> lineage = target.lineage(name);
    return lineage.stream()
        .flatMap(type -> type.members().keySet().stream().filter(m -> type.has(m, ACC_ABSTRACT)))
        .filter(
            method ->
                lineage.stream()
                    .noneMatch(
                        type ->
                            type.members().containsKey(method)
                                && !type.has(method, ACC_ABSTRACT | ACC_STATIC | ACC_PRIVATE)));
  }
}
