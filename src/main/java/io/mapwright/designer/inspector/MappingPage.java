package io.mapwright.designer.inspector;

import io.mapwright.designer.form.Form;
import io.mapwright.designer.form.FormBuilder;
import io.mapwright.designer.form.ParagraphEditor;
import io.mapwright.designer.form.Parts;
import io.mapwright.designer.ui.Labels;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** The mapping's description, parameters, datasets, write order and rejects. */
final class MappingPage {
  private MappingPage() {}

  static Page of(MappingModel model) {
    Form form =
        new FormBuilder(model)
            .showing(path -> !List.of("nodes", "links", "layout").contains(path))
            .using(slot -> slot.path().equals("description"), ParagraphEditor::new)
            .using(slot -> slot.path().equals("datasets"), slot -> new DatasetsEditor(model))
            .using(slot -> slot.path().equals("writeOrder"), slot -> new WriteOrderEditor(model))
            .build();
    Label name = Labels.styled(model.document.name(), "inspector-name");
    model.onChange(() -> name.setText(model.document.name()));
    return new Page(
        model,
        new VBox(Parts.styled(Page.header(name, "Mapping"), "untabbed"), Page.scrolling(form)),
        form::reveal);
  }
}
