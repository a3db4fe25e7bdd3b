package com.invaract.sparkadapter.internal.guard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;

class AsciiShapeTest {
  private static final List<String> PIECES =
      List.of(
          "a",
          "b",
          "1",
          "-",
          ".",
          "\\.",
          "\\d",
          "\\W",
          "[ab]",
          "[^a]",
          "[a-z\\d]",
          "[]a]",
          "[é]",
          "é",
          "?",
          "*",
          "+",
          "{2}",
          "{1,}",
          "{0,2}",
          "^",
          "$",
          "\\z",
          "|",
          "(?i)",
          "\\$",
          "\\\\");
  private static final List<String> CHARACTERS =
      List.of("a", "b", "A", "1", "-", ".", "$", "]", "\n", "é", "\\");

  @Test
  void acceptsACodeOfTheRightShapeAndNoOther() {
    AsciiShape sku = AsciiShape.of("^[A-Z]{3}-\\d{2,}$").orElseThrow();

    assertThat(List.of("SKU-123", "SKU-1", "SKU-12x", "sku-12"))
        .filteredOn(text -> sku.accepts(UTF8String.fromString(text)))
        .containsExactly("SKU-123");
  }

  @Test
  void acceptsOnlyWhatJavaFinds() {
    Random random = new Random(15);
    int accepted = 0;
    for (int i = 0; i < 4_000; i++) {
      String regex = some(PIECES, random);
      Pattern pattern;
      try {
        pattern = Pattern.compile(regex);
      } catch (PatternSyntaxException invalid) {
        continue;
      }
      AsciiShape shape = AsciiShape.of(regex).orElse(null);
      for (int j = 0; shape != null && j < 40; j++) {
        String text = some(CHARACTERS, random);
        if (shape.accepts(UTF8String.fromString(text))) {
          accepted++;
          assertThat(pattern.matcher(text).find()).as("%s in %s", regex, text).isTrue();
        }
      }
    }
    assertThat(accepted).isGreaterThan(1_000);
  }

  private static String some(List<String> parts, Random random) {
    StringBuilder text = new StringBuilder();
    random.ints(1 + random.nextInt(5), 0, parts.size()).forEach(i -> text.append(parts.get(i)));
    return text.toString();
  }
}
