package io.mapwright.history;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.mapwright.data.LoadException;
import io.mapwright.engine.Cancellation;
import io.mapwright.engine.Job;
import io.mapwright.engine.Run;
import io.mapwright.engine.RunOptions;
import io.mapwright.engine.RunReport;
import io.mapwright.history.PlainDimension.Seen;
import io.mapwright.mapping.Dataset;
import io.mapwright.mapping.FileLayout;
import io.mapwright.mapping.Mapping;
import io.mapwright.storage.TestDatabase;
import io.mapwright.storage.connection.Connections;
import io.mapwright.storage.file.FileProbe;
import io.mapwright.transform.Transformations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Plays random loads, day after day, into a database and into a plain model of the rules. */
class RandomLoadsTest {
  private static final int TABLES = Integer.getInteger("mapwright.randomTables", 12);
  private static final int LOADS = 8;
  private static final int OLD_ROWS = 1 << 15;

  @TempDir Path folder;

  @ParameterizedTest
  @MethodSource(TestDatabase.ALL)
  void theTableIsAsThePlainModelSays(TestDatabase.Product product) throws IOException {
    try (TestDatabase database = product.create(folder);
        Connections connections =
            Connections.open(folder, "", Map.of("warehouse", database.url()))) {
      for (int table = 0; table < TABLES; table++) {
        play(database, connections, product.ordinal() * 100_000 + table, false);
      }
    }
  }

  @ParameterizedTest
  @MethodSource(TestDatabase.ALL)
  void soItIsWhereMostOfItIsHistoryThatIsNotRead(TestDatabase.Product product) throws IOException {
    try (TestDatabase database = product.create(folder);
        Connections connections =
            Connections.open(folder, "", Map.of("warehouse", database.url()))) {
      database.execute("create table numbers (n integer); insert into numbers values (1)");
      for (int count = 1; count < OLD_ROWS; count *= 2) {
        database.execute("insert into numbers select n + " + count + " from numbers");
      }
      for (int table = 0; table < TABLES / 4; table++) {
        play(database, connections, product.ordinal() * 100_000 + table, true);
      }
    }
  }

  private void play(TestDatabase database, Connections connections, int seed, boolean old)
      throws IOException {
    Random random = new Random(new Random(seed).nextLong());
    RandomDimension table = new RandomDimension(random, "dim_" + seed);
    while (old && !table.canFetchItsPast()) {
      table = new RandomDimension(random, "dim_" + seed);
    }
    database.execute(table.ddl(database.product()) + (old ? ";" + table.oldRows() : ""));
    Path file = Files.writeString(folder.resolve("rows.csv"), table.csv(List.of()));
    Mapping mapping =
        ScdTemplate.logic(
            table.settings(),
            ScdSource.ofFile(file, FileProbe.propose(file, FileLayout.USUAL), folder),
            List.of(ScdTarget.in(connections, "warehouse", table.table)),
            new Advice(name -> name));
    PlainDimension model = new PlainDimension(table.design);
    StringBuilder story = new StringBuilder("seed " + seed + ", " + table.design);
    Map<Long, String> owners = new TreeMap<>();
    int now = 0;
    for (int load = 0; load < LOADS; load++) {
      now += List.of(-2, 0, 0, 1, 1, 2, 3, 5).get(random.nextInt(8));
      List<Seen> rows = table.rows(now, "load" + load);
      Files.writeString(file, table.csv(rows));
      story.append("\nat ").append(table.time(now)).append('\n').append(table.csv(rows));
      RunOptions options =
          RunOptions.of(Map.of("load_date", table.time(now)))
              .withBatchSize(old ? 1024 : List.of(1, 2, 1024).get(random.nextInt(3)));
      Run run =
          Run.loading(
              new Job("random", folder, mapping),
              Transformations.REGISTRY,
              connections,
              random.nextInt(12) == 0 ? options.withMemory(0, folder) : options);
      try {
        model = model.after(rows, now);
        RunReport report = assertDoesNotThrow(() -> run.execute(), story::toString);
        assertTrue(
            report.nodes().stream().allMatch(node -> node.read() < OLD_ROWS), story::toString);
      } catch (PlainDimension.Refused expected) {
        assertThrows(LoadException.class, run::execute, story::toString);
      }
      List<List<String>> found =
          database.query("select * from " + table.table + " where sk is null or sk > 0");
      assertEquals(
          sorted(table.expected(model).stream()),
          sorted(found.stream().map(row -> row.subList(1, row.size()))),
          story::toString);
      checkSurrogateKeys(owners, found, story.toString());
    }
    if (table.design.versioned() && !old) {
      checkAudit(connections, mapping, table, model, story.toString());
    }
  }

  /** A surrogate key stays with its business key, and new ones are above all before. */
  private static void checkSurrogateKeys(
      Map<Long, String> owners, List<List<String>> rows, String story) {
    long highest = owners.keySet().stream().max(Long::compare).orElse(0L);
    Map<Long, String> now =
        rows.stream()
            .filter(row -> !row.get(0).equals("NULL"))
            .collect(Collectors.toMap(row -> Long.valueOf(row.get(0)), row -> row.get(1)));
    assertTrue(now.entrySet().containsAll(owners.entrySet()), story);
    assertTrue(
        now.keySet().stream().allMatch(key -> owners.containsKey(key) || key > highest), story);
    owners.putAll(now);
  }

  private void checkAudit(
      Connections connections,
      Mapping mapping,
      RandomDimension table,
      PlainDimension model,
      String story) {
    Dataset dataset = mapping.dataset(table.table).orElseThrow();
    Conventions conventions = Conventions.in(mapping, dataset);
    Audit.Report report =
        Audit.of(
            connections,
            dataset,
            conventions,
            100,
            RunOptions.of(Map.of()).withMemory(0, folder),
            new Cancellation());
    long repeats = 0;
    for (PlainDimension.Member member : model.members.values()) {
      for (int i = 1; i < member.spans.size(); i++) {
        PlainDimension.Span before = member.spans.get(i - 1);
        boolean afterGap = table.design.end() && before.until() < member.spans.get(i).from();
        repeats += !afterGap && Objects.equals(before.city(), member.spans.get(i).city()) ? 1 : 0;
      }
    }
    assertEquals(
        List.of(),
        report.faults().stream().filter(fault -> fault.kind() != Fault.Kind.NO_CHANGE).toList(),
        story);
    assertEquals(repeats, report.counts().getOrDefault(Fault.Kind.NO_CHANGE, repeats), story);
  }

  private static String sorted(Stream<List<String>> rows) {
    return rows.map(row -> String.join(",", row))
        .sorted()
        .collect(Collectors.joining("\n", "\n", "\n"));
  }
}
