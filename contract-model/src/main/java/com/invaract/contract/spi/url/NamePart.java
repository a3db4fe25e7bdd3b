package com.invaract.contract.spi.url;

/** What a JDBC URL, a connection property or a table's qualifier can select. */
enum NamePart {
  HOST,
  PORT,
  /**
   * A SQL Server or Cloud SQL instance, an Informix server, an AWS region or a Snowflake account.
   */
  INSTANCE,
  /** The first of a four-part name in SQL Server. */
  LINKED_SERVER,
  /** Also a catalog, an Oracle service or a BigQuery project. */
  DATABASE,
  /** What holds tables. MySQL, Teradata and Hive call it a database, and BigQuery a dataset. */
  SCHEMA
}
