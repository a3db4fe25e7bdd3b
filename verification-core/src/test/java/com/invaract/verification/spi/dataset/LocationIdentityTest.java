package com.invaract.verification.spi.dataset;

import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.contract.spi.NormalForms;
import com.invaract.contract.spi.url.JdbcUrl;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which declarations match which datasets. These tests parse text, and connect to nothing. */
class LocationIdentityTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          hdfs://nn/a                  | hdfs://nn:8020/a             | file:          | true
          hdfs://NN:8020/a/            | hdfs://nn/a                  | file:          | true
          hdfs://nn/a                  | hdfs://nn:9000/a             | file:          | false
          hdfs://nn/a                  | hdfs://other/a               | hdfs://nn      | false
          hdfs:///a                    | hdfs://nn:9000/a             | hdfs://nn:9000 | true
          hdfs:/a                      | hdfs://nn:8020/a             | hdfs://nn      | true
          hdfs:///a                    | hdfs://other/a               | hdfs://nn      | false
          hdfs:///a                    | hdfs://nn/a                  | file:          | false
          /a                           | hdfs://nn:8020/a             | hdfs://nn      | true
          /a                           | file:/a                      | hdfs://nn      | true
          /a                           | hdfs://nn/a                  | file:          | false
          hdfs://nn/a@b                | hdfs://etl@nn:8020/a@b       | file:          | true
          s3://lake/a                  | s3a://lake/b/../a//          | file:          | true
          S3N://lake/a%20b             | s3://lake/a%20b              | file:          | true
          s3://lake/a                  | s3a://key:se/cret@lake/a     | file:          | true
          s3://lake/a                  | s3a://key:a%40b%2Fc@lake/a   | file:          | true
          s3://lake/me@corp            | s3a://key:secret@lake/me@corp | file:         | true
          s3://lake/a                  | s3://lake/A                  | file:          | false
          s3://lake/a                  | s3://lake/a;v=2              | file:          | false
          s3://lake/a                  | gs://lake/a                  | file:          | false
          gs://lake_1/a                | gs://lake_1/a/dt=1           | file:          | true
          gs://lake/a                  | gs://pond/a                  | file:          | false
          abfs://c@x.dfs.example/a     | abfss://c@x.dfs.example/a    | file:          | true
          abfss://c@x.dfs.example/a    | abfs://c@x.dfs.example/a     | file:          | true
          abfss://dev@x.dfs.example/a  | abfss://prod@x.dfs.example/a | file:          | false
          /a                           | abfss://c@x.dfs.example/a    | abfs://c@x.dfs.example | true
          wasbs://c@x.example/a?sig=s  | wasb://c@x.example/a         | file:          | true
          wasbs://c@x.example/a        | abfss://c@x.example/a        | file:          | false
          oci://prod@space/a           | oci://prod@space/a           | file:          | true
          oci://dev@space/a            | oci://prod@space/a           | file:          | false
          oci://space/a                | oci://prod@space/a           | file:          | true
          /dbfs/mnt/a                  | dbfs:/mnt/a                  | file:          | true
          dbfs:/mnt/a                  | file:/dbfs/mnt/a             | file:          | true
          dbfs:///mnt/a                | dbfs:/mnt/a                  | dbfs:          | true
          /mnt/a                       | file:/dbfs/mnt/a             | dbfs:          | true
          dbfs:/mnt/a                  | file:/mnt/a                  | file:          | false
          alluxio://m1:1;m2:1/a        | alluxio://m1:1;m2:1/b        | file:          | false
          """)
  void paths(String declared, URI reached, String defaultRoot, boolean same) {
    Address address =
        StoragePaths.address(reached.getScheme(), reached.getAuthority(), reached.getPath());
    assertThat(matches(declared, address, defaultRoot)).isEqualTo(same);
  }

  /** Each URL and declaration is given without its {@code jdbc:}. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          postgresql://db:5432/shop/public.t | postgresql://DB/shop | T | true
          postgresql://db/shop/t | postgresql://db:5432/shop?ssl=true | sales.t | true
          postgresql://db/shop/t | postgresql://db:5433/shop | t | false
          postgresql://db/shop/t | postgresql://db/test | t | false
          postgresql://db/shop/t | mysql://db/shop | t | false
          postgresql://db/shop/sales.t | postgresql://db/shop | t | false
          postgresql://db/shop/sales.t | postgresql://db/shop?currentSchema=sales%2Cpublic | t | true
          postgresql://db/shop/public.t | postgresql://db/shop?currentSchema=sales | t | false
          postgresql://db/shop/public.t | postgresql://db/shop?currentSchema=sales | "public"."t" | true
          postgresql://db/shop/sales.t | postgresql://db/shop?options=-c%20search_path=sales | t | true
          postgresql://db/shop/t?currentSchema=sales | postgresql://db/shop | t | false
          postgresql://localhost/shop/t | postgresql:shop | t | true
          postgresql://[::1]/shop/t | postgresql://[::1]:5432/shop | t | true
          postgresql://b/shop/t | postgresql://a:5433,b:5432/shop | t | true
          postgresql://db/shop/t | otel:postgresql://db/shop | t | true
          postgresql:///shop?cloudSqlInstance=p:r:dev/t | postgresql:///shop?cloudSqlInstance=p:r:prod | t | false
          postgresql:///shop?cloudSqlInstance=p:r:dev/t | postgresql:///shop?user=etl&cloudSqlInstance=p:r:dev | t | true
          mysql:///shop?cloudSqlInstance=p:r:dev/t | mysql:///shop?cloudSqlInstance=p:r:prod | t | false
          redshift:iam://dw:us-west-2/dev/t | redshift:iam://dw:us-west-2/dev?DbUser=etl | t | true
          redshift:iam://dw:us-west-2/dev/t | redshift:iam://dw:us-west-2/prod | t | false
          redshift:iam://dw:us-west-2/dev/t | redshift:iam://dw:us-gov-west-1/dev | t | false
          mysql://db/shop/t | mysql://db:3306/ | shop.t | true
          mysql://db/shop/t | mysql://db/shop | `other`.t | false
          mysql://db/shop/t | mysql:loadbalance://etl:pw@[db:3306,db2]/shop | t | true
          mysql://db:3307/shop/t | mysql://address=(host=db)(port=3307)(user=etl)/shop | t | true
          mysql://db/shop/t | mysql://(host=db,port=3307)/shop | t | false
          sqlserver://db:1433;databaseName=shop/dbo.t | sqlserver://db;database={shop} | t | true
          sqlserver://db;databaseName=shop/t | sqlserver://db;databaseName=shop | [test].dbo.t | false
          sqlserver://db;databaseName=shop/dbo.t | sqlserver://db | shop..t | true
          sqlserver://db;databaseName=shop/t | sqlserver://db | t | false
          sqlserver://db;databaseName=shop/t | sqlserver://db;password={a;databaseName=shop} | t | false
          sqlserver://db\\one/t | sqlserver://db;instanceName=ONE | t | true
          sqlserver://db;instanceName=one/t | sqlserver://db\\two | t | false
          sqlserver://db:1444/t | sqlserver://;serverName=db;portNumber=1444 | t | true
          sqlserver://db:1433/t | sqlserver://db;portNumber=1444 | t | false
          sqlserver://;serverName=dev/t | sqlserver://;serverName=prod | t | false
          sqlserver://db;databaseName=shop/t | jtds:sqlserver://db/shop | t | true
          oracle:thin:@//db:1521/svc/t | oracle:thin:etl/pw@db/SVC | t | true
          oracle:thin:@//db/svc/t | oracle:thin:@tcp://db:1521/svc:dedicated?retry_count=3 | t | true
          oracle:thin:@//db/svc/t | oracle:thin:@db:1521:other | t | false
          oracle:thin:@//db/svc/t | oracle:thin:@(DESCRIPTION=(ADDRESS=(PROTOCOL=tcp)(PORT=1521)(HOST=db))(CONNECT_DATA=(SERVICE_NAME=svc))) | t | true
          oracle:thin:@//db/svc/etl.t | oracle:thin:etl/pw@//db/svc | t | true
          oracle:thin:@//db/svc/hr.t | oracle:thin:etl/pw@//db/svc | t | false
          oracle:thin:@prod_high/t | oracle:thin:@prod_high?TNS_ADMIN=/etc/wallet | t | true
          oracle:thin:@prod_high/t | oracle:thin:@dev_high | t | false
          snowflake://acct.example/?db=DEV&schema=S/t | snowflake://acct.example/?db=PROD&schema=S | t | false
          snowflake://acct.example/?db=DEV&schema=S/t | snowflake://acct.example:443 | dev.s.t | true
          snowflake://acct.example/dev.public.t | snowflake://acct.example/?warehouse=w&db=DEV | t | true
          teradata://db/shop.t | teradata://db/USER=etl,DATABASE=shop,DBS_PORT=1025 | t | true
          teradata://db/DATABASE=shop/t | teradata://db/DATABASE=test | t | false
          teradata://db/DBS_PORT=1025/t | teradata://db/DBS_PORT=1026 | t | false
          awsathena://AwsRegion=eu-west-1/s.t | awsathena://athena.eu-west-1.amazonaws.com:443;Schema=s | t | true
          athena://Region=eu-west-1/t | athena://WorkGroup=w;Region=us-east-1; | t | false
          athena://Region=r/awsdatacatalog.s.t | athena://Region=r;Database=s | t | true
          bigquery://https://bq.example/v2:443;ProjectId=p-1/d.t | bigquery://https://bq.example/v2;ProjectId=job | `p-1.d.t` | true
          bigquery://https://bq.example/v2;ProjectId=dev/t | bigquery://https://bq.example/v2;ProjectId=prod | t | false
          db2://db/shop/s.t | db2://db:50000/shop:currentSchema=S;user=etl; | t | true
          trino://db/hive/s.t | trino://db:8080/hive/s | t | true
          h2:mem:x/x.public.t | h2:mem:x;DB_CLOSE_DELAY=-1 | t | true
          h2:mem:x;SCHEMA=PUBLIC/t | h2:mem:x;SCHEMA=PAYROLL | t | false
          h2:mem:x/t | h2:mem:y | t | false
          new://db:1/shop/t | new://db:1/shop;x=y | t | true
          new://db:1/shop/t | new://db/shop | t | false
          """)
  void tables(String declared, String url, String table, boolean same) {
    Address.Jdbc reached = reached("jdbc:" + url, table, Map.of());
    assertThat(matches("jdbc:" + declared, reached, "file:")).isEqualTo(same);
    assertThat(matches(Locations.shown("jdbc:" + declared), reached, "file:")).isEqualTo(same);
    assertThat(matches(reached.toString(), reached, "file:")).as("its own draft").isTrue();
  }

  /** The second column is what release 0.1.0 put in drafts and fingerprints. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          postgresql://DB:5432/sales?user=me@corp&currentSchema=s | postgresql://db:5432/sales
          postgresql:///sales?cloudSqlInstance=p:r:i | postgresql:///sales
          redshift:iam://dw:us-west-2/sales?SecretAccessKey=hunter2 | redshift:iam://dw
          mysql://etl:hun/ter2@db/sales | mysql://db/sales
          mysql://(host=db,port=3306,password=hunter2)/sales | mysql://db:3306/sales
          sqlserver://db;portNumber=1444;instanceName=i;databaseName=d | sqlserver://db
          sqlserver://;serverName=db | sqlserver://
          oracle:thin:etl/hunter2@db:1521:sales | oracle:thin:@db:1521:sales
          oracle:thin:etl/"hun@ter2"@//db:1521/sales | oracle:thin:@//db:1521/sales
          oracle:thin:@(DESCRIPTION=(ADDRESS=(HOST=a)(PORT=1))(ADDRESS=(HOST=b)(PORT=2))(CONNECT_DATA=(SID=S))) | oracle:thin:@a:1:b:2:s
          db2://db:50000/sales:user=etl;password=hunter2; | db2://db:50000/sales
          teradata://db/DATABASE=d,DBS_PORT=1026,PASSWORD=hunter2 | teradata://db
          snowflake://acct.example/?db=d&token=hunter2 | snowflake://acct.example
          databricks://db:443/default;UID=token;PWD=hunter2 | databricks://db:443/default
          awsathena://AwsRegion=us-west-1;Schema=s | awsathena://awsregion=us-west-1
          bigquery://https://bq.example/v2:443;ProjectId=p | bigquery://https
          h2:mem:sales;SCHEMA=S;PASSWORD=hunter2 | h2:mem:sales
          derby:;databaseName=/tmp/db;create=true | derby:
          amazonathena:AWSSecretKey='s';Database='d' | amazonathena
          """)
  void whatTheFirstReleaseWroteStillHolds(String url, String written) {
    Address.Jdbc reached = reached("jdbc:" + url, "t", Map.of());
    assertThat(matches("jdbc:" + written + "/t", reached, "file:")).isTrue();
    assertThat(Locations.inFingerprint(reached)).isEqualTo("jdbc:" + written + "/t");
  }

  @Test
  void aConnectionPropertyCountsAsTheDriverTakesIt() {
    Map<String, String> options =
        Map.of("databaseName", "b", "currentSchema", "b", "password", "hunter2");
    assertThat(reached("jdbc:sqlserver://db;database=a", "t", options))
        .hasToString("jdbc:sqlserver://db;databaseName=b/t");
    assertThat(reached("jdbc:postgresql://db/shop?currentSchema=a", "t", options))
        .hasToString("jdbc:postgresql://db/shop?currentSchema=a/t");
    assertThat(reached("jdbc:mysql://db/shop", "t", options)).hasToString("jdbc:mysql://db/shop/t");
  }

  @Test
  void aBootstrapListMayHaveSpaces() {
    assertThat(Locations.servers(" a:9092 , SSL://B:9093 ")).containsExactly("a:9092", "b:9093");
  }

  @Test
  void theSpellingsOfAnAddressShareAKey() {
    assertThat(Locations.usualSpelling(StoragePaths.address("abfs", "c@x", "/a")))
        .isEqualTo(Locations.usualSpelling(StoragePaths.address("abfss", "c@x", "/a")));
    assertThat(
            Locations.usualSpelling(reached("jdbc:postgresql://db:5432/d", "public.T", Map.of())))
        .isEqualTo(Locations.usualSpelling(reached("jdbc:postgresql://db/d", "t", Map.of())));
  }

  @Test
  void theDeclarationThatNamesMoreWins() {
    List<String> declared = List.of("jdbc:postgresql://db/shop/t", "jdbc:postgresql://db/shop/s.t");
    Address reached = reached("jdbc:postgresql://db/shop?currentSchema=s", "t", Map.of());
    assertThat(find(declared, reached, "file:")).containsExactly(declared.get(1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          jdbc:postgresql://db:5432/shop/public.t | jdbc:postgresql://db/shop?password=a/T | true
          jdbc:snowflake://a/?db=DEV/t | jdbc:snowflake://a/?db=PROD/t | false
          jdbc:mysql://${A}/shop/t | jdbc:mysql://${a}/shop/t | false
          abfs://c@x/a | abfss://c@x/a | true
          oci://dev@x/a | oci://prod@x/a | false
          /dbfs/a | dbfs:/a | true
          """)
  void diffAndMergeKnowARespelling(String one, String other, boolean same) {
    assertThat(NormalForms.location(one).equals(NormalForms.location(other))).isEqualTo(same);
  }

  static Address.Jdbc reached(String url, String table, Map<String, String> options) {
    JdbcUrl parsed = JdbcUrl.parse(url, options);
    return new Address.Jdbc(parsed.toString(), table, parsed.usersSchema());
  }

  static boolean matches(String declared, Address reached, String defaultRoot) {
    return !find(List.of(declared), reached, defaultRoot).isEmpty();
  }

  private static List<String> find(List<String> declared, Address reached, String defaultRoot) {
    return new LocationIndex<>(declared, location -> location, defaultRoot)
        .find(DatasetRef.of(reached, null), LocationIndex.Depth.PARTITIONS)
        .map(LocationIndex.Match::declarations)
        .orElse(List.of());
  }
}
