package com.invaract.contract.internal.write;

import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Present;
import org.snakeyaml.engine.v2.api.lowlevel.Serialize;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/** Writes maps, lists, strings, numbers and flags in block style, alike for YAML 1.1 and 1.2. */
final class YamlWriter {
  private static final Pattern PLAIN =
      Pattern.compile("[\\p{L}_/$][\\p{L}\\p{N}_/$.,:=@<>(){}*+ -]*+|[0-9]++\\.[0-9]++\\.[0-9]++");
  private static final Pattern RESERVED = Pattern.compile("(?i)true|false|yes|no|on|off|y|n|null");

  private static final DumpSettings SETTINGS = DumpSettings.builder().setSplitLines(false).build();

  /** The emitter would corrupt half a surrogate pair, and leave invisible characters as is. */
  private static final Pattern NEEDS_ESCAPE =
      Pattern.compile("[\\x00\\p{Cs}\\p{Cf}&&[\\x00-\\x{FFFF}]]");

  private YamlWriter() {}

  static String write(Map<String, ?> document) {
    String yaml =
        new Present(SETTINGS)
            .emitToString(new Serialize(SETTINGS).serializeOne(node(document)).iterator());
    // Turns each escaped NUL that node() put before four hex digits into a Unicode escape.
    return yaml.replaceAll("(?<!\\\\)((?:\\\\\\\\)*+)\\\\0", "$1\\\\u");
  }

  private static Node node(Object value) {
    if (value instanceof Map<?, ?> map) {
      return new MappingNode(
          Tag.MAP,
          map.entrySet().stream()
              .map(entry -> new NodeTuple(node(entry.getKey()), node(entry.getValue())))
              .toList(),
          FlowStyle.BLOCK);
    }
    if (value instanceof List<?> list) {
      return new SequenceNode(
          Tag.SEQ, list.stream().map(YamlWriter::node).toList(), FlowStyle.BLOCK);
    }
    String text = String.valueOf(value);
    // The library would leave `no` unquoted, which YAML 1.1 reads as false.
    boolean plain =
        value instanceof Boolean
            || value instanceof Number
            || (PLAIN.matcher(text).matches()
                && !RESERVED.matcher(text).matches()
                && !text.matches(".*(: .*|[: ])"));
    return plain
        ? new ScalarNode(
            SETTINGS.getSchema().getScalarResolver().resolve(text, true), text, ScalarStyle.PLAIN)
        : new ScalarNode(
            Tag.STR,
            NEEDS_ESCAPE
                .matcher(text)
                .replaceAll(c -> "\0" + HexFormat.of().toHexDigits(c.group().charAt(0))),
            ScalarStyle.DOUBLE_QUOTED);
  }
}
