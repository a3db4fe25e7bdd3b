package com.invaract.beam.internal.shape;

import static com.invaract.beam.testing.BeamJob.output;
import static com.invaract.verification.ViolationType.OUTPUT_FIELD_NULLABILITY_MISMATCH;
import static com.invaract.verification.ViolationType.RULE_CROSS_JOIN_VIOLATION;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.beam.testing.BeamJob;
import com.invaract.beam.testing.Orders;
import com.invaract.verification.ViolationType;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.extensions.sql.SqlTransform;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.io.json.JsonIO;
import org.apache.beam.sdk.schemas.transforms.CoGroup;
import org.apache.beam.sdk.schemas.transforms.DropFields;
import org.apache.beam.sdk.schemas.transforms.Filter;
import org.apache.beam.sdk.schemas.transforms.Group;
import org.apache.beam.sdk.schemas.transforms.Join;
import org.apache.beam.sdk.schemas.transforms.RenameFields;
import org.apache.beam.sdk.schemas.transforms.Select;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.transforms.ToString;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ShapeRulesTest {
  @RegisterExtension final BeamJob job = new BeamJob();

  private static Arguments shape(
      String rule, String holds, String breaks, Function<Pipeline, PCollection<Row>> rows) {
    return Arguments.of(rule, holds, breaks, rows);
  }

  private static PCollectionTuple tables(Pipeline pipeline) {
    return PCollectionTuple.of(
        "orders", Orders.rows(pipeline), "customers", Orders.customers(pipeline));
  }

  private static Function<Pipeline, PCollection<Row>> sql(String query) {
    return query.contains("customers")
        ? pipeline -> tables(pipeline).apply(SqlTransform.query(query))
        : pipeline ->
            PCollectionTuple.of("orders", Orders.rows(pipeline)).apply(SqlTransform.query(query));
  }

  private static PCollection<Row> joined(Pipeline pipeline) {
    return Orders.rows(pipeline)
        .apply(Join.<Row, Row>innerJoin(Orders.customers(pipeline)).using("customer_id"));
  }

  static Stream<Arguments> aRuleHoldsForTheColumnsThatTheTransformUses() {
    String group = "required_group_by";
    String join = "required_join_columns";
    String filter = "required_filter_columns";
    return Stream.of(
        shape(
            group,
            "country",
            "id",
            p ->
                Orders.rows(p)
                    .apply(
                        Group.<Row>byFieldNames("country")
                            .aggregateField("amount", Sum.ofDoubles(), "total"))),
        shape(
            group,
            "country, id",
            "amount",
            p ->
                Orders.rows(p)
                    .apply(DropFields.fields("customer_id"))
                    .apply(RenameFields.<Row>create().rename("country", "land"))
                    .apply(Group.byFieldNames("land", "id"))),
        shape(
            group,
            "id",
            "country",
            p ->
                Orders.rows(p)
                    .apply(
                        RenameFields.<Row>create().rename("country", "x").rename("id", "country"))
                    .apply(Group.byFieldNames("country"))),
        shape(group, "name", "email", p -> joined(p).apply(Group.byFieldNames("rhs.name"))),
        shape(
            join,
            "customer_id",
            "id",
            p -> joined(p).apply(Select.fieldNames("lhs.id", "rhs.name"))),
        shape(
            join,
            "customer_id",
            "name",
            p -> tables(p).apply(CoGroup.join(CoGroup.By.fieldNames("customer_id")))),
        shape(
            filter,
            "amount, country",
            "id",
            p ->
                Orders.rows(p)
                    .apply(
                        Filter.<Row>create()
                            .whereFieldName("amount", (Double amount) -> amount > 0)
                            .whereFieldName("country", country -> country != null))),
        shape(
            filter,
            "email",
            "name",
            p ->
                joined(p)
                    .apply(
                        Filter.<Row>create().whereFieldName("rhs.email", email -> email != null))),
        shape(
            group,
            "country",
            "id",
            sql("SELECT country AS land, SUM(amount) AS total FROM orders GROUP BY country")),
        shape(
            filter,
            "amount, country",
            "id",
            sql("SELECT id FROM orders WHERE amount * 2 > 1 AND country <> 'secret'")),
        shape(
            join,
            "customer_id",
            "id",
            sql(
                "SELECT o.id, c.name FROM orders o LEFT JOIN customers c ON o.customer_id = c.customer_id")),
        shape(
            filter,
            "name",
            "customer_id",
            sql(
                "SELECT o.id FROM orders o JOIN customers c ON o.customer_id = c.customer_id WHERE c.name LIKE 'secret%'")));
  }

  @ParameterizedTest
  @MethodSource
  void aRuleHoldsForTheColumnsThatTheTransformUses(
      String rule, String holds, String breaks, Function<Pipeline, PCollection<Row>> rows) {
    Consumer<Pipeline> code =
        p -> rows.apply(p).apply(ToString.elements()).apply(TextIO.write().to(job.out() + "/part"));
    String rules = "rules: [{type: forbid_cross_join}, {type: %s, columns: [%s]}]";

    job.with("checkOnly").under(output("$OUT", ""), rules.formatted(rule, holds)).passes(code);
    job.under(output("$OUT", ""), rules.formatted(rule, breaks));
    assertThat(
            job.rejects(
                code,
                ViolationType.valueOf("RULE_" + rule.toUpperCase(Locale.ROOT) + "_VIOLATION")))
        .hasMessageNotContaining("secret");
  }

  @Test
  void aJoinOnNoFieldIsACrossJoin() {
    job.under(output("$OUT", ""), "rules: [{type: forbid_cross_join}]");

    job.rejects(
        p ->
            tables(p)
                .apply(CoGroup.join(CoGroup.By.fieldNames()).crossProductJoin())
                .apply(JsonIO.writeRows(job.out() + "/part")),
        RULE_CROSS_JOIN_VIOLATION);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "SELECT country FROM orders WHERE country IS NOT NULL|true",
        "SELECT country FROM orders WHERE country > 'A' GROUP BY country|true",
        "SELECT country FROM orders WHERE country > 'A' OR id > 1|false",
        "SELECT o.country FROM orders o JOIN customers c ON o.country = c.name|false"
      })
  void sqlCanProveThatANullableFieldIsNeverNull(String query, boolean isProved) {
    Consumer<Pipeline> code = p -> sql(query).apply(p).apply(Orders.toCsv(job.out()));
    job.with("checkOnly").under(output("$OUT", "country string!"));

    if (isProved) {
      job.passes(code);
    } else {
      job.rejects(code, OUTPUT_FIELD_NULLABILITY_MISMATCH);
    }
  }
}
