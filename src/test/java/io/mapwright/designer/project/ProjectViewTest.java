package io.mapwright.designer.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.mapwright.designer.DesignerTest;
import io.mapwright.designer.SmallMappings;
import io.mapwright.designer.model.Document;
import io.mapwright.mapping.Mapping;
import io.mapwright.mapping.json.MappingJson;
import io.mapwright.mapping.settings.Settings;
import io.mapwright.storage.TestDatabase;
import io.mapwright.storage.connection.ConnectionsFile;
import io.mapwright.storage.connection.ConnectionsFile.Entry;
import io.mapwright.storage.connection.ConnectionsFile.PasswordSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class ProjectViewTest extends DesignerTest {
  @Test
  void aConnectionIsUsedOnlyOnceItIsExpanded() throws IOException {
    Files.writeString(
        project.resolve("seed.sql"),
        "CREATE TABLE emp (empno INTEGER PRIMARY KEY, ename VARCHAR(10)); INSERT INTO emp VALUES (1, 'SMITH');");
    connect(Settings.with(Entry.of("warehouse", "jdbc:sqlite:sample.db"), "seed", "seed.sql"));
    waitForTasks();
    assertThat(project.resolve("sample.db")).doesNotExist();
    expand("warehouse");
    expand("emp");
    waitFor("ename");
    doubleClick("emp");
    waitFor("SMITH");
    click("Close");

    Document document = open("load", Mapping.EMPTY);
    drag(waitFor("emp")).moveBy(20, -20).moveTo(waitFor("#documents"));
    waitFor(".drag-ghost");
    push(KeyCode.ESCAPE).drop();
    assertThat(lookup("Use emp as").tryQuery()).isEmpty();
    drag(waitFor("emp")).moveBy(20, -20).dropTo(waitFor("#documents"));
    waitFor("Use emp as");
    push(KeyCode.ENTER);
    waitUntil(() -> document.mapping().nodes().size() == 1);
    assertThat(document.mapping().datasets().get(0).columnNames())
        .containsExactly("empno", "ename");
  }

  @Test
  void mappingsOpenAndFilesShowTheirRows() throws IOException {
    Files.writeString(project.resolve("orders.csv"), "id,customer\n1,Ada\n");
    MappingJson.write(
        project.resolve("loads/copy.mapping.json"),
        SmallMappings.copy("TRUE"),
        workspace.registry());
    command("refresh");
    doubleClick("copy");
    waitUntil(() -> workspace.active().isPresent());
    assertThat(workspace.projectFolder()).isEqualTo(project);
    doubleClick("#project-tree .branch-file");
    waitFor("Ada");
  }

  @Test
  void aRefusedPasswordIsAskedForAgainAndARightOneOnlyOnce() throws SQLException {
    String url = protectedDatabase();
    connect(new Entry("warehouse", url, "owner", PasswordSource.PROMPT, "", List.of(), ""));
    expand("warehouse");
    answer("wrong-guess");
    waitFor("The database refused that user or password. Try again.");
    click("Cancel");
    waitFor(".branch-fault");
    assertThat(workspace.notices().toString()).doesNotContain("wrong-guess");
    command("refresh");
    answer("wrong-again");
    waitFor("The database refused that user or password. Try again.");
    answer("open-sesame");
    expand("DEPT");
    waitFor("DEPTNO");
  }

  @Test
  void theDialogTestsAndSavesAConnectionWithoutItsPassword() throws SQLException {
    String url = protectedDatabase();
    click("Add a connection…");
    TextField field = (TextField) waitFor("#connection-url");
    interact(() -> field.setText(url + ";PASSWORD=open-sesame"));
    click("#connection-user");
    write("owner");
    click("#connection-test");
    waitUntil(
        () -> lookup("#connection-verdict").queryLabeled().getText().startsWith("Connected to H2"));

    click("#environment-add");
    click("#confirm");
    waitFor("warehouse in prod needs a URL that starts with jdbc:");
    click("#environment-remove");
    click("#confirm");
    waitFor("Environment: dev");
    assertThat(project.resolve(ConnectionsFile.NAME))
        .content()
        .contains("owner")
        .doesNotContain("open-sesame", "prod");
    expand("warehouse");
    waitFor("DEPT");
  }

  private String protectedDatabase() throws SQLException {
    String url = "jdbc:h2:" + project.resolve("locked");
    try (java.sql.Connection connection = DriverManager.getConnection(url, "owner", "open-sesame");
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE dept (deptno INT)");
    }
    return url;
  }

  private void connect(Entry entry) {
    ConnectionsFile.EMPTY.with("dev", entry).write(project.resolve(ConnectionsFile.NAME));
    command("refresh");
    waitFor("Environment: dev");
  }

  private void expand(String label) {
    clickOn(waitFor(label).getParent().getParent().lookup(".tree-disclosure-node"));
  }

  private void answer(String password) {
    click("#password");
    write(password);
    click("Connect");
  }

  @Test
  void aTableIsDraggedOutOfItsSchema() {
    assumeTrue(TestDatabase.Product.POSTGRES.available());
    try (TestDatabase database = TestDatabase.Product.POSTGRES.create(temporary)) {
      database.execute("CREATE SCHEMA sales");
      database.execute("CREATE SCHEMA staging");
      database.execute("CREATE TABLE sales.orders (id INT PRIMARY KEY, total INT)");
      database.execute("CREATE TABLE staging.orders (raw TEXT)");
      Document document = open("load", Mapping.EMPTY);
      connect(Entry.of("warehouse", database.url()));
      expand("warehouse");
      waitFor("staging");
      expand("sales");
      drag(waitFor("orders")).moveBy(20, -20).dropTo(waitFor("#documents"));
      waitFor("Use sales.orders as");
      push(KeyCode.ENTER);
      waitUntil(() -> document.mapping().node("orders").isPresent());

      assertThat(document.mapping().datasets().get(0).table()).isEqualTo("sales.orders");
      assertThat(document.mapping().datasets().get(0).columnNames()).containsExactly("id", "total");
    }
  }

  @Test
  void aDriverJarIsChosenAndSavedRelativeToTheProject() throws Exception {
    Path driver =
        Path.of(
            Class.forName("org.hsqldb.jdbc.JDBCDriver")
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
    choosers.willChoose(
        Files.copy(driver, Files.createDirectory(project.resolve("lib")).resolve("driver.jar")));
    click("Add a connection…");
    TextField url = (TextField) waitFor("#connection-url");
    interact(() -> url.setText("jdbc:hsqldb:mem:chosen"));
    click("#driver-add");
    waitFor("lib/driver.jar");
    click("#connection-test");
    waitUntil(
        () ->
            lookup("#connection-verdict").queryLabeled().getText().startsWith("Connected to HSQL"));
    click("#confirm");
    waitFor("Environment: dev");

    assertThat(project.resolve(ConnectionsFile.NAME)).content().contains("\"lib/driver.jar\"");
  }
}
