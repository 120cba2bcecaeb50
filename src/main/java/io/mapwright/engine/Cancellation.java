package io.mapwright.engine;

import java.util.concurrent.CompletableFuture;

/** Lets one thread cancel another's work. An interrupt would close an embedded database's file. */
public final class Cancellation {
  private final CompletableFuture<Boolean> asked = new CompletableFuture<>();

  public void cancel() {
    asked.complete(true);
  }

  /** Has the action run on cancelling, or at once if that has happened. */
  public void onCancel(Runnable action) {
    var unused = asked.thenRun(action);
  }

  /** Throws a {@link CancelledException} once the work has been cancelled. */
  public void check() {
    if (asked.isDone()) {
      throw new CancelledException();
    }
  }
}
