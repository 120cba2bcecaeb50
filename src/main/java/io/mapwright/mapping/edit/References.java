package io.mapwright.mapping.edit;

import io.mapwright.data.Names;
import io.mapwright.mapping.Mapping;
import io.mapwright.mapping.Node;
import io.mapwright.mapping.settings.DatasetRef;
import io.mapwright.mapping.settings.Settings;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** Finds and rewrites what settings say of datasets, parameters and lookups. */
public final class References {
  private References() {}

  /** The folded names of the datasets that the nodes use. */
  public static Set<String> datasets(List<Node> nodes) {
    Set<String> names = new HashSet<>();
    for (Node node : nodes) {
      Settings.visit(
          node.settings(),
          (path, value) -> {
            if (value instanceof DatasetRef reference) {
              names.add(Names.fold(reference.text()));
            }
          });
    }
    return names;
  }

  /** The settings with each scalar put through the change, which is also given its path. */
  static Record rewrite(Record settings, BiFunction<String, Object, Object> change) {
    Map<String, Object> changes = new LinkedHashMap<>();
    Settings.visit(
        settings,
        (path, value) -> {
          Object changed =
              value instanceof Optional<?> maybe
                  ? maybe.map(present -> change.apply(path, present))
                  : change.apply(path, value);
          if (!changed.equals(value)) {
            changes.put(path, changed);
          }
        });
    Record rewritten = settings;
    for (Map.Entry<String, Object> entry : changes.entrySet()) {
      rewritten = Settings.with(rewritten, entry.getKey(), entry.getValue());
    }
    return rewritten;
  }

  static Mapping rewriteNodes(Mapping mapping, UnaryOperator<Object> change) {
    return mapping.withNodes(
        mapping.nodes().stream()
            .map(
                node ->
                    node.withSettings(
                        rewrite(node.settings(), (path, value) -> change.apply(value))))
            .toList());
  }
}
