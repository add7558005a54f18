package dev.sluice.connectors.clickhouse;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A URL of the form {@code jdbc:clickhouse:[http[s]:]//HOST[:PORT][/PATH][/DATABASE][?OPTION=VALUE&...]}. */
record ClickHouseUrl(String endpoint, String database, Map<String, String> options) {
    private static final Pattern FORM = Pattern.compile(
            "jdbc:clickhouse:(?:(https?):)?//([\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(\\d{1,5}))?(/[^?]*?)??(?:/([^/?]*))?(?:\\?(.*))?");

    static Optional<ClickHouseUrl> parse(String url) {
        Matcher parts = FORM.matcher(url);
        if (!parts.matches()) {
            return Optional.empty();
        }
        try {
            Map<String, String> options = new HashMap<>();
            for (String pair : part(parts, 6, "").split("&")) {
                String[] sides = pair.split("=", 2);
                if (sides.length == 2) {
                    options.put(sides[0], URLDecoder.decode(sides[1], UTF_8));
                }
            }
            boolean secure = Boolean.parseBoolean(options.remove("ssl")) || "https".equals(parts.group(1));
            String endpoint = (secure ? "https://" : "http://") + parts.group(2) + ":"
                    + part(parts, 3, secure ? "8443" : "8123") + part(parts, 4, "");
            String named = Objects.requireNonNullElse(options.remove("database"), "default");
            return Optional.of(new ClickHouseUrl(endpoint, URLDecoder.decode(part(parts, 5, named), UTF_8), options));
        } catch (IllegalArgumentException badEscape) {
            return Optional.empty();
        }
    }

    private static String part(Matcher parts, int group, String otherwise) {
        String text = parts.group(group);
        return text == null || text.isEmpty() ? otherwise : text;
    }

    /** Leaves out the options, which may hold a password. */
    @Override
    public String toString() {
        return endpoint + "/" + database;
    }
}
