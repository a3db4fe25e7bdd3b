package com.invaract.sparkadapter.internal.guard;

import com.invaract.contract.spi.Quoted;
import com.invaract.contract.spi.regex.MatchOutcome;
import com.invaract.contract.spi.regex.SafePattern;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Searches the rows of one task for a pattern. Generated code calls it. */
public final class RowPatternSearch {
  private static final Logger LOG = LoggerFactory.getLogger(RowPatternSearch.class);

  private final String regex;
  private final SafePattern.Searcher searcher;
  private final @Nullable AsciiShape shape;
  private boolean warned;

  public RowPatternSearch(String regex) {
    this.regex = regex;
    searcher = SafePattern.compile(regex).newSearcher();
    shape = AsciiShape.of(regex).orElse(null);
  }

  /** A value that can't be decided counts as one that breaks the constraint. */
  public boolean finds(UTF8String text) {
    return (shape != null && shape.accepts(text)) || searches(text);
  }

  private boolean searches(UTF8String text) {
    MatchOutcome outcome = searcher.find(text.toString());
    if (outcome == MatchOutcome.UNDECIDED && !warned) {
      warned = true;
      LOG.warn(
          "The pattern {} needs too many steps for a value, which therefore counts as breaking it. Write it without lookarounds, backreferences and possessive quantifiers.",
          Quoted.of(regex));
    }
    return outcome == MatchOutcome.MATCH;
  }
}
