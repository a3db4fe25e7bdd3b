package com.invaract.sparkadapter.internal.table;

/** Marks a table that only stands for another, so that reading it tells nothing of the rows. */
public interface WithoutData {}
