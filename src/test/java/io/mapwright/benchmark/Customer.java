package io.mapwright.benchmark;

import java.math.BigDecimal;
import java.time.LocalDate;

/** A row of a snapshot, for working out what a job must give. */
record Customer(
    int id,
    String name,
    String email,
    String city,
    String segment,
    BigDecimal balance,
    LocalDate signup) {
  static final String COLUMNS =
      "customer_id integer, name, email, city, segment, balance decimal(12,2), signup_date date";

  static Customer of(String line) {
    String[] cells = line.split(",", -1);
    return new Customer(
        Integer.parseInt(cells[0]),
        cells[1],
        cells[2],
        cells[3],
        cells[4],
        new BigDecimal(cells[5]),
        LocalDate.parse(cells[6]));
  }

  boolean isRich() {
    return balance.compareTo(BigDecimal.valueOf(5000)) > 0;
  }

  /** The row as its file has it. */
  @Override
  public String toString() {
    return id + "," + name + "," + email + "," + city + "," + segment + "," + balance + ","
        + signup;
  }
}
