package com.invaract.sparkadapter.internal;

/**
 * Tells which of Spark's own methods is running, where the plan that it makes doesn't show that.
 */
public final class Callers {
  /** Spark's writers are this close to the analyzer. The rest is the job's own stack. */
  private static final int FRAMES = 128;

  /** From a check rule to whatever asked for the check. */
  private static final int CHECK_FRAMES = 24;

  private Callers() {}

  public static boolean include(String simpleClassName, String method) {
    return StackWalker.getInstance()
        .walk(frames -> frames.limit(FRAMES).anyMatch(frame -> is(frame, simpleClassName, method)));
  }

  public static boolean inSaveAsTable() {
    return include("DataFrameWriter", "saveAsTable");
  }

  /**
   * Whether {@code saveAsTable} itself is calling the session's catalog, and not some command that
   * it runs.
   */
  public static boolean isDropBySaveAsTable() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames
                    .dropWhile(frame -> !is(frame, "SessionCatalog", "dropTable"))
                    .dropWhile(frame -> frame.getMethodName().contains("dropTable"))
                    .limit(1)
                    .anyMatch(frame -> is(frame, "DataFrameWriter", "saveAsTable")));
  }

  /**
   * Spark 4 checks the statement of an {@code EXECUTE IMMEDIATE} while it is still being analyzed.
   */
  public static boolean isCheckOfExecuteImmediate() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames
                    .limit(CHECK_FRAMES)
                    .anyMatch(
                        frame -> frame.getClassName().contains(".SubstituteExecuteImmediate")));
  }

  static boolean is(StackWalker.StackFrame frame, String simpleClassName, String method) {
    String name = frame.getClassName();
    return name.startsWith("org.apache.spark.sql.")
        && name.endsWith("." + simpleClassName)
        && frame.getMethodName().equals(method);
  }
}
