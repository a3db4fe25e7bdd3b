package com.invaract.beam.internal.io;

import com.invaract.beam.internal.graph.StepRole;
import com.invaract.beam.internal.reflect.Reflected;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.beam.sdk.runners.TransformHierarchy;

/** The IOs whose configuration Invaract can read. One instance serves one pipeline. */
public final class KnownIos {
  private static final String AVRO = "extensions.avro.io.AvroIO$";
  private static final String PARQUET = "io.parquet.ParquetIO$";
  private static final String BIGQUERY = "io.gcp.bigquery.BigQueryIO$";
  private static final String KAFKA = "io.kafka.KafkaIO$";
  private static final String JDBC = "io.jdbc.JdbcIO$";

  private static final Pattern WRITE =
      Pattern.compile("Write|Sink|Delet|Mutat|Import|Ingest|Publish");
  private static final Pattern READ = Pattern.compile("Read|Source|Match|Parse");

  private final FileReads files = new FileReads();
  private final Map<String, Function<AppliedIo, StepRole>> reads = new HashMap<>();
  private final Map<String, Function<AppliedIo, StepRole>> writes = new HashMap<>();

  public KnownIos() {
    reads.put("io.FileIO$Match", io -> files.pattern(io, null, null));
    reads.put("io.FileIO$ReadMatches", io -> files.matched(io, null, null));
    reads.put("io.TextIO$Read", io -> files.pattern(io, "text", null));
    reads.put("io.TextIO$ReadFiles", io -> files.matched(io, "text", null));
    reads.put("io.TFRecordIO$Read", io -> files.pattern(io, "tfrecord", null));
    reads.put("io.TFRecordIO$ReadFiles", io -> files.matched(io, "tfrecord", null));
    reads.put("io.csv.CsvIOParse", files::csv);
    reads.put("transforms.JsonToRow$JsonToRowFn", files::json);
    reads.put(AVRO + "Read", io -> files.pattern(io, "avro", FileReads.avroSchema(io)));
    reads.put(AVRO + "ReadFiles", io -> files.matched(io, "avro", FileReads.avroSchema(io)));
    reads.put(AVRO + "Parse", io -> files.pattern(io, "avro", null));
    reads.put(AVRO + "ParseFiles", io -> files.matched(io, "avro", null));
    reads.put(PARQUET + "Read", io -> files.pattern(io, "parquet", FileReads.avroSchema(io)));
    reads.put(PARQUET + "ReadFiles", io -> files.matched(io, "parquet", FileReads.avroSchema(io)));
    reads.put(PARQUET + "Parse", io -> files.pattern(io, "parquet", null));
    reads.put(PARQUET + "ParseFiles", io -> files.matched(io, "parquet", null));
    reads.put(BIGQUERY + "Read", io -> BigQueryIos.read(io.inner("inner")));
    reads.put(BIGQUERY + "TypedRead", BigQueryIos::read);
    reads.put("io.gcp.pubsub.PubsubIO$Read", PubsubIos::read);
    reads.put(KAFKA + "Read", KafkaIos::read);
    reads.put(KAFKA + "TypedWithoutMetadata", io -> KafkaIos.read(io.inner("read")));
    reads.put(KAFKA + "RowsWithMetadata", io -> KafkaIos.read(io.inner("read")));
    reads.put(JDBC + "Read", JdbcIos::readQuery);
    reads.put(JDBC + "ReadRows", JdbcIos::readQuery);
    reads.put(JDBC + "ReadWithPartitions", JdbcIos::readTable);

    writes.put("io.FileIO$Write", FileWrites::viaSink);
    writes.put("io.TextIO$Write", io -> FileWrites.text(io.inner("inner")));
    writes.put("io.TextIO$TypedWrite", FileWrites::text);
    writes.put("io.TFRecordIO$Write", FileWrites::tfRecords);
    writes.put("io.csv.CsvIO$Write", FileWrites::csv);
    writes.put("io.json.JsonIO$Write", FileWrites::json);
    writes.put(AVRO + "Write", io -> FileWrites.avro(io.inner("inner")));
    writes.put(AVRO + "TypedWrite", FileWrites::avro);
    writes.put(BIGQUERY + "Write", BigQueryIos::write);
    writes.put("io.gcp.pubsub.PubsubIO$Write", PubsubIos::write);
    writes.put(KAFKA + "Write", io -> KafkaIos.write(io, true));
    writes.put(
        KAFKA + "KafkaValueWrite", io -> KafkaIos.write(io.inner("kvWriteTransform"), false));
    writes.put(KAFKA + "WriteRecords", io -> StepRole.UnverifiableSink.computed());
    writes.put(JDBC + "Write", io -> JdbcIos.write(io.inner("inner")));
    writes.put(JDBC + "WriteVoid", JdbcIos::write);
    writes.put(JDBC + "WriteWithResults", JdbcIos::write);

    // A method reference would link the class now, and fail where Iceberg is absent.
    reads.put("io.iceberg.IcebergIO$ReadRows", io -> IcebergIos.read(io));
    writes.put("io.iceberg.IcebergIO$WriteRows", io -> IcebergIos.write(io));
  }

  /** Empty for a transform that is no IO, or that only wraps one. */
  public Optional<StepRole> roleOf(TransformHierarchy.Node node) {
    AppliedIo io = new AppliedIo(Reflected.of(node.getTransform()), node);
    files.follow(io);
    return writeOf(node)
        .or(() -> io.transform().lookUp(reads).map(read -> read.apply(io)))
        .or(() -> unknownIo(io.transform()));
  }

  public Optional<StepRole> writeOf(TransformHierarchy.Node node) {
    Reflected transform = Reflected.of(node.getTransform());
    return transform.lookUp(writes).map(write -> write.apply(new AppliedIo(transform, node)));
  }

  /** Whether it is one of Beam's that only configures an IO, as {@code Managed} does. */
  public static boolean wrapsIo(Reflected transform) {
    return isIo(transform) && transform.is("schemas.transforms.SchemaTransform");
  }

  /** Beam's other IOs go by their names, so that a write is refused even if a step follows it. */
  private static Optional<StepRole> unknownIo(Reflected transform) {
    String name = transform.classNames().get(0);
    String simpleName = name.substring(name.lastIndexOf('.') + 1);
    if (!isIo(transform) || wrapsIo(transform)) {
      return Optional.empty();
    }
    if (WRITE.matcher(simpleName).find()) {
      return Optional.of(new StepRole.UnknownSink());
    }
    return READ.matcher(simpleName).find()
        ? Optional.of(new StepRole.OpaqueSource())
        : Optional.empty();
  }

  private static boolean isIo(Reflected transform) {
    String name = transform.classNames().get(0);
    return name.startsWith("io.") || name.startsWith("extensions.avro.io.");
  }
}
