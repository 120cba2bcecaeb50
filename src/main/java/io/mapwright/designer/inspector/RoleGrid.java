package io.mapwright.designer.inspector;

import io.mapwright.designer.form.Parts;
import io.mapwright.designer.form.ProblemBoxes;
import io.mapwright.designer.form.Slot;
import io.mapwright.designer.form.ValueField;
import io.mapwright.designer.ui.Controls;
import io.mapwright.designer.ui.Labels;
import io.mapwright.mapping.binding.Problem;
import io.mapwright.mapping.settings.Settings;
import io.mapwright.transform.dimension.DimensionSettings;
import io.mapwright.transform.dimension.Purpose;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** A Dimension's grid, which gives each of the table's columns its purpose and its feed. */
final class RoleGrid extends ColumnGrid<RoleGridModel.Line> {
  private static final String LEFT_OUT = "(left out)";

  private final RoleGridModel model;

  RoleGrid(NodeModel node, Slot columns) {
    super(node, columns, "Choose a table to see its columns.");
    model = new RoleGridModel(node);
    headings
        .getChildren()
        .addAll(
            Labels.styled("Purpose", "muted", "grid-purpose"), Labels.styled("Fed by", "muted"));
  }

  @Override
  List<RoleGridModel.Line> lines() {
    return model.lines();
  }

  @Override
  Row<RoleGridModel.Line> newRow(String column) {
    return new GridRow(column);
  }

  private static String inWords(Optional<Purpose> purpose) {
    return purpose.map(chosen -> Parts.sentence(chosen.inWords())).orElse(LEFT_OUT);
  }

  private final class GridRow implements Row<RoleGridModel.Line> {
    private final Label detail = new Label();
    private final ComboBox<String> purpose = Parts.styled(new ComboBox<>(), "grid-purpose");
    private final ValueField feed =
        Parts.styled(new ValueField(this::type, () -> false), "code", "grid-feed");
    private final Button forget;
    private final ProblemBoxes problemBoxes = new ProblemBoxes(node);
    private final VBox box;
    private RoleGridModel.Line shown;

    GridRow(String column) {
      shown = new RoleGridModel.Line(column, "", true, -1, Optional.empty(), "");
      List<Optional<Purpose>> choices =
          Stream.concat(
                  Arrays.stream(Purpose.values()).map(Optional::of),
                  Stream.of(Optional.<Purpose>empty()))
              .toList();
      choices.forEach(choice -> purpose.getItems().add(inWords(choice)));
      purpose.setVisibleRowCount(choices.size());
      Controls.named(purpose, "purpose:" + column, "Purpose of " + column);
      purpose.setTooltip(Parts.tooltip(help("purpose")));
      purpose
          .getSelectionModel()
          .selectedIndexProperty()
          .addListener(
              (observed, before, index) -> {
                if (index.intValue() >= 0
                    && !choices.get(index.intValue()).equals(shownPurpose())) {
                  model.setPurpose(shown, choices.get(index.intValue()));
                }
              });
      Controls.named(feed, "feed:" + column, "What feeds " + column);
      feed.offer(() -> model.feeds(shown));
      feed.setTooltip(Parts.tooltip(help("from")));
      forget =
          Parts.sign(
              "×",
              "Remove " + column,
              () -> model.setPurpose(shown, Optional.empty()),
              "entry-remove");
      box =
          Parts.stack(
              Parts.styled(
                  new HBox(nameCell(column, detail), purpose, Parts.growing(feed), forget),
                  "grid-row"),
              problemBoxes);
    }

    private static String help(String setting) {
      return Settings.field(DimensionSettings.Role.class, setting).help();
    }

    private Optional<Purpose> shownPurpose() {
      return shown.role().map(DimensionSettings.Role::purpose);
    }

    private void type(String text) {
      feed.standsFor(text);
      model.feed(shown, text);
    }

    @Override
    public Region view() {
      return box;
    }

    @Override
    public void focus(String setting) {
      (setting.endsWith(".from") && feed.isVisible() ? feed : purpose).requestFocus();
    }

    @Override
    public void show(RoleGridModel.Line line, List<Problem> problems) {
      shown = line;
      detail.setText(line.detail());
      purpose.setValue(inWords(shownPurpose()));
      feed.setPromptText(line.otherwise());
      feed.show(line.role().map(role -> role.from().text()).orElse(""));
      Parts.showIf(line.known() && line.takesFeed(), feed);
      Parts.showIf(!line.known(), forget);
      problemBoxes.show(problems);
    }
  }
}
