package dev.sluice.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Writes the BPMN of a flow for a test. The events "start" and "end" are there already. */
public final class TestFlow {
    private final String key;
    private final StringBuilder elements = new StringBuilder();
    private final List<String> steps = new ArrayList<>();
    private final List<String> arrows = new ArrayList<>();

    public TestFlow(String key) {
        this.key = key;
    }

    public String key() {
        return key;
    }

    /** @param settings names and values in turn; the name "retries" sets the retry cycle */
    public TestFlow step(String id, String type, String... settings) {
        elements.append(
                "<serviceTask id='%s' flowable:delegateExpression='${%s}'><extensionElements>".formatted(id, type));
        for (int i = 0; i < settings.length; i += 2) {
            elements.append(
                    settings[i].equals("retries")
                            ? "<flowable:failedJobRetryTimeCycle>%s</flowable:failedJobRetryTimeCycle>"
                                    .formatted(settings[i + 1])
                            : "<flowable:field name='%s'><flowable:string><![CDATA[%s]]></flowable:string></flowable:field>"
                                    .formatted(settings[i], settings[i + 1]));
        }
        steps.add(id);
        return xml("</extensionElements></serviceTask>");
    }

    public TestFlow xml(String element) {
        elements.append(element).append('\n');
        return this;
    }

    public TestFlow choice(String id) {
        return xml("<exclusiveGateway id='%s'/>".formatted(id));
    }

    public TestFlow parameter(String name, String type, String value) {
        return xml(
                "<dataObject id='%s_p' name='%s' itemSubjectRef='xsd:%s'><extensionElements><flowable:value>%s</flowable:value></extensionElements></dataObject>"
                        .formatted(name, name, type, value));
    }

    /** Catches every error of the element. */
    public TestFlow catching(String id, String element) {
        return xml("<boundaryEvent id='%s' attachedToRef='%s'><errorEventDefinition/></boundaryEvent>"
                .formatted(id, element));
    }

    /** Holds the other flow, whose events get this id in front: {@code id_start} and {@code id_end}. */
    public TestFlow subProcess(String id, String loop, TestFlow inner) {
        steps.add(id);
        return xml("<subProcess id='%s'>%s%s</subProcess>"
                .formatted(id, loop, inner.content().replaceAll("'(start|end|arrow\\d+)'", "'" + id + "_$1'")));
    }

    /** Arrows along ids that spaces separate. With no path at all, the steps run in the order given. */
    public TestFlow path(String ids) {
        String[] stops = ids.split(" ");
        for (int i = 1; i < stops.length; i++) {
            arrow(stops[i - 1], stops[i], "");
        }
        return this;
    }

    public TestFlow when(String from, String condition, String to) {
        return arrow(from, to, "<conditionExpression><![CDATA[${%s}]]></conditionExpression>".formatted(condition));
    }

    private TestFlow arrow(String from, String to, String content) {
        arrows.add("<sequenceFlow id='arrow%s' sourceRef='%s' targetRef='%s'>%s</sequenceFlow>\n"
                .formatted(arrows.size(), from, to, content));
        return this;
    }

    private String content() {
        if (arrows.isEmpty()) {
            path("start " + String.join(" ", steps) + " end");
        }
        return "<startEvent id='start'/><endEvent id='end'/>\n" + elements + String.join("", arrows);
    }

    /** Writes the flow into a folder, under its key. */
    public Path writeTo(Path folder) {
        String xml =
                "<definitions xmlns='http://www.omg.org/spec/BPMN/20100524/MODEL' xmlns:flowable='http://flowable.org/bpmn'>\n"
                        + "<process id='" + key + "'>" + content() + "</process></definitions>";
        try {
            return Files.writeString(folder.resolve(key + ".bpmn"), xml);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
