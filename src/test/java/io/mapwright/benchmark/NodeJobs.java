package io.mapwright.benchmark;

import static io.mapwright.benchmark.Workbench.grouped;
import static io.mapwright.benchmark.Workbench.last;
import static java.util.Comparator.comparing;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Each transformation, as the node n between day 1 (a), perhaps day 2 (b), and a file. */
final class NodeJobs {
  private static final String BY_ID = "keys: [{column: `customer_id`}]";
  private static final String THROUGH = "\na -> n -> write";
  private static final String LOOKING = THROUGH + "\nb -> n.lookup";

  private NodeJobs() {}

  static Breadth.Job node(String nodes, String columns, Function<Workbench, Stream<?>> expected) {
    return bench ->
        bench.run(
            bench.reading("a", 1) + (nodes.contains("\nb ->") ? bench.reading("b", 2) : "") + nodes,
            columns,
            expected.apply(bench));
  }

  static void addTo(Map<String, Breadth.Job> jobs) {
    addStreaming(jobs);
    addGrouping(jobs);
    addPairing(jobs);
    addLookups(jobs);
  }

  private static void addStreaming(Map<String, Breadth.Job> jobs) {
    jobs.put(
        "Filter",
        node(
            "filter n {condition: `balance > 5000`}" + THROUGH,
            "customer_id",
            bench -> bench.customers(1).filter(Customer::isRich).map(Customer::id)));
    jobs.put(
        "Router and Union",
        node(
            """
            router n {groups: [{name: `x`, condition: `balance > 5000`}]}
            union u {inputs: [`x`, `y`]}
            a -> n -> u.x
            n.default -> u.y
            u -> write""",
            "customer_id",
            bench -> bench.customers(1).sorted(comparing(row -> !row.isRich())).map(Customer::id)));
    jobs.put(
        "Select",
        node(
            "select n {columns: [{column: `balance`, as: `v`, type: `double`}]}" + THROUGH,
            "v",
            bench ->
                bench.customers(1).map(row -> row.balance().stripTrailingZeros().toPlainString())));
    jobs.put(
        "Sequence and Update Strategy",
        node(
            "sequence s {begin: `at-start`}\nupdate-strategy n\ns -> n" + THROUGH,
            "NEXTVAL, customer_id",
            bench -> {
              AtomicInteger next = new AtomicInteger();
              return bench.customers(1).map(row -> next.incrementAndGet() + "," + row.id());
            }));
    jobs.put(
        "Normalizer",
        node(
            "normalizer n {repeated: [{name: `v`, columns: [`name`, `email`, `city`]}]}" + THROUGH,
            "v",
            bench ->
                bench.customers(1).flatMap(row -> Stream.of(row.name(), row.email(), row.city()))));
  }

  private static void addGrouping(Map<String, Breadth.Job> jobs) {
    jobs.put(
        "Sorter",
        node(
            "sorter n {keys: [{column: `city`}, {column: `balance`}]}" + THROUGH,
            "customer_id",
            bench ->
                bench
                    .customers(1)
                    .sorted(comparing(Customer::city).thenComparing(Customer::balance))
                    .map(Customer::id)));
    jobs.put(
        "Rank",
        node(
            "rank n {column: `balance`, count: 3, groupBy: [`city`]}" + THROUGH,
            "customer_id",
            bench ->
                new TreeMap<>(grouped(bench.customers(1), Customer::city))
                    .values().stream()
                        .flatMap(
                            city ->
                                city.stream()
                                    .sorted(comparing(Customer::balance).reversed())
                                    .limit(3))
                        .map(Customer::id)));
    jobs.put(
        "Aggregator, a group for each row",
        node(
            "aggregator n {groupBy: [`email`], columns: [{name: `v`, expression: `SUM(balance)`}]}"
                + THROUGH,
            "v",
            bench -> bench.customers(1).map(Customer::balance)));
    jobs.put(
        "Aggregator, median and deviation of five groups",
        node(
            """
            aggregator n {groupBy: [`segment`], columns: [
              {name: `middle`, expression: `MEDIAN(balance)`, type: `decimal(9,3)`},
              {name: `spread`, expression: `STDDEV(balance)`, type: `decimal(9,3)`}]}"""
                + THROUGH,
            "middle, spread",
            bench ->
                grouped(bench.customers(1), Customer::segment).values().stream()
                    .map(NodeJobs::medianAndDeviation)));
    jobs.put(
        "Deduplicate",
        node(
            "deduplicate n {keys: [`name`, `city`], differing: `last`}" + THROUGH,
            "customer_id",
            bench ->
                grouped(bench.customers(1), row -> row.name() + row.city()).values().stream()
                    .map(rows -> last(rows).id())));
  }

  private static String medianAndDeviation(List<Customer> rows) {
    double[] values =
        rows.stream().mapToDouble(row -> row.balance().doubleValue()).sorted().toArray();
    double mean = Arrays.stream(values).average().orElseThrow();
    double squares = Arrays.stream(values).map(value -> Math.pow(value - mean, 2)).sum();
    return String.format(
        Locale.ROOT,
        "%.3f,%.3f",
        (values[(values.length - 1) / 2] + values[values.length / 2]) / 2,
        Math.sqrt(squares / (values.length - 1)));
  }

