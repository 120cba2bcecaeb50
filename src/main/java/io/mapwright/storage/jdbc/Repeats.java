package io.mapwright.storage.jdbc;

import io.mapwright.data.Action;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Leaves out the updates of a key that its next row overwrites anyway. Where each round takes a
 * pass over the table, a key that keeps coming back would otherwise cost a pass each time.
 */
final class Repeats {
  private final List<Row> kept = new ArrayList<>();
  private final IdentityHashMap<Row, Integer> leftOutAfter = new IdentityHashMap<>();

  /** Keeps every row. */
  Repeats(List<Row> rows) {
    kept.addAll(rows);
  }

  Repeats(List<Row> rows, RowKeys keys) {
    Map<Object, Integer> last = new HashMap<>();
    Map<Object, Row> beforeLast = new HashMap<>();
    BitSet leftOut = new BitSet();
    for (int i = 0; i < rows.size(); i++) {
      Row row = rows.get(i);
      Object key = keys.identity(row);
      Integer position = last.put(key, i);
      if (position == null) {
        continue;
      }
      Row middle = rows.get(position);
      Row first = beforeLast.get(key);
      if (first != null
          && sharesOutcome(first, middle)
          && updates(row)
          && keys.exact(first).equals(keys.exact(middle))
          && keys.exact(middle).equals(keys.exact(row))) {
        leftOut.set(position);
        leftOutAfter.merge(first, 1, Integer::sum);
      } else {
        beforeLast.put(key, middle);
      }
    }
    IntStream.range(0, rows.size())
        .filter(i -> !leftOut.get(i))
        .forEach(i -> kept.add(rows.get(i)));
  }

  private static boolean updates(Row row) {
    return row.action() == Action.UPDATE || row.action() == Action.UPSERT;
  }

  /** Whether the second is an update that finds a row unless the first is one that finds none. */
  private static boolean sharesOutcome(Row first, Row second) {
    return first.action() == Action.UPDATE
        ? second.action() == Action.UPDATE
        : first.action() != Action.DELETE && updates(second);
  }

  List<Row> kept() {
    return kept;
  }

  /** How many updates were left out after these rows. */
  long after(Collection<Row> rows) {
    return leftOutAfter.isEmpty()
        ? 0
        : rows.stream().mapToLong(row -> leftOutAfter.getOrDefault(row, 0)).sum();
  }
}
