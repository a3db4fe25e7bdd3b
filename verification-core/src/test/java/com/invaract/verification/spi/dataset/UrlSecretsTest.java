package com.invaract.verification.spi.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.invaract.contract.Contract;
import com.invaract.contract.ContractCompatibility;
import com.invaract.contract.ContractDraftMerger;
import com.invaract.contract.ContractParser;
import com.invaract.contract.spi.NormalForms;
import com.invaract.contract.spi.Quoted;
import com.invaract.contract.spi.url.SafeUrls;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Puts random secrets in each place where a URL can hold one, and looks for them in the output. */
class UrlSecretsTest {
  private static final String MARK = "zq";
  private static final String CONTRACT =
      """
      id: c
      version: 1.0.0
      outputs:
        - name: out
          location: '%s'
          catalog: {required: true, location: '%s'}
          schema: {fields: [{name: id, type: long}]}
      """;

  /** The second column has the characters that the driver lets a secret hold in that place. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          jdbc:mysql://etl:$S@db:3306/shop | /:;?=&#,+%
          jdbc:mysql://etl:$S@db/shop | @/:=&,
          jdbc:mysql://me@corp:$S@db/shop?user=me@corp | /:;?=&
          jdbc:mysql://$S@db/shop | +-_
          jdbc:mysql://(host=db,password=$S)/shop | @/:=;?
          jdbc:mysql://address=(host=db)(password=$S)/shop?password=$S | @/:=;
          jdbc:postgresql://db/shop?$S=$S&currentSchema=s | @/:;?,#
          jdbc:postgresql://db/shop?currentSchema=s;password=$S | @/:=,
          jdbc:postgresql://db/shop#$S | +-=
          jdbc:p6spy:postgresql://etl:$S@db/shop?sslpassword=$S | /:=
          jdbc:sqlserver://db;password={$S};databaseName=shop | @/:;?=&,(
          jdbc:sqlserver://db\\one:1433;accessToken=$S | @/:?=&,
          jdbc:oracle:thin:etl/$S@db:1521:shop | @/:=&#,
          jdbc:otel:oracle:thin:etl/$S@//db:1521/shop | /:;?=&#,
          jdbc:oracle:oci:etl/"$S"@shop | @/:;?=&#,(
          jdbc:oracle:thin:@tcps://db/shop?oracle.net.wallet_password=$S | @/:;=
          jdbc:oracle:thin:@(DESCRIPTION=(ADDRESS=(HOST=db))(SECURITY=(PASSWORD=$S))) | @/:;=
          jdbc:db2://db:50000/shop:user=etl;password=$S; | @/:?=&,
          jdbc:teradata://db/PASSWORD=$S,DATABASE=shop | @/:;?=&
          jdbc:teradata://db/LOGDATA='$S',DATABASE=shop | @/:;?=&,
          jdbc:snowflake://acct.example/?private_key_pwd=$S&db=shop | @/:;?=,
          jdbc:awsathena://Password=$S;AwsRegion=r | @/:?=&+
          jdbc:athena://Region=r;SessionToken=$S | @/:?=&+
          jdbc:bigquery://https://bq.example/v2:443;OAuthPvtKey={$S};ProjectId=p | @/:;?=&,
          jdbc:hive2://db:10000/shop;auth=$S?a=$S#b=$S | @/:=
          jdbc:h2:mem:shop;PASSWORD=$S | @/:?=&,
          jdbc:h2:tcp://etl:$S@db/shop | /:=
          jdbc:new:etl/$S@db | @/:
          jdbc:new:Key=$S;Database=shop | @/:?=&,
          jdbc-secretsmanager:mysql://etl:$S@db/shop | /:=
          """)
  void inAJdbcUrl(String template, String characters) {
    Random random = new Random(template.hashCode());
    String blank = template.replace("$S", "x");
    for (int i = 0; i < 40; i++) {
      String url = template.replace("$S", secret(random, characters));
      Address reached = LocationIdentityTest.reached(url, "t", Map.of());
      assertHidden(url, url + "/t", reached);
      assertThat(reached).isEqualTo(LocationIdentityTest.reached(blank, "t", Map.of()));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          s3a://key:$S@bucket/a | /:;?=&#+%
          s3a://key:$S@bucket/a | @:=+
          s3a://key:12/$S@bucket/a | /+=
          s3a://key:/$S@bucket/a | /+=
          s3://$S@bucket/a | +-=
          s3://bucket/a?X-Amz-Signature=$S | @/:;?=&#+
          gs://bucket?token=$S | @/:=
          hdfs://etl:$S@nn:8020/a | /:;?=&#
          hdfs://nn/a;password=$S | @/:=
          hdfs://nn/a#access_token=$S | @/:=
          abfss://etl:$S@acct.example/a | /:=+
          abfss://c@acct.example/a?sv=1&sig=$S | @/:=+%
          wasbs://c@acct.example?sig=$S | @/:=+
          oci://etl:$S@space/a | /:=+
          sftp://me@corp:$S@host/a | /:=+
          https://$S@host/a?$S#$S | +-_
          https://host/a;jsessionid=$S | @/:=
          thrift://a:9083,thrift://etl:$S@b:9083 | /:=
          k8s://https://etl:$S@host:443 | /:=
          kafka://etl:$S@broker:9092/a | /:=;?
          kafka://broker:9092/a?sasl.jaas.config=$S | @/:=
          """)
  void inAnyOtherUrl(String template, String characters) {
    Random random = new Random(template.hashCode());
    for (int i = 0; i < 40; i++) {
      String url = template.replace("$S", secret(random, characters));
      // As Hadoop's Path cuts it: the authority ends at the first slash, wherever that is.
      String[] parts = url.split("://|(?=/)", 3);
      Address reached = StoragePaths.address(parts[0], parts[1], parts.length > 2 ? parts[2] : "");
      boolean isPath = !url.matches("(thrift|k8s|kafka):.*");
      assertHidden(url, url, isPath ? reached : new Address.Unnamed("a service"));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "s3a://", "kafka://", "jdbc:", "jdbc:sqlserver://", "jdbc:oracle:thin:@"})
  void anyTextIsRead(String start) {
    Random random = new Random(start.hashCode());
    String[] pieces =
        "a 1 db= port= host= / // : ; ? = @ , ( ) [ ] { } ${ ' \" ` \\ . % # &".split(" ", -1);
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < 1000; i++) {
      texts.add(
          random
              .ints(random.nextInt(8), 0, pieces.length)
              .mapToObj(n -> pieces[n])
              .collect(Collectors.joining()));
    }
    Arrays.stream(pieces).forEach(piece -> texts.add(piece.repeat(4000)));
    for (String text : texts) {
      String location = start + text;
      assertThatCode(
              () -> {
                Locations.parse(Locations.parse(location).toString());
                Locations.servers(text);
                NormalForms.location(NormalForms.shown(location));
              })
          .as(Quoted.of(location))
          .doesNotThrowAnyException();
    }
  }

  private static void assertHidden(String url, String location, Address reached) {
    Contract contract =
        ContractParser.parse(CONTRACT.formatted(yaml(location), yaml(url)), "c.yaml");
    Contract other = ContractParser.parse(CONTRACT.formatted("other", "other"), "o.yaml");
    List<Object> shown = new ArrayList<>();
    shown.add(reached);
    shown.add(Locations.inFingerprint(reached));
    shown.add(Locations.shown(location));
    shown.add(Locations.parse(location));
    shown.add(Locations.service(url));
    shown.add(Quoted.of(url));
    shown.add(SafeUrls.inText("No driver for " + url + " was found."));
    shown.add(ContractCompatibility.compare(other, contract).changes());
    shown.add(
        ((ContractDraftMerger.Merged) ContractDraftMerger.merge(List.of(contract), "m", "1.0.0"))
            .contract()
            .toYaml());
    assertThat(shown.toString().toLowerCase(Locale.ROOT)).as(url).doesNotContain(MARK);
  }

  private static String yaml(String text) {
    return text.replace("'", "''");
  }

  /** Marks between punctuation, so that any piece of it that is shown can be found. */
  private static String secret(Random random, String characters) {
    StringBuilder secret = new StringBuilder(MARK);
    for (int pieces = random.nextInt(5); pieces > 0; pieces--) {
      secret.append(characters.charAt(random.nextInt(characters.length()))).append(MARK);
    }
    return secret.toString();
  }
}
