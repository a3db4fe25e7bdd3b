package com.invaract.contract.spi.regex;

import java.util.regex.Pattern;

/**
 * One piece of a pattern in the syntax of {@link Pattern}.
 *
 * @param flags the flags of {@link Pattern} that are in force at this place
 */
record RegexToken(Kind kind, String text, int flags) {
  enum Kind {
    /** Matches exactly one code point: a literal, an escape, a class or the dot. */
    CHARACTER,
    /** A line break or a grapheme cluster. */
    SEQUENCE,
    /** An anchor, a boundary or a backreference. Each can match the empty string. */
    ASSERTION,
    GROUP,
    /** Opens a lookahead, a lookbehind or an atomic group. */
    SPECIAL_GROUP,
    CLOSE,
    OR,
    QUANTIFIER,
    /** Changes the flags for the rest of its group. */
    FLAGS
  }

  boolean has(int anyOfTheFlags) {
    return (flags & anyOfTheFlags) != 0;
  }
}
