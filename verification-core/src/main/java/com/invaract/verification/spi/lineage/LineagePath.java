package com.invaract.verification.spi.lineage;

import com.invaract.verification.spi.plan.Slot;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns that a value passes through. Not a record, as equals would recurse down it. */
public final class LineagePath {
  private static final int MOST_SHOWN = 8;

  private final Slot slot;
  private final @Nullable LineagePath next;

  LineagePath(Slot slot, @Nullable LineagePath next) {
    this.slot = slot;
    this.next = next;
  }

  /** The name of the column where the trail ends. */
  public String end() {
    LineagePath last = this;
    while (last.next != null) {
      last = last.next;
    }
    return last.slot.member().name();
  }

  /** The names that the value takes after it enters the plan, and before the output's own. */
  public List<String> names() {
    List<String> names = new ArrayList<>();
    String previous = slot.member().name();
    for (LineagePath each = next; each != null; each = each.next) {
      String name = each.slot.member().name();
      if (!name.equals(previous) && ColumnNames.isPlain(name)) {
        names.add(name);
        previous = name;
      }
    }
    names.removeIf(end()::equals);
    if (names.size() > MOST_SHOWN) {
      names.subList(MOST_SHOWN / 2, names.size() - MOST_SHOWN / 2).clear();
      names.add(MOST_SHOWN / 2, "...");
    }
    return names;
  }
}
