package io.mapwright.designer.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapwright.data.Type;
import io.mapwright.designer.model.Document;
import io.mapwright.mapping.Dataset;
import io.mapwright.mapping.Field;
import io.mapwright.mapping.settings.ColumnRef;
import io.mapwright.mapping.settings.DatasetRef;
import io.mapwright.mapping.settings.Settings;
import io.mapwright.transform.dimension.DimensionSettings;
import io.mapwright.transform.dimension.DimensionSettings.Role;
import io.mapwright.transform.dimension.Purpose;
import java.util.List;
import javafx.scene.control.ComboBox;
import org.junit.jupiter.api.Test;

class RoleGridTest extends InspectorRobot {
  private Document openDimension(Role... roles) {
    List<Field> columns =
        List.of(
            Field.of("empno", Type.INTEGER).asKey(),
            Field.of("title", Type.string(20)),
            Field.of("old_title", Type.string(20)));
    Record settings =
        Settings.with(
            Settings.with(
                Settings.defaults(DimensionSettings.class), "dataset", new DatasetRef("dim")),
            "columns",
            List.of(roles));
    Document document =
        open("load", around(settings).with(Dataset.ofTable("dim", "warehouse", "dim", columns)));
    select("middle");
    return document;
  }

  private void choose(String column, String purpose) {
    ComboBox<?> box = (ComboBox<?>) control("purpose:" + column);
    interact(() -> box.getSelectionModel().select(box.getItems().indexOf(purpose)));
  }

  @Test
  void givesColumnsTheirPurposesAndFeeds() {
    Document document = openDimension(Role.of("empno", Purpose.BUSINESS_KEY));
    choose("title", "Overwrite");
    waitForWords("input has no column \"title\"");
    retype("feed:title", "job");
    choose("old_title", "Previous");
    retype("feed:old_title", "title");
    assertThat(setting("middle", "columns"))
        .isEqualTo(
            List.of(
                Role.of("empno", Purpose.BUSINESS_KEY),
                new Role(new ColumnRef("title"), Purpose.OVERWRITE, new ColumnRef("job")),
                new Role(new ColumnRef("old_title"), Purpose.PREVIOUS, new ColumnRef("title"))));
    assertThat(onUi(() -> document.bound().errors())).isEmpty();

    choose("old_title", "(left out)");
    choose("title", "Fixed");
    assertThat(setting("middle", "columns"))
        .isEqualTo(
            List.of(
                Role.of("empno", Purpose.BUSINESS_KEY),
                new Role(new ColumnRef("title"), Purpose.FIXED, new ColumnRef("job"))));
    interact(document::undo);
    waitFor("Overwrite");
  }

  @Test
  void removesAColumnThatIsListedTwiceOrMissing() {
    openDimension(
        Role.of("empno", Purpose.BUSINESS_KEY),
        Role.of("empno", Purpose.FIXED),
        Role.of("gone", Purpose.FIXED));
    waitFor("listed twice");
    click(".write-grid .entry-remove");
    waitFor("not in the table");
    click(".write-grid .entry-remove");
    assertThat(setting("middle", "columns"))
        .isEqualTo(List.of(Role.of("empno", Purpose.BUSINESS_KEY)));
  }
}
