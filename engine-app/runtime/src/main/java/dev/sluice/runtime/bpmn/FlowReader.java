package dev.sluice.runtime.bpmn;

import dev.sluice.planner.flow.Element;
import dev.sluice.planner.flow.Element.Control;
import dev.sluice.planner.flow.Flow;
import dev.sluice.runtime.Problem;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** Reads a BPMN file. Only what this class copies into the {@link Flow} ever reaches Flowable. */
public final class FlowReader {
    private static final Pattern DELEGATE = Pattern.compile("[$#]\\{\\s*(\\w+)\\s*}");
    private static final Map<String, Control> CONTROLS = Map.of(
            "startEvent", Control.START,
            "exclusiveGateway", Control.EXCLUSIVE_GATEWAY,
            "parallelGateway", Control.PARALLEL_GATEWAY,
            "inclusiveGateway", Control.INCLUSIVE_GATEWAY,
            "subProcess", Control.SUB_PROCESS);
    private static final Map<String, Type> PARAMETER_TYPES = Map.of(
            "string", Type.TEXT,
            "int", Type.INTEGER,
            "long", Type.INTEGER,
            "decimal", Type.UNBOUNDED_DECIMAL,
            "double", Type.DOUBLE,
            "boolean", Type.BOOLEAN,
            "date", Type.DATE,
            "datetime", Type.TIMESTAMP);

    private final String file;
    private final List<Problem> problems;
    private final Map<String, String> errorCodes = new HashMap<>();
    private final List<Element> elements = new ArrayList<>();
    private final List<Flow.Arrow> arrows = new ArrayList<>();
    private final List<Flow.Parameter> parameters = new ArrayList<>();

    private FlowReader(String file, List<Problem> problems) {
        this.file = file;
        this.problems = problems;
    }

    /**
     * Adds each problem to the list, and carries on where it can.
     *
     * @return empty where no flow can be made out
     */
    public static Optional<Flow> read(String file, byte[] xml, List<Problem> problems) {
        try {
            return new FlowReader(file, problems).definitions(XmlElement.parse(xml));
        } catch (XMLStreamException e) {
            String reason = String.valueOf(e.getMessage())
                    .replaceAll("(?s).*Message: |\\s*at \\[row,col.*", "")
                    .replaceFirst("\\.?$", ".");
            String remedy = reason.contains("UTF-8")
                    ? " Save the file as UTF-8."
                    : " In a setting, write < as &lt; and & as &amp;, or put the text in <![CDATA[...]]>.";
            problems.add(Problem.inFile(
                    file,
                    e.getLocation() == null ? null : e.getLocation().getLineNumber(),
                    "this is not well-formed XML: " + reason + remedy));
            return Optional.empty();
        }
    }

    private Optional<Flow> definitions(XmlElement root) {
        List<XmlElement> processes = root.all("process").stream()
                .filter(process -> !process.children().isEmpty())
                .toList();
        if (!root.namespace().equals(XmlElement.BPMN) || processes.size() != 1) {
            problems.add(Problem.inFile(
                    file,
                    null,
                    root.namespace().equals(XmlElement.BPMN)
                            ? "a flow's file holds one process with elements in it, and this holds " + processes.size()
                                    + "."
                            : "this is not BPMN 2.0. Its root has to be <definitions xmlns=\"" + XmlElement.BPMN
                                    + "\">."));
            return Optional.empty();
        }
        root.all("error")
                .forEach(error -> errorCodes.put(
                        error.id(), Objects.requireNonNullElse(error.attribute("errorCode"), error.id())));
        XmlElement process = processes.get(0);
        AllowList.check(process, this::report);
        scope(process, null);
        return Optional.of(new Flow(process.id(), elements, arrows, parameters));
    }

    private void scope(XmlElement container, @Nullable String parent) {
        for (XmlElement xml : container.children()) {
            if (xml.name().equals("sequenceFlow")) {
                String condition = xml.textOf("conditionExpression")
                        .map(text -> expression(xml, "condition", text))
                        .orElse(null);
                arrows.add(new Flow.Arrow(
                        xml.id(), reference(xml, "sourceRef"), reference(xml, "targetRef"), condition, xml.line()));
            } else if (xml.name().equals("dataObject")) {
                parameter(xml);
            } else if (xml.name().matches("(?i).*(task|event|gateway|subProcess|callActivity|transaction)")) {
                Element.Repeat repeat = xml.first("multiInstanceLoopCharacteristics")
                        .map(loop -> repeat(xml, loop))
                        .orElse(null);
                elements.add(new Element(
                        xml.id(), nameOf(xml), xml.line(), parent, kind(xml), repeat, xml.attribute("default")));
                if (xml.name().equals("subProcess")) {
                    scope(xml, xml.id());
                }
            }
        }
    }

