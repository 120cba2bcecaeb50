package io.mapwright.transform.dimension;

import io.mapwright.data.Action;
import io.mapwright.data.Batch;
import io.mapwright.data.Conversions;
import io.mapwright.data.Type;
import io.mapwright.data.ValueException;
import io.mapwright.data.Values;
import io.mapwright.engine.OperatorContext;
import io.mapwright.engine.memory.KeyedRows;
import io.mapwright.engine.memory.LongArray;
import io.mapwright.engine.memory.Row;
import io.mapwright.engine.memory.RowStore;
import io.mapwright.mapping.Read;
import io.mapwright.transform.KeyReader;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One load's work on a dimension: it takes the input's rows and posts what they change. */
final class Load {
  /** Stands for a row that was set aside, where others give the number of their surrogate key. */
  static final int DROPPED = -2;

  private final DimensionPlan plan;
  private final OperatorContext context;
  private final Rules rules;
  private final LocalDateTime loadDate;
  private final Observations observations;
  private final Past past;
  private final StoredVersions stored;
  private final Ledger ledger;
  private final Expiry expiry;
  private final KeyReader inputKey;
  private final boolean keysWanted;

  /** The keys that the input has. */
  private final BitSet present = new BitSet();

  /**
   * By key, its first input row: twice its origin if it equals the current version, and otherwise
   * twice its number among those that differ, plus 1.
   */
  private final LongArray firstRows;

  private final RowStore differing;

  /** With effective times, the input's rows by key, each with its time after its values. */
  private final KeyedRows timed;

  Load(
      DimensionPlan plan,
      OperatorContext context,
      Observations observations,
      Optional<Read.Match> only) {
    this.plan = plan;
    this.context = context;
    this.observations = observations;
    rules = plan.rules();
    keysWanted = context.isWanted(0);
    inputKey =
        KeyReader.of(
            plan.input(),
            Arrays.stream(rules.businessKey).map(column -> plan.feeds()[column]).toArray(),
            false);
    loadDate = loadDate(plan, context);
    firstRows = new LongArray(context.memory());
    differing = new RowStore(context.memory());
    timed = new KeyedRows(context.memory());
    past = new Past(plan, context, loadDate, only);
    stored = past.stored();
    ledger = new Ledger(plan, context);
    expiry = new Expiry(plan, context, past, ledger);
    UnknownMember.ensure(plan, context);
    if (past.isFetchedLate()) {
      return;
    }
    context.doneReading();
    if (stored.keyCount() == 0) {
      // With nothing to update, the inserts need not wait.
      plan.writes().closing().end(context);
      plan.writes().rewriting().end(context);
    } else if (context.definition(plan.table()).filter(plan::mayOverlapWrites).isPresent()) {
      context.overlapWrites();
    }
  }

  private static LocalDateTime loadDate(DimensionPlan plan, OperatorContext context) {
    try {
      Object value =
          plan.loadDate().expression().evaluator(context.environment()).evaluate(Batch.ONE_ROW, 0);
      if (value == null) {
        throw new ValueException("it is NULL");
      }
      return plan.rules().markers.moment(Conversions.present(Type.TIMESTAMP, value));
    } catch (ValueException e) {
      throw context.failure("the load date: " + e.getMessage());
    }
  }

  Ledger ledger() {
    return ledger;
  }

  /** Whether a row's surrogate key is known once it is taken, and not only at the end. */
  boolean knowsKeysAtOnce() {
    return plan.effective() < 0 && !plan.databaseMakesKeys() && !past.isFetchedLate();
  }

  /** Readies what taking these rows will touch. */
  void warm(Batch batch) {
    if (plan.effective() < 0) {
      firstRows.warm(stored.warm(batch, inputKey));
    }
  }

  /** Takes a row, and gives the number under which the ledger will know its surrogate key. */
  int take(Batch batch, int row) {
    if (batch.action(row) == Action.REJECT) {
      context.keepRejected(batch, row);
      expiry.spare(() -> observations.keyOf(batch, row));
      return DROPPED;
    }
    if (observations.isUnknown(batch, row)) {
      context.unchanged(1);
      return -1;
    }
    @Nullable Object[] values = observations.of(batch, row);
    LocalDateTime time =
        values == null ? null : plan.effective() < 0 ? loadDate : observations.time(batch, row);
    if (values == null || time == null) {
      return DROPPED;
    }
    Row observed = new Row(values, Action.INSERT, batch.origin(row));
    @Nullable Object[] keyValues = observed.pick(rules.businessKey);
    observations.respellings().apply(values, keyValues, stored);
    if (plan.effective() < 0) {
      return observe(stored.keys().add(keyValues), observed);
    }
    @Nullable Object[] withTime = Arrays.copyOf(values, values.length + 1);
    withTime[values.length] = time;
    return timed.add(keyValues, new Row(withTime, Action.INSERT, observed.origin()));
  }

  private int observe(int key, Row observed) {
    if (present.get(key)) {
      long entry = firstRows.get(key);
      boolean differed = (entry & 1) != 0;
      Row first =
          differed
              ? differing.get((int) (entry >> 1))
              : Objects.requireNonNull(stored.current(key));
      requireSame(observed, first, differed ? first.origin() : entry >> 1, "");
      return key;
    }
    present.set(key);
    if (stored.alreadySays(key, observed)) {
      if (keysWanted) {
        ledger.remember(key, Objects.requireNonNull(stored.current(key)).values(), false);
      }
      firstRows.set(key, 2 * observed.origin());
      unchanged(observed, "no change");
      return key;
    }
    firstRows.set(key, 2L * differing.add(observed) + 1);
    if (!past.isFetchedLate()) {
      change(key, observed, stored.history(key));
    }
    return key;
  }

