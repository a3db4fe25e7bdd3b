package com.invaract.verification.internal.identity;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JdbcUrlsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
  jdbc:postgresql://DB:5432/sales?user=etl&password=hunter2 | jdbc:postgresql://db:5432/sales
  jdbc:mysql://etl:hunter2@db:3306/sales | jdbc:mysql://db:3306/sales
  jdbc:mysql://etl:hun/ter2@db/sales | jdbc:mysql://db/sales
  jdbc:mysql://(host=db,port=3306,password=hunter2)/sales | jdbc:mysql://db:3306/sales
  jdbc:sqlserver://db:1433;password={hunter2;x};databaseName=sales | jdbc:sqlserver://db:1433;databaseName=sales
  jdbc:oracle:thin:etl/hunter2@db:1521:sales | jdbc:oracle:thin:@db:1521:sales
  jdbc:oracle:thin:etl/"hun@ter2"@//db:1521/sales | jdbc:oracle:thin:@//db:1521/sales
  jdbc:db2://db:50000/sales:user=etl;password=hunter2; | jdbc:db2://db:50000/sales
  jdbc:teradata://db/USER=etl,PASSWORD=hunter2 | jdbc:teradata://db
  jdbc:snowflake://acct.example.com/?token=hunter2 | jdbc:snowflake://acct.example.com
  jdbc:databricks://db:443/default;UID=token;PWD=hunter2 | jdbc:databricks://db:443/default
  jdbc:h2:mem:sales;USER=sa;PASSWORD=hunter2 | jdbc:h2:mem:sales
  jdbc:postgresql://db/sales?user=me@corp&password=hunter2 | jdbc:postgresql://db/sales
  """)
  void onlyWhatNamesTheDatabaseIsKept(String url, String shown) {
    assertThat(JdbcUrls.withDatabase(url)).isEqualTo(shown);
  }
}
