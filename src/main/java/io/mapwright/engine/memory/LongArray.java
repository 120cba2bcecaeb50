package io.mapwright.engine.memory;

/** An array of any length, in which what was never set is 0. Zeros at its end take no memory. */
public final class LongArray {
  private final Pages pages;

  public LongArray(Memory memory) {
    pages = new Pages(memory);
  }

  public long get(long index) {
    return pages.getLong(index * Long.BYTES);
  }

  public void set(long index, long value) {
    pages.putLong(index * Long.BYTES, value);
  }

  /** The low halves of the values at these indexes; -1 for the index -1. See KeyIndex's warm. */
  public int[] warm(int[] indexes) {
    int[] values = new int[indexes.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = indexes[i] < 0 ? -1 : (int) get(indexes[i]);
    }
    return values;
  }

  /** Empties it and gives its pages back. */
  public void clear() {
    pages.clear();
  }
}
