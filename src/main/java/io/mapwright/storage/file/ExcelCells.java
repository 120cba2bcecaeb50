package io.mapwright.storage.file;

import io.mapwright.data.Kind;
import io.mapwright.data.Names;
import io.mapwright.data.TextValues;
import io.mapwright.data.ValueException;
import io.mapwright.data.Values;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.jspecify.annotations.Nullable;

/** What the cells of a workbook mean: it keeps dates as numbers, and numbers as doubles. */
final class ExcelCells {
  /** The digits of a number that a spreadsheet keeps and shows. */
  static final int DIGITS = 15;

  /** Before this day, spreadsheets count a 29 February 1900 that never was. */
  static final LocalDate FIRST_SURE_DAY = LocalDate.of(1900, 3, 1);

  static final LocalDate DAY_ZERO = LocalDate.of(1899, 12, 30);
  static final long MILLIS_PER_DAY = 86_400_000;

  private static final int DAYS_TO_YEAR_10000 = 2_958_466;
  private static final Pattern LITERALS = Pattern.compile("\"[^\"]*\"|\\\\.|[_*].|\\[[^]]*]");
  private static final Pattern ERROR = Pattern.compile("#(N/A|NAME\\?|[A-Z/0]+!)");
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

  private enum Look {
    NUMBER,
    DATE,
    CLOCK,
    ZERO_PADDED
  }

  private final boolean from1904;
  private final boolean calculated;
  private final Map<String, Look> looks = new HashMap<>();

  ExcelCells(boolean from1904, boolean calculated) {
    this.calculated = calculated;
    this.from1904 = from1904;
  }

  /** The cell as a {@link RawRow} holds it. A formula gives the result that was saved with it. */
  @Nullable Object value(Cell cell) {
    Object value = cell.getValue();
    String raw = Objects.requireNonNullElse(cell.getRawValue(), "");
    boolean formula = cell.getType() == CellType.FORMULA;
    if (cell.getType() == CellType.ERROR || (formula && ERROR.matcher(raw).matches())) {
      return new ValueException("the cell holds the error " + Values.quoted(raw));
    }
    // An empty result is empty text in a workbook that was calculated, and missing in any other.
    if (formula && value == null && (cell.getRawValue() == null || !calculated)) {
      return new ValueException("the cell's formula has no saved result");
    }
    if (value instanceof BigDecimal number) {
      try {
        return number((BigDecimal) TextValues.parse(Kind.DECIMAL, number.toString()), cell);
      } catch (ValueException e) {
        return e;
      }
    }
    if (value instanceof String text) {
      return text.isEmpty() ? null : unescape(text);
    }
    return value;
  }

  private Object number(BigDecimal number, Cell cell) {
    String format = Objects.requireNonNullElse(cell.getDataFormatString(), "");
    int id = Objects.requireNonNullElse(cell.getDataFormatId(), 0);
    // These built-in formats are East Asian dates, which a workbook does not spell out.
    boolean builtInDate = (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
    Look look = builtInDate ? Look.DATE : looks.computeIfAbsent(format, ExcelCells::look);
    if (look == Look.DATE || (look == Look.CLOCK && number.compareTo(BigDecimal.ONE) < 0)) {
      return temporal(number.doubleValue(), look);
    }
    BigDecimal bare = number.stripTrailingZeros();
    if (bare.scale() > 0) {
      return bare.precision() > DIGITS ? (Object) number.doubleValue() : bare;
    }
    String digits = bare.toPlainString();
    return look == Look.ZERO_PADDED && bare.signum() >= 0 && digits.length() < format.length()
        ? "0".repeat(format.length() - digits.length()) + digits
        : bare.setScale(0);
  }

  private static Look look(String format) {
    String codes = Names.fold(LITERALS.matcher(format).replaceAll(""));
    if (format.matches("00+")) {
      return Look.ZERO_PADDED;
    }
    if (codes.matches(".*[hs].*") && !codes.matches(".*[dy].*")) {
      return Look.CLOCK;
    }
    return codes.matches(".*[dmy].*") ? Look.DATE : Look.NUMBER;
  }

  private Object temporal(double days, Look look) {
    if (days < 0 || days >= DAYS_TO_YEAR_10000) {
      throw new ValueException(Values.quoted(days) + " is formatted as a date, but is none");
    }
    LocalDateTime time =
        (from1904 ? LocalDate.of(1904, 1, 1) : DAY_ZERO)
            .atStartOfDay()
            .plus(Math.round(days * MILLIS_PER_DAY), ChronoUnit.MILLIS);
    if (look == Look.CLOCK) {
      return Values.text(time).substring("2024-03-01 ".length());
    }
    LocalDateTime real = time.toLocalDate().isBefore(FIRST_SURE_DAY) ? time.plusDays(1) : time;
    return real.toLocalTime().equals(LocalTime.MIDNIGHT) ? real.toLocalDate() : real;
  }

  /** Spells the characters that XML cannot hold as {@code _x000D_}, as spreadsheets do. */
  static String escape(String text) {
    StringBuilder escaped = new StringBuilder(0);
    int copied = 0;
    for (int i = 0; i < text.length(); i++) {
      char character = text.charAt(i);
      if ((character < ' ' && character != '\n' && character != '\t')
          || character >= '\uFFFE'
          || (character == '_' && text.startsWith("x", i + 1))) {
        escaped.append(text, copied, i).append("_x%04X_".formatted((int) character));
        copied = i + 1;
      }
    }
    return copied == 0 ? text : escaped.append(text, copied, text.length()).toString();
  }

  private static String unescape(String text) {
    return !text.contains("_x")
        ? text
        : ESCAPE
            .matcher(text)
            .replaceAll(
                code ->
                    Matcher.quoteReplacement(
                        String.valueOf((char) Integer.parseInt(code.group(1), 16))));
  }
}
