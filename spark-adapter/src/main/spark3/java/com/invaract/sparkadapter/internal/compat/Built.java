package com.invaract.sparkadapter.internal.compat;

/** What this jar was built for. Constants, so that a cluster of another version can read them. */
public final class Built {
  public static final String SPARK = "3.5";
  public static final String SCALA = "2.12";

  private Built() {}
}
