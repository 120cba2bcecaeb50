package io.mapwright.storage.jdbc;

import io.mapwright.data.Names;
import io.mapwright.data.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The columns by which a write finds rows, and where its rows hold them. */
final class RowKeys {
  private final List<MappedColumn> columns;
  private final int[] positions;
  private final boolean caseless;

  RowKeys(List<MappedColumn> written, int[] positions) {
    this.positions = positions;
    columns = Arrays.stream(positions).mapToObj(written::get).toList();
    caseless = columns.stream().anyMatch(column -> column.column().is(TableColumn.Trait.CASELESS));
  }

  List<MappedColumn> columns() {
    return columns;
  }

  @Nullable Object[] stored(Row row) {
    @Nullable Object[] key = new Object[positions.length];
    for (int i = 0; i < key.length; i++) {
      key[i] = row.values()[positions[i]];
    }
    return key;
  }

  /** The key, equal to those of exactly the same values. */
  List<@Nullable Object> exact(Row row) {
    @Nullable Object[] key = stored(row);
    for (int i = 0; i < key.length; i++) {
      key[i] = columns.get(i).comparable(key[i]);
    }
    return Arrays.asList(key);
  }

  /** The key, equal also to those that the database would not tell from it by their case. */
  List<@Nullable Object> folded(Row row) {
    return fold(exact(row));
  }

  /** Equal for two rows when {@link #folded} is, and quicker to make and hash. */
  Object identity(Row row) {
    Object lone =
        positions.length == 1 && !caseless
            ? columns.get(0).comparable(row.values()[positions[0]])
            : null;
    return lone != null ? lone : folded(row);
  }

  List<@Nullable Object> fold(List<@Nullable Object> exact) {
    if (!caseless) {
      return exact;
    }
    List<@Nullable Object> key = new ArrayList<>(exact);
    for (int i = 0; i < key.size(); i++) {
      if (key.get(i) instanceof String text
          && columns.get(i).column().is(TableColumn.Trait.CASELESS)) {
        key.set(i, Names.fold(text));
      }
    }
    return key;
  }

  /** The key as a message gives it. */
  String describe(Row row) {
    StringJoiner text = new StringJoiner(" and ");
    for (int i = 0; i < positions.length; i++) {
      text.add(columns.get(i).name() + " = " + Values.quoted(row.values()[positions[i]]));
    }
    return text.toString();
  }
}
