package com.invaract.examples;

import static com.invaract.examples.FleetJob.Edit.finished;
import static com.invaract.examples.FleetJob.Edit.stopped;
import static com.invaract.verification.ViolationType.MISSING_INPUT;
import static com.invaract.verification.ViolationType.MISSING_OUTPUT;
import static com.invaract.verification.ViolationType.MISSING_OUTPUT_FIELD;
import static com.invaract.verification.ViolationType.OUTPUT_COLUMN_ORDER_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_CSV_OPTIONS_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_FIELD_TYPE_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_FORMAT_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_LOCATION_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_OVERWRITE_SCOPE_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_SAVE_MODE_MISMATCH;

import com.invaract.verification.ViolationType;
import java.util.List;

/**
 * A job of {@code examples/fleet/jobs}, and three changes to it that Spark alone would run.
 *
 * @param outputs what its consumers read, as it would stand after FROM
 */
record FleetJob(String name, List<String> outputs, List<Edit> edits) {
  /** Replaces each match of a regular expression in the job's script. */
  record Edit(String what, String regex, String replacement, boolean stops, ViolationType finding) {
    static Edit stopped(String what, String regex, String replacement, ViolationType finding) {
      return new Edit(what, regex, replacement, true, finding);
    }

    static Edit finished(String what, String regex, String replacement, ViolationType finding) {
      return new Edit(what, regex, replacement, false, finding);
    }

    /** An output that was never written stops nothing, but its event is a failed check. */
    String published() {
      return (stops || finding == MISSING_OUTPUT ? "FAILED " : "WARNED ") + finding;
    }
  }

