package dev.sluice.connectors.file.xlsx;

import dev.sluice.connectors.file.cell.Row;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The parts of a workbook that its sheets share: their list, the date system, formats and strings. */
final class Workbook {
    /** What the JVM spends on a string besides its bytes. */
    private static final int STRING_OVERHEAD = 32;

    record Tab(String name, String part, boolean hidden) {}

    private record Link(String id, String type, String part) {}

    final List<Tab> tabs = new ArrayList<>();
    final boolean from1904;
    private final Archive archive;
    private final List<Link> links;

    Workbook(Archive archive) {
        this.archive = archive;
        String linked = partOf(links(archive, ""), "/officeDocument");
        String main = linked == null ? "xl/workbook.xml" : linked;
        this.links = links(archive, main);
        boolean mac = false;
        try (Xml xml = archive.read(main)) {
            while (xml.nextWithin(0)) {
                if (xml.is("workbookPr")) {
                    mac |= xml.attribute("date1904", "").matches("1|true");
                } else if (xml.is("sheet")) {
                    String id = xml.attribute("id", "");
                    boolean hidden = !xml.attribute("state", "visible").equals("visible");
                    for (Link link : links) {
                        if (link.id().equals(id) && link.type().endsWith("/worksheet")) {
                            tabs.add(new Tab(xml.attribute("name", ""), link.part(), hidden));
                        }
                    }
                }
            }
        }
        this.from1904 = mac;
        if (tabs.isEmpty()) {
            throw archive.damaged("it has no sheets", null);
        }
    }

    private static List<Link> links(Archive archive, String part) {
        String folder = part.substring(0, part.lastIndexOf('/') + 1);
        String list = folder + "_rels/" + part.substring(folder.length()) + ".rels";
        List<Link> links = new ArrayList<>();
        if (archive.has(list)) {
            try (Xml xml = archive.read(list)) {
                while (xml.nextWithin(0)) {
                    String target = xml.attribute("Target", "");
                    String path = target.startsWith("/") ? target.substring(1) : folder + target;
                    path = path.replaceAll("[^/]+/\\.\\./|(?<![^/])\\./", "");
                    links.add(new Link(xml.attribute("Id", ""), xml.attribute("Type", ""), path));
                }
            }
        }
        return links;
    }

    private static @Nullable String partOf(List<Link> links, String type) {
        return links.stream()
                .filter(link -> link.type().endsWith(type))
                .map(Link::part)
                .findFirst()
                .orElse(null);
    }

    /** The sheet of this name or, with no name, the first that is not hidden. */
    Tab tab(@Nullable String name) {
        if (name == null || name.isEmpty()) {
            return tabs.stream().filter(tab -> !tab.hidden()).findFirst().orElse(tabs.get(0));
        }
        return Names.find(tabs, Tab::name, name)
                .or(() -> Names.find(tabs, tab -> tab.name().strip(), name.strip()))
                .orElseThrow(() -> SluiceException.invalid("no sheet " + Names.quoted(name) + " in " + archive.name
                                + "."
                                + Names.suggest(
                                        name, tabs.stream().map(Tab::name).toList(), "sheets"))
                        .in("sheet"));
    }

    /** The number format of each cell style. */
    List<CellFormat> formats() {
        List<CellFormat> formats = new ArrayList<>();
        String part = partOf(links, "/styles");
        if (part == null || !archive.has(part)) {
            return formats;
        }
        Map<String, CellFormat> own = new HashMap<>();
        try (Xml xml = archive.read(part)) {
            while (xml.nextWithin(0)) {
                boolean codes = xml.is("numFmts");
                if (!codes && !xml.is("cellXfs")) {
                    continue;
                }
                for (int list = xml.depth(); xml.nextWithin(list); ) {
                    String id = xml.attribute("numFmtId", "0");
                    if (codes) {
                        own.put(id, CellFormat.of(xml.attribute("formatCode", "")));
                    } else if (xml.is("xf")) {
                        formats.add(own.computeIfAbsent(id, CellFormat::builtIn));
                    }
                }
            }
        }
        return formats;
    }

    /** The shared strings in UTF-8. Cells point into them at random, so they are held in memory. */
    List<byte[]> strings() {
        List<byte[]> strings = new ArrayList<>();
        String part = partOf(links, "/sharedStrings");
        if (part == null || !archive.has(part)) {
            return strings;
        }
        long room = Runtime.getRuntime().maxMemory() / 2;
        StringBuilder text = new StringBuilder();
        try (Xml xml = archive.read(part)) {
            while (xml.nextWithin(0)) {
                if (xml.is("si")) {
                    text.setLength(0);
                    xml.appendRuns(text);
                    byte[] bytes = CellText.unescape(text).getBytes(StandardCharsets.UTF_8);
                    strings.add(bytes);
                    room -= bytes.length + STRING_OVERHEAD;
                }
                if (room < 0) {
                    throw SluiceException.data("the texts of " + archive.name
                            + " need more than half of Java's memory. Raise it with -Xmx, or save the sheet as CSV.");
                }
            }
        } catch (Row.TooLarge e) {
            throw archive.damaged(String.valueOf(e.getMessage()), e);
        }
        return strings;
    }
}
