package com.invaract.compatibility;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.platform.commons.support.ReflectionSupport;

/** Describes the classes on the class path that users may compile against. */
final class PublicApi {
  private PublicApi() {}

  static Snapshot describe() {
    Map<String, List<String>> classes = new TreeMap<>();
    ReflectionSupport.findAllClassesInPackage(
            "com.invaract",
            PublicApi::isVisible,
            name -> !name.matches(".*\\.(internal|spi|testing)\\..*"))
        .forEach(type -> classes.put(type.getName(), describe(type)));
    return new Snapshot(classes);
  }

  static List<String> describe(Class<?> type) {
    List<String> facts = new ArrayList<>();
    facts.add(type.toGenericString().replace(type.getName(), type.getSimpleName()));
    Stream.concat(
            Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
        .filter(parent -> !parent.equals(Object.class))
        .map(Type::getTypeName)
        .forEach(parent -> facts.add("is a " + parent));
    if (type.isInterface() && !type.isSealed()) {
      // One more abstract method would break each class of a user's that implements it.
      facts.add(
          "must be given "
              + Stream.of(type.getMethods())
                  .filter(method -> Modifier.isAbstract(method.getModifiers()))
                  .map(Method::getName)
                  .sorted()
                  .toList());
    }
    Stream.<Member[]>of(
            type.getDeclaredFields(), type.getDeclaredConstructors(), type.getDeclaredMethods())
        .flatMap(Stream::of)
        .filter(member -> isVisible(member.getModifiers()) && !member.isSynthetic())
        .filter(member -> !List.of("equals", "hashCode", "toString").contains(member.getName()))
        .map(PublicApi::signature)
        .sorted()
        .forEach(facts::add);
    return facts;
  }

  private static String signature(Member member) {
    String signature =
        member instanceof Field field
            ? field.toGenericString()
            : ((Executable) member).toGenericString();
    return signature
        .replace(member.getDeclaringClass().getName() + ".", "")
        .replace("synchronized ", "");
  }

  private static boolean isVisible(Class<?> type) {
    return isVisible(type.getModifiers())
        && (type.getEnclosingClass() == null || isVisible(type.getEnclosingClass()));
  }

  private static boolean isVisible(int modifiers) {
    return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
  }
}
