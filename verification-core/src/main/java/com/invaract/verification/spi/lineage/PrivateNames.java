package com.invaract.verification.spi.lineage;

import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.Field;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.verification.spi.facts.InsertedCast;
import com.invaract.verification.spi.facts.Sources;
import com.invaract.verification.spi.facts.Write;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Step;
import com.invaract.verification.spi.plan.WritePlan;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Stand-ins for the column names that an engine made from an expression with a literal in it:
 * {@code sha2(concat(email, salt), 256)} is known as {@code sha2(...)}, and a second such column as
 * {@code sha2(...)#2}. A contract may declare a column under either name.
 */
public final class PrivateNames {
  private static final Pattern FUNCTION = Pattern.compile("^[A-Za-z_][A-Za-z0-9_]*(?=\\()");

  private final Map<String, String> standIns = new LinkedHashMap<>();

  private PrivateNames(List<String> names) {
    Map<String, Integer> counts = new HashMap<>();
    for (String name : names) {
      Matcher function = FUNCTION.matcher(name);
      String stem = (function.find() ? function.group() : "") + "(...)";
      int count = counts.merge(CaseSensitivity.IGNORE_CASE.key(stem), 1, Integer::sum);
      standIns.put(name, count == 1 ? stem : stem + "#" + count);
    }
  }

  /** The stand-ins of a write that {@link #hide} has returned. */
  public static PrivateNames of(Write write) {
    return new PrivateNames(write.sources().privateNames());
  }

  /**
   * The stand-ins for one write. They are numbered in the order of its columns, so they don't
   * change with the rest of the plan.
   *
   * @param declared the fields of its output, whose names the contract has made public
   */
  public static PrivateNames of(List<Member> schema, Sources sources, List<Field> declared) {
    Set<String> names = new LinkedHashSet<>();
    schema.forEach(column -> collect(column, names));
    names.retainAll(sources.privateNames());
    names.addAll(sources.privateNames());
    Set<String> known = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    declared.forEach(field -> collect(field, known));
    names.removeIf(known::contains);
    return new PrivateNames(List.copyOf(names));
  }

  /** The write with stand-ins in its schema, its partitioning and its plan's last node. */
  public static Write hide(Write write, List<Field> declared) {
    if (write.sources().privateNames().isEmpty()) {
      return write;
    }
    Sources sources = write.sources();
    PrivateNames names = of(write.schema(), sources, declared);
    List<Write.Partitioning> keys = write.partitioning();
    return new Write(
        write.operation(),
        write.command(),
        write.target(),
        write.saveMode(),
        names.shown(write.schema()),
        keys == null ? null : keys.stream().map(names::shown).toList(),
        write.overwriteScope(),
        write.byPosition().stream().map(names::shown).toList(),
        new Sources(sources.reads(), sources.opaque(), List.copyOf(names.standIns.keySet())),
        () -> names.shown(write.logic().get()),
        () -> names.shown(write.jobLogic().get()),
        write.fills(),
        () -> write.bounds().columns().stream().map(names::shown).toList(),
        () -> write.casts().get().stream().map(names::shown).toList());
  }

  private InsertedCast shown(InsertedCast cast) {
    return new InsertedCast(cast.path().stream().map(this::shown).toList(), cast.from(), cast.to());
  }

  public String shown(String name) {
    return standIns.getOrDefault(name, name);
  }

  public List<Member> shown(List<Member> columns) {
    return columns.stream()
        .map(column -> new Member(shown(column.name()), shown(column.type()), column.nullable()))
        .toList();
  }

  public Write.Partitioning shown(Write.Partitioning key) {
    return standIns.containsKey(key.column()) ? Write.Partitioning.by(shown(key.column())) : key;
  }

  private Write.Placement shown(Write.Placement placed) {
    return new Write.Placement(shown(placed.from()), shown(placed.into()), placed.isMember());
  }

  /** The engine's own name of a column. */
  public String real(String shown) {
    return standIns.entrySet().stream()
        .filter(entry -> entry.getValue().equals(shown))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(shown);
  }

  private WritePlan shown(WritePlan logic) {
    Rel rows = logic.rows();
    List<Member> columns = shown(rows.columns());
    if (columns.equals(rows.columns())) {
      return logic;
    }
    List<Expr> same = IntStream.range(0, rows.width()).<Expr>mapToObj(Expr.Column::new).toList();
    return new WritePlan(
        new Rel(new Step.Project(same), List.of(rows), columns),
        logic.mutation(),
        logic.conditions());
  }

  private DataType shown(DataType type) {
    if (type instanceof DataType.StructOf struct) {
      return new DataType.StructOf(shown(struct.members()));
    }
    if (type instanceof DataType.MapOf map) {
      return new DataType.MapOf(shown(map.key()), shown(map.value()));
    }
    return type instanceof DataType.ArrayOf array
        ? new DataType.ArrayOf(shown(array.element()))
        : type;
  }

  private static void collect(Field field, Set<String> names) {
    collect(new Member(field.name(), field.type(), true), names);
    field.properties().forEach(property -> collect(property, names));
  }

  private static void collect(Member column, Set<String> names) {
    names.add(column.name());
    collect(column.type(), names);
  }

  private static void collect(DataType type, Set<String> names) {
    if (type instanceof DataType.StructOf struct) {
      struct.members().forEach(member -> collect(member, names));
    } else if (type instanceof DataType.ArrayOf array) {
      collect(array.element(), names);
    } else if (type instanceof DataType.MapOf map) {
      collect(map.key(), names);
      collect(map.value(), names);
    }
  }
}
