package dev.sluice.runtime.project;

import dev.sluice.connectors.database.ConnectionSettings;
import dev.sluice.sql.Names;
import dev.sluice.sql.dialect.Dialects;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A project's sluice.yaml. The environment is read when a value is used, so an unused connection needs no secret. */
public final class ProjectConfig {
    public static final String FILE = "sluice.yaml";

    private static final Pattern ENVIRONMENT = Pattern.compile("\\$\\{([A-Za-z_][A-Za-z0-9_]*)}");
    private static final String[] CONNECTION_KEYS = {"url", "user", "password", "readOnly"};

    private final Map<String, YamlNode> entries;
    private final Map<String, String> environment;
    private final Map<String, YamlNode> connections;
    private final ZoneId zone;

    private ProjectConfig(Map<String, YamlNode> entries, Map<String, String> environment) {
        this.entries = entries;
        this.environment = environment;
        this.connections = section("connections");
        connections.values().forEach(connection -> connection.entries(CONNECTION_KEYS));
        YamlNode timezone = entries.get("timezone");
        this.zone = timezone == null ? ZoneId.of("UTC") : zone(timezone);
    }

    public static ProjectConfig read(Path root, Map<String, String> environment) {
        try (InputStream text = Files.newInputStream(root.resolve(FILE))) {
            return new ProjectConfig(
                    YamlNode.parse(text)
                            .map(all -> all.entries("timezone", "connections", "state", "files", "vars"))
                            .orElse(Map.of()),
                    environment);
        } catch (NoSuchFileException e) {
            return new ProjectConfig(Map.of(), environment);
        } catch (IOException e) {
            throw ProjectFiles.unreadable(root.resolve(FILE), e);
        }
    }

    /** The nearest folder at or above this one that holds a sluice.yaml. */
    public static Optional<Path> nearest(Path folder) {
        return Stream.iterate(folder.toAbsolutePath().normalize(), Objects::nonNull, Path::getParent)
                .filter(candidate -> Files.isRegularFile(candidate.resolve(FILE)))
                .findFirst();
    }

    public ZoneId zone() {
        return zone;
    }

    public Set<String> connectionNames() {
        return connections.keySet();
    }

    public Optional<ConnectionSettings> connection(String name) {
        return Optional.ofNullable(connections.get(name)).map(node -> connection(name, node));
    }

    /** Where history is kept, if not in the project's folder. */
    public Optional<ConnectionSettings> state() {
        return Optional.ofNullable(entries.get("state")).map(node -> connection("state", node));
    }

    public List<String> folders() {
        return Stream.ofNullable(entries.get("files"))
                .flatMap(node -> node.items().stream())
                .map(this::text)
                .toList();
    }

    /** The vars with these names. */
    public Map<String, Object> vars(Set<String> names) {
        Map<String, Object> vars = new LinkedHashMap<>();
        section("vars").forEach((name, node) -> {
            if (names.contains(name) && !node.isEmpty()) {
                vars.put(
                        name,
                        node.isList() ? node.items().stream().map(this::value).toList() : value(single(node)));
            }
        });
        return vars;
    }

    public Set<String> varNames() {
        return section("vars").keySet();
    }

    private Map<String, YamlNode> section(String name) {
        return Optional.ofNullable(entries.get(name)).map(YamlNode::entries).orElse(Map.of());
    }

    private static YamlNode single(YamlNode node) {
        if (!node.isMap()) {
            return node;
        }
        Map<String, YamlNode> byDialect = node.entries();
        YamlNode fallback = byDialect.get("default");
        if (fallback == null || Dialects.all().stream().anyMatch(dialect -> byDialect.containsKey(dialect.name()))) {
            throw node.error(
                    "a var has one value on DuckDB, PostgreSQL and ClickHouse. Give it alone, or under default.");
        }
        return fallback;
    }

    /** A number keeps every digit, and a code such as 007 stays text. */
    private Object value(YamlNode node) {
        String text = text(node);
        if (node.isPlain() && text.matches("-?(0|[1-9][0-9]{0,17})(\\.[0-9]{1,18})?")) {
            return text.contains(".") ? new BigDecimal(text) : (Object) Long.valueOf(text);
        }
        return node.isPlain() && text.matches("(?i)true|false") ? Boolean.valueOf(text) : text;
    }

    private ConnectionSettings connection(String name, YamlNode node) {
        Map<String, YamlNode> keys = node.entries(CONNECTION_KEYS);
        Function<String, Optional<String>> given = key -> Optional.ofNullable(keys.get(key))
                .filter(value -> !value.isEmpty())
                .map(this::text);
        String readOnly = given.apply("readOnly").orElse("false");
        if (!readOnly.matches("(?i)true|false")) {
            throw node.error("readOnly is true or false.");
        }
        return new ConnectionSettings(
                name,
                given.apply("url")
                        .orElseThrow(() ->
                                node.error("a connection needs a url, such as jdbc:postgresql://localhost:5432/shop.")),
                given.apply("user").orElse(null),
                given.apply("password").orElse(null),
                Boolean.parseBoolean(readOnly));
    }

    /** Databases read a bare offset with opposite signs, so only named zones are taken. */
    private ZoneId zone(YamlNode node) {
        String name = text(node);
        if (!ZoneId.getAvailableZoneIds().contains(name)) {
            String suggestion = Names.suggest(name, ZoneId.getAvailableZoneIds(), "zones");
            throw node.error("no time zone " + Names.quoted(name) + "."
                    + (suggestion.endsWith("?") ? suggestion : " Give a name such as Europe/Moscow."));
        }
        return ZoneId.of(name);
    }

    private String text(YamlNode node) {
        return ENVIRONMENT.matcher(node.text()).replaceAll(match -> {
            String value = environment.get(match.group(1));
            if (value == null) {
                throw node.error("the environment variable " + match.group(1)
                        + " is not set. Set it, and run the command again.");
            }
            return Matcher.quoteReplacement(value);
        });
    }
}
