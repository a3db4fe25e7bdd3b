import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericRecordBuilder;

/** {@link OrdersPipeline} after three small changes, each of which would break its readers. */
public final class RefactoredOrdersPipeline {
  private static final Schema TOTAL =
      SchemaBuilder.record("Total")
          .fields()
          .optionalString("country")
          .requiredLong("order_count")
          .requiredDouble("revenue")
          .endRecord();

  private RefactoredOrdersPipeline() {}

  public static void main(String[] args) {
    OrdersPipeline.writeTotals(
        OrdersPipeline.shippedOrders(args),
        TOTAL,
        group ->
            new GenericRecordBuilder(TOTAL)
                .set("country", OrdersPipeline.country(group))
                .set("order_count", OrdersPipeline.count(group))
                .set("revenue", OrdersPipeline.revenue(group).doubleValue())
                .build(),
        args[0]);
  }
}
