package io.mapwright.benchmark;

import io.mapwright.cases.Examples;
import io.mapwright.designer.model.Document;
import io.mapwright.mapping.Node;
import io.mapwright.transform.expression.ExpressionSettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.control.Labeled;

/** Times the real window from an edit until the preview of 10,000 rows shows the new count. */
public final class RefreshBenchmark {
  private static final int ROWS = 10_000;
  private static final int EDITS = 25;

  private String awaited = "";
  private volatile CompletableFuture<Long> shown = new CompletableFuture<>();

  private RefreshBenchmark() {}

  public static void main(String[] arguments) throws Exception {
    try (ShownWindow window = new ShownWindow()) {
      new RefreshBenchmark().measure(window);
    }
  }

  private void measure(ShownWindow window) throws Exception {
    Path file = Examples.copy("scd2-flag", window.folder());
    Files.writeString(
        file.resolveSibling("sample.sql"),
        """
        delete from EMP;
        delete from EMP_SCD2_FLAG;
        with recursive n(i) as (select 1 union all select i + 1 from n where i < %d)
        insert into EMP select i, 'NAME' || i, 'CLERK', i, 10 from n;
        insert into EMP_SCD2_FLAG select EMPNO, EMPNO, ENAME, JOB, SAL + (EMPNO %% 10 = 0), DEPTNO, 'Y' from EMP;
        """
            .formatted(ROWS),
        StandardOpenOption.APPEND);
    window.show(file.getParent());
    ShownWindow.onUi(() -> window.scene().addPostLayoutPulseListener(() -> look(window.scene())));
    Document document = window.open(file);
    time(ROWS / 10, () -> window.workspace().commands().run("preview"));
    List<Long> millis = new ArrayList<>();
    for (int edit = 1; edit <= EDITS; edit++) {
      Record changed =
          ExpressionSettings.of(
              ExpressionSettings.Port.of(
                  "action",
                  "IIF(ISNULL(EMPKEY), 'I', IIF(DIFFERS(JOB, JOB_prev) OR DIFFERS(SAL, SAL_prev) OR MOD(EMPNO, 10) = 1 AND EMPNO < "
                      + 10 * edit
                      + ", 'U', 'NC'))"));
      millis.add(
          time(
              ROWS / 10 + edit,
              () -> document.edit("Edit", mapping -> mapping.with(Node.of("classify", changed)))));
    }
    System.out.println(
        "preview refresh: the first "
            + millis.get(0)
            + " ms, median "
            + millis.stream().sorted().toList().get(EDITS / 2)
            + " ms");
  }

  private void look(Scene scene) {
    javafx.scene.Node bar = awaited.isEmpty() ? null : scene.lookup(".grid-bar");
    if (bar != null
        && bar.lookupAll(".count-chip").stream()
            .anyMatch(chip -> ((Labeled) chip).getText().replace(",", "").equals(awaited))) {
      awaited = "";
      shown.complete(System.nanoTime());
    }
  }

  private long time(int updated, Runnable action) throws Exception {
    // As a person pauses between edits.
    Thread.sleep(500);
    shown = new CompletableFuture<>();
    long start = System.nanoTime();
    Platform.runLater(
        () -> {
          awaited = updated + " updated";
          action.run();
        });
    return TimeUnit.NANOSECONDS.toMillis(shown.get(1, TimeUnit.MINUTES) - start);
  }
}
