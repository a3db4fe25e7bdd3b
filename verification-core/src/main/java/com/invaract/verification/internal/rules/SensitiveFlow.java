package com.invaract.verification.internal.rules;

import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.Dataset;
import com.invaract.contract.Field;
import com.invaract.contract.Rule;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.internal.Findings;
import com.invaract.verification.internal.MatchedWrite;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.Write;
import com.invaract.verification.spi.lineage.Lineage;
import com.invaract.verification.spi.lineage.TaggedFields;
import com.invaract.verification.spi.lineage.ValueOrigin;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Op;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Slot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * {@code forbid_sensitive_flow}: no field with one of the rule's tags reaches an output column,
 * other than through an allowed function or a count, or into a field that carries the tag.
 */
final class SensitiveFlow implements RuleCheck {
  private final Rule rule;
  private final Set<String> tags;
  private final Set<String> allowed;

  /** A column of the output, or a member of one, and the rule's tags that it does not carry. */
  private record Target(String path, Slot column, List<Integer> members, Set<String> barred) {}

  SensitiveFlow(Rule rule) {
    this.rule = rule;
    this.tags = keys(rule.strings("tags"));
    this.allowed = keys(rule.strings("allowVia"));
  }

  @Override
  public void check(MatchedWrite matched, Findings findings) {
    if (matched.write().operation() == Operation.DELETE) {
      return;
    }
    Rel rows = matched.write().logic().get().rows();
    Dataset output = matched.output();
    Map<String, Field> declared =
        matched.names().index(output == null ? List.of() : output.fields(), Field::name);
    List<Target> targets = new ArrayList<>();
    for (int i = 0; i < rows.width(); i++) {
      Member column = rows.columns().get(i);
      Target whole = new Target(column.name(), new Slot(rows, i), List.of(), tags);
      Field field = declared.get(matched.names().key(column.name()));
      split(whole, column.type(), field, matched.names(), targets);
    }
    TaggedFields tagged = new TaggedFields(matched.holders(), output, matched.names());
    Map<String, Set<String>> hidden = new LinkedHashMap<>();
    for (Target target : targets) {
      for (ValueOrigin origin :
          Lineage.tainting(target.column(), target.members(), this::isAllowed)) {
        if (origin instanceof ValueOrigin.Hidden step) {
          hidden.computeIfAbsent(step.kind(), kind -> new LinkedHashSet<>()).add(target.path());
        }
        for (TaggedFields.Found field : tagged.shownBy(origin)) {
          field.tags().stream()
              .filter(tag -> target.barred().contains(CaseSensitivity.IGNORE_CASE.key(tag)))
              .findFirst()
              .ifPresent(
                  tag -> findings.add(leak(field.name(), tag, origin, target, matched.write())));
        }
      }
    }
    hidden.forEach(
        (kind, columns) -> findings.add(unverifiable(kind, List.copyOf(columns), matched.write())));
  }

  private boolean isAllowed(Expr.Call call) {
    return call.op() == Op.COUNT || !Collections.disjoint(allowed, call.routine().names());
  }

  /** A struct with declared members is checked member by member, since each has its own tags. */
  private static void split(
      Target target,
      DataType type,
      @Nullable Field field,
      CaseSensitivity names,
      List<Target> targets) {
    Set<String> barred = new HashSet<>(target.barred());
    barred.removeAll(field == null ? Set.of() : keys(field.sensitivityTags()));
    List<Member> members = Lineage.membersOf(type);
    if (barred.isEmpty()) {
      return;
    }
    if (field == null || field.properties().isEmpty() || members.isEmpty()) {
      targets.add(new Target(target.path(), target.column(), target.members(), barred));
      return;
    }
    Map<String, Field> properties = names.index(field.properties(), Field::name);
    for (int i = 0; i < members.size(); i++) {
      Member member = members.get(i);
      List<Integer> deeper = new ArrayList<>(target.members());
      deeper.add(i);
      Target part =
          new Target(target.path() + "." + member.name(), target.column(), deeper, barred);
      split(part, member.type(), properties.get(names.key(member.name())), names, targets);
    }
  }

  private Violation leak(
      String source, String tag, ValueOrigin origin, Target target, Write write) {
    List<String> path = new ArrayList<>(List.of(source));
    if (origin instanceof ValueOrigin.Stored stored) {
      if (stored.leaf().sideDoors().doors().stream()
          .anyMatch(door -> door.overlaps(stored.path()))) {
        path.add(stored.column());
      }
      path.addAll(stored.trail().names());
    } else if (origin instanceof ValueOrigin.FilePath file) {
      path.add("the path of its file");
      path.addAll(file.trail().names());
    }
    path.subList(1, path.size()).removeAll(write.sources().privateNames());
    path.add(target.path());
    String route = String.join(" -> ", path);
    String through =
        allowed.isEmpty()
            ? "a function that you list in allowVia"
            : RuleSupport.list(rule.strings("allowVia"));
    Violation violation =
        Violation.of(
            ViolationType.RULE_SENSITIVE_FLOW_VIOLATION,
            "Field '%s', tagged %s, reaches output column '%s': %s."
                .formatted(source, tag, target.path(), route),
            "Leave it out, pass it through %s, or declare '%s' with `sensitivityTags: [%s]`."
                .formatted(through, target.path(), tag));
    return RuleSupport.located(violation, rule, write)
        .withColumn(target.path())
        .withValues(RuleSupport.list(rule.strings("tags")), route);
  }

  private Violation unverifiable(String kind, List<String> columns, Write write) {
    return Violation.of(
            ViolationType.UNVERIFIABLE_WRITE,
            "Rule %s can't be checked for %s: the values come from %s, which can't be seen into."
                .formatted(rule.type(), RuleSupport.list(columns), kind),
            "Compute these columns with SQL or DataFrame functions, or declare them with the"
                + " rule's tags.")
        .withValues(null, write.command())
        .withPosition(rule.position());
  }

  private static Set<String> keys(List<String> words) {
    return words.stream()
        .map(CaseSensitivity.IGNORE_CASE::key)
        .collect(Collectors.toUnmodifiableSet());
  }
}
