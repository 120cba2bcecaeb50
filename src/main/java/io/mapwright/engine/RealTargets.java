package io.mapwright.engine;

import io.mapwright.data.LoadException;
import io.mapwright.mapping.Write;
import io.mapwright.storage.BatchWriter;
import io.mapwright.storage.Database;
import io.mapwright.storage.Transaction;
import io.mapwright.storage.UnansweredCommit;
import io.mapwright.storage.file.FileOutput;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The real tables and files: one transaction for each database, and files written aside. */
final class RealTargets implements Destination {
  /** Something that a commit makes lasting. */
  private record Landing(String name, Runnable commit) {}

  private final Map<Database, Transaction> transactions =
      Collections.synchronizedMap(new LinkedHashMap<>());
  private final Map<Path, FileOutput> files = Collections.synchronizedMap(new TreeMap<>());
  private final Set<Database> keepingValues = new HashSet<>();
  private @Nullable Resources resources;
  private volatile @Nullable RejectFiles rejects;
  private volatile boolean cancelled;

  @Override
  public void begin(Resources run, List<Write> writes) {
    resources = run;
    rejects = new RejectFiles(run);
    // Every run takes its databases in the order of their names, so that two cannot deadlock.
    Map<Database, List<Write>> byDatabase = new TreeMap<>(Comparator.comparing(Database::name));
    for (Write write : writes) {
      if (write.dataset().isFile()) {
        FileOutput.check(run.path(write.dataset().file()), write);
      } else {
        byDatabase
            .computeIfAbsent(run.database(write.dataset()), unused -> new ArrayList<>())
            .add(write);
      }
    }
    byDatabase.forEach(
        (database, its) -> {
          for (Write write : its) {
            if (write.options().create() && run.definition(write.dataset()).isEmpty()) {
              database.create(write);
            }
            if (write.dataset().table().equals(KeptValues.TABLE)) {
              keepingValues.add(database);
            }
          }
        });
    byDatabase.forEach(
        (database, its) ->
            transactions.put(database, database.begin(its.stream().map(Write::dataset).toList())));
  }

  @Override
  public boolean writesBesideReads(Database database) {
    return database.readsBesideWrites();
  }

  @Override
  public boolean overlapsWrites() {
    return true;
  }

  @Override
  public void readsEnded(Database database) {
    Objects.requireNonNull(transactions.get(database)).readsEnded();
  }

  @Override
  public BatchWriter open(String node, Write write) {
    Resources run = Objects.requireNonNull(resources);
    if (!write.dataset().isFile()) {
      return Objects.requireNonNull(transactions.get(run.database(write.dataset())))
          .open(write, run.parameters());
    }
    Path path = run.path(write.dataset().file());
    FileOutput file = FileOutput.open(path, write, () -> cancelled);
    files.put(path, file);
    return file;
  }

  @Override
  public void reject(Rejection rejection) {
    Objects.requireNonNull(rejects).add(rejection);
  }

  @Override
  public void commit() {
    Objects.requireNonNull(rejects).save();
    transactions.values().forEach(Transaction::prepare);
    // A watermark commits last: left behind it repeats rows, but run ahead it would lose them.
    List<Landing> landings = new ArrayList<>(landings(false));
    files.forEach((path, file) -> landings.add(new Landing("the file " + path, file::commit)));
    landings.addAll(landings(true));
    for (int i = 0; i < landings.size(); i++) {
      try {
        landings.get(i).commit().run();
      } catch (LoadException e) {
        if (landings.size() == 1) {
          throw e;
        }
        throw new LoadException(
            e.getMessage()
                + ". Committed: "
                + names(landings.subList(0, i))
                + (e instanceof UnansweredCommit ? ". Unknown: " : ". Failed to commit: ")
                + landings.get(i).name()
                + ". Left as before: "
                + names(landings.subList(i + 1, landings.size()))
                + ".",
            e);
      }
    }
  }

  private List<Landing> landings(boolean keeping) {
    return transactions.entrySet().stream()
        .filter(each -> keepingValues.contains(each.getKey()) == keeping)
        .map(each -> new Landing("the database " + each.getKey().name(), each.getValue()::commit))
        .toList();
  }

  private static String names(List<Landing> landings) {
    return landings.isEmpty()
        ? "none"
        : landings.stream().map(Landing::name).collect(Collectors.joining(", "));
  }

  @Override
  public void cancel() {
    cancelled = true;
    transactions.forEach((database, transaction) -> transaction.cancel());
  }

  @Override
  public List<Path> rejectFiles() {
    RejectFiles kept = rejects;
    return kept == null ? List.of() : kept.paths();
  }

  @Override
  public void close() {
    transactions.forEach((database, transaction) -> transaction.close());
    files.forEach((path, file) -> file.close());
    if (rejects != null) {
      rejects.save();
    }
  }
}
