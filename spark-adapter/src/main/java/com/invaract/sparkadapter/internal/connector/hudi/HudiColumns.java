package com.invaract.sparkadapter.internal.connector.hudi;

import com.invaract.contract.DataType.Member;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.WritePayload;
import com.invaract.sparkadapter.internal.statement.WritePayload.Rows;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The columns that Hudi adds to every row. They are no columns of the dataset. */
final class HudiColumns {
  static final String RECORD_KEY = "_hoodie_record_key";
  static final String PARTITION_PATH = "_hoodie_partition_path";
  static final Set<String> META =
      Set.of(
          "_hoodie_commit_time",
          "_hoodie_commit_seqno",
          RECORD_KEY,
          PARTITION_PATH,
          "_hoodie_file_name");

  private HudiColumns() {}

  /** Hudi replaces the meta columns that a query gives it. */
  static Rows rowsOf(LogicalPlan query) {
    return Rows.of(
        query,
        Stream.of(query.schema().fieldNames())
            .map(name -> META.contains(name) ? Rows.DISCARDED : name)
            .toList());
  }

  static StructType withoutMeta(StructType schema) {
    return new StructType(
        Stream.of(schema.fields())
            .filter(field -> !META.contains(field.name()))
            .toArray(StructField[]::new));
  }

  /** The effect of a command that was worked out from the catalog, which lists the meta columns. */
  static Effect withoutMeta(Effect effect) {
    if (effect instanceof Effect.Several several) {
      return new Effect.Several(several.effects().stream().map(HudiColumns::withoutMeta).toList());
    }
    if (effect instanceof Effect.Adoption adoption) {
      return new Effect.Adoption(
          adoption.command(),
          adoption.target(),
          adoption.findsFiles(),
          () -> withoutMeta(adoption.onOutput().get()));
    }
    return effect instanceof Change change
        ? change.withContent(withoutMeta(change.content()))
        : effect;
  }

  private static WritePayload withoutMeta(WritePayload content) {
    if (content instanceof WritePayload.Altered altered) {
      return new WritePayload.Altered(
          withoutMeta(altered.schema()),
          withoutMeta(altered.formerly()),
          altered.added(),
          altered.hasRows());
    }
    if (content instanceof WritePayload.Moved moved) {
      return new WritePayload.Moved(moved.from(), withoutMeta(moved.schema()));
    }
    return content instanceof WritePayload.Adopted adopted
        ? new WritePayload.Adopted(withoutMeta(adopted.schema()))
        : content;
  }

  private static List<Member> withoutMeta(List<Member> columns) {
    return columns.stream().filter(column -> !META.contains(column.name())).toList();
  }
}
