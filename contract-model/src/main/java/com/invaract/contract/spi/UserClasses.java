package com.invaract.contract.spi;

import java.lang.reflect.InvocationTargetException;

/** Creates an instance of a class that a contract, a policy or a setting names. */
public final class UserClasses {
  /** Its message continues a sentence that starts with the class's name. */
  public static final class LoadException extends Exception {
    private static final long serialVersionUID = 1L;

    private LoadException(String problem) {
      super(problem);
    }
  }

  private UserClasses() {}

  /**
   * Looks in {@code loader}, and then beside Invaract's own classes.
   *
   * @param ifMissing what the user should do when neither has the class
   */
  public static <T> T instantiate(String name, Class<T> type, ClassLoader loader, String ifMissing)
      throws LoadException {
    try {
      Class<?> found = find(name, loader);
      if (!type.isAssignableFrom(found)) {
        throw new LoadException("does not implement " + type.getName());
      }
      return found.asSubclass(type).getConstructor().newInstance();
    } catch (ClassNotFoundException e) {
      throw new LoadException("is not on the class path; " + ifMissing);
    } catch (NoSuchMethodException | IllegalAccessException | InstantiationException e) {
      throw new LoadException("is not public, or has no public constructor without arguments");
    } catch (InvocationTargetException | LinkageError e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      throw new LoadException("could not be created: " + Quoted.bare(cause.toString()));
    }
  }

  private static Class<?> find(String name, ClassLoader loader) throws ClassNotFoundException {
    try {
      return Class.forName(name, false, loader);
    } catch (ClassNotFoundException e) {
      return Class.forName(name, false, UserClasses.class.getClassLoader());
    }
  }
}
