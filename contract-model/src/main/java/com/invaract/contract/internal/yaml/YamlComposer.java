package com.invaract.contract.internal.yaml;

import static java.util.Objects.requireNonNull;

import com.invaract.contract.InvalidFileException;
import com.invaract.contract.Position;
import com.invaract.contract.Problem;
import com.invaract.contract.internal.ProblemCollector;
import com.invaract.contract.internal.yaml.YamlNode.Mapping;
import com.invaract.contract.internal.yaml.YamlNode.Scalar;
import com.invaract.contract.internal.yaml.YamlNode.Sequence;
import com.invaract.contract.spi.Quoted;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.parser.Parser;

/**
 * Builds the tree from the parser's events. The library's own composer bounds neither depth nor
 * what aliases expand to; with both bounded here, any later walk of the tree is safe.
 */
final class YamlComposer {
  static final int MAX_DEPTH = 100;
  private static final long MAX_EXPANDED_NODES = 1_000_000;

  /** Long text counts as several nodes. Otherwise a few aliases could expand to gigabytes. */
  private static final int CHARACTERS_PER_NODE = 64;

  private record Anchored(YamlNode node, long size, int height) {}

  private final Parser parser;
  private final String file;
  private final ProblemCollector faults;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private int anchorsDefined;
  private long size;
  private long expanded;
  private int deepest;

  YamlComposer(Parser parser, String fileName, ProblemCollector faults) {
    this.parser = parser;
    this.file = Quoted.bare(fileName);
    this.faults = faults;
  }

  /** The one document that isn't empty, or else a null scalar. */
  YamlNode document() {
    YamlNode root = new Scalar("", true, new Position(file, 0));
    while (parser.hasNext()) {
      if (parser.next().getEventId() == Event.ID.DocumentStart) {
        YamlNode next = node(1);
        if (root.isNull()) {
          root = next;
        } else if (!next.isNull()) {
          throw fatal(next.position(), "a second YAML document starts here; a file holds one");
        }
      }
    }
    return root;
  }

  private YamlNode node(int depth) {
    NodeEvent event = (NodeEvent) parser.next();
    Position position = new Position(file, YamlReader.line(event.getStartMark()));
    if (event instanceof AliasEvent alias) {
      return expand(alias.getAlias().getValue(), depth, position);
    }
    long sizeBefore = size++;
    int deepestOutside = deepest;
    deepest = depth - 1;
    YamlNode node;
    if (event instanceof ScalarEvent scalar) {
      checkTag(scalar.getTag(), position);
      size += scalar.getValue().length() / CHARACTERS_PER_NODE;
      node = new Scalar(scalar.getValue(), scalar.isPlain() && scalar.getTag().isEmpty(), position);
    } else {
      checkTag(((CollectionStartEvent) event).getTag(), position);
      reach(depth, position);
      node =
          event.getEventId() == Event.ID.SequenceStart
              ? sequence(depth, position)
              : mapping(depth, position);
    }
    if (event.getAnchor().isPresent()) {
      anchorsDefined++;
      anchors.put(
          event.getAnchor().get().getValue(),
          new Anchored(node, size - sizeBefore, deepest - depth + 1));
    }
    deepest = Math.max(deepest, deepestOutside);
    return node;
  }

  private YamlNode expand(String name, int depth, Position position) {
    Anchored anchored = anchors.get(name);
    if (anchored == null) {
      throw fatal(
          position,
          "no anchor "
              + Quoted.of(name)
              + " is defined before this alias; an alias also can't stand inside its own anchor");
    }
    size += anchored.size();
    expanded += anchored.size();
    if (expanded > MAX_EXPANDED_NODES) {
      throw fatal(position, "aliases expand past the limit of a million nodes");
    }
    reach(depth - 1 + anchored.height(), position);
    return anchored.node();
  }

  private YamlNode sequence(int depth, Position position) {
    List<YamlNode> items = new ArrayList<>();
    while (!parser.checkEvent(Event.ID.SequenceEnd)) {
      items.add(node(depth + 1));
    }
    parser.next();
    return new Sequence(List.copyOf(items), position);
  }

  private YamlNode mapping(int depth, Position position) {
    Map<String, YamlNode> entries = new LinkedHashMap<>();
    Map<String, Position> keys = new HashMap<>();
    Set<String> anchoring = new HashSet<>();
    List<YamlNode> merged = new ArrayList<>();
    while (!parser.checkEvent(Event.ID.MappingEnd)) {
      YamlNode keyNode = node(depth + 1);
      int anchorsBefore = anchorsDefined;
      YamlNode value = node(depth + 1);
      if (!(keyNode instanceof Scalar key)) {
        faults.error(keyNode.position(), "a key must be text; is a value with { or [ unquoted?");
      } else if (key.plain() && key.text().equals("<<")) {
        merged.addAll(value instanceof Sequence several ? several.items() : List.of(value));
      } else if (entries.putIfAbsent(key.text(), value) == null) {
        keys.put(key.text(), key.position());
        if (anchorsDefined > anchorsBefore) {
          anchoring.add(key.text());
        }
      } else {
        int first = requireNonNull(keys.get(key.text())).line();
        faults.error(
            key.position(), "duplicate key " + Quoted.of(key.text()) + ", first on line " + first);
      }
    }
    parser.next();
    for (YamlNode source : merged) {
      if (source instanceof Mapping defaults) {
        defaults.entries().forEach(entries::putIfAbsent);
        defaults.position().keys().forEach(keys::putIfAbsent);
      } else {
        faults.error(position, "'<<' takes a mapping or a list of mappings");
      }
    }
    return new Mapping(entries, Set.copyOf(anchoring), new Position(file, position.line(), keys));
  }

  /** Refuses a tag such as {@code !include}, which would otherwise be silently ignored. */
  private void checkTag(Optional<String> tag, Position position) {
    tag.filter(name -> !name.equals("!") && !name.startsWith("tag:yaml.org,2002:"))
        .ifPresent(
            name ->
                faults.error(position, "the YAML tag " + Quoted.of(name) + " is not supported"));
  }

  private void reach(int depth, Position position) {
    if (depth > MAX_DEPTH) {
      throw fatal(position, "nesting is deeper than the limit of " + MAX_DEPTH + " levels");
    }
    deepest = Math.max(deepest, depth);
  }

  private static InvalidFileException fatal(Position position, String message) {
    return new InvalidFileException(List.of(Problem.error(position, message)));
  }
}
