package com.invaract.contract.internal.validate;

import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.Contract;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.Position;
import com.invaract.contract.internal.ProblemCollector;
import com.invaract.contract.spi.NormalForms;
import com.invaract.contract.spi.Quoted;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Warns of what looks like a wildcard and is none. It is no error, since a name may hold it. */
final class WildcardChecks {
  private static final Pattern OTHER_BRACES =
      Pattern.compile("(?<![$=])\\{(?!date}|id})[\\w%:,-]++}");
  private static final Pattern STARS_IN_SEGMENT = Pattern.compile("[^/*]\\*\\*|\\*\\*[^/*]");

  private WildcardChecks() {}

  static void check(Contract contract, ProblemCollector faults) {
    for (List<Dataset> side : List.of(contract.inputs(), contract.outputs())) {
      for (Dataset dataset : side) {
        check(dataset.location(), dataset.position().of("location"), faults);
        requireNonNullElse(dataset.option(DatasetOption.STAGED_AT), List.<String>of())
            .forEach(stage -> check(stage, dataset.position().of("stagedAt"), faults));
      }
    }
    contract
        .enforcement()
        .scratch()
        .forEach(place -> check(place, contract.position().of("enforcement"), faults));
  }

  private static void check(String location, Position at, ProblemCollector faults) {
    if (location.indexOf('{') < 0 && !location.contains("**")) {
      return;
    }
    String shown = NormalForms.shown(location);
    Matcher braces = OTHER_BRACES.matcher(shown);
    if (braces.find()) {
      faults.warning(
          at,
          Quoted.of(braces.group())
              + " is matched as typed; the wildcards are *, **, {date} and {id}, and a variable is ${name}");
    }
    if (shown.contains("/") && STARS_IN_SEGMENT.matcher(shown).find()) {
      faults.warning(
          at, "'**' crosses directories only as a whole segment, as in /a/**; here it means '*'");
    }
  }
}
