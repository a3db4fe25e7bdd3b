package com.invaract.verification.spi.lineage;

import static java.util.Objects.requireNonNull;

import com.invaract.contract.DataType;
import com.invaract.verification.spi.plan.CallProperty;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Op;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Slot;
import com.invaract.verification.spi.plan.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the origins of a value. A column that only filters, joins, groups or orders rows is not
 * among them. Members of structs are followed one by one, through arrays too.
 */
public final class Lineage {
  /** These give the value of an argument, or hold it, with the members of its structs in place. */
  private static final Set<Op> KEEP_MEMBERS =
      EnumSet.of(
          Op.SAME, Op.COALESCE, Op.ARRAY, Op.COLLECT, Op.PICK, Op.ELEMENT, Op.SHIFT, Op.CAST);

  private final Predicate<Expr.Call> barrier;
  private final boolean withSteering;
  private boolean withSideDoors;
  private final Deque<Visit> open = new ArrayDeque<>();
  private final Set<Part> seen = new HashSet<>();
  private final IdentityHashMap<Expr, Set<List<Integer>>> lambdas = new IdentityHashMap<>(0);
  private final Set<Rel> searchedForFiles = new HashSet<>(0);
  private final List<ValueOrigin> origins = new ArrayList<>();

  /** A column, or the member of it at these ordinals. */
  private record Part(Rel rel, int index, List<Integer> members) {
    // Written out, since the generated ones are slow until they are compiled.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Part part
          && rel == part.rel
          && index == part.index
          && members.equals(part.members);
    }

