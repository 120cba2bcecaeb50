package io.mapwright.storage.jdbc;

import io.mapwright.data.Action;
import io.mapwright.data.LoadException;
import io.mapwright.data.ValueException;
import io.mapwright.storage.RowFailure;
import io.mapwright.storage.WriteCounts;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Applies many rows at a time. When that fails it undoes them and applies each half, so it either
 * arrives at the first row at fault or finds that, in turn, they all go in.
 */
final class Attempts {
  /** Statements that change rows. */
  private interface Work {
    WriteCounts run(List<Long> generatedKeys) throws SQLException;
  }

  /** How many rows of a failed bulk load are read back at a time. */
  private static final int REPLAYED = 4096;

  private final Connector connector;
  private final RowApplier applier;
  private final LongStream.Builder generated = LongStream.builder();
  private WriteCounts counts = WriteCounts.NONE;

  Attempts(Connector connector, RowApplier applier) {
    this.connector = connector;
    this.applier = applier;
  }

  WriteCounts counts() {
    return counts;
  }

  /** To be asked once, after the last rows. */
  long[] generatedKeys() {
    return generated.build().toArray();
  }

  /**
   * Applies a window of rows.
   *
   * @param full whether more may follow
   */
  void apply(List<Row> rows, boolean onlyInserts, boolean full) {
    try {
      applier.arrangeIndexes(onlyInserts, full);
      applyByHalves(rows);
    } catch (SQLException e) {
      throw cannotWrite(e);
    }
  }

  /** As {@link #apply}, for inserts that are already encoded. */
  void load(StreamInserter inserter, BulkRows encoded, long[] origins, boolean full) {
    try {
      applier.arrangeIndexes(true, full);
      Work loading =
          unused -> {
            inserter.load(encoded);
            return new WriteCounts(encoded.rows(), 0, 0, 0);
          };
      if (inserter.isAllowed() && attempt(loading, null)) {
        return;
      }
    } catch (SQLException e) {
      throw cannotWrite(e);
    }
    List<Row> rows = new ArrayList<>();
    encoded.forEach(
        (values, number) -> {
          rows.add(new Row(values, Action.INSERT, origins[number]));
          if (rows.size() == REPLAYED || number + 1 == encoded.rows()) {
            apply(rows, true, false);
            rows.clear();
          }
        });
  }

  private LoadException cannotWrite(SQLException cause) {
    return connector.failure("cannot write " + applier.label(), cause);
  }

  private void applyByHalves(List<Row> rows) throws SQLException {
    if (!attempt(keys -> applier.apply(rows, keys), rows.size() == 1 ? rows.get(0) : null)) {
      applyByHalves(rows.subList(0, rows.size() / 2));
      applyByHalves(rows.subList(rows.size() / 2, rows.size()));
    }
  }

  /**
   * Does the work and says so, or else undoes it if a row is at fault.
   *
   * @param only the row to blame, where the work has but one
   */
  private boolean attempt(Work work, @Nullable Row only) throws SQLException {
    Connection connection = applier.session().connection();
    Savepoint before = connection.setSavepoint();
    try {
      List<Long> keys = new ArrayList<>();
      counts = counts.plus(work.run(keys));
      keys.forEach(generated::add);
      Session.quietly(() -> connection.releaseSavepoint(before));
      return true;
    } catch (SQLException e) {
      if (!applier.blamesRow(e)) {
        throw e;
      }
      if (only != null) {
        throw connector.failure(only.origin(), applier.label() + " refused the row", e);
      }
      // A trigger may have rolled everything back, and then nothing can be tried again.
      if (!Session.quietly(() -> connection.rollback(before))) {
        throw e;
      }
    } catch (ValueException e) {
      if (only != null) {
        throw new RowFailure(only.origin(), applier.label() + ": " + e.getMessage(), e);
      }
      connection.rollback(before);
    }
    applier.session().forgetStatements();
    return false;
  }
}
