package io.mapwright.cli;

import static io.mapwright.cli.Call.mapwright;
import static org.assertj.core.api.Assertions.assertThat;

import io.mapwright.cases.Examples;
import io.mapwright.engine.Job;
import io.mapwright.transform.Transformations;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SchedulerRunTest {
  private static final String TIME = "\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d\\.\\d{3}Z";

  @TempDir Path folder;
  private Path mapping;

  @BeforeEach
  void copyExample() throws IOException {
    mapping = Examples.copy("scd2-dates", folder);
  }

  @Test
  void withoutALogASuccessSaysNothingOnStandardError() {
    Call call = mapwright("run", mapping).succeeded();
    assertThat(call.out()).contains("scd2-dates: loaded in");
    assertThat(call.err()).isEmpty();
  }

  @Test
  void theCountsNameAFileWithItsParametersFilledIn() throws IOException {
    Files.writeString(folder.resolve("in.csv"), "id\n1\n");
    Path copy =
        Files.writeString(
            folder.resolve("copy.mapping.json"),
            """
            {"format": 1, "parameters": [{"name": "day"}],
             "datasets": [{"name": "in", "file": "in.csv", "columns": [{"name": "id"}]},
                          {"name": "out", "file": "out-$$day.csv", "columns": [{"name": "id"}]}],
             "nodes": [{"name": "read", "type": "source", "dataset": "in"},
                       {"name": "write", "type": "target", "dataset": "out"}],
             "links": [{"from": "read", "to": "write"}]}
            """);
    assertThat(mapwright("run", copy, "--param", "day=monday").succeeded().out())
        .contains("out-monday.csv");
  }

  @Test
  void aPlainLogStampsEveryLine() {
    assertThat(mapwright("run", mapping, "--log", "plain").succeeded().err().lines())
        .allMatch(line -> line.matches(TIME + " INFO scd2-dates: .*"))
        .anyMatch(line -> line.endsWith("insert: 2 inserted, 0 updated, 0 deleted, 0 rejected"));
  }

  @Test
  void aJsonLogHoldsAFailureWithItsTraceOnOneLineAndNoPassword() {
    Call call =
        mapwright(
            "run",
            mapping,
            "--log",
            "json",
            "--debug",
            "--connection",
            "warehouse=jdbc:none:x?password=hunter-two");
    assertThat(call.exit()).isEqualTo(Main.FAILED);
    assertThat(call.err().lines())
        .hasSize(2)
        .allMatch(line -> line.matches("\\{\"time\": \"" + TIME + "\", .*}"));
    assertThat(call.err())
        .contains("\"event\": \"failed\"", "\\tat io.mapwright", "\"exit\": 1")
        .doesNotContain("hunter-two");
  }

  @Test
  void theReportKeepsWhatLoadedAndShowsWhatFailed() throws IOException {
    Path flag = Examples.copy("scd2-flag", Files.createDirectory(folder.resolve("flag")));
    Files.writeString(
        folder.resolve("day-2.csv"), "supplier_code,supplier_name,supplier_state\nA,a,TOO LONG\n");
    Path report = folder.resolve("report.json");
    assertThat(mapwright("run", flag, mapping, "--report", report).exit()).isEqualTo(Main.FAILED);
    assertThat(Files.readString(report).replaceAll("\\s+", " "))
        .startsWith("{ \"status\": \"failed\", \"started\": ")
        .contains(
            "\"mapping\": \"scd2-flag\"",
            "\"name\": \"scd2-flag\", \"status\": \"succeeded\"",
            "\"name\": \"scd2-dates\", \"status\": \"failed\"")
        .doesNotContain("\"mapping\": \"scd2-dates\"");
  }

  @Test
  void theCommandLineWinsOverFilesAndFilesOverVariables() throws IOException {
    ParameterOptions options = new ParameterOptions();
    List<Job> jobs = List.of(Job.load(mapping, Transformations.REGISTRY));
    Map<String, String> variables =
        Map.of("MAPWRIGHT_PARAM_SOURCE", "variable", "MAPWRIGHT_PARAM_OTHER", "ignored");
    StringWriter told = new StringWriter();
    Supplier<Map<String, String>> values =
        () -> options.valuesFor(jobs, variables, new Log(new PrintWriter(told), Optional.empty()));

    assertThat(values.get()).isEqualTo(Map.of("source", "variable"));
    options.files.add(
        Files.writeString(
            folder.resolve("a"), "\uFEFF# note\r\n\r\nSOURCE = C:\\new\\a=b.csv\r\n"));
    assertThat(values.get().values()).containsExactly("C:\\new\\a=b.csv");
    options.files.add(Files.writeString(folder.resolve("b"), "source=' later '"));
    assertThat(values.get().values()).containsExactly(" later ");
    options.given.put("Source", "given");
    assertThat(values.get().values()).containsExactly("given");
    assertThat(told.toString().lines())
        .containsExactly("mapwright: source is set by MAPWRIGHT_PARAM_SOURCE");
  }

  @Test
  void aWrongParameterFileIsRefusedBeforeAnythingRuns() throws IOException {
    Path file = folder.resolve("values");
    mapwright("run", mapping, "--param-file", file).refused("values");
    for (Map.Entry<String, String> wrong :
        Map.of(
                "\nsource", "line 2: expected NAME=VALUE",
                "source=a\nSOURCE=b", "line 2: SOURCE is given twice",
                "source=é", "line 1: the text is not UTF-8",
                "sorce=a", "there is no parameter \"sorce\"")
            .entrySet()) {
      Files.writeString(file, wrong.getKey(), StandardCharsets.ISO_8859_1);
      mapwright("run", mapping, "--param-file", file).refused(wrong.getValue());
    }
    assertThat(folder.resolve(".sample")).doesNotExist();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void bashCompletesAnOption() throws IOException {
    Files.writeString(folder.resolve("completion"), mapwright("completion").succeeded().out());
    String press =
        "source ./completion; COMP_LINE='mapwright export --sch'; COMP_WORDS=($COMP_LINE); COMP_CWORD=2;"
            + " _complete_mapwright; echo ${COMPREPLY[*]}";
    assertThat(Call.program(folder, Map.of(), "bash", "-c", press).out())
        .isEqualTo("--schedulers\n");
  }
}