  private static void addPairing(Map<String, Breadth.Job> jobs) {
    jobs.put(
        "Joiner",
        node(
            "joiner n {join: `full`, " + BY_ID + "}\na -> n.left\nb -> n.right\nn -> write",
            "customer_id, city_right",
            bench -> {
              Map<Integer, Customer> right = byId(bench, 2);
              return Stream.concat(
                  bench
                      .customers(1)
                      .map(Customer::id)
                      .map(id -> id + "," + (right.containsKey(id) ? right.get(id).city() : "")),
                  bench
                      .customers(2)
                      .filter(row -> row.id() > bench.rows())
                      .map(row -> row.id() + "," + row.city()));
            }));
    jobs.put(
        "Exists, text key",
        node(
            "exists n {keys: [{column: `email`}]}\nb -> n.other" + THROUGH,
            "customer_id",
            bench -> {
              Set<String> known =
                  bench.customers(2).map(Customer::email).collect(Collectors.toSet());
              return bench
                  .customers(1)
                  .filter(row -> known.contains(row.email()))
                  .map(Customer::id);
            }));
    jobs.put(
        "Change Capture",
        node(
            "change-capture n {" + BY_ID + "}\na -> n.before\nb -> n.after\nn -> write",
            "customer_id, change_code",
            bench -> {
              Map<Integer, Customer> before = byId(bench, 1);
              Map<Integer, Customer> after = byId(bench, 2);
              return Stream.concat(
                  bench
                      .customers(2)
                      .filter(row -> !row.equals(before.get(row.id())))
                      .map(row -> row.id() + (before.containsKey(row.id()) ? ",3" : ",1")),
                  bench
                      .customers(1)
                      .filter(row -> !after.containsKey(row.id()))
                      .map(row -> row.id() + ",2"));
            }));
  }

  private static void addLookups(Map<String, Breadth.Job> jobs) {
    jobs.put(
        "Lookup, range",
        node(
            """
            lookup n {fromLink: true, several: `last`, returns: [{column: `customer_id`}],
              conditions: [{column: `customer_id`, is: `at-most`}]}"""
                + LOOKING,
            "customer_id, customer_id_prev",
            NodeJobs::nearestBelow));
    jobs.put(
        "Lookup, overlapping ranges in a stated order",
        node(
            """
            expression e {columns: [{name: `until`, expression: `customer_id * 2`}]}
            lookup n {fromLink: true, several: `first`, returns: [{column: `customer_id`}],
              order: [{column: `until`, descending: true}], conditions: [
              {column: `customer_id`, is: `at-most`}, {column: `until`, is: `at-least`, input: `customer_id`}]}
            b -> e -> n.lookup"""
                + THROUGH,
            "customer_id, customer_id_prev",
            NodeJobs::nearestBelow));
    jobs.put(
        "Lookup, dynamic, skewed key",
        node(
            """
            lookup n {fromLink: true, dynamic: true, several: `first`,
              conditions: [{column: `segment`}], returns: [{column: `name`}]}"""
                + LOOKING,
            "NewLookupRow",
            bench -> {
              Map<String, String> cached = new HashMap<>();
              bench
                  .customers(2)
                  .forEach(
                      row ->
                          cached.merge(
                              row.segment(), row.name(), (a, b) -> a.compareTo(b) < 0 ? a : b));
              return bench
                  .customers(1)
                  .map(row -> row.name().equals(cached.put(row.segment(), row.name())) ? 0 : 2);
            }));
    jobs.put(
        "Lookup, unconnected",
        bench -> {
          Map<Integer, Customer> known = byId(bench, 2);
          return node(
                  bench.reading("b", 2).replace("input", "file")
                      + """
                      lookup city {unconnected: true, dataset: `b`,
                        conditions: [{column: `customer_id`}], returns: [{column: `city`}]}
                      expression n {columns: [{name: `v`, expression: `NVL(:LKP.city(customer_id), '?')`}]}"""
                      + THROUGH,
                  "v",
                  unused ->
                      bench
                          .customers(1)
                          .map(
                              row ->
                                  known.containsKey(row.id()) ? known.get(row.id()).city() : "?"))
              .perform(bench);
        });
  }

  /** Each id with the highest that day 2 has up to it. No two neighbours are gone that day. */
  private static Stream<String> nearestBelow(Workbench bench) {
    Map<Integer, Customer> known = byId(bench, 2);
    return bench
        .customers(1)
        .map(Customer::id)
        .map(id -> id + "," + (known.containsKey(id) ? id : id > 1 ? id - 1 : ""));
  }

  private static Map<Integer, Customer> byId(Workbench bench, int day) {
    return bench.customers(day).collect(Collectors.toMap(Customer::id, row -> row));
  }
}
