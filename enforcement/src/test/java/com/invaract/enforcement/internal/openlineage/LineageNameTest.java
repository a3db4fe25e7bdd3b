package com.invaract.enforcement.internal.openlineage;

import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.verification.CatalogIdentity;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.BigQueryTable;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.StoragePaths;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LineageNameTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      file  |                 | /lake/orders                  | file                   | /lake/orders
      file  |                 | /lake/orders/dt=1/email=a     | file                   | /lake/orders
      file  |                 | /lake/orders/2026/12/25       | file                   | /lake/orders
      file  |                 | /lake/2026-12-25/o/2026-12-26 | file                   | /lake/2026-12-25/o
      file  |                 | /lake/orders_20261225         | file                   | /lake/orders_20261225
      file  |                 | /lake/orders/*/*.csv          | file                   | /lake/orders
      file  |                 | /lake/orders/part-00007-a.orc | file                   | /lake/orders
      file  |                 | /lake/part-numbers            | file                   | /lake/part-numbers
      s3a   | key:pw@bucket   | /lake/orders                  | s3://bucket            | lake/orders
      gs    | bucket          | /                             | gs://bucket            | /
      abfs  | c@a.example.com | /orders                       | abfss://c@a.example.com | orders
      hdfs  | nn.example:8020 | /orders                       | hdfs://nn.example:8020 | /orders
      hdfs  | nn:9000         | /orders                       | hdfs://nn:9000         | /orders
      hdfs  | service         | /orders                       | hdfs://service         | /orders
      dbfs  |                 | /mnt/orders                   | dbfs                   | /mnt/orders
      """)
  void namesFiles(String scheme, String authority, String path, String namespace, String name) {
    assertThat(nameOf(StoragePaths.address(scheme, authority, path)))
        .contains(new LineageName(namespace, name));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      jdbc:postgresql://db/shop                                     | orders       | postgres://db:5432   | shop.public.orders
      jdbc:postgresql://db:6432/shop                                | sales.orders | postgres://db:6432   | shop.sales.orders
      jdbc:mysql://db/shop                                          | orders       | mysql://db:3306      | shop.orders
      jdbc:sqlserver://db;databaseName=shop                         | orders       | mssql://db:1433      | shop.dbo.orders
      jdbc:oracle:thin:@//db/shop                                   | sales.orders | oracle://db:1521     | shop.sales.orders
      jdbc:redshift://dw.c4x.eu-west-1.redshift.amazonaws.com/shop  | orders       | redshift://dw.eu-west-1:5439 | shop.public.orders
      jdbc:redshift:iam://dw:eu-west-1/shop                         | orders       | redshift://dw.eu-west-1:5439 | shop.public.orders
      jdbc:redshift://proxy/shop                                    | orders       | redshift://proxy:5439 | shop.public.orders
      jdbc:awsathena://athena.eu-west-1.amazonaws.com:443           | sales.orders | awsathena://athena.eu-west-1.amazonaws.com | awsdatacatalog.sales.orders
      jdbc:athena://Region=eu-west-1                                | sales.orders | awsathena://athena.eu-west-1.amazonaws.com | awsdatacatalog.sales.orders
      jdbc:snowflake://org-acct.snowflakecomputing.com/?db=shop     | orders       | snowflake://org-acct | SHOP.PUBLIC.ORDERS
      """)
  void namesTablesInDatabases(String url, String table, String namespace, String name) {
    assertThat(nameOf(new Address.Jdbc(url, table))).contains(new LineageName(namespace, name));
  }

  @Test
  void namesTopicsAndStores() {
    assertThat(nameOf(new Address.Topic(List.of("a:9092", "b:9092"), "orders", false)))
        .contains(new LineageName("kafka://a:9092", "orders"));
    assertThat(LineageName.of(new BigQueryTable("shop", "sales", "orders").toDataset()))
        .contains(new LineageName("bigquery", "shop.sales.orders"));
    assertThat(nameOf(new Address.Jdbc("jdbc:mysql://db/shop", null))).isEmpty();
    assertThat(nameOf(new Address.Topic(List.of("a:9092"), "orders.*", true))).isEmpty();
    assertThat(LineageName.of(new BigQueryTable("example.com:shop", "sales", "orders").toDataset()))
        .contains(new LineageName("bigquery", "example.com:shop.sales.orders"));
    assertThat(nameOf(Address.StoreTable.inPubsub("projects/shop/topics/orders")))
        .contains(new LineageName("pubsub", "topic:shop:orders"));
    assertThat(nameOf(Address.StoreTable.inPubsub("projects/shop/subscriptions/billing")))
        .contains(new LineageName("pubsub", "subscription:shop:billing"));
  }

  @Test
  void aStoreWithoutAHostIsNamedByItsKind() {
    DatasetRef table = DatasetRef.of(new Address.Table(List.of("shop", "orders")), "cassandra");

    assertThat(LineageName.of(table)).contains(new LineageName("cassandra", "shop.orders"));
  }

  @ParameterizedTest
  @CsvSource({
    "delta, http://uc:8080, unitycatalog://uc:8080, main.sales.orders",
    "delta, https://uc/api/2.1/unity-catalog, unitycatalog://uc, main.sales.orders",
    "iceberg, http://rest:8181, http://rest:8181, sales.orders"
  })
  void tellsUnityCatalogFromARestCatalog(
      String technology, String service, String namespace, String name) {
    CatalogIdentity entry =
        new CatalogIdentity(technology, "main", service, List.of("sales"), "orders");
    DatasetRef table =
        new DatasetRef(List.of(StoragePaths.address("s3", "lake", "/t")), technology, entry);

    assertThat(LineageName.tableOf(table)).contains(new LineageName(namespace, name));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      thrift://a:9083,thrift://b:9083 | /any/place           | sales   | hive://a:9083
      https://catalog.example/api     | /any/place           | sales   | https://catalog.example/api
                                      | /wh/sales.db/orders  | sales   | file:/wh
                                      | /wh/sales/orders     | sales   | file:/wh
                                      | /wh/orders           | default | file:/wh
                                      | /elsewhere/orders    | sales   | main
      """)
  void namesATableInItsCatalog(String service, String path, String database, String namespace) {
    CatalogIdentity entry =
        new CatalogIdentity("hive", "main", service, List.of(database), "orders");
    DatasetRef table =
        new DatasetRef(List.of(StoragePaths.address("file", null, path)), "parquet", entry);
    assertThat(LineageName.tableOf(table))
        .contains(new LineageName(namespace, database + ".orders"));
  }

  private static Optional<LineageName> nameOf(Address address) {
    return LineageName.of(DatasetRef.of(address, null));
  }
}
