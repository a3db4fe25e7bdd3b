package com.invaract.contract.spi;

import com.invaract.contract.DataType;
import com.invaract.contract.DataType.ArrayOf;
import com.invaract.contract.DataType.Decimal;
import com.invaract.contract.DataType.Family;
import com.invaract.contract.DataType.MapOf;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.DataType.Primitive;
import com.invaract.contract.DataType.StructOf;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Reads a type such as {@code map<string, array<DECIMAL(10, 2)>>}. */
public final class TypeParser {
  private static final int MAX_DEPTH = 100;
  private static final int MAX_PRECISION = 38;

  private final String text;
  private int at;

  private TypeParser(String text) {
    this.text = text;
  }

  /**
   * A well-formed name that is not known becomes a primitive of that name.
   *
   * @throws IllegalArgumentException saying what is wrong, when the text is malformed
   */
  public static DataType parse(String text) {
    TypeParser parser = new TypeParser(text);
    DataType type = parser.type(1);
    parser.skipBlanks();
    if (parser.at < text.length()) {
      throw parser.expected("the end");
    }
    return type;
  }

  private DataType type(int depth) {
    if (depth > MAX_DEPTH) {
      throw new IllegalArgumentException("it is nested past the limit of 100 levels");
    }
    String name = name();
    DataType type = TypeNames.type(name);
    if (take('(')) {
      return sized(name, type);
    }
    if (type == Family.ARRAY && take('<')) {
      type = new ArrayOf(type(depth + 1));
      expect('>');
    } else if (type == Family.MAP && take('<')) {
      DataType key = type(depth + 1);
      expect(',');
      type = new MapOf(key, type(depth + 1));
      expect('>');
    } else if (type == Family.STRUCT && take('<')) {
      type = struct(depth);
    }
    return type;
  }

  /** One or more words, as in {@code interval day to second}. */
  private String name() {
    StringJoiner words = new StringJoiner(" ");
    for (String word = word(); !word.isEmpty(); word = word()) {
      words.add(word.toLowerCase(Locale.ROOT));
    }
    if (words.length() == 0) {
      throw expected("a type name");
    }
    String name = words.toString();
    if (name.endsWith(" not null")) {
      throw new IllegalArgumentException("declare NOT NULL as a field with 'nullable: false'");
    }
    return name;
  }

  private DataType sized(String name, DataType type) {
    int size = number();
    if (type.equals(Types.STRING)) {
      expect(')');
      return type;
    }
    boolean scaled = take(',');
    int scale = scaled ? number() : 0;
    expect(')');
    if (type != Family.DECIMAL) {
      return new Primitive(name + "(" + size + (scaled ? "," + scale : "") + ")");
    }
    if (size < 1 || size > MAX_PRECISION || scale > size) {
      throw new IllegalArgumentException(
          "a decimal's precision is 1 to 38, and its scale is at most its precision");
    }
    return new Decimal(size, scale);
  }

  private DataType struct(int depth) {
    List<Member> members = new ArrayList<>();
    if (!take('>')) {
      do {
        String name = memberName();
        take(':');
        members.add(new Member(name, type(depth + 1), true));
      } while (take(','));
      expect('>');
    }
    return new StructOf(members);
  }

  private String memberName() {
    if (!take('`')) {
      String name = word();
      if (name.isEmpty()) {
        throw expected("a member's name");
      }
      return name;
    }
    StringBuilder name = new StringBuilder();
    while (at < text.length()) {
      char c = text.charAt(at++);
      if (c == '`') {
        if (!text.startsWith("`", at)) {
          return name.toString();
        }
        at++;
      }
      name.append(c);
    }
    throw expected("'`'");
  }

  private int number() {
    boolean negative = take('-');
    String digits = word();
    if (!digits.matches("[0-9]{1,9}")) {
      throw expected("a number");
    }
    return Integer.parseInt(negative ? "-" + digits : digits);
  }

  private String word() {
    skipBlanks();
    int start = at;
    while (at < text.length()
        && !Character.isWhitespace(text.charAt(at))
        && "<>(),:`".indexOf(text.charAt(at)) < 0) {
      at++;
    }
    return text.substring(start, at);
  }

  private boolean take(char c) {
    skipBlanks();
    boolean found = at < text.length() && text.charAt(at) == c;
    at += found ? 1 : 0;
    return found;
  }

  private void expect(char c) {
    if (!take(c)) {
      throw expected("'" + c + "'");
    }
  }

  private void skipBlanks() {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
  }

  private IllegalArgumentException expected(String what) {
    return new IllegalArgumentException(
        at < text.length()
            ? "expected " + what + " at character " + (at + 1)
            : "it ends before " + what + " (inside { } or [ ], a type with a comma needs quotes)");
  }
}
