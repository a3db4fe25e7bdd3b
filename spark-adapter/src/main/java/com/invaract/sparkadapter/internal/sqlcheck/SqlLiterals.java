package com.invaract.sparkadapter.internal.sqlcheck;

import com.invaract.contract.spi.url.SafeUrls;
import com.invaract.sparkadapter.internal.shim.SparkMethod;
import java.util.Comparator;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.parser.UpperCaseCharStream;
import org.apache.spark.sql.internal.VariableSubstitution;

/**
 * Keeps the job's string literals out of Spark's errors. It remembers those of earlier statements,
 * since an error may quote a view's expression.
 */
final class SqlLiterals {
  /** A shorter one hides nothing, and would blot out Spark's own words and punctuation. */
  private static final int SHORTEST = 3;

  private final Set<String> longestFirst =
      new TreeSet<>(
          Comparator.comparingInt(String::length)
              .reversed()
              .thenComparing(Comparator.naturalOrder()));

  void note(String statement) {
    String filled = new VariableSubstitution().substitute(statement);
    SqlBaseLexer lexer = new SqlBaseLexer(new UpperCaseCharStream(CharStreams.fromString(filled)));
    lexer.removeErrorListeners();
    for (Token token : lexer.getAllTokens()) {
      if (SqlScript.is(token, "STRING_LITERAL") || SqlScript.is(token, "DOUBLEQUOTED_STRING")) {
        // A syntax error quotes it as typed, and any other error as Spark has read it.
        add(token.getText().replaceAll("^[rR]?['\"]|['\"]$", ""));
        add(SparkMethod.UNESCAPE.call(String.class, token.getText()));
      }
    }
  }

  String hideIn(String message) {
    String hidden = message;
    for (String literal : longestFirst) {
      if (hidden.contains(literal)) {
        hidden = hidden.replaceAll("(?<!\\w)" + Pattern.quote(literal) + "(?!\\w)", "***");
      }
    }
    return SafeUrls.inText(hidden);
  }

  private void add(String literal) {
    if (literal.strip().length() >= SHORTEST) {
      longestFirst.add(literal);
    }
  }
}
