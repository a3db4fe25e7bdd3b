package com.invaract.sparkadapter.internal.shim;

import java.lang.StackWalker.StackFrame;
import java.util.List;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * Tells which of Spark's own methods is running, where the plan that it makes doesn't show that.
 */
public final class CallStackProbe {
  private static final boolean SAVE_AS_TABLE_IS_COMMAND = SparkVersionCheck.isAtLeast("4.1");

  private CallStackProbe() {}

  /** Every method that is looked for. A test fails when Spark or Delta has renamed one. */
  public enum Frame {
    SAVE_AS_TABLE("DataFrameWriter", "saveAsTable"),
    SAVE_AS_V1_TABLE("SaveAsV1TableCommand", "run"),
    TO_TABLE("DataStreamWriter", "toTable"),

    CREATE_AS_SELECT("CreateDataSourceTableAsSelectCommand", "run"),
    HIVE_CREATE_AS_SELECT("CreateHiveTableAsSelectCommand", "run"),
    HUDI_CREATE_AS_SELECT("CreateHoodieTableAsSelectCommand", "run"),
    EXECUTE_IMMEDIATE("SubstituteExecuteImmediate", "apply"),
    PIPELINE_TRUNCATE("DatasetManager$", "materializeTable"),
    PIPELINE_STREAM("StreamingTableWrite", "startStream"),
    PIPELINE_APPEND("BatchTableWrite", "executeInternal", true),
    DELTA_VACUUM("VacuumCommand$", "gc"),
    DELTA_CONVERT("ConvertToDeltaCommandBase", "run");

    /** How many frames are searched. Those beyond it are the job's own. */
    private static final int DEPTH = 128;

    final String type;
    final String method;

    /** Whether the method's closures count too, since it does its work on another thread. */
    private final boolean includesClosures;

    Frame(String type, String method) {
      this(type, method, false);
    }

    Frame(String type, String method, boolean includesClosures) {
      this.type = type;
      this.method = method;
      this.includesClosures = includesClosures;
    }

    public boolean isRunning() {
      return isWithin(DEPTH);
    }

    public boolean isWithin(int depth) {
      return StackWalker.getInstance().walk(frames -> frames.limit(depth).anyMatch(this::is));
    }

    /** Whether the method itself is calling {@code callee}, and not something that it runs. */
    public boolean isCalling(String callee) {
      List<StackFrame> frames = StackWalker.getInstance().walk(all -> all.limit(DEPTH).toList());
      int above = (int) frames.stream().takeWhile(frame -> !is(frame)).count();
      return above < frames.size() && frames.get(above - 1).getMethodName().equals(callee);
    }

    boolean is(StackFrame frame) {
      return frame.getClassName().startsWith("org.apache.spark.sql.")
          && frame.getClassName().endsWith("." + type)
          && (frame.getMethodName().equals(method)
              || (includesClosures && frame.getMethodName().startsWith("$anonfun$" + method)));
    }
  }

  /** Whether MLlib is running, whose only writes are the parts of a model that it saves. */
  public static boolean inMllib() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames
                    .map(StackFrame::getClassName)
                    .anyMatch(
                        name ->
                            name.startsWith("org.apache.spark.ml.")
                                || name.startsWith("org.apache.spark.mllib.")));
  }

  public static boolean inSaveAsTable() {
    return Frame.SAVE_AS_TABLE.isRunning() || tableDropper().isRunning();
  }

  /**
   * Whether {@code saveAsTable} may have planned this CTAS. Since Spark 4.1, a Connect server runs
   * the plan after that method has returned, so any CTAS of a client's that is not SQL may be one.
   */
  public static boolean mayBeSaveAsTable(LogicalPlan create, SparkContext context) {
    return inSaveAsTable()
        || (SAVE_AS_TABLE_IS_COMMAND
            && create.origin().sqlText().isEmpty()
            && context.getJobTags().exists(tag -> tag.startsWith("SparkConnect_OperationTag")));
  }

  /** The method that drops the table which {@code saveAsTable} overwrites. */
  public static Frame tableDropper() {
    return SAVE_AS_TABLE_IS_COMMAND ? Frame.SAVE_AS_V1_TABLE : Frame.SAVE_AS_TABLE;
  }
}
