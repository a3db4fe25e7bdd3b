package com.invaract.sparkadapter.internal.shim;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Implements an interface whose methods differ between the releases of a connector. */
public final class InterfaceProxy {
  private InterfaceProxy() {}

  /** Passes each call on to the delegate, and shows the listener what one method returns. */
  public static <T> T observing(Class<T> type, T delegate, String name, Consumer<Object> listener) {
    return mapping(
        type,
        delegate,
        name,
        result -> {
          listener.accept(result);
          return result;
        });
  }

  /** Passes each call on to the delegate, and replaces what one method returns. */
  static <T> T mapping(Class<T> type, T delegate, String name, UnaryOperator<Object> mapper) {
    return proxy(
        type,
        (self, method, arguments) -> {
          try {
            Object result = method.invoke(delegate, arguments);
            return method.getName().equals(name) ? mapper.apply(result) : result;
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
        });
  }

  /** Gives the listener the arguments of one method. A method that returns text gives a name. */
  public static <T> T callback(Class<T> type, String name, Consumer<Object[]> listener) {
    return proxy(
        type,
        (self, method, arguments) -> {
          if (method.getName().equals(name)) {
            listener.accept(arguments);
          }
          return method.getReturnType() == String.class ? "Invaract" : null;
        });
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    InvocationHandler withIdentity =
        (self, method, arguments) ->
            switch (method.getName()) {
              case "equals" -> self == arguments[0];
              case "hashCode" -> System.identityHashCode(self);
              default -> handler.invoke(self, method, arguments);
            };
    return type.cast(
        Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, withIdentity));
  }
}