    private Element.Kind kind(XmlElement xml) {
        Optional<XmlElement> error = xml.first("errorEventDefinition");
        // Flowable Modeler drops error definitions, and leaves the code in the reference.
        String code = error.map(event -> event.attribute("errorRef"))
                .map(ref -> errorCodes.getOrDefault(ref, ref))
                .orElse(null);
        return switch (xml.name()) {
            case "serviceTask" -> step(xml);
            case "boundaryEvent" -> {
                if (xml.children().stream().noneMatch(child -> child.name().endsWith("EventDefinition"))) {
                    report(xml, "this boundary event catches nothing. Make it an error event.");
                }
                yield new Element.ErrorBoundary(reference(xml, "attachedToRef"), code);
            }
            case "endEvent" ->
                error.isPresent()
                        ? new Element.ErrorEnd(Objects.requireNonNullElse(code, "ERROR"))
                        : xml.first("terminateEventDefinition").isPresent() ? Control.TERMINATE : Control.END;
            default -> CONTROLS.getOrDefault(xml.name(), Control.MARKER);
        };
    }

    private Element.Kind step(XmlElement task) {
        String expression = task.attribute("flowable:delegateExpression");
        Matcher delegate = DELEGATE.matcher(Objects.requireNonNullElse(expression, ""));
        if (!delegate.matches()) {
            report(
                    task,
                    "a step's flowable:delegateExpression is its type and nothing else, such as ${transform}"
                            + (expression == null ? ", and this has none." : ", not " + expression + "."));
            return new Element.Step("", Map.of(), null);
        }
        Map<String, String> settings = new LinkedHashMap<>();
        for (XmlElement field : task.extensions("field")) {
            String name = reference(field, "name");
            String text = Stream.of(field.attribute("stringValue"), field.attribute("expression"))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .or(() -> field.textOf("string"))
                    .or(() -> field.textOf("expression"))
                    .orElse(tabIn(field) ? "\t" : field.text());
            if (text != null && settings.put(name, text) != null) {
                report(task, "the setting " + Names.quoted(name) + " is given twice. Keep one.");
            }
        }
        String retries = task.extensions("failedJobRetryTimeCycle").stream()
                .findFirst()
                .map(XmlElement::text)
                .orElse(null);
        return new Element.Step(delegate.group(1), settings, retries);
    }

    /** A lone tab is a delimiter, where any other blank text is no setting at all. */
    private static boolean tabIn(XmlElement field) {
        return "\t".equals(field.attributes().get("stringValue"))
                || field.children().stream().anyMatch(child -> "\t".contentEquals(child.content()));
    }

    private Element.Repeat repeat(XmlElement owner, XmlElement loop) {
        String count = loop.textOf("loopCardinality")
                .map(text -> text.matches("[0-9]{1,9}") ? text : expression(owner, "loopCardinality", text))
                .orElse(null);
        String list = Optional.ofNullable(loop.attribute("flowable:collection"))
                .map(text -> text.replaceAll("^[$#]\\{\\s*|\\s*}$", ""))
                .orElse(null);
        if ((count == null) == (list == null)) {
            report(owner, "a multi-instance loop needs either a loopCardinality or a flowable:collection.");
        }
        return new Element.Repeat(
                "true".equals(loop.attribute("isSequential")),
                count,
                list,
                loop.attribute("flowable:elementVariable"),
                Objects.requireNonNullElse(loop.attribute("flowable:elementIndexVariable"), "loopCounter"),
                loop.textOf("completionCondition")
                        .map(text -> expression(owner, "completionCondition", text))
                        .orElse(null));
    }

    /** Editors draw a data object with no name as a mere symbol. */
    private void parameter(XmlElement xml) {
        String name = xml.attribute("name");
        String typeName = Names.fold(Objects.requireNonNullElse(xml.attribute("itemSubjectRef"), "string")
                .replaceFirst(".*:", ""));
        Type type = PARAMETER_TYPES.get(typeName);
        if (type == null) {
            report(
                    xml,
                    "no parameter type xsd:" + typeName + "."
                            + Names.suggest(typeName, new TreeSet<>(PARAMETER_TYPES.keySet()), "types"));
        } else if (name != null) {
            parameters.add(new Flow.Parameter(
                    name,
                    type,
                    xml.extensions("value").stream()
                            .findFirst()
                            .map(XmlElement::text)
                            .orElse(null),
                    xml.line()));
        }
    }

    private String expression(XmlElement owner, String what, String text) {
        try {
            return Conditions.unwrap(text);
        } catch (SluiceException e) {
            report(owner, what, e.getMessage());
            return "true";
        }
    }

    private static String reference(XmlElement xml, String attribute) {
        return Objects.requireNonNullElse(xml.attribute(attribute), "");
    }

    private static String nameOf(XmlElement xml) {
        return Objects.requireNonNullElse(xml.attribute("name"), xml.id()).replaceAll("\\s+", " ");
    }

    private void report(XmlElement xml, String message) {
        report(xml, null, message);
    }

    private void report(XmlElement xml, @Nullable String setting, String message) {
        String kind = switch (xml.name()) {
            case "serviceTask" -> "step ";
            case "sequenceFlow" -> "arrow ";
            default -> "element ";
        };
        boolean named = !xml.id().isEmpty();
        problems.add(new Problem(
                file,
                xml.line(),
                named ? xml.id() : null,
                named ? kind + Names.quoted(nameOf(xml)) : null,
                setting,
                null,
                message,
                true));
    }
}
