package io.mapwright.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** Each family of functions, in one expression over day 1. */
final class FunctionJobs {
  private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("dd.MM.yyyy");

  private FunctionJobs() {}

  private static Breadth.Job inTurn(String expression, Supplier<Function<Customer, Object>> value) {
    return NodeJobs.node(
        "parameters: [{name: `mark`, type: `integer`, defaultValue: `0`}]\n"
            + ("expression n {columns: [{name: `v`, expression: `" + expression + "`}]}\n")
            + "a -> n -> write",
        "v",
        bench -> bench.customers(1).map(value.get()));
  }

  private static Breadth.Job each(String expression, Function<Customer, Object> value) {
    return inTurn(expression, () -> value);
  }

  static void addTo(Map<String, Breadth.Job> jobs) {
    jobs.put(
        "conditions and lists",
        each(
            "DECODE(segment, 'public', 'P', IIF(IN(segment, 'consumer', 'corporate'), GREATEST(name, city), NVL(NULLIF(segment, 'home office'), '-')))",
            row ->
                switch (row.segment()) {
                  case "public" -> "P";
                  case "consumer", "corporate" -> Collections.max(List.of(row.name(), row.city()));
                  case "home office" -> "-";
                  default -> row.segment();
                }));
    jobs.put(
        "text functions",
        each(
            "INITCAP(REPLACESTR(0, LOWER(name), ' ', '.')) || LPAD(SUBSTR(name, 2, 4), 9, '*') || INSTR(email, '@')",
            row ->
                row.name().replace(' ', '.')
                    + "*****"
                    + row.name().substring(1, 5)
                    + (row.email().indexOf('@') + 1)));
    jobs.put(
        "number functions",
        each(
            "ROUND(balance / 7, 2) + MOD(customer_id, 9) + ABS(FLOOR(-balance))",
            row ->
                row.balance()
                    .divide(BigDecimal.valueOf(7), 2, RoundingMode.HALF_UP)
                    .add(BigDecimal.valueOf(row.id() % 9))
                    .add(row.balance().setScale(0, RoundingMode.UP))));
    jobs.put(
        "science and finance",
        each(
            "TO_BIGINT(SQRT(balance) + LN(customer_id) - PMT(0.01, 10, balance))",
            row -> {
              double balance = row.balance().doubleValue();
              return Math.round(
                  Math.sqrt(balance)
                      + Math.log(row.id())
                      + balance * 0.01 / (1 - Math.pow(1.01, -10)));
            }));
    jobs.put(
        "date functions",
        each(
            "TO_CHAR(LAST_DAY(ADD_TO_DATE(signup_date, 'MM', 2)), 'DD.MM.YYYY ') || DATE_DIFF(signup_date, TO_DATE('1970-01-01', 'YYYY-MM-DD'), 'DD')",
            row ->
                YearMonth.from(row.signup()).plusMonths(2).atEndOfMonth().format(DAY)
                    + " "
                    + row.signup().toEpochDay()));
    jobs.put(
        "conversions and tests",
        each(
            "IIF(IS_NUMBER(city) OR IS_DATE(city), 0, TO_DECIMAL(SUBSTR(city, 5))) + TO_INTEGER(balance)",
            row ->
                Integer.parseInt(row.city().substring(4))
                    + row.balance().setScale(0, RoundingMode.HALF_UP).intValue()));
    jobs.put(
        "regular expressions",
        each(
            "REG_EXTRACT(email, '([a-z]+)[.]([a-z]+).*', 2)",
            row -> row.name().substring(row.name().indexOf(' ') + 1).toLowerCase(Locale.ROOT)));
    jobs.put(
        "regular expressions that test and replace",
        each(
            "IIF(REG_MATCH(email, '[a-z.]+[0-9]*7@.+'), 'seven', REG_REPLACE(email, '[0-9]+', '#'))",
            row -> row.id() % 10 == 7 ? "seven" : row.email().replace("" + row.id(), "#")));
    jobs.put(
        "hashes and encodings",
        each(
            "MD5(email) || SHA256(name) || ENC_BASE64(city)",
            row ->
                hash("MD5", row.email())
                    + hash("SHA-256", row.name())
                    + Base64.getEncoder().encodeToString(row.city().getBytes(UTF_8))));
    jobs.put(
        "running totals and values for the next run",
        inTurn(
            "CUME(customer_id) + NVL(MOVINGSUM(customer_id, 2), 0) + SETMAXVARIABLE($$mark, customer_id)",
            () ->
                new Function<>() {
                  long total;
                  int previous;
                  int highest;

                  @Override
                  public Object apply(Customer row) {
                    int pair = previous == 0 ? 0 : previous + row.id();
                    previous = row.id();
                    total += row.id();
                    highest = Math.max(highest, row.id());
                    return total + pair + highest;
                  }
                }));
  }

  private static String hash(String algorithm, String text) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance(algorithm).digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
  }
}
