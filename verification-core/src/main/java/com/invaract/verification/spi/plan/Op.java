package com.invaract.verification.spi.plan;

/** The kinds of function that the checks understand, whatever an engine calls them. */
public enum Op {
  AND,
  OR,
  NOT,
  EQUAL,
  NULL_SAFE_EQUAL,
  /** NaN is equal to itself, and greater than all else. */
  LESS,
  LESS_OR_EQUAL,
  /** The first argument equals one of the others. */
  IN,
  IS_NULL,
  IS_NAN,
  /** The regular expression in the second argument is found in the first. */
  MATCHES,
  /** Pairs of a condition and a value, then the value for when no condition is true. */
  CASE,
  COALESCE,
  GREATEST,
  LEAST,
  /** The first argument, unchanged. */
  SAME,
  /** A null that the engine supplies, not a literal of the job's. */
  NULL,
  CAST,
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  /** Division that drops the fraction. */
  QUOTIENT,
  /** With the sign of the dividend. */
  REMAINDER,
  /** Not negative when the divisor is positive. */
  MODULO,
  NEGATE,
  ABS,
  /** Half up, to the number of decimal places in the second argument. */
  ROUND,
  FLOOR,
  CEILING,
  /** A number from the first argument to the second. */
  BETWEEN,
  /** The length of a string or a binary value. */
  LENGTH,
  /** A part of the first argument. The last argument is its greatest length. */
  SUBSTRING,
  /** Some part of the first argument. */
  TRIM,
  /** The first argument, filled or cut to the length in the second. */
  PAD,
  CONCAT,
  UPPER,
  LOWER,
  /** A SHA-2 digest in hexadecimal, of as many bits as the second argument says. */
  SHA2,
  STRUCT,
  /** One member of a struct, or of each struct of an array. */
  FIELD,
  /** The struct in the first argument, with members dropped, or set to the other arguments. */
  UPDATE_FIELDS,
  ARRAY,
  /** One of the elements of the first argument. */
  ELEMENT,
  /** An array of the second argument's value for each element of the first. */
  TRANSFORM,
  COUNT,
  /** An aggregate that gives one of the values of its first argument. */
  PICK,
  MIN,
  MAX,
  SUM,
  AVERAGE,
  /** An array of the values that are not null. */
  COLLECT,
  /** The first argument's value in another row. The last argument is the default. */
  SHIFT,
  /** Its argument as a file writer stores it. The options name a {@link TextConversion}. */
  STORED_TEXT,
  /** A function of its arguments, of which only the properties are known. */
  OTHER,
  /** A value that may come from anywhere. */
  OPAQUE;

  static final int ANY_ARITY = -1;

  /** The number of arguments that every call has, or {@link #ANY_ARITY}. */
  int arity() {
    return switch (this) {
      case NULL -> 0;
      case NOT, IS_NULL, IS_NAN, SAME, CAST, NEGATE, ABS, FLOOR, CEILING, FIELD -> 1;
      case LENGTH, UPPER, LOWER, STORED_TEXT, MIN, MAX, SUM, AVERAGE -> 1;
      case EQUAL, NULL_SAFE_EQUAL, LESS, LESS_OR_EQUAL, MATCHES, BETWEEN, SHA2, TRANSFORM -> 2;
      case ADD, SUBTRACT, MULTIPLY, DIVIDE, QUOTIENT, REMAINDER, MODULO, ROUND -> 2;
      case PAD -> 3;
      default -> ANY_ARITY;
    };
  }
}
