package io.mapwright.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class CasingTest {
  @Test
  void longTextChangesCaseAsAWhole() {
    for (String unit : List.of("straße İz𐐀𐐨", "ΟΔΟΣ ΟΣΟΣ ΣΟ. ", "ΟΣΟ")) {
      String text = unit.repeat(700);
      assertThat(Casing.upper(text)).isEqualTo(text.toUpperCase(Locale.ROOT));
      assertThat(Casing.lower(text)).isEqualTo(text.toLowerCase(Locale.ROOT));
    }
  }

  @Test
  void aSigmaIsFinalOnlyAtTheEndOfAWord() {
    assertThat(Casing.lower("Σ ΣΑΣ, Α\u0301Σ ΑΣ'Α 1Σ")).isEqualTo("σ σας, α\u0301ς ασ'α 1σ");
    assertThat(Casing.lower("Σ".repeat(100_000))).isEqualTo("σ".repeat(99_999) + "ς");
  }
}
