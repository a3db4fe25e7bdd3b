package com.invaract.beam.internal.run;

import com.invaract.beam.internal.graph.StepRole;
import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Family;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.Field;
import com.invaract.contract.spi.CsvOption;
import com.invaract.contract.spi.Types;
import com.invaract.enforcement.spi.run.JobRun;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Formats;
import com.invaract.verification.spi.dataset.LocationIndex;
import com.invaract.verification.spi.dataset.Read;
import com.invaract.verification.spi.dataset.Unstated;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The facts of each known read. A Beam reader says how it decodes the data, which leaves open some
 * of what is stored. There the facts follow the declaration, so that one contract fits Spark too.
 */
final class SourceFacts {
  private static final String TEXT = "text";
  private static final Member LINE = new Member("value", Types.STRING, false);

  /** What a Kafka record has beside its key and value, under Spark's names. */
  private static final List<Member> KAFKA_METADATA =
      List.of(
          new Member("topic", Types.STRING, false),
          new Member("partition", Types.INTEGER, false),
          new Member("offset", Types.LONG, false),
          new Member("timestamp", Types.TIMESTAMP, false),
          new Member("timestampType", Types.INTEGER, false));

  private final JobRun run;
  private final BeamSdk sdk;
  private final IdentityHashMap<StepRole.Source, List<Read>> reads = new IdentityHashMap<>();

  SourceFacts(JobRun run, BeamSdk sdk) {
    this.run = run;
    this.sdk = sdk;
  }

  List<Read> of(StepRole.Source source) {
    return reads.computeIfAbsent(
        source,
        each -> each.datasets().stream().map(dataset -> resolve(dataset, each.columns())).toList());
  }

  /** Lines of text have no columns, unless a dataset is declared with the one that Spark has. */
  static @Nullable List<Member> orLine(
      @Nullable List<Member> stated, DatasetRef dataset, Optional<Dataset> declared) {
    List<String> names =
        declared.stream().flatMap(each -> each.fields().stream()).map(Field::name).toList();
    return stated == null && TEXT.equals(dataset.format()) && names.equals(List.of(LINE.name()))
        ? List.of(LINE)
        : stated;
  }

  static boolean isFile(DatasetRef dataset) {
    return dataset.catalog() == null && dataset.storage().isPresent();
  }

  static List<Member> nullable(List<Member> columns) {
    return columns.stream().map(column -> new Member(column.name(), column.type(), true)).toList();
  }

  private Read resolve(DatasetRef reached, @Nullable List<Member> decoded) {
    Optional<Dataset> declared =
        run.verifier()
            .flatMap(verifier -> verifier.declarations().input(reached))
            .map(LocationIndex.Match::first);
    DatasetRef dataset = stored(reached, declared);
    List<Member> stated = orLine(decoded, dataset, declared);
    if (stated == null) {
      return new Read(dataset.withUnstated(Unstated.COLUMNS, sdk.fix(Unstated.COLUMNS)), List.of());
    }
    Map<String, DataType> types = new HashMap<>();
    declared.ifPresent(input -> input.fields().forEach(f -> types.put(f.name(), f.type())));
    boolean isKafka = dataset.addresses().get(0) instanceof Address.Topic;
    List<Member> columns = new ArrayList<>();
    for (Member column : stated) {
      DataType wanted = types.get(column.name());
      DataType type = column.type();
      if (isKafka && (run.isDryRun() || Types.BINARY.equals(wanted))) {
        type = Types.BINARY;
      } else if (type == Family.DECIMAL && wanted instanceof DataType.Decimal) {
        // Beam's plain decimal takes every precision.
        type = wanted;
      }
      columns.add(new Member(column.name(), type, column.nullable()));
    }
    if (isKafka) {
      KAFKA_METADATA.stream().filter(c -> types.containsKey(c.name())).forEach(columns::add);
    }
    // A draft must hold on Spark too, which calls every column of a file nullable.
    return new Read(dataset, run.isDryRun() && isFile(dataset) ? nullable(columns) : columns);
  }

  private DatasetRef stored(DatasetRef dataset, Optional<Dataset> declared) {
    String format = declared.map(Dataset::format).map(Formats::canonical).orElse("");
    // Beam reads CSV and JSON as lines, for the pipeline to parse.
    if (TEXT.equals(dataset.format())
        && (run.isDryRun() || Set.of("csv", "json").contains(format))) {
      return new DatasetRef(dataset.addresses(), null, null);
    }
    // CsvIO skips a header line if there is one, so it reads files with and without.
    String header =
        CsvOption.meanings(declared.map(input -> input.option(DatasetOption.CSV)).orElse(null))
            .get(CsvOption.HEADER);
    if (header == null || dataset.csvOptions().isEmpty()) {
      return dataset;
    }
    Map<CsvOption, String> options = new EnumMap<>(dataset.csvOptions());
    options.putIfAbsent(CsvOption.HEADER, header);
    return dataset.withCsvOptions(options);
  }
}
