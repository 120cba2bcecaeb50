package io.mapwright.expression;

import java.util.function.Consumer;

/**
 * Puts a group's numbers in order for MEDIAN and PERCENTILE, wherever the run has room for them.
 */
public interface NumberSorter {
  void add(Number value);

  /** Hands over the numbers from the lowest, and lets go of them. */
  void drain(Consumer<Number> taker);
}
