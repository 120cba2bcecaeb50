package io.mapwright.benchmark;

import io.mapwright.cases.InlineMapping;
import io.mapwright.mapping.Mapping;
import io.mapwright.mapping.json.MappingJson;
import io.mapwright.transform.Transformations;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** The data of one size, a folder for the job at hand, and the ways to call and to check. */
final class Workbench {
  private static final String INPUT = "input %1$s %2$s: %3$s\n";

  private final Customers customers;
  private final Customers shared;
  private final Path folder;
  private final Map<Path, List<Customer>> snapshots = new HashMap<>();

  Workbench(Customers customers, Path scratch) {
    this.customers = customers;
    shared = new Customers(scratch, customers.count());
    folder = scratch.resolve("job");
  }

  Timing perform(Breadth.Job job) throws IOException {
    Files.createDirectories(folder);
    try {
      return job.perform(this);
    } finally {
      PathUtils.deleteDirectory(folder);
    }
  }

  int rows() {
    return customers.count();
  }

  /** A file of the job at hand. */
  Path own(String name) {
    return folder.resolve(name);
  }

  /** A file that later jobs may use too. */
  Path shared(String name) {
    return shared.folder().resolve(name);
  }

  /** As {@link #shared(String)}, written if it is not there yet. */
  Path shared(String name, String header, Supplier<Stream<String>> lines) {
    return shared.file(name, header, lines);
  }

  Path snapshot(int day) {
    return (day == 1 ? customers.day1() : customers.day2()).toAbsolutePath();
  }

  Stream<Customer> customers(int day) {
    return snapshots
        .computeIfAbsent(
            snapshot(day),
            file -> {
              try (Stream<String> lines = Files.lines(file)) {
                return lines.skip(1).map(Customer::of).toList();
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            })
        .stream();
  }

  /** The lines of a mapping that read a file as the node of that name. */
  static String reading(String node, Path file, String columns) {
    return INPUT.formatted(node, "../" + file.getFileName(), columns);
  }

  /** The lines of a mapping that make the target {@code write}. */
  static String writing(String file, String columns) {
    return "file out " + file + ": " + columns + "\ntarget write {dataset: `out`}\n";
  }

  /** The lines of a mapping that read a day's snapshot. */
  String reading(String node, int day) throws IOException {
    Path copy = shared("customers-" + day + ".csv");
    if (!Files.exists(copy)) {
      Files.copy(snapshot(day), copy);
    }
    return reading(node, copy, Customer.COLUMNS);
  }

  /** Reads a mapping in the transcripts' short form, with backticks for double quotes. */
  static Mapping parse(String mapping) {
    return InlineMapping.parse(mapping.replace('`', '"'));
  }

  Path save(String name, Mapping mapping) {
    Path file = own(name + ".mapping.json");
    MappingJson.write(file, mapping, Transformations.REGISTRY);
    return file;
  }

  Timing call(Object... arguments) {
    return Timing.printingTo(own("printed.txt"), arguments);
  }

  /** Runs a mapping whose rows end at {@code write}, and checks those columns of them, in order. */
  Timing run(String mapping, String columns, Stream<?> expected) throws IOException {
    Timing timing = call("run", save("job", parse(writing("out.csv", columns) + mapping)));
    try (Stream<String> lines = Files.lines(own("out.csv"))) {
      requireSame(lines.skip(1), expected);
    }
    return timing;
  }

  /** Checks that the last call printed each of the texts, whatever the spacing. */
  void requirePrinted(String... texts) throws IOException {
    requireHeld(own("printed.txt"), texts);
  }

  static void requireHeld(Path file, String... texts) throws IOException {
    String held = Files.readString(file).replaceAll("\\s+", " ");
    for (String text : texts) {
      if (!held.contains(text)) {
        throw new IllegalStateException("\"" + text + "\" is not in: " + shortened(held));
      }
    }
  }

  static void requireSame(Stream<String> found, Stream<?> expected) {
    Iterator<String> rows = found.iterator();
    AtomicLong count = new AtomicLong();
    Consumer<String> next =
        wanted -> {
          String row = rows.hasNext() ? rows.next() : "the end";
          count.incrementAndGet();
          if (!row.equals(wanted)) {
            throw new IllegalStateException(
                "row " + count + " is " + shortened(row) + ", expected " + shortened(wanted));
          }
        };
    expected.map(String::valueOf).forEachOrdered(next);
    next.accept("the end");
  }

  private static String shortened(String text) {
    return text.substring(0, Math.min(text.length(), 600));
  }

  /** The items by key, with the keys in the order that they first come. */
  static <T, K> Map<K, List<T>> grouped(Stream<T> items, Function<T, K> key) {
    return items.collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
  }

  static <T> T last(List<T> items) {
    return items.get(items.size() - 1);
  }

  static String joined(int count, String separator, IntFunction<String> part) {
    return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining(separator));
  }
}
