package com.invaract.verification.spi.plan;

/** The meanings of function that the checks understand. */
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
  /** Conditions and values by turns, then the value for when no condition is true. */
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
  /** Of a string or a binary value. */
  LENGTH,
  /** Of the first argument, with at most as many characters as the last says. */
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
  /** The first argument in another row, else the last argument. */
  SHIFT,
  /** Its argument as a file writer stores it. The options name a {@link TextConversion}. */
  STORED_TEXT,
  /** A function of its arguments, of which only the traits are known. */
  OTHER,
  /** A value that may come from anywhere. */
  OPAQUE
}
