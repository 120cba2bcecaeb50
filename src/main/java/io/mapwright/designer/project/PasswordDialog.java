package io.mapwright.designer.project;

import io.mapwright.designer.ui.Controls;
import io.mapwright.designer.ui.Dialogs;
import io.mapwright.designer.ui.Labels;
import io.mapwright.storage.connection.Connections;
import io.mapwright.storage.connection.ConnectionsFile.Entry;
import io.mapwright.storage.connection.Secrets;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.PasswordField;
import javafx.scene.layout.VBox;

/** Asks for a password on behalf of a background thread, which waits for the answer. */
public final class PasswordDialog implements Connections.Prompt {
  @Override
  public Optional<String> ask(Entry connection) {
    return await(connection, false);
  }

  @Override
  public Optional<String> askAgain(Entry connection, String refused) {
    return await(connection, true);
  }

  private static Optional<String> await(Entry connection, boolean refused) {
    if (Platform.isFxApplicationThread()) {
      throw new IllegalStateException("a database was used on the UI thread");
    }
    CompletableFuture<Optional<String>> answer = new CompletableFuture<>();
    Platform.runLater(() -> show(connection, refused, answer));
    return answer.join();
  }

  private static void show(
      Entry connection, boolean refused, CompletableFuture<Optional<String>> answer) {
    PasswordField field = Controls.named(new PasswordField(), "password", "Password");
    VBox content =
        new VBox(
            8,
            Labels.styled("Password for " + connection.name(), "heading"),
            Labels.hint(
                (connection.user().isEmpty() ? "" : connection.user() + " at ")
                    + Secrets.scrub(connection.url())),
            field,
            refused
                ? Labels.wrapped(
                    "The database refused that user or password. Try again.", "error-text")
                : Labels.hint("It is kept in memory until you quit, and never written to a file."));
    content.setPrefWidth(440);
    Dialog<ButtonType> dialog = Dialogs.create("Password");
    dialog.getDialogPane().setContent(content);
    ButtonType connect = new ButtonType("Connect", ButtonBar.ButtonData.OK_DONE);
    dialog.getDialogPane().getButtonTypes().addAll(connect, Dialogs.cancel());
    dialog.setOnHidden(
        hidden ->
            answer.complete(
                connect.equals(dialog.getResult())
                    ? Optional.of(field.getText())
                    : Optional.empty()));
    dialog.show();
    field.requestFocus();
  }
}
