package dev.sluice.runtime.bpmn;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import java.io.ByteArrayInputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;
import org.jspecify.annotations.Nullable;

/**
 * An XML element that knows its line.
 *
 * @param attributes by local name; those of an extension namespace have {@code flowable:} in front
 */
record XmlElement(
        String namespace,
        String name,
        int line,
        Map<String, String> attributes,
        List<XmlElement> children,
        StringBuilder content) {
    static final String BPMN = "http://www.omg.org/spec/BPMN/20100524/MODEL";
    static final Set<String> FLOWABLE = Set.of("http://flowable.org/bpmn", "http://activiti.org/bpmn");

    private static final int DEEPEST = 64;

    static XmlElement parse(byte[] xml) throws XMLStreamException {
        // The JDK's parser prints some errors by itself.
        XMLInputFactory factory = new InputFactoryImpl();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        // Read lazily, bad text would fail later, and with an unchecked exception.
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);

        XMLStreamReader reader = factory.createXMLStreamReader(new ByteArrayInputStream(xml));
        Deque<XmlElement> open =
                new ArrayDeque<>(List.of(new XmlElement("", "", 0, Map.of(), new ArrayList<>(), new StringBuilder())));
        while (reader.hasNext()) {
            switch (reader.next()) {
                case XMLStreamConstants.START_ELEMENT -> {
                    XmlElement element = start(reader);
                    open.getFirst().children.add(element);
                    open.push(element);
                    if (open.size() > DEEPEST) {
                        throw new XMLStreamException(
                                "elements are nested more than " + DEEPEST + " deep.", reader.getLocation());
                    }
                }
                case XMLStreamConstants.END_ELEMENT -> open.pop();
                case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA ->
                    open.getFirst().content.append(reader.getText());
                case XMLStreamConstants.DTD ->
                    throw new XMLStreamException("a flow cannot have a DOCTYPE.", reader.getLocation());
                default -> {}
            }
        }
        return open.getFirst().children.get(0);
    }

    private static XmlElement start(XMLStreamReader reader) {
        Map<String, String> attributes = new LinkedHashMap<>();
        for (int i = 0; i < reader.getAttributeCount(); i++) {
            String namespace = Objects.requireNonNullElse(reader.getAttributeNamespace(i), "");
            if (namespace.isEmpty() || FLOWABLE.contains(namespace)) {
                attributes.put(
                        (namespace.isEmpty() ? "" : "flowable:") + reader.getAttributeLocalName(i),
                        reader.getAttributeValue(i));
            }
        }
        String namespace = Objects.requireNonNullElse(reader.getNamespaceURI(), "");
        return new XmlElement(
                namespace,
                reader.getLocalName(),
                reader.getLocation().getLineNumber(),
                attributes,
                new ArrayList<>(),
                new StringBuilder());
    }

    /** The attribute, unless it is absent or blank. */
    @Nullable
    String attribute(String key) {
        String value = attributes.get(key);
        return value == null || value.isBlank() ? null : value.strip();
    }

    String id() {
        return Objects.requireNonNullElse(attribute("id"), "");
    }

    /** The text inside, unless it is blank. */
    @Nullable
    String text() {
        return content.toString().isBlank() ? null : content.toString().strip();
    }

    List<XmlElement> all(String childName) {
        return children.stream().filter(child -> child.name.equals(childName)).toList();
    }

    Optional<XmlElement> first(String childName) {
        return all(childName).stream().findFirst();
    }

    Optional<String> textOf(String childName) {
        return first(childName).map(XmlElement::text);
    }

    List<XmlElement> extensions(String childName) {
        return all("extensionElements").stream()
                .flatMap(extensions -> extensions.all(childName).stream())
                .toList();
    }
}
