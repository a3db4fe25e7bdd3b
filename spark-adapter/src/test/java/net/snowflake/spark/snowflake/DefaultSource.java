package net.snowflake.spark.snowflake;

import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.CreatableRelationProvider;
import org.apache.spark.sql.sources.InsertableRelation;
import org.apache.spark.sql.sources.RelationProvider;
import org.apache.spark.sql.sources.TableScan;
import org.apache.spark.sql.types.StructType;
import scala.collection.immutable.Map;

/** Stands in for Snowflake's DataSource V1 provider. It counts rows, and reaches no server. */
public final class DefaultSource implements RelationProvider, CreatableRelationProvider {
  public static final AtomicLong ROWS_WRITTEN = new AtomicLong();

  @Override
  public BaseRelation createRelation(SQLContext context, Map<String, String> options) {
    return new SnowflakeRelation(context, new MergedParameters(options));
  }

  @Override
  public BaseRelation createRelation(
      SQLContext context, SaveMode mode, Map<String, String> options, Dataset<Row> rows) {
    ROWS_WRITTEN.addAndGet(rows.count());
    return createRelation(context, options);
  }

  public record MergedParameters(Map<String, String> parameters) {}

  /** A table with the one column {@code id}. */
  public static final class SnowflakeRelation extends BaseRelation
      implements TableScan, InsertableRelation {
    private final SQLContext context;
    private final MergedParameters params;

    SnowflakeRelation(SQLContext context, MergedParameters params) {
      this.context = context;
      this.params = params;
    }

    public MergedParameters params() {
      return params;
    }

    @Override
    public SQLContext sqlContext() {
      return context;
    }

    @Override
    public StructType schema() {
      return StructType.fromDDL("id long");
    }

    @Override
    public RDD<Row> buildScan() {
      return context.range(1).rdd();
    }

    @Override
    public void insert(Dataset<Row> rows, boolean overwrite) {
      ROWS_WRITTEN.addAndGet(rows.count());
    }
  }
}
