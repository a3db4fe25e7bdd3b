package com.invaract.beam.internal.reflect;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.beam.sdk.options.ValueProvider;
import org.jspecify.annotations.Nullable;

/**
 * One of Beam's objects, whose getters and fields are read by name. A member that is missing is an
 * error, which refuses the pipeline. It is never taken for a value that is not set.
 */
public final class Reflected {
  private final @Nullable Object value;

  private Reflected(@Nullable Object value) {
    this.value = value;
  }

  public static Reflected of(@Nullable Object value) {
    return new Reflected(value);
  }

  /** Calls a method that takes no argument. */
  public Reflected call(String getter) {
    Method method = method(getter).orElseThrow(() -> unreadable(getter, null));
    try {
      method.trySetAccessible();
      return of(method.invoke(value));
    } catch (ReflectiveOperationException e) {
      throw unreadable(getter, e);
    }
  }

  /** Whether it has a getter that only later versions of Beam have. */
  public boolean has(String getter) {
    return method(getter).isPresent();
  }

  public Reflected field(String name) {
    Field field = findField(name).orElseThrow(() -> unreadable(name, null));
    try {
      field.setAccessible(true);
      return of(field.get(value));
    } catch (IllegalAccessException e) {
      throw unreadable(name, e);
    }
  }

  /** Whether it has a field that only later versions of Beam have. */
  public boolean hasField(String name) {
    return findField(name).isPresent();
  }

  /**
   * Calls a factory that takes only lists, of which each version of Beam has more, with empty ones.
   */
  public static <T> T createEmpty(Class<T> type) {
    Method create =
        Stream.of(type.getMethods())
            .filter(method -> method.getName().equals("create"))
            .findFirst()
            .orElseThrow();
    try {
      return type.cast(
          create.invoke(
              null, Collections.nCopies(create.getParameterCount(), List.of()).toArray()));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("can't create " + type.getName(), e);
    }
  }

  /** The names of its class and superclasses, less the {@code org.apache.beam.sdk.} in front. */
  public List<String> classNames() {
    String sdk = "org.apache.beam.sdk.";
    return classes().stream()
        .map(Class::getName)
        .map(name -> name.startsWith(sdk) ? name.substring(sdk.length()) : "/" + name)
        .toList();
  }

  /** Takes a name as {@link #classNames} gives it. */
  public boolean is(String className) {
    return value != null && classNames().contains(className);
  }

  /** The entry for the nearest of its classes that the table has. */
  public <T> Optional<T> lookUp(Map<String, T> byClassName) {
    return classNames().stream().map(byClassName::get).filter(Objects::nonNull).findFirst();
  }

  public boolean isSet() {
    return value != null;
  }

  public boolean isTrue() {
    return Boolean.TRUE.equals(value);
  }

  /** Whether it is a {@link ValueProvider} that gets its value only when the pipeline runs. */
  public boolean isDeferred() {
    return value instanceof ValueProvider<?> provider && !provider.isAccessible();
  }

  /** The value that a {@link ValueProvider} has now, if any. Any other value stands for itself. */
  public Reflected provided() {
    return value instanceof ValueProvider<?> provider
        ? of(provider.isAccessible() ? provider.get() : null)
        : this;
  }

  /** The text of what is {@link #provided}. */
  public Optional<String> text() {
    return Optional.ofNullable(provided().value).map(Object::toString);
  }

  public <T> T as(Class<T> type) {
    return type.cast(requireNonNull(value, "a value of Beam's is not set"));
  }

  /** The elements of a collection; none if it is not set. */
  public List<Reflected> elements() {
    List<Reflected> elements = new ArrayList<>();
    if (value != null) {
      ((Iterable<?>) value).forEach(element -> elements.add(of(element)));
    }
    return elements;
  }

  /** One value of a map, which may itself not be set. */
  public Reflected entry(String key) {
    return of(value == null ? null : ((Map<?, ?>) value).get(key));
  }

  private Optional<Field> findField(String name) {
    return classes().stream()
        .flatMap(type -> Stream.of(type.getDeclaredFields()))
        .filter(field -> field.getName().equals(name))
        .findFirst();
  }

  private Optional<Method> method(String name) {
    return Stream.concat(
            classes().stream().flatMap(type -> Stream.of(type.getDeclaredMethods())),
            Stream.of(as(Object.class).getClass().getMethods()))
        .filter(method -> method.getName().equals(name) && method.getParameterCount() == 0)
        .findFirst();
  }

  private List<Class<?>> classes() {
    return Stream.<Class<?>>iterate(
            as(Object.class).getClass(), Objects::nonNull, Class::getSuperclass)
        .toList();
  }

  private IllegalStateException unreadable(String member, @Nullable Throwable cause) {
    return new IllegalStateException(
        "can't read %s of %s; Invaract may not support this version of Beam"
            .formatted(member, as(Object.class).getClass().getName()),
        cause);
  }
}
