package com.invaract.verification.internal.proof;

import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.DataType.Member;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetCheck;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.spi.Types;
import com.invaract.verification.DataQuality.Verdict;
import com.invaract.verification.VerificationOptions;
import com.invaract.verification.internal.Findings;
import com.invaract.verification.internal.MatchedWrite;
import com.invaract.verification.spi.facts.CheckProof;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.Write;
import com.invaract.verification.spi.plan.CallProperty;
import com.invaract.verification.spi.plan.ConditionTranslator;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Slot;
import com.invaract.verification.spi.plan.WritePlan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Proves what it can of each dataset check, and says what is left to check as the write runs. */
public final class DatasetProofs {
  /** A date, or a time without a zone, may be read as more than a day before the clock. */
  private static final Duration LOCAL_CLOCK_LAG = Duration.ofDays(2);

  private final MatchedWrite matched;
  private final WritePlan plan;
  private final Rel rows;
  private final Prover prover;
  private final KeyProof keys;
  private final StoredKeys stored;
  private final boolean diverts;

  /** The rows' columns, then those that only the target or the contract has. */
  private final List<Member> columns;

  private DatasetProofs(MatchedWrite matched, Dataset output) {
    this.matched = matched;
    plan = matched.write().logic().get();
    rows = plan.rows();
    prover = new Prover(matched, rows, false);
    keys = new KeyProof(matched, rows, prover);
    stored = new StoredKeys(matched);
    diverts = output.option(DatasetOption.QUARANTINE) != null;
    columns = new ArrayList<>(rows.columns());
    Set<String> known = new HashSet<>(matched.names().index(columns, Member::name).keySet());
    Stream.concat(
            matched.write().schema().stream(),
            output.fields().stream().map(field -> new Member(field.name(), field.type(), true)))
        .filter(column -> known.add(matched.names().key(column.name())))
        .forEach(columns::add);
  }

  public static void check(
      MatchedWrite matched, Dataset output, VerificationOptions options, Findings findings) {
    Write write = matched.write();
    if (write.operation() == Operation.ALTER || write.operation() == Operation.DELETE) {
      return;
    }
    DatasetProofs proofs = new DatasetProofs(matched, output);
    CheckFindings found = new CheckFindings(write, output, options, findings);
    Set<String> known = matched.names().index(proofs.columns, Member::name).keySet();
    for (DatasetCheck check : output.checks()) {
      Optional<String> missing =
          check.columns().stream().filter(c -> !known.contains(matched.names().key(c))).findFirst();
      if (missing.isPresent()) {
        found.missingColumn(check, missing.get());
      } else if (write.operation() == Operation.WRITE
          || !(check instanceof DatasetCheck.RowCount)) {
        try {
          found.add(proofs.prove(check));
        } catch (ConditionTranslator.InvalidConditionException e) {
          found.invalid(check, String.valueOf(e.getMessage()));
        }
      }
    }
  }

  private CheckProof prove(DatasetCheck check) {
    if (check instanceof DatasetCheck.Unique unique) {
      return unique(unique);
    }
    Verdict verdict;
    if (check instanceof DatasetCheck.RowCount count) {
      verdict = rowCount(count);
    } else if (check instanceof DatasetCheck.Expression expression) {
      verdict = expression(expression);
    } else {
      boolean holds =
          keys.countsOf(rows).most() == 0
              || (check instanceof DatasetCheck.References references
                  ? references(references)
                  : isFresh((DatasetCheck.Freshness) check));
      verdict = holds ? Verdict.GUARANTEED : Verdict.NOT_GUARANTEED;
    }
    return new CheckProof(check, verdict, verdict != Verdict.GUARANTEED, false);
  }

