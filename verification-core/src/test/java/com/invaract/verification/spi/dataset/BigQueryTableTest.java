package com.invaract.verification.spi.dataset;

import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.verification.CatalogIdentity;
import com.invaract.verification.spi.dataset.LocationIndex.Depth;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BigQueryTableTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "acme-data:sales.orders",
        "acme-data.sales.orders",
        "`acme-data.sales.orders`",
        "sales.orders",
        "orders",
        "sales.orders$20260101"
      })
  void everySpellingIsOneTable(String spec) {
    DatasetRef table = BigQueryTable.parse(spec, "acme-data", "sales").orElseThrow().toDataset();

    assertThat(table.location()).isEqualTo("bigquery://acme-data/sales/orders");
    assertThat(table.storage()).isEmpty();
    assertThat(table.catalog())
        .isEqualTo(
            new CatalogIdentity(
                "bigquery", "bigquery", null, List.of("acme-data", "sales"), "orders"));
  }

  @ParameterizedTest
  @CsvSource({
    "shop:sales.orders, bigquery://shop/sales/orders, true",
    "shop:sales.orders, shop.sales.orders, true",
    "shop:sales.orders, SALES.orders, true",
    "shop:sales.orders, bigquery://test/sales/orders, false",
    "shop:sales.orders, bigquery://shop/sales, false",
    "shop:sales.orders, /sales/orders, false",
    "sales.orders, sales.orders, true",
    "sales.orders, bigquery://shop/sales/orders, false",
    "example.com:shop:sales.orders, bigquery://example.com.shop/sales/orders, true",
    "example.com:test.sales.orders, bigquery://example.com.shop/sales/orders, false"
  })
  void itMatchesByUriAndByName(String spec, String declared, boolean matches) {
    DatasetRef table = BigQueryTable.parse(spec, null, null).orElseThrow().toDataset();
    LocationIndex<String> index = new LocationIndex<>(List.of(declared), text -> text, "file:");

    assertThat(index.find(table, Depth.ANYTHING).isPresent()).isEqualTo(matches);
  }

  @ParameterizedTest
  @ValueSource(strings = {"orders", "", "SELECT * FROM sales.orders", "gs://bucket/a.b"})
  void otherTextIsNoTable(String spec) {
    assertThat(BigQueryTable.parse(spec, "shop", null)).isEmpty();
  }
}
