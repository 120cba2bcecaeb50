package io.mapwright.transform.dimension;

import io.mapwright.engine.OperatorContext;
import io.mapwright.engine.memory.Row;
import io.mapwright.mapping.Read;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives the whole histories of keys that change. A table with years of closed versions has only its
 * current ones read at first, and the rest is then fetched for the keys that need it.
 */
final class Past {
  private final DimensionPlan plan;
  private final Rules rules;
  private final OperatorContext context;
  private final LocalDateTime loadDate;
  private final StoredVersions stored;

  /** How many keys are fetched at a time; 0 where every version has been read. */
  private final int keysPerFetch;

  /** Reads the table, or else the keys that the condition has. */
  Past(
      DimensionPlan plan,
      OperatorContext context,
      LocalDateTime loadDate,
      Optional<Read.Match> only) {
    this.plan = plan;
    rules = plan.rules();
    this.context = context;
    this.loadDate = loadDate;
    int fetchable = only.isPresent() ? 0 : fetchableKeys();
    stored = new StoredVersions(plan, context, loadDate);
    keysPerFetch = stored.read(only, fetchable > 0) ? 0 : fetchable;
    if (isFetchedLate()) {
      stored.read(Optional.of(rules.markers.currentRows()), false);
    }
  }

  private int fetchableKeys() {
    boolean possible =
        plan.effective() < 0 && rules.markers.marksCurrent() && !context.mustReadEarly();
    return possible ? context.keysPerRead(plan.table(), plan.keyNames()) : 0;
  }

  /** The versions that were read at first, which include every current one. */
  StoredVersions stored() {
    return stored;
  }

  /** Whether a history takes a read, so that all should be asked for together. */
  boolean isFetchedLate() {
    return keysPerFetch > 0;
  }

  /** Hands over the history of the key of each of some numbered rows, with that number. */
  void forEachHistory(int count, IntFunction<Row> rows, ObjIntConsumer<History> taker) {
    StoredVersions fetched = new StoredVersions(plan, context, loadDate);
    BitSet wanting = new BitSet();
    for (int start = 0, end = 0; start < count; start = end) {
      List<@Nullable Object[]> keys = new ArrayList<>();
      for (; isFetchedLate() && end < count && keys.size() < keysPerFetch; end++) {
        Row row = rows.apply(end);
        if (needsPast(row)) {
          wanting.set(end);
          keys.add(row.pick(rules.businessKey));
        }
      }
      if (keys.isEmpty()) {
        end = count;
      } else {
        fetched.read(Optional.of(new Read.Match(plan.keyNames(), keys)), false);
      }
      for (int number = start; number < end; number++) {
        StoredVersions from = wanting.get(number) ? fetched : stored;
        int key = from.keys().add(rows.apply(number).pick(rules.businessKey));
        taker.accept(from.history(key), number);
      }
    }
  }

  /** Most changes only end the current version and add the next. */
  private boolean needsPast(Row row) {
    Row current = stored.current(stored.keys().add(row.pick(rules.businessKey)));
    return current == null
        || rules.markers.mayHaveBegunAt(current.values(), loadDate)
        || Anatomy.firstDifference(rules.overwritten, current.values(), row.values()) >= 0;
  }
}
