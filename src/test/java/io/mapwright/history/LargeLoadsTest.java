package io.mapwright.history;

import static io.mapwright.cli.Call.mapwright;
import static org.assertj.core.api.Assertions.assertThat;

import io.mapwright.cli.Call;
import io.mapwright.storage.TestDatabase;
import io.mapwright.storage.TestDatabase.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Loads that are large enough for inserts to reach the database before the last update. */
class LargeLoadsTest {
  private static final int KEYS = 2500;

  @TempDir Path folder;

  private Call load(TestDatabase database, String letter, String day) throws IOException {
    Path source = folder.resolve("in.csv");
    Path mapping = folder.resolve("dim.mapping.json");
    Files.write(
        source,
        IntStream.rangeClosed(0, KEYS)
            .mapToObj(id -> id == 0 ? "id,note" : id + "," + letter.repeat(1900))
            .toList());
    String connection = "--connection=warehouse=" + database.url();
    if (!Files.exists(mapping)) {
      mapwright(
              "new",
              "scd",
              "--source",
              source,
              "--target=warehouse.dim",
              "--key=id",
              "--out",
              mapping,
              connection)
          .succeeded();
    }
    return mapwright("run", mapping, "--param=load_date=" + day, connection);
  }

  private TestDatabase withDimension(Product product, String end) {
    TestDatabase database = product.create(folder);
    database.execute(
        "create table dim (sk integer primary key, id integer, note varchar(2000), valid_from date, valid_to date, is_current integer"
            + end);
    return database;
  }

  private void loadsTwoDays(Product product, String rule) throws IOException {
    try (TestDatabase database = withDimension(product, "); " + rule)) {
      load(database, "a", "2024-01-01").succeeded();
      load(database, "b", "2024-01-02").succeeded();
      assertThat(
              database.lines(
                  "select substr(note, 1, 1), valid_to, is_current, count(*), min(sk - id), max(sk - id) from dim group by substr(note, 1, 1), valid_to, is_current order by 1"))
          .containsExactly("a,2024-01-02,0,2500,0,0", "b,NULL,1,2500,2500,2500");
    }
  }

  @ParameterizedTest
  @MethodSource(TestDatabase.ALL)
  void insertsGoBesideUpdatesWhereNoKeyCanTell(Product product) throws IOException {
    loadsTwoDays(product, "create unique index by_start on dim (id, valid_from)");
  }

  @ParameterizedTest
  @MethodSource(TestDatabase.ALL)
  void aUniqueIndexOnCurrentRowsHoldsThroughout(Product product) throws IOException {
    boolean partial = product == Product.SQLITE || product == Product.POSTGRES;
    loadsTwoDays(
        product,
        "create unique index one_current on dim "
            + (partial ? "(id) where is_current = 1" : "(id, is_current)"));
  }

  @ParameterizedTest
  @MethodSource(TestDatabase.ALL)
  void aRefusedInsertAmongUpdatesNamesItsLineAndChangesNothing(Product product) throws IOException {
    try (TestDatabase database = withDimension(product, ", check (sk <> 4500))")) {
      load(database, "a", "2024-01-01").succeeded();
      Call refused = load(database, "b", "2024-01-02");
      assertThat(refused.exit()).isEqualTo(1);
      assertThat(refused.err()).contains("in.csv line 2001: dim refused the row");
      assertThat(database.lines("select count(*), sum(is_current) from dim"))
          .containsExactly("2500,2500");
    }
  }
}
