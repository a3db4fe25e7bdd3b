package com.invaract.sparkadapter.internal.guard;

import com.invaract.contract.Dataset;
import com.invaract.contract.Field;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.StoragePaths;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser$;
import org.jspecify.annotations.Nullable;

/** The {@code name=value} directories at the end of a write's path. */
final class PartitionDirectories {
  private PartitionDirectories() {}

  /** At most so many of them, each with its value in the type that the contract declares. */
  static Map<String, Expression> last(
      int most, DatasetRef target, Dataset output, CaseSensitivity names) {
    List<String> segments = target.storage().map(Address.Storage::segments).orElse(List.of());
    Map<String, Expression> values = new LinkedHashMap<>();
    for (int i = segments.size() - 1;
        i >= 0 && values.size() < most && StoragePaths.isPartitionDirectory(segments.get(i));
        i--) {
      String[] parts = segments.get(i).split("=", 2);
      Field field = names.index(output.fields(), Field::name).get(names.key(parts[0]));
      values.putIfAbsent(parts[0], value(parts[1], field));
    }
    return values;
  }

  private static Expression value(String text, @Nullable Field field) {
    Expression value =
        CatalystExpressions.text(
            text.equals(ExternalCatalogUtils.DEFAULT_PARTITION_NAME())
                ? null
                : ExternalCatalogUtils.unescapePathName(text));
    return field == null || field.type() instanceof com.invaract.contract.DataType.Family
        ? value
        : CatalystExpressions.cast(
            value, CatalystSqlParser$.MODULE$.parseDataType(field.type().toString()));
  }
}
