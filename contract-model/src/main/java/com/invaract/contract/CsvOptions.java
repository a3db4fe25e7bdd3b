package com.invaract.contract;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * How a dataset's CSV files are laid out. Only the options that are given are compared.
 *
 * @param values as typed, under {@code delimiter}, {@code header}, {@code encoding}, {@code quote},
 *     {@code escape}, {@code nullValue}, {@code dateFormat} or {@code timestampFormat}
 */
public record CsvOptions(Map<String, String> values, Position position) {
  public CsvOptions {
    values = Collections.unmodifiableMap(new LinkedHashMap<>(values));
  }
}
