package com.invaract.verification.internal.rules;

import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.Dataset;
import com.invaract.contract.Field;
import com.invaract.contract.Rule;
import com.invaract.contract.internal.Names;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.internal.Findings;
import com.invaract.verification.internal.Subject;
import com.invaract.verification.internal.facts.Operation;
import com.invaract.verification.internal.facts.Read;
import com.invaract.verification.internal.facts.Write;
import com.invaract.verification.internal.lineage.Lineage;
import com.invaract.verification.internal.lineage.Origin;
import com.invaract.verification.internal.lineage.Sensitivity;
import com.invaract.verification.internal.plan.Expr;
import com.invaract.verification.internal.plan.Op;
import com.invaract.verification.internal.plan.Rel;
import com.invaract.verification.internal.plan.Slot;
import com.invaract.verification.internal.plan.Step;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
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

  /** The fields of a dataset that have a tag, at any depth. */
  private record Tagged(String dataset, List<Field> fields) {}

  SensitiveFlow(Rule rule) {
    this.rule = rule;
    this.tags = keys(rule.strings("tags"));
    this.allowed = keys(rule.strings("allowVia"));
  }

  @Override
  public void check(Subject subject, Findings findings) {
    if (subject.write().operation() == Operation.DELETE
        || subject.write().operation() == Operation.ALTER) {
      return;
    }
    Rel rows = subject.write().logic().get().rows();
    Dataset output = subject.output();
    Map<String, Field> declared =
        subject.names().index(output == null ? List.of() : output.fields(), Field::name);
    List<Target> targets = new ArrayList<>();
    for (int i = 0; i < rows.width(); i++) {
      Member column = rows.columns().get(i);
      Target whole = new Target(column.name(), new Slot(rows, i), List.of(), tags);
      Field field = declared.get(subject.names().key(column.name()));
      split(whole, column.type(), field, subject.names(), targets);
    }
    Map<Rel, Collection<Tagged>> declarations = new HashMap<>();
    Map<String, List<String>> hidden = new LinkedHashMap<>();
    for (Target target : targets) {
      for (Origin origin : Lineage.of(target.column(), target.members(), this::isAllowed)) {
        if (origin instanceof Origin.Stored stored) {
          check(
              stored,
              declarations.computeIfAbsent(stored.leaf(), leaf -> holders(stored, subject)),
              target,
              subject,
              findings);
        } else if (origin instanceof Origin.Hidden step) {
          hidden.computeIfAbsent(step.kind(), kind -> new ArrayList<>()).add(target.path());
        }
      }
    }
    hidden.forEach((kind, columns) -> findings.add(unverifiable(kind, columns, subject.write())));
  }

  private boolean isAllowed(Expr.Call call) {
    return call.op() == Op.COUNT || !Collections.disjoint(allowed, call.routine().names());
  }

  /** A struct with declared members is checked member by member, since each has its own tags. */
  private static void split(
      Target target, DataType type, @Nullable Field field, Names names, List<Target> targets) {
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

  /** The declarations of a leaf's rows, each once however many paths the leaf has. */
  private static Collection<Tagged> holders(Origin.Stored origin, Subject subject) {
    Set<Dataset> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Dataset> datasets = new ArrayList<>();
    for (Read read : origin.reads()) {
      subject.holders().apply(read).stream().filter(seen::add).forEach(datasets::add);
    }
    if (origin.leaf().step() instanceof Step.Existing && subject.output() != null) {
      datasets.add(subject.output());
    }
    return datasets.stream()
        .map(dataset -> new Tagged(dataset.name(), Sensitivity.tagged(dataset.fields())))
        .toList();
  }

  private void check(
      Origin.Stored origin,
      Collection<Tagged> datasets,
      Target target,
      Subject subject,
      Findings findings) {
    for (Tagged dataset : datasets) {
      Map<String, String> tagged = new LinkedHashMap<>();
      findTagged(dataset.fields(), origin.path(), "", target.barred(), subject.names(), tagged);
      tagged.forEach(
          (field, tag) ->
              findings.add(
                  leak(dataset.dataset() + "." + field, tag, origin, target, subject.write())));
    }
  }

  /** The fields with a barred tag that hold the value at {@code path}, or that it holds. */
  private static void findTagged(
      List<Field> fields,
      List<String> path,
      String prefix,
      Set<String> barred,
      Names names,
      Map<String, String> found) {
    for (Field field : fields) {
      if (path.isEmpty() || names.same(field.name(), path.get(0))) {
        String name = prefix + field.name();
        field.sensitivityTags().stream()
            .filter(tag -> barred.contains(Names.IGNORE_CASE.key(tag)))
            .forEach(tag -> found.putIfAbsent(name, tag));
        List<String> rest = path.isEmpty() ? path : path.subList(1, path.size());
        findTagged(field.properties(), rest, name + ".", barred, names, found);
      }
    }
  }

  private Violation leak(
      String source, String tag, Origin.Stored origin, Target target, Write write) {
    List<String> path = new ArrayList<>(List.of(source));
    path.addAll(origin.trail().names());
    path.add(target.path());
    String route = String.join(" -> ", path);
    String through =
        allowed.isEmpty()
            ? "a function that you list in allowVia"
            : Rules.list(rule.strings("allowVia"));
    return Rules.violation(
            ViolationType.RULE_SENSITIVE_FLOW_VIOLATION,
            rule,
            write,
            "Field '%s', tagged %s, reaches output column '%s': %s."
                .formatted(source, tag, target.path(), route),
            "Leave it out, pass it through %s, or declare '%s' with `sensitivityTags: [%s]`."
                .formatted(through, target.path(), tag))
        .withColumn(target.path())
        .withValues(Rules.list(rule.strings("tags")), route);
  }

  private Violation unverifiable(String kind, List<String> columns, Write write) {
    return Violation.of(
            ViolationType.UNVERIFIABLE_WRITE,
            "Rule %s can't be checked for %s: the values come from %s, which can't be seen into."
                .formatted(rule.type(), Rules.list(columns), kind),
            "Compute these columns with SQL or DataFrame functions, or declare them with the"
                + " rule's tags.")
        .withValues(null, write.command())
        .withPosition(rule.position());
  }

  private static Set<String> keys(List<String> words) {
    return words.stream().map(Names.IGNORE_CASE::key).collect(Collectors.toUnmodifiableSet());
  }
}
