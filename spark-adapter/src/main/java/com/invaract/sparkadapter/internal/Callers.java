package com.invaract.sparkadapter.internal;

import java.util.List;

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

  /** Whether {@code saveAsTable} itself is dropping a table, and not some command that it runs. */
  public static boolean isDropBySaveAsTable() {
    return calls("DataFrameWriter", "saveAsTable", "dropTable");
  }

  /** Whether a V1 CTAS is taking its first step, which is to ask whether its table exists. */
  public static boolean isStartOfCreateAsSelect() {
    return calls("CreateDataSourceTableAsSelectCommand", "run", "tableExists")
        || calls("CreateHiveTableAsSelectCommand", "run", "tableExists");
  }

  /** Whether {@code toTable} is taking its first step, which is to ask whether its table exists. */
  public static boolean isStartOfToTable() {
    return calls("DataStreamWriter", "toTable", "tableExists");
  }

  /** Whether the nearest frame of this method is directly calling {@code callee}. */
  private static boolean calls(String simpleClassName, String method, String callee) {
    List<StackWalker.StackFrame> frames =
        StackWalker.getInstance().walk(all -> all.limit(FRAMES).toList());
    for (int i = 1; i < frames.size(); i++) {
      if (is(frames.get(i), simpleClassName, method)) {
        return frames.get(i - 1).getMethodName().equals(callee);
      }
    }
    return false;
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
