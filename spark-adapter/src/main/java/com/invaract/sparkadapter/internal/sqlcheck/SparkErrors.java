package com.invaract.sparkadapter.internal.sqlcheck;

import com.invaract.contract.Position;
import com.invaract.contract.spi.Quoted;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.sqlcheck.SqlFinding.Severity;
import com.invaract.verification.ViolationType;
import com.invaract.verification.notification.spi.FailureMessages;
import com.invaract.verification.spi.dataset.Locations;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.catalyst.analysis.UnresolvedRelation;
import org.apache.spark.sql.catalyst.analysis.UnresolvedTable;
import org.apache.spark.sql.catalyst.plans.logical.DeleteFromTable;
import org.apache.spark.sql.catalyst.plans.logical.InsertIntoStatement;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.MergeIntoTable;
import org.apache.spark.sql.catalyst.plans.logical.UpdateTable;
import org.jspecify.annotations.Nullable;

/** What it means for the contract when Spark itself refuses a statement on the declared tables. */
record SparkErrors(DeclaredTables declared, SqlLiterals literals) {
  private static final int NAMES_SHOWN = 10;

  /** The finding for each of Spark's error classes, keyed by the end of its name. */
  private static final Map<String, ViolationType> AGAINST_OUTPUT =
      Map.of(
          "NOT_ENOUGH_DATA_COLUMNS", ViolationType.MISSING_OUTPUT_FIELD,
          "CANNOT_FIND_DATA", ViolationType.MISSING_OUTPUT_FIELD,
          "STRUCT_MISSING_FIELDS", ViolationType.MISSING_OUTPUT_FIELD,
          "TOO_MANY_DATA_COLUMNS", ViolationType.UNDECLARED_OUTPUT_COLUMN,
          "EXTRA_COLUMNS", ViolationType.UNDECLARED_OUTPUT_COLUMN,
          "EXTRA_STRUCT_FIELDS", ViolationType.UNDECLARED_OUTPUT_COLUMN,
          "CANNOT_SAFELY_CAST", ViolationType.OUTPUT_FIELD_TYPE_MISMATCH);

  /** {@code parsed} is null when the statement didn't parse. */
  SqlFinding finding(Throwable failure, Position statement, @Nullable LogicalPlan parsed) {
    if (!(failure instanceof AnalysisException error)) {
      String message =
          failure instanceof SparkThrowable
              ? firstLine(literals.hideIn(String.valueOf(failure.getMessage())))
              : "Spark failed with " + literals.hideIn(FailureMessages.describe(failure));
      return SqlFinding.at(statement, Severity.ERROR, SqlFinding.SQL_ERROR, message, "");
    }
    Position position =
        new Position(
            statement.file(),
            statement.line()
                + Scala.optional(error.line()).map(line -> (Integer) line - 1).orElse(0));
    String kind = Scala.optional(error.errorClass()).orElse("");
    String message = firstLine(literals.hideIn(error.message()));
    if (kind.equals("TABLE_OR_VIEW_NOT_FOUND")) {
      return unknownTable(
          String.valueOf(error.getMessageParameters().get("relationName")), position, parsed);
    }
    ViolationType type = AGAINST_OUTPUT.get(kind.substring(kind.indexOf('.') + 1));
    Optional<SqlFinding> cause = unknownColumns(position, Severity.ERROR);
    if (cause.isPresent() && (type != null || kind.contains("UNRESOLVED_"))) {
      return cause.get();
    }
    if (type != null) {
      return SqlFinding.at(
          position,
          Severity.ERROR,
          type.name(),
          message,
          "Write the columns that the output declares, or change the contract.");
    }
    String remediation =
        kind.startsWith("UNRESOLVED_COLUMN")
            ? "The tables have only the fields that the contract declares: correct the name, or declare the field."
            : "";
    return SqlFinding.at(position, Severity.ERROR, SqlFinding.SQL_ERROR, message, remediation);
  }

  /** Present when the statement names a dataset that is declared without a schema. */
  Optional<SqlFinding> unknownColumns(Position statement, Severity severity) {
    return declared.withoutSchema().stream()
        .findFirst()
        .map(
            dataset ->
                new SqlFinding(
                    severity,
                    SqlFinding.SQL_ERROR,
                    Quoted.of(dataset.name()) + " has no 'schema', so its columns are not known",
                    "Declare its fields, because `invaract check` reads no catalog and no data file.",
                    statement,
                    dataset.position()));
  }

  private SqlFinding unknownTable(String quoted, Position position, @Nullable LogicalPlan parsed) {
    String name = quoted.replace("`", "");
    boolean isTarget = parsed != null && targets(parsed).anyMatch(name::equals);
    List<String> known = declared.names();
    return SqlFinding.at(
        position,
        Severity.ERROR,
        (isTarget ? ViolationType.OUTPUT_LOCATION_MISMATCH : ViolationType.UNDECLARED_INPUT).name(),
        Locations.shown(name)
            + (isTarget
                ? " is not a declared output"
                : " is not declared, so the check has no placeholder table for it"),
        "Name a declared dataset ("
            + String.join(", ", known.subList(0, Math.min(NAMES_SHOWN, known.size())))
            + (known.size() > NAMES_SHOWN ? ", …" : "")
            + "), declare this one, or CREATE it in a file that comes before.");
  }

  private static Stream<String> targets(LogicalPlan plan) {
    if (plan instanceof InsertIntoStatement insert) {
      return names(insert.table());
    }
    if (plan instanceof MergeIntoTable
        || plan instanceof UpdateTable
        || plan instanceof DeleteFromTable) {
      return names(plan.children().head());
    }
    return Scala.list(plan.children()).stream()
        .flatMap(
            child ->
                child instanceof UnresolvedTable table
                    ? Stream.of(table.multipartIdentifier().mkString("."))
                    : targets(child));
  }

  private static Stream<String> names(LogicalPlan target) {
    return Scala.list(target.collectLeaves()).stream()
        .flatMap(
            leaf ->
                leaf instanceof UnresolvedRelation relation
                    ? Stream.of(relation.multipartIdentifier().mkString("."))
                    : Stream.empty());
  }

  /** Without the error class, and without the SQL text or plan that Spark appends. */
  private static String firstLine(String message) {
    return message
        .replaceFirst("^\\s*\\[[A-Z_.]+] ", "")
        .replaceFirst("(?s)\\s*(== SQL|SQLSTATE).*", "")
        .strip()
        .replace('\n', ' ');
  }
}
