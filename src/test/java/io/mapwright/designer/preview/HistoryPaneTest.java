package io.mapwright.designer.preview;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.control.TreeView;
import javafx.scene.input.ContextMenuEvent;
import org.junit.jupiter.api.Test;

class HistoryPaneTest extends PaneTest {
  private static final String SEED =
      """
      create table supplier (supplier_key integer primary key, supplier_code varchar(10), supplier_name varchar(40),
        supplier_state varchar(2), start_date date, end_date date);
      insert into supplier values (1, 'ABC', 'Acme', 'CA', '2020-01-01', '2020-12-31'), (2, 'ABC', 'Acme', 'NV', '2021-01-01', NULL)
      """;

  @Test
  void showsAKeysVersionsAndTheTableAsOfADate() throws IOException {
    openSuppliers("");
    command("history-tab");
    command("preview");
    waitForText("#timeline", "3 versions");
    waitForText("#timeline", "Version 3 · new");
    assertThat(waitForText("#timeline", "NV").getPseudoClassStates())
        .contains(PseudoClass.getPseudoClass("changed"));
    assertThat(waitForText("#timeline", "Acme").getPseudoClassStates())
        .doesNotContain(PseudoClass.getPseudoClass("changed"));

    enter("#as-of .text-field", "2020-12-31");
    waitUntil(() -> sizeOf("#history") == 1);
    waitForText("#history", "CA");
    enter("#as-of .text-field", "2021-01-01");
    waitUntil(() -> rowsOf("#history").size() == 1 && rowsOf("#history").get(0).contains("NV"));
  }

  @Test
  void theAuditNamesTheKeysAtFault() throws IOException {
    openSuppliers(
        ", (3, 'DEF', 'Delta', 'NY', '2020-01-01', NULL), (4, 'DEF', 'Delta', 'NJ', '2022-01-01', NULL)");
    command("audit");
    waitForText("#audit-summary", "in 4 rows of 2 keys");
    waitUntil(
        () ->
            rowsOf("#audit").stream()
                .anyMatch(row -> row.contains("DEF") && row.contains("several current rows")));
    assertThat(onUi(() -> rowsOf("#audit"))).noneMatch(row -> row.contains("ABC"));
    selectRow("#audit", 0);
    waitForText("#audit-detail", "DEF");

    // In one turn, so that the audit cannot end before it is cancelled.
    interact(
        () ->
            Stream.of("#audit-again", "#cancel-audit")
                .forEach(id -> lookup(id).queryButton().fire()));
    waitForTasks();
    waitFor("The audit was cancelled.");
    click("#audit-again");
    waitForText("#audit-summary", "in 4 rows of 2 keys");
  }

  @Test
  void aTableInTheProjectTreeCanBeAudited() throws IOException {
    openSuppliers("");

    restart(Optional.of(project));
    TreeView<?> tree = (TreeView<?>) waitFor("#project-tree");
    selectInTree(tree, "supplier");
    // The headless platform makes no menu request out of a right click.
    interact(
        () ->
            tree.fireEvent(
                new ContextMenuEvent(
                    ContextMenuEvent.CONTEXT_MENU_REQUESTED, 0, 0, 200, 200, false, null)));
    click("Audit history");
    waitForText("#audit-summary", "No faults in 2 rows of 1 key");
  }

  /** Selects the table's branch, unfolding the tree until it is there. */
  private void selectInTree(TreeView<?> tree, String table) {
    waitUntil(
        () -> {
          tree.getRoot().getChildren().forEach(branch -> branch.setExpanded(true));
          IntStream.range(0, tree.getExpandedItemCount())
              .filter(row -> tree.getTreeItem(row).getValue().toString().contains(table))
              .forEach(tree.getSelectionModel()::select);
          return String.valueOf(tree.getSelectionModel().getSelectedItem()).contains(table);
        });
  }

  private void openSuppliers(String moreRows) throws IOException {
    Path mapping = io.mapwright.cases.Examples.copy("scd2-dates", project);
    Files.writeString(project.resolve("sample.sql"), SEED + moreRows);
    Files.writeString(
        project.resolve("day-2.csv"), "supplier_code,supplier_name,supplier_state\nABC,Acme,IL\n");
    open(mapping);
  }
}
