package com.invaract.sparkadapter.internal.connector.hive;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.connector.Connector;
import com.invaract.sparkadapter.internal.dataset.Datasets;
import com.invaract.sparkadapter.internal.statement.Content.Rows;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.TableCreation;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.hive.execution.CreateHiveTableAsSelectCommand;
import org.apache.spark.sql.types.StructType;

/**
 * A CTAS through a serde writes its rows, and also keeps the files that it finds at its location.
 */
public record HiveTableCreation(HiveConnector writes) implements Connector {
  @Override
  public Optional<Effect> effect(LogicalPlan command, Datasets datasets) {
    if (!(command instanceof CreateHiveTableAsSelectCommand create)) {
      return Optional.empty();
    }
    StructType schema =
        Rows.of(create.query(), Scala.list(create.outputColumnNames()))
            .stored()
            .schema()
            .asNullable();
    Effect adoption = new TableCreation(command, datasets).of(create.tableDesc(), schema);
    return writes.effect(command, datasets).map(write -> Effect.all(write, List.of(adoption)));
  }
}
