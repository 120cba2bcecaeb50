package io.mapwright.designer.form;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SqlEditorTest {
  private static List<String> coloured(String sql) {
    List<String> pieces = new ArrayList<>();
    int at = 0;
    for (CodeBox.Run run : SqlEditor.highlight(sql)) {
      if (!run.styles().contains("plain")) {
        pieces.add(
            run.styles().get(0).replace("token-", "") + " " + sql.substring(at, at + run.length()));
      }
      at += run.length();
    }
    assertThat(at).isEqualTo(sql.length());
    return pieces;
  }

  @Test
  void coloursEachKindOfToken() {
    assertThat(
            coloured(
                "Select sum(q1), \"from\", t.end, orders /* or */ where a in('--', 1.5, $$día) -- not\nasc"))
        .containsExactly(
            "keyword Select",
            "function sum",
            "comment /* or */",
            "keyword where",
            "keyword in",
            "text '--'",
            "number 1.5",
            "parameter $$día",
            "comment -- not",
            "keyword asc");
  }

  @Test
  void whatIsLeftOpenRunsToTheEnd() {
    assertThat(coloured("a = 'b or")).containsExactly("text 'b or");
    String comment = "/* or 😀\n".repeat(20_000);
    assertThat(coloured(comment)).containsExactly("comment " + comment);
  }
}
