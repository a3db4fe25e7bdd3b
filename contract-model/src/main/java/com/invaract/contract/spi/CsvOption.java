package com.invaract.contract.spi;

import com.invaract.contract.CsvOptions;
import java.nio.charset.Charset;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The CSV options that a contract may declare, and what their values mean. */
public enum CsvOption {
  DELIMITER("delimiter"),
  HEADER("header"),
  ENCODING("encoding"),
  QUOTE("quote"),
  ESCAPE("escape"),
  NULL_VALUE("nullValue"),
  DATE_FORMAT("dateFormat"),
  TIMESTAMP_FORMAT("timestampFormat");

  public static final List<String> KEYS = Stream.of(values()).map(CsvOption::key).toList();

  private static final Pattern ESCAPE_SEQUENCE =
      Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|[trnbf\"'\\\\])");

  private final String key;

  CsvOption(String key) {
    this.key = key;
  }

  public String key() {
    return key;
  }

  /** The meaning of each option that is declared. */
  public static Map<CsvOption, String> meanings(@Nullable CsvOptions declared) {
    Map<CsvOption, String> meanings = new EnumMap<>(CsvOption.class);
    for (CsvOption option : values()) {
      String text = declared == null ? null : declared.values().get(option.key);
      if (text != null) {
        meanings.put(option, option.meaning(text));
      }
    }
    return meanings;
  }

  /** The same text for all spellings of one value, such as a tab and {@code \t}. */
  public String meaning(String text) {
    return switch (this) {
      case DELIMITER -> unescape(text);
      // The empty string and NUL both turn the option off.
      case QUOTE, ESCAPE -> unescape(text).replace("\0", "");
      case HEADER -> Booleans.normalize(text);
      case ENCODING -> charset(text).orElse(text);
      // A quoted letter is text, but quotes around punctuation change nothing.
      case DATE_FORMAT, TIMESTAMP_FORMAT -> text.contains("''") ? text : withoutIdleQuotes(text);
      case NULL_VALUE -> text;
    };
  }

  /** What the value must be, if {@code text} is no such value. */
  public Optional<String> expectation(String text) {
    String meaning = meaning(text);
    return Optional.ofNullable(
        switch (this) {
          case DELIMITER -> meaning.isEmpty() ? "one or more characters, in quotes" : null;
          case QUOTE, ESCAPE -> meaning.length() > 1 ? "one character, or '' for none" : null;
          case HEADER -> Booleans.parse(text).isEmpty() ? "true or false" : null;
          case ENCODING -> charset(text).isEmpty() ? "a character set such as UTF-8" : null;
          case DATE_FORMAT, TIMESTAMP_FORMAT ->
              text.isBlank() ? "a pattern such as yyyy-MM-dd" : null;
          case NULL_VALUE -> null;
        });
  }

  private static String unescape(String text) {
    return ESCAPE_SEQUENCE
        .matcher(text)
        .replaceAll(
            escape ->
                Matcher.quoteReplacement(
                    escape.group(1) == null
                        ? escape.group().translateEscapes()
                        : Character.toString(Integer.parseInt(escape.group(1), 16))));
  }

  private static String withoutIdleQuotes(String format) {
    String[] parts = format.split("'", -1);
    for (int quoted = 1; quoted < parts.length; quoted += 2) {
      parts[quoted] =
          parts[quoted].matches("[-/.,: _]*") ? parts[quoted] : "'" + parts[quoted] + "'";
    }
    return String.join("", parts);
  }

  private static Optional<String> charset(String name) {
    try {
      return Optional.of(Charset.forName(name.strip()).name());
    } catch (IllegalArgumentException unknown) {
      return Optional.empty();
    }
  }
}