    @Override
    public int hashCode() {
      return (rel.hashCode() * 31 + index) * 31 + members.size();
    }
  }

  private record Visit(Slot slot, List<Integer> members, LineagePath trail) {}

  private Lineage(Predicate<Expr.Call> barrier, boolean withSteering) {
    this.barrier = barrier;
    this.withSteering = withSteering;
  }

  /** The origins of one column. */
  public static List<ValueOrigin> of(Slot column) {
    Lineage lineage = new Lineage(call -> false, false);
    lineage.reach(column, List.of(), null);
    return lineage.finish();
  }

  /**
   * The origins whose sensitivity tags reach a column's member, through file paths and variables
   * too. The search stops at each call that {@code barrier} accepts.
   */
  public static List<ValueOrigin> tainting(
      Slot column, List<Integer> members, Predicate<Expr.Call> barrier) {
    Lineage lineage = new Lineage(barrier, false);
    lineage.withSideDoors = true;
    lineage.reach(column, members, null);
    return lineage.finish();
  }

  /** These columns, and every column that their values pass through or start in. */
  static Set<Slot> upstream(List<Slot> columns) {
    Lineage lineage = new Lineage(call -> false, false);
    lineage.withSideDoors = true;
    columns.forEach(column -> lineage.reach(column, List.of(), null));
    lineage.finish();
    Set<Slot> slots = new HashSet<>();
    lineage.seen.forEach(part -> slots.add(new Slot(part.rel(), part.index())));
    return slots;
  }

  /** The origins of all columns of a node, each listed once. */
  public static List<ValueOrigin> ofAll(Rel rows) {
    Lineage lineage = new Lineage(call -> false, false);
    lineage.reachAll(rows, null);
    return lineage.finish();
  }

  /** The origins of an expression of a node's step. */
  public static List<ValueOrigin> of(Rel rel, Expr expression) {
    Lineage lineage = new Lineage(call -> false, false);
    lineage.follow(rel, expression, List.of(), null);
    return lineage.finish();
  }

  /** The origins of the values that filter, join, group, order or multiply a plan's rows. */
  public static List<ValueOrigin> steering(List<Rel> plan) {
    Lineage lineage = new Lineage(call -> false, true);
    for (Rel rel : plan) {
      Step step = rel.step();
      if (step instanceof Step.Intersect
          || step instanceof Step.Except
          || step instanceof Step.Opaque) {
        rel.inputs().forEach(input -> lineage.reachAll(input, null));
      }
      boolean computes = step instanceof Step.Project || step instanceof Step.Expand;
      List<Expr> keys =
          step instanceof Step.Aggregate aggregate
              ? aggregate.keys()
              : computes ? List.of() : step.expressions();
      keys.forEach(key -> lineage.follow(rel, key, List.of(), null));
      step.expressions().forEach(each -> lineage.followSteering(rel, each));
    }
    return lineage.finish();
  }

  private void followSteering(Rel rel, Expr expression) {
    if (expression instanceof Expr.Call call) {
      (call.is(CallProperty.GENERATES) ? call.arguments() : call.steering())
          .forEach(key -> follow(rel, key, List.of(), null));
      call.arguments().forEach(argument -> followSteering(rel, argument));
    }
  }

  private List<ValueOrigin> finish() {
    while (!open.isEmpty()) {
      Visit visit = open.poll();
      Rel rel = visit.slot().rel();
      Step step = rel.step();
      if (step instanceof Step.Opaque opaque) {
        origins.add(new ValueOrigin.Hidden(opaque.kind()));
      } else if (step instanceof Step.Scan || step instanceof Step.Existing) {
        origins.add(new ValueOrigin.Stored(rel, path(visit), visit.trail()));
      } else if (step instanceof Step.Union || step instanceof Step.Intersect) {
        for (Rel input : rel.inputs()) {
          reach(new Slot(input, visit.slot().index()), visit.members(), visit.trail());
        }
      } else {
        for (Expr definition : visit.slot().definitions()) {
          follow(rel, definition, visit.members(), visit.trail());
        }
      }
    }
    return origins;
  }

  private void reachAll(Rel rel, @Nullable LineagePath trail) {
    for (int i = 0; i < rel.width(); i++) {
      reach(new Slot(rel, i), List.of(), trail);
    }
  }

  private void reach(Slot slot, List<Integer> members, @Nullable LineagePath trail) {
    if (seen.add(new Part(slot.rel(), slot.index(), members))) {
      open.add(new Visit(slot, members, new LineagePath(slot, trail)));
    }
  }

  private void follow(
      Rel rel, Expr expression, List<Integer> members, @Nullable LineagePath trail) {
    if (expression instanceof Expr.Column column) {
      reach(rel.operand(column.index()), members, trail);
    } else if (expression instanceof Expr.Outer outer) {
      reach(outer.slot(), members, trail);
    } else if (expression instanceof Expr.Subquery subquery) {
      if (subquery.use() == Expr.Use.SCALAR) {
        reach(new Slot(subquery.plan(), 0), members, trail);
      } else if (subquery.use() == Expr.Use.ROWS) {
        reachAll(subquery.plan(), trail);
      }
    } else if (expression instanceof Expr.Parameter parameter) {
      if (lambdas.computeIfAbsent(parameter, key -> new HashSet<>()).add(members)) {
        List<Integer> inside = parameter.isElement() ? members : List.of();
        parameter.over().forEach(source -> follow(rel, source, inside, trail));
      }
    } else if (expression instanceof Expr.Call call && !barrier.test(call)) {
      followCall(rel, call, members, trail);
    }
  }

  private void followCall(
      Rel rel, Expr.Call call, List<Integer> members, @Nullable LineagePath trail) {
    List<Expr> arguments = call.arguments();
    if (withSideDoors) {
      call.carried().forEach(slot -> reach(slot, members, trail));
      if (call.is(CallProperty.NAMES_FILE)) {
        reachFilePaths(rel, requireNonNull(trail));
      }
    }
    if (call.op() == Op.OPAQUE) {
      origins.add(new ValueOrigin.Hidden(call.routine().id()));
    } else if (call.op() == Op.FIELD) {
      List<Integer> deeper = new ArrayList<>(List.of(Expr.ordinal(call)));
      deeper.addAll(members);
      follow(rel, call.argument(0), deeper, trail);
    } else if (call.op() == Op.STRUCT && !members.isEmpty()) {
      follow(rel, call.argument(members.get(0)), members.subList(1, members.size()), trail);
    } else if (call.op() == Op.UPDATE_FIELDS) {
      followUpdate(rel, call, members, trail);
    } else if (call.op() == Op.TRANSFORM && !withSteering) {
      follow(rel, call.argument(1), members, trail);
    } else {
      for (int i = 0; i < arguments.size(); i++) {
        follow(rel, arguments.get(i), keepsMembers(call, i) ? members : List.of(), trail);
      }
    }
    if (withSteering) {
      call.steering().forEach(key -> follow(rel, key, List.of(), trail));
    }
  }

  /** The row may be from any file that is read below this node. */
  private void reachFilePaths(Rel from, LineagePath trail) {
    Deque<Rel> below = new ArrayDeque<>(from.inputs());
    while (!below.isEmpty()) {
      Rel rel = below.pop();
      if (!searchedForFiles.add(rel)) {
        continue;
      }
      if (rel.step() instanceof Step.Scan || rel.step() instanceof Step.Existing) {
        origins.add(new ValueOrigin.FilePath(rel, trail));
      } else if (rel.sideDoors().fromStorage()) {
        // Scratch data, whose paths hold values of this node's own columns.
        for (int i = 0; i < rel.width(); i++) {
          String name = rel.columns().get(i).name();
          if (rel.sideDoors().partitionColumns().stream().anyMatch(name::equalsIgnoreCase)) {
            reach(new Slot(rel, i), List.of(), trail);
          }
        }
      } else if (rel.inputs().isEmpty() && rel.step() instanceof Step.Opaque opaque) {
        origins.add(new ValueOrigin.Hidden(opaque.kind()));
      } else {
        below.addAll(rel.inputs());
      }
    }
  }

  /** A member that is dropped or replaced reaches nothing. */
  private void followUpdate(
      Rel rel, Expr.Call call, List<Integer> members, @Nullable LineagePath trail) {
    int[] sources = Expr.memberSources(call);
    List<Integer> inside = members.isEmpty() ? members : members.subList(1, members.size());
    for (int source : members.isEmpty() ? sources : new int[] {sources[members.get(0)]}) {
      List<Integer> path = new ArrayList<>(source < 0 ? List.of() : List.of(source));
      path.addAll(inside);
      follow(rel, call.argument(Math.max(0, -source)), path, trail);
    }
  }

  private static boolean keepsMembers(Expr.Call call, int argument) {
    return call.op() == Op.CASE
        ? argument % 2 == 1 || argument == call.arguments().size() - 1
        : KEEP_MEMBERS.contains(call.op());
  }

  private static List<String> path(Visit visit) {
    List<String> path = new ArrayList<>(List.of(visit.slot().member().name()));
    DataType type = visit.slot().member().type();
    for (int ordinal : visit.members()) {
      List<DataType.Member> members = membersOf(type);
      if (ordinal >= members.size()) {
        break;
      }
      path.add(members.get(ordinal).name());
      type = members.get(ordinal).type();
    }
    return path;
  }

  /** The members of a struct, or of the structs in an array; none for any other type. */
  public static List<DataType.Member> membersOf(DataType type) {
    DataType inner = type;
    while (inner instanceof DataType.ArrayOf array) {
      inner = array.element();
    }
    return inner instanceof DataType.StructOf struct ? struct.members() : List.of();
  }
}
