package com.invaract.sparkadapter.internal.shim;

import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.Scala;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objenesis.ObjenesisStd;

/**
 * Reflection on Spark's classes, where Spark offers no other way. A failure refuses the write that
 * needed it.
 */
public final class SparkReflection {
  private SparkReflection() {}

  /** A constructor argument that Scala keeps in a private field. */
  public static <T> T field(Object owner, Class<?> declaredIn, String name, Class<T> type) {
    try {
      return type.cast(accessible(declaredIn, name).get(owner));
    } catch (ReflectiveOperationException e) {
      throw unsupported(declaredIn.getSimpleName() + "." + name, e);
    }
  }

  /** As {@link #field}, for a Scala map of options. */
  public static Options options(Object owner, Class<?> declaredIn, String name) {
    return Options.of((scala.collection.Map<?, ?>) field(owner, declaredIn, name, Object.class));
  }

  /** As {@link #field}, for a Scala sequence of names. */
  public static List<String> names(Object owner, Class<?> declaredIn, String name) {
    return Scala.list((scala.collection.Seq<?>) field(owner, declaredIn, name, Object.class))
        .stream()
        .map(String::valueOf)
        .toList();
  }

  /** Replaces a value that Scala keeps in a private field. */
  public static void set(Object owner, Class<?> declaredIn, String name, Object value) {
    try {
      accessible(declaredIn, name).set(owner, value);
    } catch (ReflectiveOperationException e) {
      throw unsupported(declaredIn.getSimpleName() + "." + name, e);
    }
  }

  /** An instance of a direct subclass with the original's fields. No constructor runs. */
  static <T> T copyAs(Class<T> subclass, Object original) {
    if (original.getClass() != subclass.getSuperclass()) {
      throw new IllegalStateException("Invaract can't extend " + original.getClass().getName());
    }
    T copy = new ObjenesisStd(false).newInstance(subclass);
    for (Field each : original.getClass().getDeclaredFields()) {
      if (!Modifier.isStatic(each.getModifiers())) {
        set(
            copy,
            original.getClass(),
            each.getName(),
            field(original, original.getClass(), each.getName(), Object.class));
      }
    }
    return copy;
  }

  /** Whether Invaract's own class loader has this class. It is not loaded. */
  public static boolean hasClass(String name) {
    return hasClass(name, SparkReflection.class.getClassLoader());
  }

  public static boolean hasClass(String name, ClassLoader loader) {
    return loader.getResource(name.replace('.', '/') + ".class") != null;
  }

  /** A data source, made as Spark makes one. */
  public static Object instantiate(Class<?> source) {
    try {
      return source.getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("can't instantiate the data source " + source.getName(), e);
    }
  }

  /** Calls the longest public constructor whose parameters the first of these arguments fit. */
  public static <T> T construct(Class<T> type, Object... arguments) {
    Constructor<?> longest =
        Stream.of(type.getConstructors())
            .filter(each -> fits(each.getParameterTypes(), arguments))
            .max(Comparator.comparing(Constructor::getParameterCount))
            .orElseThrow(() -> unsupported("new " + type.getSimpleName(), null));
    try {
      return type.cast(longest.newInstance(Arrays.copyOf(arguments, longest.getParameterCount())));
    } catch (ReflectiveOperationException e) {
      throw unsupported("new " + type.getSimpleName(), e);
    }
  }

  private static boolean fits(Class<?>[] parameters, Object[] arguments) {
    MethodType boxed = MethodType.methodType(void.class, parameters).wrap();
    return parameters.length <= arguments.length
        && IntStream.range(0, parameters.length)
            .allMatch(i -> boxed.parameterType(i).isInstance(arguments[i]));
  }

  /** The class that has one of these names in this version of Spark. */
  static Class<?> load(String... names) {
    String name = Stream.of(names).filter(SparkReflection::hasClass).findFirst().orElse(names[0]);
    try {
      return Class.forName(name, false, SparkReflection.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw unsupported(name, e);
    }
  }

  /** The instance of a Scala {@code object}. */
  static Object singleton(Class<?> type) {
    return field(type, type, "MODULE$", type);
  }

  private static Field accessible(Class<?> owner, String name) throws NoSuchFieldException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  static IllegalStateException unsupported(String what, @Nullable Exception cause) {
    return new IllegalStateException(
        "Invaract can't reach " + what + " in this version of Spark", cause);
  }
}
