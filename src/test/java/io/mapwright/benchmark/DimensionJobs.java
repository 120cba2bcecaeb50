package io.mapwright.benchmark;

import io.mapwright.benchmark.Snapshots.Line;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Commands on a type 2 dimension in SQLite, after a first load of day 1. */
record DimensionJobs(Snapshots shape, List<String> options) {
  private static final String FIRST_DAY = "2024-01-01 00:00:00";
  private static final String SECOND_DAY = "2024-01-02 00:00:00";

  /** Day 2's times fall between those of day 1. */
  private static final Snapshots ONE_KEY =
      new Snapshots(
          "one key with every version",
          4,
          1,
          2,
          (row, day) -> "one",
          (row, day) -> minute(2L * row + day) + ",v" + (2 * row + day));

  static void addTo(Map<String, Breadth.Job> jobs) {
    for (Snapshots shape :
        List.of(
            Snapshots.UNCHANGED,
            Snapshots.COMPOSITE,
            Snapshots.WIDE,
            Snapshots.SPARSE,
            Snapshots.LONG_TEXT,
            Snapshots.CHANGED)) {
      jobs.put("Dimension" + shape.label(), new DimensionJobs(shape, List.of())::load);
    }
    DimensionJobs changed = new DimensionJobs(Snapshots.CHANGED, List.of());
    jobs.put("preview" + Snapshots.CHANGED.label(), changed::preview);
    jobs.put("preview --at", changed::previewAt);
    jobs.put("preview --why", changed::previewWhy);
    jobs.put("audit", bench -> changed.audit(bench, bench.rows(), bench.rows()));
    jobs.put(
        "preview" + Snapshots.WIDE.label(), new DimensionJobs(Snapshots.WIDE, List.of())::preview);
    jobs.put(
        "preview" + Snapshots.LONG_TEXT.label(),
        new DimensionJobs(Snapshots.LONG_TEXT, List.of())::preview);
    DimensionJobs versions = new DimensionJobs(ONE_KEY, List.of("--effective", "v0"));
    jobs.put("Dimension" + ONE_KEY.label(), versions::splice);
    jobs.put(
        "audit" + ONE_KEY.label(),
        bench -> versions.audit(bench, bench.rows() / ONE_KEY.share(), 1));
  }

  private static String minute(long number) {
    return LocalDate.EPOCH.atStartOfDay().plusMinutes(number).toString().replace('T', ' ') + ":00";
  }

  private Timing call(Workbench bench, Path database, Stream<?> arguments) {
    return bench.call(
        Stream.concat(arguments, Stream.of("--connection", "w=jdbc:sqlite:" + database)).toArray());
  }

  /** Gives the mapping, and the job a copy of the database as the first load leaves it. */
  private Path afterFirstLoad(Workbench bench) throws IOException {
    Path source = shape.file(bench, 1);
    Path mapping = Path.of(source + ".mapping.json");
    Path database = Path.of(source + ".db");
    if (!Files.exists(database)) {
      call(
          bench,
          database,
          Stream.concat(
              Stream.of(
                  "new",
                  "scd",
                  "--source",
                  source,
                  "--target",
                  "w.dim",
                  "--key",
                  shape.keys("%s"),
                  "--out",
                  mapping),
              options.stream()));
      call(bench, database, Stream.of("run", mapping, "--param", "load_date=" + FIRST_DAY));
    }
    Files.copy(database, bench.own("w.db"));
    return mapping;
  }

  private Timing onSecondDay(Workbench bench, String... command) throws IOException {
    return call(
        bench,
        bench.own("w.db"),
        Stream.concat(
            Stream.of(command),
            Stream.of(
                afterFirstLoad(bench),
                "--param",
                "load_date=" + SECOND_DAY,
                "--param",
                "source=" + shape.file(bench, 2))));
  }

  private List<Line> changes(Workbench bench) {
    Set<Line> before = shape.lines(bench, 1).collect(Collectors.toSet());
    return shape.lines(bench, 2).filter(row -> !before.contains(row)).toList();
  }

  private Timing load(Workbench bench) throws IOException {
    Timing timing = onSecondDay(bench, "run");
    List<Line> changes = changes(bench);
    Set<String> closed = changes.stream().map(Line::key).collect(Collectors.toSet());
    requireRows(
        bench,
        "sk",
        Stream.concat(
            shape
                .lines(bench, 1)
                .map(
                    row ->
                        row
                            + ","
                            + FIRST_DAY
                            + (closed.contains(row.key()) ? "," + SECOND_DAY + ",0" : ",,1")),
            changes.stream().map(row -> row + "," + SECOND_DAY + ",,1")));
    return timing;
  }

  private Timing splice(Workbench bench) throws IOException {
    Timing timing = onSecondDay(bench, "run");
    int last = bench.rows() / shape.share() * 2;
    requireRows(
        bench,
        "valid_from",
        IntStream.rangeClosed(1, last)
            .mapToObj(
                at ->
                    "one,v"
                        + at
                        + ","
                        + minute(at)
                        + (at == last ? ",,1" : "," + minute(at + 1L) + ",0")));
    return timing;
  }

  private void requireRows(Workbench bench, String order, Stream<String> expected) {
    String columns = options.isEmpty() ? shape.columns("") : "k0, v1";
    String row =
        (columns + ", valid_from, valid_to, is_current").replaceAll("\\w+", "ifnull($0, '')");
    List<String> found = new ArrayList<>();
    try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + bench.own("w.db"));
        Statement query = database.createStatement();
        ResultSet rows =
            query.executeQuery(
                "select " + row.replace("), ", ") || ',' || ") + " from dim order by " + order)) {
      while (rows.next()) {
        found.add(rows.getString(1));
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
    Workbench.requireSame(found.stream(), expected);
  }

  private Timing preview(Workbench bench) throws IOException {
    Timing timing = onSecondDay(bench, "preview");
    List<Line> changes = changes(bench);
    bench.requirePrinted(
        "dim: " + changes.size() + " inserted, " + changes.size() + " updated, 0 deleted",
        "insert " + (bench.rows() / shape.share() + 1) + " " + changes.get(0).key(),
        "NULL → " + SECOND_DAY + " 1 → 0");
    return timing;
  }

  private Timing previewAt(Workbench bench) throws IOException {
    Timing timing = onSecondDay(bench, "preview", "--at", "source");
    bench.requirePrinted(
        bench.rows() + " rows out of source",
        shape
            .lines(bench, 2)
            .limit(20)
            .map(row -> row.key() + " " + row.values())
            .collect(Collectors.joining(" ")));
    return timing;
  }

  private Timing previewWhy(Workbench bench) throws IOException {
    Timing timing = onSecondDay(bench, "preview", "--why", "k0=n77");
    bench.requirePrinted(
        "Why is this row updated?", "Why is this row inserted?", "'value-77x1' → 'value-77x2'");
    return timing;
  }

  private Timing audit(Workbench bench, int rows, int keys) throws IOException {
    Timing timing = call(bench, bench.own("w.db"), Stream.of("audit", afterFirstLoad(bench)));
    bench.requirePrinted(rows + " rows", keys + " key", "No faults");
    return timing;
  }
}
