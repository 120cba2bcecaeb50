package io.mapwright.designer.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The commands from which the menus, the toolbar and the search box are built. */
public final class Commands {
  private final ObservableList<Command> all = FXCollections.observableArrayList();
  private final ObservableList<Command> view = FXCollections.unmodifiableObservableList(all);

  /** Adds the command, in place of any with its id. */
  public void add(Command command) {
    find(command.id())
        .ifPresentOrElse(old -> all.set(all.indexOf(old), command), () -> all.add(command));
  }

  public ObservableList<Command> all() {
    return view;
  }

  public Optional<Command> find(String id) {
    return all.stream().filter(command -> command.id().equals(id)).findFirst();
  }

  public void run(String id) {
    find(id).orElseThrow(() -> new IllegalArgumentException("no command " + id)).run();
  }

  /** Adds the commands in one change, as the menus are filled again after each. */
  void addAll(List<Command> commands) {
    List<Command> fresh = new ArrayList<>();
    for (Command command : commands) {
      find(command.id())
          .ifPresentOrElse(
              old -> {
                if (!old.equals(command)) {
                  add(command);
                }
              },
              () -> fresh.add(command));
    }
    all.addAll(fresh);
  }

  void removeAll(List<Command> commands) {
    all.removeAll(commands);
  }
}
