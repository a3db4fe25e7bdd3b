package com.invaract.contract.internal.yaml;

import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.api.lowlevel.Serialize;
import org.snakeyaml.engine.v2.api.lowlevel.Present;
import org.snakeyaml.engine.v2.api.DumpSettings;
import com.invaract.contract.internal.Quoted;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Writes maps, lists, strings, numbers and flags in block style, alike for YAML 1.1 and 1.2. */
public final class YamlWriter {
  private static final Pattern PLAIN =
      Pattern.compile("[\\p{L}_/$][\\p{L}\\p{N}_/$.,:=@<>(){}*+ -]*+|[0-9]++\\.[0-9]++\\.[0-9]++");
  private static final Pattern RESERVED = Pattern.compile("(?i)true|false|yes|no|on|off|y|n|null");

  private static final DumpSettings SETTINGS = DumpSettings.builder().setSplitLines(false).build();

private YamlWriter() {}

public static String write(Map<String, ?> document) {
  return new Present(SETTINGS).emitToString(new Serialize(SETTINGS).serializeOne(node(document)).iterator());
}

private static Node node(Object value) {
  if (value instanceof Map<?, ?> map) {
    return new MappingNode(Tag.MAP, map.entrySet().stream().map(entry -> new NodeTuple(node(entry.getKey()), node(entry.getValue()))).toList(), FlowStyle.BLOCK);
  }
  if (value instanceof List<?> list) {
    return new SequenceNode(Tag.SEQ, list.stream().map(YamlWriter::node).toList(), FlowStyle.BLOCK);
  }
  String text = String.valueOf(value);
  // The library would leave `no` unquoted, which YAML 1.1 reads as false.
  boolean plain = value instanceof Boolean || value instanceof Number || (PLAIN.matcher(text).matches() && !RESERVED.matcher(text).matches() && !text.matches(".*(: .*|[: ])"));
  return plain ? new ScalarNode(SETTINGS.getSchema().getScalarResolver().resolve(text, true), text, ScalarStyle.PLAIN) : new ScalarNode(Tag.STR, text, ScalarStyle.DOUBLE_QUOTED);
}
}
