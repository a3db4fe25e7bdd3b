package com.invaract.sparkadapter.internal.connector.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.connector.store.Store.Access;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Formats;
import com.invaract.verification.spi.dataset.LocationIndex;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each row of the table of stores. Options are written as {@code key=value}, parted by spaces. */
class StoreNamesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          BIGQUERY | TABLE=sales.orders path=hr.staff project=shop | bigquery://shop/sales/orders | bigquery://shop/hr/staff
          BIGQUERY | path=orders dataset=sales parentProject=shop credentials=hunter2 | shop.sales.orders | /orders
          SNOWFLAKE | sfURL=https://acme.snowflakecomputing.com sfDatabase=SHOP dbtable=orders sfPassword=hunter2 | shop.public.orders | shop.sales.orders
          SNOWFLAKE | SFURL=acme.snowflakecomputing.com:443 sfdatabase=shop sfschema=hr dbtable=sales.orders | jdbc:snowflake://acme.snowflakecomputing.com/?db=shop/sales.orders | hr.orders
          SNOWFLAKE | sfDatabase=test sfSchema=hr dbtable=shop.sales.orders | shop.sales.orders | test.sales.orders
          REDSHIFT | url=jdbc:redshift://dw:5439/shop?user=etl&password=hunter2 dbtable=orders | jdbc:redshift://dw/shop/public.orders | jdbc:redshift://other/shop/public.orders
          REDSHIFT | url=jdbc:redshift://dw/shop dbtable=sales.orders path=/tmp/a | shop.sales.orders | /tmp/a
          REDSHIFT | data_api_database=shop data_api_workgroup=w dbtable=sales.orders | shop.sales.orders | test.sales.orders
          MONGODB | connection.uri=mongodb://etl:hunter2@a:27017,b/shop.orders?authSource=admin&tlsCertificateKeyFilePassword=hunter2 | mongodb://b:27017/shop/orders | mongodb://c/shop/orders
          MONGODB | connection.uri=mongodb+srv://etl:hunter2@a/?w=1 Database=shop spark.mongodb.collection=orders | mongodb://a/shop/orders | mongodb://a:1/shop/orders
          MONGODB | uri=mongodb://a/shop.staff collection=orders | shop.orders | shop.staff
          MONGODB | database=shop spark.mongodb.read.collection=staff spark.mongodb.write.collection=orders | shop.orders | shop.staff
          CASSANDRA | keyspace=shop table=orders spark.cassandra.connection.host=a,b spark.cassandra.auth.password=hunter2 | cassandra://b/shop/orders | cassandra://c/shop/orders
          CASSANDRA | KEYSPACE=shop table=orders | shop.orders | test.orders
          ELASTICSEARCH | path=orders/_doc es.nodes=https://etl:hunter2@a:9243 | elasticsearch://a:9243/orders | elasticsearch://a/orders
          ELASTICSEARCH | path=staff resource=sales es_resource=orders nodes=a | elasticsearch://a/orders | staff
          ELASTICSEARCH | path=staff es.resource.write=orders | orders | staff
          """)
  void aWriteIsNamedByItsOptions(Store store, String options, String matched, String missed) {
    List<DatasetRef> found = store.datasets(options(options), Access.WRITE);
    LocationIndex<String> index =
        new LocationIndex<>(List.of(missed, matched), text -> text, "file:");
    LocationIndex<String> other = new LocationIndex<>(List.of(missed), text -> text, "file:");

    assertThat(found).hasSize(1);
    assertThat(index.find(found.get(0), LocationIndex.Depth.PARTITIONS))
        .as(found.toString())
        .hasValueSatisfying(match -> assertThat(match.first()).isEqualTo(matched));
    assertThat(other.find(found.get(0), LocationIndex.Depth.PARTITIONS)).isEmpty();
    assertThat(found.get(0).storage()).isEmpty();
    assertThat(found.toString()).doesNotContain("hunter2", "etl");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          BIGQUERY | query=SELECT('private')
          BIGQUERY | path=SELECT('private') dataset=sales
          SNOWFLAKE | query=SELECT('private')
          REDSHIFT | url=jdbc:redshift://dw/shop dbtable=(SELECT('private'))
          MONGODB | database=shop collection=orders aggregation.pipeline=[private]
          MONGODB | database=shop collection=*
          MONGODB | database=shop collection=orders,staff
          ELASTICSEARCH | path=private-*
          ELASTICSEARCH | path=private-{day}
          """)
  void aQueryOrAPatternHasNoName(Store store, String options) {
    DatasetRef read = store.datasets(options(options), Access.READ).get(0);

    assertThat(read.hasName()).isFalse();
    assertThat(read.toString()).doesNotContain("private");
  }

  @Test
  void eachIndexOfAListIsRead() {
    assertThat(Store.ELASTICSEARCH.datasets(options("path=orders,staff"), Access.READ))
        .extracting(DatasetRef::location)
        .containsExactly("orders", "staff");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SNOWFLAKE | PostActions=CALL(x) | postactions
          SNOWFLAKE | columnmap=Map(a->b) | columnmap
          REDSHIFT | preactions=; postactions= extracopyoptions=TRUNCATECOLUMNS; |
          REDSHIFT | extracopyoptions=;VACUUM | extracopyoptions
          ELASTICSEARCH | write.operation=delete | es.write.operation
          ELASTICSEARCH | es.write.operation=upsert es_update_script_inline=x | es.update.script.inline
          ELASTICSEARCH | es.mapping.include=a | es.mapping.include
          ELASTICSEARCH | es.mapping.id=id es.mapping.exclude=id,a | es.mapping.exclude
          ELASTICSEARCH | es.mapping.id=id es.mapping.exclude=id |
          """)
  void anOptionThatDoesMoreThanStoreRowsIsFound(Store store, String options, String found) {
    assertThat(store.uncheckableOption(options(options))).isEqualTo(Optional.ofNullable(found));
  }

  @ParameterizedTest
  @CsvSource({
    "com.google.cloud.spark.bigquery, BIGQUERY",
    "net.snowflake.spark.snowflake.DefaultSource, SNOWFLAKE",
    "io.github.spark_redshift_community.spark.redshift, REDSHIFT",
    "mongo, MONGODB",
    "org.apache.spark.sql.cassandra, CASSANDRA",
    "ES, ELASTICSEARCH"
  })
  void aFormatHasSeveralNames(String format, Store store) {
    assertThat(Store.ofFormat(Formats.canonical(format))).contains(store);
  }

  private static Options options(String text) {
    return Options.of(
        Stream.of(text.split(" "))
            .map(option -> option.split("=", 2))
            .collect(Collectors.toMap(option -> option[0], option -> option[1])));
  }
}
