package com.invaract.sparkadapter.internal;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.analysis.Analyzer;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;

/**
 * All that is reached by name because Spark offers no other way. Each use is covered by a test, and
 * a failure here refuses the write that needed it.
 */
public final class Internals {
  private Internals() {}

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
      for (Object local :
          locals(frame -> Callers.is(frame, "StreamingQueryManager", "createQuery"))) {
        if (local instanceof scala.collection.Map<?, ?> options) {
          return Options.of(options);
        }
      }
      throw new NoSuchFieldException("extraOptions");
    } catch (ReflectiveOperationException e) {
      throw unsupported("a stream's options", e);
    }
  }

  /**
   * Gives a hint rule to the analyzer that this thread is constructing for a session with Hive. In
   * Spark 4.0.0 that one leaves out the injected ones. Where it has its own, this one goes unused.
   */
  public static void addHintRuleForHive(Rule<LogicalPlan> rule) {
    try {
      Object analyzer =
          locals(
              frame ->
                  frame.getClassName().contains(".HiveSessionStateBuilder$")
                      && frame.getMethodName().equals("<init>"))[0];
      accessible(Analyzer.class, "hintResolutionRules").set(analyzer, Scala.seq(List.of(rule)));
    } catch (ReflectiveOperationException e) {
      throw unsupported("the analyzer's hint rules", e);
    }
  }

  /** The local variables of the nearest such frame, from {@code this} on. */
  private static Object[] locals(Predicate<StackWalker.StackFrame> wanted)
      throws ReflectiveOperationException {
    Class<?> liveFrame = Class.forName("java.lang.LiveStackFrame");
    Method walker = liveFrame.getMethod("getStackWalker");
    Method locals = liveFrame.getMethod("getLocals");
    walker.setAccessible(true);
    locals.setAccessible(true);
    StackWalker.StackFrame frame =
        ((StackWalker) walker.invoke(null))
            .walk(frames -> frames.filter(wanted).findFirst())
            .orElseThrow(() -> new NoSuchMethodException("the caller is not on the stack"));
    return (Object[]) locals.invoke(frame);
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