  /** In the order in which they run each night. */
  static final List<FleetJob> ALL =
      List.of(
          job(
              "medallion",
              "dw.bronze_orders dw.silver_orders dw.gold_revenue",
              stopped(
                  "the reload loses its REPLACE WHERE",
                  "INTO (dw.silver_orders) REPLACE.*",
                  "OVERWRITE $1",
                  OUTPUT_OVERWRITE_SCOPE_MISMATCH),
              stopped(
                  "bronze is overwritten",
                  "INTO dw.bronze",
                  "OVERWRITE dw.bronze",
                  OUTPUT_SAVE_MODE_MISMATCH),
              stopped(
                  "a column of gold is renamed", "AS revenue", "AS total", MISSING_OUTPUT_FIELD)),
          job(
              "customer_history",
              "dw.dim_customer",
              stopped(
                  "new rows lose their start",
                  ", valid_from(.*), '.*'",
                  "$1",
                  MISSING_OUTPUT_FIELD),
              stopped(
                  "an overwrite replaces the MERGE",
                  "(?s)MERGE INTO.*",
                  "INSERT OVERWRITE dw.dim_customer SELECT customer_id, segment, '2026-03-09', NULL FROM changes",
                  OUTPUT_SAVE_MODE_MISMATCH),
              stopped("it reads a sample", "raw.customers", "raw.customers_sample", MISSING_INPUT)),
          job(
              "dbt_table",
              "analytics.customer_value",
              finished("a column is renamed", "as lifetime_value", "as ltv", MISSING_OUTPUT_FIELD),
              finished(
                  "money becomes a double",
                  "sum\\(amount\\)",
                  "sum(double(amount))",
                  OUTPUT_FIELD_TYPE_MISMATCH),
              finished(
                  "a column is removed", "count\\(\\*\\) as orders, ", "", MISSING_OUTPUT_FIELD)),
          job(
              "dbt_incremental",
              "analytics.fct_orders",
              stopped("a column is removed", "country, ", "", MISSING_OUTPUT_FIELD),
              stopped(
                  "it becomes a table model",
                  "(?s)merge into.*",
                  "create or replace table analytics.fct_orders using delta as table fct_orders__dbt_tmp",
                  OUTPUT_SAVE_MODE_MISMATCH),
              stopped("it reads a sample", "raw.orders", "raw.orders_sample", MISSING_INPUT)),
          job(
              "dbt_view",
              "analytics.stg_orders",
              stopped("a column is renamed", "as country_code", "as country", MISSING_OUTPUT_FIELD),
              stopped(
                  "a date becomes text", "cast\\(dt as date\\)", "dt", OUTPUT_FIELD_TYPE_MISMATCH),
              finished(
                  "the model is renamed",
                  "analytics.stg_orders",
                  "analytics.stg_shop_orders",
                  MISSING_OUTPUT)),
          job(
              "staging_swap",
              "dw.country_totals",
              stopped("a column is renamed", "AS revenue", "AS total", MISSING_OUTPUT_FIELD),
              stopped(
                  "a count becomes text",
                  "count\\(\\*\\)",
                  "format_number(count(*), 0)",
                  OUTPUT_FIELD_TYPE_MISMATCH),
              stopped("the format changes", "USING parquet", "USING orc", OUTPUT_FORMAT_MISMATCH)),
          job(
              "partner_export",
              "csv.`${lake}/export/totals_${day}`",
              stopped("a column is removed", ", revenue", "", MISSING_OUTPUT_FIELD),
              stopped("the separator is lost", " sep=\\|", "", OUTPUT_CSV_OPTIONS_MISMATCH),
              stopped("the format changes", "format=csv", "format=json", OUTPUT_FORMAT_MISMATCH)),
          job(
              "backfill",
              "dw.daily_sales",
              stopped(
                  "the partition is no longer fixed",
                  "(?s)PARTITION \\(.*?\\)(.*) FROM (.*);",
                  "PARTITION (dt)$1, dt FROM $2 GROUP BY dt",
                  OUTPUT_OVERWRITE_SCOPE_MISMATCH),
              stopped("it appends", "INSERT OVERWRITE", "INSERT INTO", OUTPUT_SAVE_MODE_MISMATCH),
              stopped(
                  "two columns change places",
                  "(count\\(\\*\\) AS orders), (.* AS customers)",
                  "$2, $1",
                  OUTPUT_COLUMN_ORDER_MISMATCH)),
          job(
              "weekly_report",
              "parquet.`${lake}/reports/daily` parquet.`${lake}/reports/week_ending_2026-03-08`",
              stopped(
                  "a weekly column is renamed",
                  "AS week_revenue",
                  "AS revenue",
                  MISSING_OUTPUT_FIELD),
              stopped(
                  "the weekly report moves", "week_ending_", "weekly/", OUTPUT_LOCATION_MISMATCH),
              stopped(
                  "the day is lost from the path",
                  "daily/dt=\\S+",
                  "daily",
                  OUTPUT_OVERWRITE_SCOPE_MISMATCH)),
          job(
              "spend_model",
              "parquet.`${lake}/models/spend/${day}/stages/1_*/data` parquet.`${lake}/predictions/spend`",
              stopped(
                  "the model moves", "models/spend", "models/spend_v2", OUTPUT_LOCATION_MISMATCH),
              stopped(
                  "the prediction loses its name", " AS expected_spend", "", MISSING_OUTPUT_FIELD),
              stopped(
                  "the prediction is rounded",
                  "prediction AS",
                  "int(prediction) AS",
                  OUTPUT_FIELD_TYPE_MISMATCH)),
          job(
              "audited_load",
              "dw.payments dw.job_audit",
              stopped(
                  "the audit table is overwritten",
                  "INTO dw.job_audit",
                  "OVERWRITE dw.job_audit",
                  OUTPUT_SAVE_MODE_MISMATCH),
              stopped(
                  "the audit row loses its count",
                  ", row_count(.*), \\S+L",
                  "$1",
                  MISSING_OUTPUT_FIELD),
              stopped("it reads a sample", "raw.orders", "raw.orders_sample", MISSING_INPUT)),
          job(
              "delete_and_reload",
              "dw.open_orders",
              stopped(
                  "two columns change places",
                  "order_id, customer_id",
                  "customer_id, order_id",
                  OUTPUT_COLUMN_ORDER_MISMATCH),
              stopped(
                  "a column is left out",
                  "SELECT (order_id, customer_id), amount",
                  "($1) SELECT $1",
                  MISSING_OUTPUT_FIELD),
              stopped("it reads a sample", "raw.orders", "raw.orders_sample", MISSING_INPUT)));

  private static FleetJob job(String name, String outputs, Edit... edits) {
    return new FleetJob(name, List.of(outputs.split(" ", -1)), List.of(edits));
  }
}
