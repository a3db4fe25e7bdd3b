package com.invaract.contract.internal.read;

import com.invaract.contract.CsvOptions;
import com.invaract.contract.Position;
import com.invaract.contract.internal.yaml.YamlSection;
import com.invaract.contract.spi.CsvOption;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads a dataset's {@code csv} key. Whether the values are valid is for the validator to say. */
final class CsvReader {
  private static final String DELIMITER_ALIAS = "sep";

  private CsvReader() {}

  static CsvOptions read(YamlSection csv) {
    List<String> keys = Stream.concat(CsvOption.KEYS.stream(), Stream.of(DELIMITER_ALIAS)).toList();
    csv.allowOnly("'csv'", keys);
    Map<String, String> values = new LinkedHashMap<>();
    Map<String, Position> positions = new HashMap<>();
    for (String typed : keys.stream().filter(csv.keys()::contains).toList()) {
      String key = typed.equals(DELIMITER_ALIAS) ? CsvOption.DELIMITER.key() : typed;
      // NULL and ~ are common markers and delimiters, so here they are text.
      String value = csv.literal(typed);
      if (value == null) {
        csv.error(typed, "'" + typed + "' has no value; put the value in quotes");
      } else if (values.putIfAbsent(key, value) != null) {
        csv.error(typed, "'sep' and 'delimiter' are one option; give only one");
      }
      positions.putIfAbsent(key, csv.at(typed));
    }
    return new CsvOptions(
        values, new Position(csv.position().file(), csv.position().line(), positions));
  }
}
