package io.mapwright.expression;

import org.jspecify.annotations.Nullable;

/** One group's progress towards one aggregate's result. */
interface Accumulator {
  /** Takes a value. It never fails, so that a row is in all of a group's aggregates or none. */
  void add(Object value);

  /** Says that no more values will come. */
  default void end() {}

  @Nullable Object result();
}
