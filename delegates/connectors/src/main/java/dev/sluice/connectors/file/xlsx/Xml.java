package dev.sluice.connectors.file.xlsx;

import com.fasterxml.aalto.UncheckedStreamException;
import com.fasterxml.aalto.stax.InputFactoryImpl;
import dev.sluice.connectors.file.cell.Row;
import dev.sluice.connectors.file.table.Failures;
import dev.sluice.sql.SluiceException;
import java.io.IOException;
import java.io.InputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** One XML part of a workbook, walked element by element. Namespaces are ignored, so strict OOXML reads the same. */
final class Xml implements AutoCloseable {
    private static final int DEEPEST = 100;
    private static final XMLInputFactory FACTORY = factory();

    private final Archive archive;
    private final String part;
    private final InputStream in;
    private final XMLStreamReader reader;
    private int depth;

    Xml(Archive archive, String part, InputStream in) {
        this.archive = archive;
        this.part = part;
        this.in = in;
        try {
            this.reader = FACTORY.createXMLStreamReader(in);
        } catch (XMLStreamException e) {
            throw archive.damaged("its part " + part + " is not XML", e);
        }
    }

    private static XMLInputFactory factory() {
        XMLInputFactory factory = new InputFactoryImpl();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        return factory;
    }

    /** How many elements are open. */
    int depth() {
        return depth;
    }

    /** Moves to the next element at any level inside the one that was opened at this depth; 0 is the whole part. */
    boolean nextWithin(int parent) {
        while (depth >= parent) {
            int event = step();
            if (event == XMLStreamConstants.START_ELEMENT) {
                return true;
            }
            if (event == XMLStreamConstants.END_DOCUMENT) {
                break;
            }
        }
        return false;
    }

    private int step() {
        int event;
        try {
            event = reader.hasNext() ? reader.next() : XMLStreamConstants.END_DOCUMENT;
        } catch (XMLStreamException e) {
            throw malformed(e);
        }
        if (event == XMLStreamConstants.START_ELEMENT && ++depth > DEEPEST) {
            throw archive.damaged("its part " + part + " is nested more than " + DEEPEST + " deep", null);
        } else if (event == XMLStreamConstants.END_ELEMENT) {
            depth--;
        } else if (event == XMLStreamConstants.DTD) {
            throw archive.damaged("its part " + part + " declares a document type, which no spreadsheet writes", null);
        }
        return event;
    }

    private SluiceException malformed(Exception cause) {
        return archive.damaged("its part " + part + " is not well-formed XML", cause);
    }

    String name() {
        return reader.getLocalName();
    }

    boolean is(String name) {
        return name().equals(name);
    }

    @Nullable
    String attribute(String name) {
        for (int i = reader.getAttributeCount() - 1; i >= 0; i--) {
            if (reader.getAttributeLocalName(i).equals(name)) {
                return reader.getAttributeValue(i);
            }
        }
        return null;
    }

    String attribute(String name, String absent) {
        String value = attribute(name);
        return value == null ? absent : value;
    }

    /** Adds the text of the current element, and moves to its end. */
    void appendText(StringBuilder text) {
        for (int own = depth; depth >= own; ) {
            int event = step();
            if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
                try {
                    text.append(reader.getTextCharacters(), reader.getTextStart(), reader.getTextLength());
                } catch (UncheckedStreamException e) {
                    throw malformed(e);
                }
                if (text.length() > Row.MOST_CELL_CHARS) {
                    throw Row.TooLarge.cell();
                }
            }
        }
    }

    /** Adds the runs of a string item, without the reading aids of Japanese text, and moves to its end. */
    void appendRuns(StringBuilder text) {
        for (int item = depth; nextWithin(item); ) {
            if (is("t")) {
                appendText(text);
            } else if (is("rPh")) {
                appendText(new StringBuilder());
            }
        }
    }

    @Override
    public void close() {
        try {
            in.close();
        } catch (IOException e) {
            throw Failures.reading(archive.name, e);
        }
    }
}
