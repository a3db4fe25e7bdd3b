package com.invaract.sparkadapter.internal.shim;

import com.invaract.sparkadapter.internal.Options;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Set;
import javassist.util.proxy.MethodHandler;
import javassist.util.proxy.Proxy;
import javassist.util.proxy.ProxyFactory;

/**
 * Serves {@link StreamOptions}. The copy shares the original's state, and asks it about
 * terminations. Its class is generated, with the Javassist that Spark ships, because {@code
 * startQuery} has another signature in Spark 3.5, 4.0 and 4.2.
 */
record OptionsRecordingManager(Object original) implements MethodHandler {
  static final Set<String> FORWARDED =
      Set.of("startQuery", "notifyQueryTermination", "awaitAnyTermination", "resetTerminated");

  static boolean is(Object manager) {
    return manager instanceof Proxy;
  }

  /** No constructor runs, because Spark's would build the job's listeners a second time. */
  static Object around(Object original) {
    ProxyFactory factory = new ProxyFactory();
    factory.setSuperclass(original.getClass());
    factory.setFilter(method -> FORWARDED.contains(method.getName()));
    try {
      Class<?> subclass =
          factory.createClass(
              MethodHandles.privateLookupIn(original.getClass(), MethodHandles.lookup()));
      Proxy copy = (Proxy) SparkReflection.copyAs(subclass, original);
      copy.setHandler(new OptionsRecordingManager(original));
      return copy;
    } catch (IllegalAccessException e) {
      throw SparkReflection.unsupported(original.getClass().getSimpleName(), e);
    }
  }

  @Override
  public Object invoke(Object copy, Method method, Method inherited, Object[] arguments)
      throws Throwable {
    // Of these methods, only startQuery takes a map.
    for (Object argument : arguments) {
      if (argument instanceof scala.collection.Map<?, ?> options) {
        StreamOptions.STARTING.set(Options.of(options));
      }
    }
    try {
      return method.invoke(original, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    } finally {
      StreamOptions.STARTING.remove();
    }
  }
}
