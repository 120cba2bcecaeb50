package io.mapwright.mapping.edit;

import static io.mapwright.mapping.edit.SampleMappings.bind;
import static org.assertj.core.api.Assertions.assertThat;

import io.mapwright.mapping.Link;
import io.mapwright.mapping.Mapping;
import io.mapwright.mapping.Node;
import io.mapwright.mapping.settings.Settings;
import io.mapwright.transform.dimension.DimensionSettings;
import java.util.List;
import org.junit.jupiter.api.Test;

public class WriteOrderTest {
  /** A Dimension that the write order leaves out, and a stated target that nothing feeds yet. */
  public static final Mapping APART =
      SampleMappings.parse(
          """
      "datasets": [
        {"name": "in", "file": "in.csv", "columns": [{"name": "id", "type": "integer"}]},
        {"name": "log", "connection": "db", "table": "log", "columns": [{"name": "id", "type": "integer"}]},
        {"name": "facts", "connection": "db", "table": "facts", "columns": [{"name": "sk", "type": "bigint"}]},
        {"name": "dim", "connection": "db", "table": "dim", "columns": [
          {"name": "sk", "type": "bigint", "key": true}, {"name": "id", "type": "integer"}]}],
      "nodes": [
        {"name": "in", "type": "source", "dataset": "in"},
        {"name": "log", "type": "target", "dataset": "log"},
        {"name": "facts", "type": "target", "dataset": "facts"},
        {"name": "dim", "type": "dimension", "dataset": "dim", "columns": [
          {"column": "sk", "purpose": "surrogate-key"}, {"column": "id", "purpose": "business-key"}]}],
      "links": [{"from": "in", "to": "log"}, {"from": "in", "to": "dim"}],
      "writeOrder": ["log", "facts"]
      """);

  private static final Mapping FEEDING = APART.with(Link.of("dim", "facts"));

  @Test
  void aDimensionThatComesToFeedAStatedTargetWritesBeforeIt() {
    assertThat(WriteOrder.kept(bind(APART), FEEDING).writeOrder())
        .containsExactly("log", "dim", "facts");
  }

  @Test
  void soDoesOneThatIsLinkedFirstAndGivenItsTableAfterwards() {
    Mapping blank = FEEDING.with(Node.of("dim", Settings.defaults(DimensionSettings.class)));

    assertThat(WriteOrder.kept(bind(blank), FEEDING).writeOrder())
        .containsExactly("log", "dim", "facts");
  }

  @Test
  void otherEditsLeaveTheOrderAsTheFileHasIt() {
    for (Mapping edited :
        List.of(
            Renames.node(FEEDING, "dim", "other"),
            Settings.with(FEEDING, "description", "Sales"))) {
      assertThat(WriteOrder.kept(bind(FEEDING), edited)).isEqualTo(edited);
    }
  }
}
