package io.mapwright.data;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Columns in order, found by name without regard to case. */
public final class Schema {
  public static final Schema EMPTY = new Schema(List.of());

  private final List<Column> columns;
  private final Map<String, Integer> positions;

  public Schema(List<Column> columns) {
    this(columns, new HashMap<>(2 * columns.size()));
    for (int i = 0; i < columns.size(); i++) {
      positions.putIfAbsent(Names.fold(columns.get(i).name()), i);
    }
  }

  private Schema(List<Column> columns, Map<String, Integer> positions) {
    this.columns = List.copyOf(columns);
    this.positions = positions;
  }

  public static Schema of(Column... columns) {
    return new Schema(List.of(columns));
  }

  public List<Column> columns() {
    return columns;
  }

  public int size() {
    return columns.size();
  }

  public Column get(int position) {
    return columns.get(position);
  }

  /** The column's position, or -1. */
  public int indexOf(String name) {
    return positions.getOrDefault(Names.fold(name), -1);
  }

  public boolean has(String name) {
    return indexOf(name) >= 0;
  }

  /** A schema of other columns, which shares this one's index if they have the same names. */
  public Schema withColumns(List<Column> changed) {
    boolean same = changed.size() == size();
    for (int i = 0; same && i < size(); i++) {
      same = changed.get(i).name().equals(get(i).name());
    }
    return same ? new Schema(changed, positions) : new Schema(changed);
  }

  public boolean hasDistinctNames() {
    return positions.size() == columns.size();
  }

  public List<String> names() {
    return columns.stream().map(Column::name).toList();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Schema schema && columns.equals(schema.columns);
  }

  @Override
  public int hashCode() {
    return columns.hashCode();
  }

  @Override
  public String toString() {
    return columns.toString();
  }
}
