package com.invaract.beam.internal.io;

import com.invaract.beam.internal.reflect.Reflected;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.spi.CsvOption;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads a Commons CSV {@code CSVFormat}. */
final class CsvFormats {
  private CsvFormats() {}

  /** All but the header, which means one thing to a read and another to a write. */
  static Map<CsvOption, String> options(Reflected format) {
    String quote = format.call("getQuoteCharacter").text().orElse("");
    String delimiter = format.has("getDelimiterString") ? "getDelimiterString" : "getDelimiter";
    Map<CsvOption, String> options = new EnumMap<>(CsvOption.class);
    options.put(CsvOption.DELIMITER, format.call(delimiter).text().orElseThrow());
    options.put(CsvOption.ENCODING, "UTF-8");
    options.put(CsvOption.QUOTE, quote);
    // Without an escape character, a quote is escaped by another.
    options.put(CsvOption.ESCAPE, format.call("getEscapeCharacter").text().orElse(quote));
    options.put(CsvOption.NULL_VALUE, format.call("getNullString").text().orElse(""));
    return options;
  }

  /** A header picks the fields that are written. */
  static List<Member> written(Reflected format, List<Member> fields) {
    Reflected header = format.call("getHeader");
    return header.isSet()
        ? Stream.of(header.as(String[].class))
            .flatMap(name -> fields.stream().filter(field -> field.name().equals(name)))
            .toList()
        : fields;
  }
}
