package com.invaract.sparkadapter.internal.sqlcheck;

import com.invaract.contract.Position;
import com.invaract.contract.spi.TextFiles;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CodePointCharStream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.parser.UpperCaseCharStream;

/**
 * Splits a file into statements with Spark's own lexer, so quotes and comments end where they do
 * for Spark.
 */
final class SqlScript {
  /** One statement, without the comments around it. */
  record Sql(String text, Position position) {}

  private SqlScript() {}

  /** Goes by the type's name, since its number differs between Sparks and javac would inline it. */
  static boolean is(Token token, String type) {
    return type.equals(SqlBaseLexer.VOCABULARY.getSymbolicName(token.getType()));
  }

  /**
   * The statements in order.
   *
   * @throws InvalidFileException when a comment is never closed, and would hide the rest
   */
  static List<Sql> split(String script, String file) {
    CodePointCharStream characters = CharStreams.fromString(script.replaceAll("\r\n?", "\n"));
    SqlBaseLexer lexer = new SqlBaseLexer(new UpperCaseCharStream(characters));
    lexer.removeErrorListeners();
    List<Sql> statements = new ArrayList<>();
    Token first = null;
    int end = 0;
    while (true) {
      Token token = lexer.nextToken();
      if (lexer.has_unclosed_bracketed_comment) {
        throw TextFiles.fault(
            file, token.getLine(), "the comment that starts here is never closed");
      }
      if (token.getType() == Token.EOF || is(token, "SEMICOLON")) {
        if (first != null) {
          statements.add(
              new Sql(
                  characters.getText(Interval.of(first.getStartIndex(), end)),
                  new Position(file, first.getLine())));
        }
        if (token.getType() == Token.EOF) {
          return statements;
        }
        first = null;
      } else if (token.getChannel() == Token.DEFAULT_CHANNEL) {
        first = first == null ? token : first;
        end = token.getStopIndex();
      }
    }
  }
}
