package io.mapwright.preview;

import static io.mapwright.preview.Staff.lines;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mapwright.data.InvalidException;
import io.mapwright.engine.Cancellation;
import io.mapwright.engine.CancelledException;
import io.mapwright.mapping.Link;
import io.mapwright.preview.grid.Grid;
import io.mapwright.preview.grid.GridRow;
import io.mapwright.preview.grid.RowChange;
import io.mapwright.preview.plan.PlannedTable;
import io.mapwright.preview.trace.Breakpoint;
import io.mapwright.preview.trace.Explanation;
import io.mapwright.preview.trace.Focus;
import io.mapwright.preview.trace.Moment;
import io.mapwright.preview.trace.Timeline;
import io.mapwright.preview.trace.Visit;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SteppingTest {
  private static final String TOTALS =
      """
      {"format": 1, "datasets": [%s, {"name": "totals", "file": "totals.csv", "columns": [{"name": "dname"}, {"name": "total", "type": "bigint"}]}],
       "nodes": [{"name": "emp", "type": "source", "dataset": "emp"}, {"name": "dept", "type": "source", "dataset": "dept"},
        {"name": "join", "type": "joiner", "keys": [{"column": "deptno"}]},
        {"name": "sum", "type": "aggregator", "groupBy": ["dname"], "columns": [{"name": "total", "expression": "SUM(sal)"}]},
        {"name": "totals", "type": "target", "dataset": "totals"}],
       "links": [{"from": "emp", "to": "join", "input": "left"}, {"from": "dept", "to": "join", "input": "right"},
        {"from": "join", "to": "sum"}, {"from": "sum", "to": "totals"}]}
      """
          .formatted(Staff.DATASETS);

  private static final String CAPTURE =
      """
      {"format": 1, "datasets": [%s, {"name": "changes", "file": "changes.csv", "columns": [{"name": "empno", "type": "bigint"}]}],
       "nodes": [{"name": "emp", "type": "source", "dataset": "emp"}, {"name": "dim", "type": "source", "dataset": "dim"},
        {"name": "capture", "type": "change-capture", "keys": [{"column": "empno"}]}, {"name": "changes", "type": "target", "dataset": "changes"}],
       "links": [{"from": "emp", "to": "capture", "input": "after"}, {"from": "dim", "to": "capture", "input": "before"}, {"from": "capture", "to": "changes"}]}
      """
          .formatted(Staff.DATASETS);

  private static final String DIMENSION =
      """
      {"format": 1, "datasets": [%s, {"name": "staff", "connection": "db", "table": "staff", "columns": [{"name": "sk", "type": "integer", "key": true},
         {"name": "empno", "type": "integer"}, {"name": "sal", "type": "integer"}, {"name": "valid_from", "type": "date"}, {"name": "valid_to", "type": "date"}]}],
       "nodes": [{"name": "emp", "type": "source", "dataset": "emp"},
        {"name": "staff", "type": "dimension", "dataset": "staff", "loadDate": "TO_DATE('2024-03-01')", "deletes": "expire", "columns": [
          {"column": "sk", "purpose": "surrogate-key"}, {"column": "empno", "purpose": "business-key"}, {"column": "sal", "purpose": "versioned"},
          {"column": "valid_from", "purpose": "effective-date"}, {"column": "valid_to", "purpose": "expiry-date"}]}],
       "links": [{"from": "emp", "to": "staff"}]}
      """
          .formatted(Staff.DATASETS);

  @TempDir Path folder;
  private Staff staff;

  @BeforeEach
  void open() {
    staff = new Staff(folder);
  }

  @AfterEach
  void close() {
    staff.close();
  }

  private static List<String> way(Timeline timeline, int position) {
    return timeline.at(position).visits().stream().map(Visit::node).toList();
  }

  private static String why(PreviewResult result, int row) {
    Grid changes = result.tables().get(0).changes();
    return result.whyChanged(changes, changes.row(row), new Cancellation()).text();
  }

  @Test
  void stepsByNodeRowAndChange() {
    PreviewResult result = staff.preview(Staff.FLAG);
    Timeline timeline = result.recording().timeline();
    assertThat(timeline.rows()).hasSize(3);
    int first = timeline.nextRow(-1).orElseThrow();
    assertThat(way(timeline, first)).containsExactly("emp", "previous", "classify", "route");
    int second = timeline.nextRow(first).orElseThrow();
    assertThat(way(timeline, second))
        .containsExactlyInAnyOrder(
            "emp", "previous", "classify", "route", "next_key", "insert", "close", "expire");
    assertThat(timeline.previousRow(second)).contains(first);
    assertThat(timeline.nextRow(timeline.size() - 1)).isEmpty();

    Moment classifying = timeline.at(first + 3);
    assertThat(classifying.place()).isEqualTo("emp row 2");
    assertThat(classifying.visit().values())
        .containsEntry("action", "U")
        .containsEntry("SAL_PREV", 2000L);
    assertThat(classifying.visit().evaluations().get(0).steps())
        .anyMatch(
            step ->
                step.text().equals("DIFFERS(sal, sal_prev)") && Boolean.TRUE.equals(step.value()));
    assertThat(classifying.path()).extracting(Link::to).containsExactly("previous", "classify");
    assertThat(timeline.at(second).linkCounts())
        .containsEntry(Link.of("emp", "previous"), 2)
        .containsEntry(Link.of("close", "expire"), 1);

    Grid table = result.tables().get(0).all();
    assertThat(table.asOf(timeline.happenedBy(first)).counts())
        .containsEntry(RowChange.UNCHANGED, 2)
        .containsEntry(RowChange.PENDING, 2);
    assertThat(
            table
                .asOf(timeline.happenedBy(timeline.nextChange(-1).orElseThrow()))
                .only(Set.of(RowChange.INSERT, RowChange.UPDATE))
                .size())
        .isEqualTo(1);
    assertThat(lines(table.asOf(timeline.happenedBy(second))))
        .containsExactly(
            "UNCHANGED 1,1,CLERK,800,Y",
            "UPDATE 2,2,BOSS,2000,Y → N",
            "INSERT 3,2,BOSS,3000,Y",
            "PENDING 4,3,NULL,900,Y");
    assertThat(
            timeline
                .at(timeline.positionOf(table.row(1).causes().get(0)).orElseThrow())
                .visit()
                .node())
        .isEqualTo("expire");
  }

  @Test
  void stopsAtBreakpoints() {
    Timeline timeline = staff.preview(Staff.FLAG).recording().timeline();
    LocalDateTime now = LocalDateTime.of(2024, 1, 1, 0, 0);
    List<Breakpoint> isNew = List.of(new Breakpoint("classify", "action = 'I' AND sal > 100"));
    int stop = timeline.nextBreak(-1, isNew, now).orElseThrow();
    assertThat(timeline.at(stop).row()).isEqualTo(3);
    assertThat(timeline.nextBreak(stop, isNew, now)).isEmpty();
    assertThat(
            timeline
                .at(
                    timeline
                        .nextBreak(-1, List.of(new Breakpoint("expire", "")), now)
                        .orElseThrow())
                .row())
        .isEqualTo(2);
    assertThatThrownBy(
            () -> timeline.nextBreak(-1, List.of(new Breakpoint("route", "acton = 1")), now))
        .isInstanceOf(InvalidException.class)
        .hasMessageContaining("acton");
  }

  @Test
  void stepsShowTheValuesThatVariablesHadThen() {
    Timeline timeline =
        staff
            .preview(
                Staff.FLAG.replace(
                    "{\"name\": \"action\"",
                    "{\"name\": \"sum\", \"expression\": \"sum + sal\", \"variable\": true, \"type\": \"bigint\"}, {\"name\": \"action\""))
            .recording()
            .timeline();
    assertThat(timeline.at(timeline.nextRow(-1).orElseThrow() + 3).visit().values().get("sum"))
        .hasToString("3800");
  }

  @Test
  void explainsTargetRowsAndRowsThatStop() {
    PreviewResult result = staff.preview(Staff.FLAG);
    assertThat(why(result, 0))
        .startsWith("Why is this row updated?")
        .containsSubsequence(
            "emp row 2: empno 2",
            "matched sk 2",
            "action = 'U'",
            "DIFFERS(sal, sal_prev) is true",
            "to_close",
            "DD_UPDATE",
            "flag 'Y' → 'N'")
        .doesNotContain("next_key");
    assertThat(
            result
                .whatBecomesOf(result.recording().rowsOutOf("emp", 0).row(0), new Cancellation())
                .text())
        .containsSubsequence(
            "Why does emp row 1 change no target?",
            "action = 'NC'",
            "stops here: nothing is linked to default");
  }

  @Test
  void previewingAgainForARowCanBeCancelled() {
    PreviewResult result = staff.preview(staff.request(Staff.FLAG).withFocus(Focus.NONE));
    Grid changes = result.tables().get(0).changes();
    Cancellation cancellation = new Cancellation();
    cancellation.cancel();
    assertThatThrownBy(() -> result.whyChanged(changes, changes.row(0), cancellation))
        .isInstanceOf(CancelledException.class);
  }

  @Test
  void explainsARowOutsideTheFocusAlike() {
    for (String mapping : List.of(Staff.FLAG, TOTALS, CAPTURE)) {
      assertThat(why(staff.preview(staff.request(mapping).withFocus(Focus.NONE)), 0))
          .isEqualTo(why(staff.preview(mapping), 0));
    }
  }

  @Test
  void recordsTheSameWhateverTheBudget() {
    staff.database.execute(
        "with recursive n(i) as (select 4 union all select i + 1 from n where i < 900) insert into emp select i, 'J', i, 10 from n");
    for (String mapping : List.of(Staff.FLAG, TOTALS, CAPTURE)) {
      List<Object> ample = allThatItShows(mapping, 1 << 30);
      assertThat(allThatItShows(mapping, 0)).isEqualTo(ample);
      assertThat(allThatItShows(mapping, 500_000)).isEqualTo(ample);
    }
  }

  private List<Object> allThatItShows(String mapping, long budget) {
    PreviewRequest usual = staff.request(mapping);
    PreviewResult result =
        staff.preview(
            PreviewRequest.of(
                usual.job(),
                usual.registry(),
                usual.databases(),
                usual.options().withMemory(budget, folder).withBatchSize(100)));
    List<Object> shown = new ArrayList<>(Staff.lines(result.tables().get(0).all()));
    shown.addAll(Staff.lines(result.recording().rowsOutOf("emp", 0)));
    shown.add(why(result, 0));
    Timeline timeline = result.recording().timeline();
    for (int position = 0; position < timeline.size(); position += 7) {
      Visit visit = timeline.at(position).visit();
      shown.add(List.of(visit.values(), visit.notes(), visit.evaluations(), visit.actions()));
    }
    return shown;
  }

  @Test
  void aJoinOfVeryManyRowsIsRecordedOnlySoFarAndStillExplained() {
    staff.database.execute(
        """
    with recursive n(i) as (select 4 union all select i + 1 from n where i < 500) insert into emp select i, 'J', i, 10 from n;
    with recursive n(i) as (select 3 union all select i + 1 from n where i < 500) insert into dim select i, i, 'J', i, 'Y' from n""");
    PreviewResult result =
        staff.preview(
            CAPTURE
                .replace("change-capture", "joiner")
                .replace("\"after\"", "\"left\"")
                .replace("\"before\"", "\"right\"")
                .replace("{\"column\": \"empno\"}", "{\"column\": \"job\"}"));
    Grid joined = result.tables().get(0).changes();
    GridRow last = joined.row(joined.size() - 1);
    assertThat(joined.size()).isEqualTo(2 + 497 * 498);
    assertThat(result.recording().follows(last.causes().get(0).origin())).isFalse();
    assertThat(result.whyChanged(joined, last, new Cancellation()).text())
        .contains("emp row 500", "joined to dim row");
  }

  @Test
  void explainsTheLastChangesOfARowThatHasVeryMany() {
    staff.database.execute(
        "with recursive n(i) as (select 4 union all select i + 1 from n where i < 303) insert into emp select i, 'J', i, 10 from n");
    PreviewResult result =
        staff.preview(
            """
    {"format": 1, "datasets": [%s],
     "nodes": [{"name": "emp", "type": "source", "dataset": "emp"}, {"name": "flag", "type": "update-strategy", "expression": "DD_UPDATE"},
      {"name": "dim", "type": "target", "dataset": "dim", "values": [{"column": "sk", "expression": "1"}], "updated": ["sal"]}],
     "links": [{"from": "emp", "to": "flag"}, {"from": "flag", "to": "dim"}]}
    """
                .formatted(Staff.DATASETS));
    assertThat(result.tables().get(0).changes().row(0).causes()).hasSize(303);
    assertThat(why(result, 0))
        .containsSubsequence("after 203 earlier changes", "sal 203 → 204", "sal 302 → 303");
  }

  @Test
  void followsRowsThroughJoinerAndAggregator() {
    PreviewResult result = staff.preview(TOTALS);
    assertThat(why(result, 0))
        .contains("emp row 1", "emp row 2", "dept row 1", "total 3800")
        .doesNotContain("emp row 3");
    Timeline timeline = result.recording().timeline();
    int written = timeline.nextChange(-1).orElseThrow();
    assertThat(timeline.at(written).place()).isEqualTo("emp row 2");
    assertThat(way(timeline, written)).containsExactly("emp", "join", "sum", "totals");
    assertThat(folder.resolve("totals.csv")).doesNotExist();
  }

  @Test
  void followsRowsThroughChangeCapture() {
    assertThat(why(staff.preview(CAPTURE), 0)).contains("emp row 2", "dim row 2", "edit", "sal");
    Focus.Key key = new Focus.Key("empno", "1");
    assertThat(staff.preview(staff.request(CAPTURE).withFocus(key)).why(key, 10))
        .singleElement()
        .extracting(Explanation::text)
        .asString()
        .contains("emp row 1", "dim row 1", "copy", "stops here");
  }

  @Test
  void followsRowsThroughADimension() {
    staff.database.execute(
        """
        create table staff (sk int primary key, empno int, sal int, valid_from date, valid_to date);
        insert into staff values (1, 1, 800, '2024-01-01', NULL), (2, 2, 2000, '2024-01-01', NULL), (3, 9, 100, '2024-01-01', NULL)
        """);
    PreviewResult result = staff.preview(DIMENSION);
    PlannedTable table = result.tables().get(0);
    Grid all = table.all();
    assertThat(result.whyChanged(all, all.row(1), new Cancellation()).text())
        .contains("emp row 2", "2000 → 3000", "valid_to NULL → 2024-03-01");
    assertThat(result.whyChanged(all, all.row(2), new Cancellation()).text())
        .contains("not in the input");
  }
}
