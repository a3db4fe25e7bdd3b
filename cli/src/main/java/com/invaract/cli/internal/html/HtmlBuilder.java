package com.invaract.cli.internal.html;

import com.invaract.cli.internal.output.OutputText;

/** Builds a page. Every value is escaped, so only a template's own text can be markup. */
final class HtmlBuilder {
  private final StringBuilder page = new StringBuilder();

  /** Adds the template, with each {@code {}} replaced by the next value. */
  void add(String template, Object... values) {
    int start = 0;
    for (Object value : values) {
      int hole = template.indexOf("{}", start);
      String text =
          value instanceof Double number ? Long.toString(Math.round(number)) : value.toString();
      page.append(template, start, hole).append(OutputText.markup(text));
      start = hole + 2;
    }
    page.append(template, start, template.length());
  }

  @Override
  public String toString() {
    return page.toString();
  }
}
