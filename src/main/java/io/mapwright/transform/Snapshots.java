package io.mapwright.transform;

/** The rule by which a snapshot that lacks many keys is taken to be broken. */
public final class Snapshots {
  /** With fewer rows than this, losing most of them is no sign of a broken snapshot. */
  private static final int MASS = 100;

  private Snapshots() {}

  /** Whether so many of the current rows are gone that a load should stop. */
  public static boolean losesMost(long gone, long current) {
    return current >= MASS && 2 * gone > current;
  }
}
