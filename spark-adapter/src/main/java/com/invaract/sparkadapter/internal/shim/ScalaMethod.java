package com.invaract.sparkadapter.internal.shim;

import com.invaract.sparkadapter.internal.Scala;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * A method that is called as Scala source would call it: with named arguments, and the defaults of
 * the others. So the call survives a release that adds a parameter.
 */
final class ScalaMethod {
  private interface Argument {
    @Nullable Object of(Object receiver, Object[] given) throws ReflectiveOperationException;
  }

  private final Method method;
  private final Argument[] arguments;

  /**
   * Finds the shortest overload that has these parameters, and throws if there is none.
   *
   * @param parameters a regular expression for the name of each
   */
  ScalaMethod(Class<?> owner, String name, List<String> parameters) {
    method =
        Stream.of(owner.getMethods())
            .filter(each -> each.getName().equals(name) && hasAll(each, parameters))
            .min(
                Comparator.comparing(Method::getParameterCount)
                    .thenComparing(each -> !hasDefaults(owner, each)))
            .orElseThrow(() -> SparkReflection.unsupported(owner.getName() + "." + name, null));
    arguments = new Argument[method.getParameterCount()];
    for (int i = 0; i < arguments.length; i++) {
      String parameter = method.getParameters()[i].getName();
      int position = (int) parameters.stream().takeWhile(each -> !parameter.matches(each)).count();
      arguments[i] =
          position < parameters.size() ? (receiver, given) -> given[position] : defaultOf(owner, i);
    }
  }

  /** Throws what the method throws, as Scala would. */
  @Nullable Object invoke(Object receiver, Object[] given) {
    try {
      Object[] values = new Object[arguments.length];
      for (int i = 0; i < values.length; i++) {
        values[i] = arguments[i].of(receiver, given);
      }
      return method.invoke(receiver, values);
    } catch (InvocationTargetException e) {
      Platform.throwException(e.getCause());
      throw new IllegalStateException(e);
    } catch (ReflectiveOperationException e) {
      throw SparkReflection.unsupported(method.getName(), e);
    }
  }

  private static boolean hasAll(Method method, List<String> names) {
    List<String> actual = Stream.of(method.getParameters()).map(Parameter::getName).toList();
    return names.stream().allMatch(name -> actual.stream().anyMatch(each -> each.matches(name)));
  }

  /** Scala lets only one overload have defaults, and their types tell which. */
  private static boolean hasDefaults(Class<?> owner, Method method) {
    Class<?>[] types = method.getParameterTypes();
    return IntStream.range(0, types.length)
        .anyMatch(
            i ->
                declaredDefault(owner, method, i)
                    .filter(getter -> types[i].isAssignableFrom(getter.getReturnType()))
                    .isPresent());
  }

  private static Optional<Method> declaredDefault(Class<?> owner, Method method, int index) {
    String name = method.getName() + "$default$" + (index + 1);
    return Stream.of(owner.getMethods()).filter(each -> each.getName().equals(name)).findFirst();
  }

  /** A parameter with no default is given nothing, if its type can say that. */
  private Argument defaultOf(Class<?> owner, int index) {
    Parameter parameter = method.getParameters()[index];
    Optional<Method> declared = declaredDefault(owner, method, index);
    if (declared.isPresent()) {
      Method getter = declared.get();
      return (receiver, given) -> getter.invoke(receiver);
    }
    Object nothing =
        Stream.of(Option.empty(), Scala.seq(List.of()))
            .filter(parameter.getType()::isInstance)
            .findFirst()
            .orElseThrow(() -> SparkReflection.unsupported(method + ", with " + parameter, null));
    return (receiver, given) -> nothing;
  }
}
