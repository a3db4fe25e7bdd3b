package com.invaract.sparkadapter.internal.shim;

import com.invaract.sparkadapter.internal.Options;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/**
 * Reads the objects of a connector that Invaract doesn't link against, through their public
 * accessors. A failure refuses the write that needed it.
 */
public final class Accessors {
  private Accessors() {}

  /** Calls each accessor on what the one before it gave. */
  public static <T> T get(Object owner, Class<T> type, String... accessors) {
    Object value = owner;
    for (String accessor : accessors) {
      value = call(value.getClass(), value, accessor);
    }
    return type.cast(value);
  }

  /** As {@link #get}, for a Scala map of options. */
  public static Options options(Object owner, String... accessors) {
    return Options.of((scala.collection.Map<?, ?>) get(owner, Object.class, accessors));
  }

  /** Calls a static accessor of a class that the calling thread's job has. */
  public static <T> T getStatic(String className, Class<T> type, String accessor) {
    try {
      ClassLoader job = Thread.currentThread().getContextClassLoader();
      return type.cast(call(Class.forName(className, true, job), null, accessor));
    } catch (ClassNotFoundException e) {
      throw unsupported(className, e);
    }
  }

  private static Object call(Class<?> type, @Nullable Object owner, String accessor) {
    try {
      Method method = type.getMethod(accessor);
      // The method is public, but its class may not be.
      method.trySetAccessible();
      return method.invoke(owner);
    } catch (ReflectiveOperationException e) {
      throw unsupported(type.getName() + "." + accessor, e);
    }
  }

  private static IllegalStateException unsupported(String what, Exception cause) {
    return new IllegalStateException(
        "Invaract can't reach " + what + " in this version of the connector", cause);
  }
}
