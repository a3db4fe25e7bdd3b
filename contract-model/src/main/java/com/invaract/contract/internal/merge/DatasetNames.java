package com.invaract.contract.internal.merge;

import com.invaract.contract.spi.NormalForms;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Names datasets after their locations, giving no name twice. */
final class DatasetNames {
  private static final Pattern NO_NAME_PART = Pattern.compile("[^\\p{L}\\p{N}_.-]+");

  private static final Pattern WILDCARD = Pattern.compile("[_-]?(\\{date}|\\{id}|\\*+)");

  private final Set<String> taken = new HashSet<>();

  String claim(String location) {
    String named = WILDCARD.matcher(location).replaceAll("");
    String base =
        NO_NAME_PART.matcher(lastPart(named).replaceFirst("(?s)[?;].*", "")).replaceAll("_");
    if (base.chars().noneMatch(Character::isLetterOrDigit)) {
      base = "dataset";
    }
    String name = base;
    for (int n = 2; !taken.add(name.toLowerCase(Locale.ROOT)); n++) {
      name = base + "_" + n;
    }
    return name;
  }

  private static String lastPart(String location) {
    String path = location.replaceFirst("(?<=[^/])/+$", "");
    String last = path.substring(path.lastIndexOf('/') + 1);
    if (location.startsWith("kafka:")) {
      return last;
    }
    last = NormalForms.FILE_ENDING.matcher(last).replaceFirst("");
    boolean table = path.indexOf('/') < 0 || location.startsWith("jdbc:");
    return table ? last.substring(last.lastIndexOf('.') + 1).replaceAll("[`\"]", "") : last;
  }
}
