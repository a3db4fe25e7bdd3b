package com.invaract.sparkadapter.internal.statement;

/**
 * One commit that this application made.
 *
 * @param table tells the table from another that later has its name
 * @param id a Delta version or an Iceberg snapshot
 */
public record TableCommit(String table, long id) {}
