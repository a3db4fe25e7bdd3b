package com.invaract.contract.spi.regex;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Rewrites an ECMA-262 pattern as the Java pattern of the same meaning. Syntax that only Java has,
 * such as {@code \A} or {@code (?i)}, keeps the meaning that it has there.
 */
public final class EcmaPatterns {
  private static final String SPACES = "\\t-\\r\\p{Zs}\\u2028\\u2029\\ufeff]";
  private static final Pattern JAVA_LINE_FLAGS =
      Pattern.compile("\\(\\?[a-zA-Z-]*[smx][a-zA-Z-]*[:)]");
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)\\\\Q.*?\\\\E|\\\\(?:[pPux]\\{[^}]*}|c[a-zA-Z]|0[0-7]*|k<[\\w$]+>|.)|\\{\\d+(?:,\\d*)?}|\\(\\?<[\\w$]+>|.");

  private EcmaPatterns() {}

  public static String toJava(String ecma) {
    if (JAVA_LINE_FLAGS.matcher(ecma).find()) {
      return ecma;
    }
    StringBuilder java = new StringBuilder();
    int classStart = -1;
    for (Matcher found = TOKEN.matcher(ecma); found.find(); ) {
      String token = found.group();
      if (classStart < 0) {
        classStart = token.equals("[") ? java.length() : -1;
        java.append(outsideClass(token));
      } else if (token.equals("]")) {
        // [] matches nothing, and [^] anything.
        java.append(java.substring(classStart).matches("\\[\\^?") ? "\\P{all}]" : "]");
        classStart = -1;
      } else {
        java.append(insideClass(token));
      }
    }
    return java.toString();
  }

  private static String outsideClass(String token) {
    return switch (token) {
      case "$" -> "\\z";
      case "." -> "[^\\n\\r\\u2028\\u2029]";
      case "{" -> "\\{";
      case "\\b" -> "(?:(?<=\\w)(?!\\w)|(?<!\\w)(?=\\w))";
      case "\\B" -> "(?:(?<=\\w)(?=\\w)|(?<!\\w)(?!\\w))";
      // Java allows only letters and digits in a group's name.
      default ->
          token.matches("(\\(\\?|\\\\k)<.*")
              ? token.replace("_", "U0").replace("$", "D0")
              : escape(token);
    };
  }

  private static String insideClass(String token) {
    return switch (token) {
      case "[", "&" -> "\\" + token;
      case "\\b" -> "\\x08";
      default -> escape(token);
    };
  }

  private static String escape(String token) {
    return switch (token) {
      case "\\s" -> "[" + SPACES;
      case "\\S" -> "[^" + SPACES;
      case "\\v" -> "\\x0B";
      case "\\0" -> "\\x00";
      default ->
          token.matches("\\\\c.")
              ? RegexLexer.escape(token.charAt(2) % 32)
              : token.replaceFirst("^\\\\u\\{", "\\\\x{");
    };
  }
}
