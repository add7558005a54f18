package dev.sluice.runtime.project;

import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** A value in sluice.yaml, as it was typed. Its errors give the line and never quote it, since it may hold a secret. */
record YamlNode(Node node, String path) {
    static Optional<YamlNode> parse(InputStream text) {
        try {
            return new Compose(LoadSettings.builder().build())
                    .composeInputStream(text)
                    .map(node -> new YamlNode(node, ""));
        } catch (MarkedYamlEngineException e) {
            throw SluiceException.invalid(place(e.getProblemMark()) + ": this is not valid YAML: " + e.getProblem()
                    + ". Check the indentation, and put quotes around a value with signs in it.");
        } catch (YamlEngineException e) {
            throw SluiceException.invalid(ProjectConfig.FILE + " cannot be read as YAML. Save it as UTF-8 text.");
        }
    }

    private static String place(Optional<Mark> mark) {
        return ProjectConfig.FILE
                + mark.map(at -> ", line " + (at.getLine() + 1)).orElse("");
    }

    SluiceException error(String message) {
        return SluiceException.invalid(
                place(node.getStartMark()) + (path.isEmpty() ? "" : ", " + path) + ": " + message);
    }

    boolean isMap() {
        return node instanceof MappingNode;
    }

    boolean isList() {
        return node instanceof SequenceNode;
    }

    /** Whether it is a scalar with no quotes, whose look decides its type. */
    boolean isPlain() {
        return node instanceof ScalarNode scalar && scalar.isPlain();
    }

    boolean isEmpty() {
        return isPlain() && List.of("", "~", "null").contains(text());
    }

    String text() {
        if (node instanceof ScalarNode scalar) {
            return scalar.getValue();
        }
        throw error("expected a single value. Put quotes around one that starts with { or [.");
    }

    List<YamlNode> items() {
        if (node instanceof SequenceNode list) {
            return list.getValue().stream()
                    .map(item -> new YamlNode(item, path))
                    .toList();
        }
        return isEmpty() ? List.of() : List.of(this);
    }

    Map<String, YamlNode> entries() {
        Map<String, YamlNode> entries = new LinkedHashMap<>();
        if (!isEmpty() && !isMap()) {
            throw error("expected entries of the form name: value.");
        }
        for (NodeTuple entry : node instanceof MappingNode map ? map.getValue() : List.<NodeTuple>of()) {
            YamlNode key = new YamlNode(entry.getKeyNode(), path);
            if (entries.put(
                            key.text(),
                            new YamlNode(entry.getValueNode(), path.isEmpty() ? key.text() : path + "." + key.text()))
                    != null) {
                throw key.error(Names.quoted(key.text()) + " is given twice. Keep one.");
            }
        }
        return entries;
    }

    /** The entries, none of which may have another key than these. */
    Map<String, YamlNode> entries(String... keys) {
        Map<String, YamlNode> entries = entries();
        entries.forEach((key, value) -> {
            if (!List.of(keys).contains(key)) {
                throw value.error("no such key." + Names.suggest(key, List.of(keys), "keys"));
            }
        });
        return entries;
    }
}
