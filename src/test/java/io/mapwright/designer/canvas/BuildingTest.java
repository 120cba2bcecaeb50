package io.mapwright.designer.canvas;

import static io.mapwright.mapping.edit.SampleMappings.PAY;
import static io.mapwright.mapping.edit.SampleMappings.text;
import static org.assertj.core.api.Assertions.assertThat;

import io.mapwright.mapping.Dataset;
import io.mapwright.mapping.Layout;
import io.mapwright.mapping.Link;
import io.mapwright.mapping.Mapping;
import io.mapwright.mapping.Node;
import io.mapwright.mapping.edit.Linking;
import io.mapwright.mapping.edit.WriteOrderTest;
import io.mapwright.storage.TestDatabase;
import io.mapwright.storage.connection.ConnectionsFile;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Point2D;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import org.junit.jupiter.api.Test;

/** Going back and forth between the canvas and the inspector while a mapping is built. */
class BuildingTest extends CanvasBase {
  @Test
  void escapeLeadsFromTheSettingsBackToTheCanvas() {
    begin(PAY);
    for (String node : List.of("rich", "pay", "out")) {
      canvas.select(node);
      type(KeyCode.ENTER);
      waitUntil(() -> lookup("#inspector").query().isFocusWithin());
      type(KeyCode.ESCAPE, KeyCode.F);

      assertThat(place(node).view()).isEqualTo(Layout.View.FOLDED);
    }
  }

  @Test
  void aNameTypedBeforeItsFieldIsDrawnIsKept() {
    begin(PAY);
    canvas.select("pay");
    Button add = (Button) waitFor("+ Add column");

    interact(
        () -> {
          add.fire();
          stage
              .getScene()
              .getFocusOwner()
              .fireEvent(
                  new KeyEvent(
                      KeyEvent.KEY_TYPED, "z", "", KeyCode.UNDEFINED, false, false, false, false));
        });
    type(KeyCode.ENTER);

    assertThat(text(mapping(), "pay", "columns[1].name")).isEqualTo("z");
  }

  @Test
  void theFocusStaysInTheInspectorWhenItsFieldIsUndone() {
    begin(PAY);
    canvas.select("pay");
    click("+ Add column");

    push(KeyCode.SHORTCUT, KeyCode.Z);

    assertThat(mapping()).isEqualTo(PAY);
    waitUntil(() -> lookup("#inspector").query().equals(stage.getScene().getFocusOwner()));
  }

  @Test
  void keysReachTheCanvasAfterAClickOnFitAndRedoHasItsOtherShortcut() {
    begin(PAY);
    canvas.select("dept");
    click("#canvas-fit");

    type(KeyCode.DELETE).push(KeyCode.SHORTCUT, KeyCode.Z);
    assertThat(mapping()).isEqualTo(PAY);
    push(KeyCode.SHORTCUT, KeyCode.Y);

    assertThat(mapping().node("dept")).isEmpty();
  }

  @Test
  void aNodeAddedAtTheEdgeHasRoomForItsNextLink() {
    begin(PAY);
    canvas.select("dept");
    for (int added = 0; added < 6; added++) {
      type(KeyCode.A).write("sorter").type(KeyCode.ENTER);
    }

    Point2D beyond = canvas.output("sorter_6", "").add(50, 0);
    boolean inView = canvas.read(model -> model.viewport().visible().contains(beyond));
    assertThat(inView).isTrue();
  }

  @Test
  void theNodeThatALinkEntersIsSelected() {
    begin(Linking.unlink(PAY, Link.of("rich", "out")));

    canvas.link("rich", "out");

    assertThat(onUi(() -> List.copyOf(document.selectedNodes()))).containsExactly("out");
  }

  @Test
  void theInspectorWaitsForTheEndOfADrag() {
    begin(PAY);

    canvas.hold(canvas.title("dept"), canvas.title("dept").add(100, 0));
    assertThat(onUi(() -> lookup("#node-name").tryQuery())).isEmpty();
    release(MouseButton.PRIMARY);

    waitFor("#node-name");
  }

  @Test
  void aTableIsDraggedInAsASourceALookupAndATarget() {
    try (TestDatabase database = TestDatabase.Product.SQLITE.create(temporary)) {
      database.execute("create table staff (id integer primary key)");
      ConnectionsFile.EMPTY
          .with("dev", ConnectionsFile.Entry.of("warehouse", database.url()))
          .write(project.resolve(ConnectionsFile.NAME));
      restart(Optional.of(project));
      begin(Mapping.EMPTY);
      clickOn(waitFor("warehouse")).type(KeyCode.RIGHT);

      List<String> uses = List.of("Source", "Lookup", "Target");
      for (String use : uses) {
        canvas.dropFrom(inTree("staff"), new Point2D(100 + 232 * uses.indexOf(use), 40));
        waitFor("Use staff as");
        write(use).type(KeyCode.ENTER);
        waitUntil(() -> document.mapping().nodes().size() > uses.indexOf(use));
      }

      assertThat(mapping().nodes())
          .extracting(Node::name)
          .containsExactly("staff", "staff_lookup", "staff_target");
      assertThat(mapping().datasets()).extracting(Dataset::table).containsExactly("staff");
    }
  }

  private javafx.scene.Node inTree(String text) {
    waitUntil(() -> lookup("#project-tree").lookup(text).tryQuery().isPresent());
    return onUi(() -> lookup("#project-tree").lookup(text).query());
  }

  @Test
  void aDimensionLinkedToAStatedTargetShowsThatItWritesBeforeIt() {
    begin(WriteOrderTest.APART);
    waitForTasks();

    canvas.link("dim", "facts");

    assertThat(mapping().writeOrder()).containsExactly("log", "dim", "facts");
    String subtitle = canvas.read(model -> model.diagram().box("dim").card().subtitle());
    assertThat(subtitle).endsWith("writes 2nd");
  }
}