  private void change(int key, Row observed, History history) {
    try {
      Version version = history.observe(observed.values(), loadDate, observed.origin());
      boolean changed = ledger.post(history);
      ledger.remember(key, version.values, version.stored == null);
      report(observed, () -> stored.current(key), version, changed);
    } catch (History.Conflict | ValueException e) {
      throw context.failure(observed.origin(), String.valueOf(e.getMessage()));
    }
  }

  /** Identical rows count once; rows that disagree leave no way to choose. */
  private void requireSame(Row row, Row first, long firstOrigin, String when) {
    int column = Anatomy.firstDifference(rules.stated, first.values(), row.values());
    if (column >= 0) {
      throw context.failure(
          row.origin(),
          rules.anatomy.describeKey(row.values())
              + " is also in "
              + context.place(firstOrigin)
              + when
              + ", and the rows differ: "
              + rules.anatomy.name(column)
              + " is "
              + Values.quoted(first.get(column))
              + " there and "
              + Values.quoted(row.get(column))
              + " here");
    }
    unchanged(row, "repeats an earlier row");
  }

  private void unchanged(Row row, String why) {
    context.unchanged(1);
    if (context.follows(row.origin())) {
      context.note(row.origin(), why);
    }
  }

  private void report(
      Row observed, Supplier<@Nullable Row> former, Version version, boolean changed) {
    if (!changed) {
      unchanged(observed, "no change in any tracked column");
    } else if (context.follows(observed.origin())) {
      Row before = former.get();
      String outcome = version.stored == null ? "a new version" : "changed in place";
      String differences =
          before == null
              ? "no current version"
              : Arrays.stream(rules.tracked)
                  .filter(column -> !Values.same(before.get(column), observed.get(column)))
                  .mapToObj(
                      column ->
                          rules.anatomy.name(column)
                              + " "
                              + Values.quoted(before.get(column))
                              + " → "
                              + Values.quoted(observed.get(column)))
                  .collect(Collectors.joining(", "));
      context.note(
          observed.origin(),
          (differences.isEmpty() ? "a new effective time" : differences) + ", so " + outcome);
    }
  }

  /** Applies the rows that had to wait, and then expires the keys that are gone. */
  void finish() {
    if (past.isFetchedLate()) {
      past.forEachHistory(
          differing.size(),
          differing::get,
          (history, number) -> {
            Row observed = differing.get(number);
            change(stored.keys().find(observed.pick(rules.businessKey)), observed, history);
          });
    }
    for (int key = 0; key < timed.keys().size(); key++) {
      splice(key);
    }
    if (plan.expires() && !context.isPartial()) {
      expiry.closeAllBut(present, loadDate);
    }
    ledger.finish();
  }

  private void splice(int timedKey) {
    record Timed(int number, Row row, LocalDateTime time) {}
    int width = rules.anatomy.width();
    List<Timed> news = new ArrayList<>();
    for (int number = timed.first(timedKey); number >= 0; number = timed.next(number)) {
      Row row = timed.get(number);
      news.add(
          new Timed(
              number,
              new Row(Arrays.copyOf(row.values(), width), Action.INSERT, row.origin()),
              (LocalDateTime) Objects.requireNonNull(row.get(width))));
    }
    news.sort(Comparator.comparing(Timed::time));
    int key = stored.keys().add(news.get(0).row().pick(rules.businessKey));
    present.set(key);
    History history = stored.history(key);
    Version[] versions = new Version[news.size()];
    BitSet repeats = new BitSet();
    try {
      for (int i = 0; i < versions.length; i++) {
        Timed each = news.get(i);
        if (i > 0 && each.time().equals(news.get(i - 1).time())) {
          requireSame(
              each.row(),
              news.get(i - 1).row(),
              news.get(i - 1).row().origin(),
              " with the same effective time");
          repeats.set(i);
        }
        versions[i] =
            repeats.get(i)
                ? versions[i - 1]
                : history.splice(
                    each.row().values(), rules.markers.moment(each.time()), each.row().origin());
      }
      if (plan.expires() && !history.hasCurrent()) {
        // A snapshot has the key again, with an effective time from before it went.
        Row latest = news.get(news.size() - 1).row();
        Version superseded = versions[versions.length - 1];
        Version returned = history.observe(latest.values(), loadDate, latest.origin());
        Arrays.setAll(versions, i -> versions[i].equals(superseded) ? returned : versions[i]);
      }
      ledger.post(history);
    } catch (History.Conflict | ValueException e) {
      throw context.failure(news.get(0).row().origin(), String.valueOf(e.getMessage()));
    }
    for (int i = 0; i < versions.length; i++) {
      Version version = versions[i];
      Row row = news.get(i).row();
      ledger.remember(news.get(i).number(), version.values, version.stored == null);
      if (!repeats.get(i)) {
        report(
            row,
            () ->
                version.stored == null
                    ? stored.current(key)
                    : new Row(version.stored, Action.UPDATE, 0),
            version,
            changes(version, row));
      }
    }
  }

  /** Whether the row made the version, or altered it. */
  private boolean changes(Version version, Row row) {
    return version.statedBy == row.origin()
        && (version.stored == null
            || Anatomy.firstDifference(rules.tracked, version.stored, version.values) >= 0);
  }
}
