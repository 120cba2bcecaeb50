package io.mapwright.preview.plan;

import io.mapwright.data.Action;
import io.mapwright.data.Batch;
import io.mapwright.data.Names;
import io.mapwright.data.Vector;
import io.mapwright.engine.memory.KeyIndex;
import io.mapwright.engine.memory.LongArray;
import io.mapwright.engine.memory.Memory;
import io.mapwright.preview.grid.Cells;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds an overlay's rows by some of their columns, and knows for which keys it has them all. */
final class RowIndex {
  private final int[] columns;
  private final boolean[] caseless;
  private final KeyIndex keys;

  /** By key and by row. Each holds a row's number plus 1, or 0 for none. */
  private final LongArray first;

  private final LongArray next;
  private final LongArray previous;

  private final LongArray fetched;

  RowIndex(Memory memory, int[] columns, IntPredicate isCaseless) {
    this.columns = columns;
    caseless = new boolean[columns.length];
    for (int i = 0; i < columns.length; i++) {
      caseless[i] = isCaseless.test(columns[i]);
    }
    keys = new KeyIndex(memory);
    first = new LongArray(memory);
    next = new LongArray(memory);
    previous = new LongArray(memory);
    fetched = new LongArray(memory);
  }

  int[] columns() {
    return columns;
  }

  boolean foldsCase() {
    return IntStream.range(0, columns.length).anyMatch(i -> caseless[i]);
  }

  @Nullable Object[] keyOf(@Nullable Object[] values) {
    @Nullable Object[] key = new Object[columns.length];
    for (int i = 0; i < key.length; i++) {
      Object value = values[columns[i]];
      key[i] = caseless[i] && value instanceof String text ? Names.fold(text) : value;
    }
    return key;
  }

  boolean hasNull(@Nullable Object[] values) {
    for (int column : columns) {
      if (values[column] == null) {
        return true;
      }
    }
    return false;
  }

  boolean sameKey(@Nullable Object[] one, @Nullable Object[] other) {
    return Arrays.equals(keyOf(one), keyOf(other), Cells::compare);
  }

  /** The rows that have the key in these values, the earliest last. */
  List<Integer> find(@Nullable Object[] values) {
    int key = keys.find(keyOf(values));
    List<Integer> rows = new ArrayList<>(1);
    for (long row = key < 0 ? 0 : first.get(key); row != 0; row = next.get(row - 1)) {
      rows.add((int) row - 1);
    }
    return rows;
  }

  void add(int row, @Nullable Object[] values) {
    int key = keys.add(keyOf(values));
    long other = first.get(key);
    if (other != 0) {
      next.set(row, other);
      previous.set(other - 1, row + 1L);
    }
    first.set(key, row + 1L);
  }

  void remove(int row, @Nullable Object[] values) {
    long before = previous.get(row);
    long after = next.get(row);
    if (before == 0) {
      first.set(keys.find(keyOf(values)), after);
    } else {
      next.set(before - 1, after);
      previous.set(row, 0);
    }
    if (after != 0) {
      previous.set(after - 1, before);
      next.set(row, 0);
    }
  }

  /** Readies it for the keys in these values, and gives a likely row for each, or -1. */
  int[] warm(List<@Nullable Object[]> rows) {
    int[] likely = first.warm(keys.warm(positions(rows.size()), row -> keyOf(rows.get(row))));
    Arrays.setAll(likely, i -> Math.max(0, likely[i]) - 1);
    return likely;
  }

  private static Batch positions(int count) {
    return new Batch(
        new Vector[0], IntStream.range(0, count).toArray(), new Action[count], new long[count]);
  }

  boolean isFetched(@Nullable Object[] key) {
    int number = keys.find(key);
    return number >= 0 && fetched.get(number) != 0;
  }

  void markFetched(@Nullable Object[] key) {
    fetched.set(keys.add(key), 1);
  }
}