  private CheckProof unique(DatasetCheck.Unique check) {
    if (stored.leavesAlone(check.columns())) {
      return new CheckProof(check, Verdict.GUARANTEED, false, false);
    }
    BitSet key = new BitSet();
    indexes(check).stream().filter(this::isKeptAsWritten).forEach(key::set);
    boolean distinct = keys.isUnique(rows, key);
    boolean kept =
        check.scope() == DatasetCheck.KeyScope.DATASET
            && stored.mayClashWithOldRows(check.columns());
    Verdict verdict = distinct && !kept ? Verdict.GUARANTEED : Verdict.NOT_GUARANTEED;
    return new CheckProof(check, verdict, !distinct, kept);
  }

  private Verdict rowCount(DatasetCheck.RowCount check) {
    RowCounts counts = diverts ? keys.countsOf(rows).filtered() : keys.countsOf(rows);
    if (check.admits(counts.least()) && check.admits(counts.most())) {
      return Verdict.GUARANTEED;
    }
    // If any count that the plan allows is admitted, the one nearest to the bounds is.
    long wanted = requireNonNullElse(check.gte(), 0L);
    long nearest = Math.max(counts.least(), Math.min(counts.most(), wanted));
    return check.admits(nearest) ? Verdict.NOT_GUARANTEED : Verdict.VIOLATED;
  }

  private Verdict expression(DatasetCheck.Expression check) {
    Expr condition = plan.conditions().translate(check.sql(), columns).orElse(null);
    if (condition == null) {
      return Verdict.NOT_STATICALLY_VERIFIABLE;
    }
    RowState written = prover.rowOf(rows);
    List<Value> values = new ArrayList<>(written.columns());
    for (Member column : columns.subList(rows.width(), columns.size())) {
      values.add(Value.any(column.type(), true, WitnessValues.NONE));
    }
    RowState row = written.isPossible() ? new RowState(values) : new RowState(values).impossible();
    ConditionProof proof = new ConditionProof(prover);
    if (proof.holds(rows, row, condition)) {
      return Verdict.GUARANTEED;
    }
    if (proof.isAlwaysFalse(row, condition)) {
      return Verdict.VIOLATED;
    }
    return TypedConstraint.unproved(new Evaluator(prover::rowOf, row).value(condition));
  }

  private boolean references(DatasetCheck.References check) {
    KeySources sources = new KeySources(matched);
    List<Integer> key = indexes(check);
    return stored.leavesAlone(check.columns())
        || (key.stream().allMatch(this::isKeptAsWritten)
            && OriginProof.holds(
                rows,
                key,
                prover,
                rel ->
                    sources
                        .inputOf(rel)
                        .filter(input -> input.name().equals(check.input()))
                        .flatMap(
                            in -> ColumnTuple.named(rel, check.inputColumns(), matched.names()))
                        .stream()
                        .toList(),
                Rel::isInexact));
  }

  private boolean isFresh(DatasetCheck.Freshness check) {
    int column = indexes(check).get(0);
    return column >= 0
        && !prover.rowOf(rows).columns().get(column).nullable()
        && (columns.get(column).type().equals(Types.TIMESTAMP)
            || check.within().compareTo(LOCAL_CLOCK_LAG) >= 0)
        && OriginProof.holds(
            rows,
            List.of(column),
            prover,
            DatasetProofs::clocks,
            rel -> rel.isInexact() || rel.isComputedEarlier());
  }

  private static List<ColumnTuple> clocks(Rel rel) {
    BitSet clocks = new BitSet();
    for (int i = 0; i < rel.width(); i++) {
      List<Expr> values = new Slot(rel, i).definitions();
      clocks.set(
          i,
          values.size() == 1 && values.get(0) instanceof Expr.Call c && c.is(CallProperty.CLOCK));
    }
    return clocks.isEmpty() ? List.of() : List.of(new ColumnTuple(List.of(clocks)));
  }

  /** Where the rows have each of the check's columns, or -1. */
  private List<Integer> indexes(DatasetCheck check) {
    return check.columns().stream()
        .map(c -> ColumnTuple.indexOf(rows, c, matched.names()))
        .toList();
  }

  private boolean isKeptAsWritten(int column) {
    return column >= 0 && stored.keepsValuesOf(columns.get(column).type());
  }
}
