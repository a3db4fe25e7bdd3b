package com.invaract.contract.internal.read;

import static java.util.stream.Collectors.toSet;

import com.invaract.contract.EnforcementBlock;
import com.invaract.contract.internal.validate.EnforcementChecks;
import com.invaract.contract.internal.yaml.YamlNode;
import com.invaract.contract.internal.yaml.YamlSection;
import com.invaract.contract.spi.NearestWord;
import com.invaract.contract.spi.Quoted;
import java.util.List;
import java.util.stream.Stream;

/** Reads a contract's {@code enforcement}, which is an extension unless it holds a setting. */
final class EnforcementReader {
  static final String KEY = "enforcement";

  private static final List<String> KEYS =
      Stream.concat(
              Stream.of("onViolation", "scratch", "allowCommands"),
              EnforcementChecks.SWITCHES.stream())
          .toList();

  private EnforcementReader() {}

  static boolean holdsSettings(YamlSection root) {
    return root.get(KEY) instanceof YamlNode.Mapping block && anySetting(keys(block));
  }

  static EnforcementBlock read(YamlSection root) {
    warnOfSlips(root);
    if (!holdsSettings(root)) {
      return EnforcementBlock.NONE;
    }
    YamlSection block = root.section(KEY).orElseThrow();
    block.allowOnly("'enforcement'", KEYS);
    if (block.get("scratch") instanceof YamlNode.Scalar one && one.text().contains(",")) {
      block
          .faults()
          .error(
              block.at("scratch"), "'scratch' has a comma; write a list, as in [/tmp/a, /tmp/b]");
    }
    return new EnforcementBlock(
        block.choice("onViolation", EnforcementChecks.REACTIONS),
        block.texts("scratch").stream().map(String::strip).toList(),
        block.texts("allowCommands").stream()
            .flatMap(names -> Stream.of(names.split(",")))
            .map(String::strip)
            .toList(),
        EnforcementChecks.SWITCHES.stream().filter(key -> block.flag(key, false)).collect(toSet()));
  }

  /** A slip that makes the block an extension is no error, because 0.1.0 took any such key. */
  private static void warnOfSlips(YamlSection root) {
    for (String name : root.keys()) {
      if (!(root.get(name) instanceof YamlNode.Mapping block)
          || YamlSection.isFree(name)
          || NearestWord.within(2, name, List.of(KEY)).isEmpty()
          || (name.equals(KEY) && holdsSettings(root))) {
        continue;
      }
      String notice = Quoted.of(name) + " is kept as an extension, and sets nothing; did you mean ";
      if (anySetting(keys(block))) {
        root.faults().warning(root.at(name), notice + "'enforcement'?");
        continue;
      }
      for (String key : keys(block)) {
        NearestWord.within(2, key, KEYS)
            .ifPresent(
                near ->
                    root.faults()
                        .warning(block.position().of(key), notice + Quoted.of(near) + "?"));
      }
    }
  }

  private static boolean anySetting(List<String> keys) {
    return keys.stream().anyMatch(KEYS::contains);
  }

  private static List<String> keys(YamlNode.Mapping block) {
    return List.copyOf(block.entries().keySet());
  }
}
