package com.invaract.sparkadapter.internal.shim;

import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.Scala;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;

/**
 * All that is reached by name because Spark offers no other way. Each use is covered by a test, and
 * a failure here refuses the write that needed it.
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

  /** Puts a wrapper between one session's catalog and the metastore client that sessions share. */
  public static void replaceExternalCatalog(SessionCatalog catalog, ExternalCatalog replacement) {
    try {
      accessible(SessionCatalog.class, "externalCatalog").set(catalog, replacement);
    } catch (ReflectiveOperationException e) {
      throw unsupported("SessionCatalog.externalCatalog", e);
    }
  }

  /**
   * The options of the stream that this thread is starting. Spark puts them in no plan until the
   * first batch has committed its offsets, so they are read from the caller's frame. That needs
   * {@code java.lang} to be open, as Spark's own launcher makes it.
   */
  public static Options optionsOfStartingStream() {
    try {
      Class<?> liveFrame = Class.forName("java.lang.LiveStackFrame");
      Method walker = liveFrame.getMethod("getStackWalker");
      Method locals = liveFrame.getMethod("getLocals");
      walker.setAccessible(true);
      locals.setAccessible(true);
      StackWalker.StackFrame frame =
          ((StackWalker) walker.invoke(null))
              .walk(frames -> frames.filter(CallStackProbe.Frame.CREATE_QUERY::is).findFirst())
              .orElseThrow(() -> new NoSuchMethodException("the caller is not on the stack"));
      for (Object local : (Object[]) locals.invoke(frame)) {
        if (local instanceof scala.collection.Map<?, ?> options) {
          return Options.of(options);
        }
      }
      throw new NoSuchFieldException("extraOptions");
    } catch (ReflectiveOperationException e) {
      throw unsupported("a stream's options", e);
    }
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

  private static Field accessible(Class<?> owner, String name) throws NoSuchFieldException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  private static IllegalStateException unsupported(String what, Exception cause) {
    return new IllegalStateException(
        "Invaract can't reach " + what + " in this version of Spark", cause);
  }
}
