package com.invaract.sparkadapter.internal.shim;

/** What this jar was built for. Constants, so that a cluster of another version can read them. */
public final class BuildTarget {
  public static final String SPARK = "3.5";
  public static final String SCALA = "2.12";

  private BuildTarget() {}
}
