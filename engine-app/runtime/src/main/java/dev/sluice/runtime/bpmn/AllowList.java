package dev.sluice.runtime.bpmn;

import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * What a flow may hold. Flowable would run scripts, classes, listeners and shell tasks, so anything of BPMN's or
 * Flowable's that is not listed here is refused by name. Other tools' namespaces are ignored.
 */
final class AllowList {
    private static final Set<String> ANYWHERE = Set.of("documentation", "extensionElements", "incoming", "outgoing");
    private static final String FLOW_ELEMENTS = "startEvent endEvent serviceTask task manualTask intermediateThrowEvent"
            + " exclusiveGateway parallelGateway inclusiveGateway subProcess boundaryEvent sequenceFlow";
    private static final String DECORATION =
            " laneSet textAnnotation association group dataObjectReference dataStoreReference";
    private static final String ACTIVITY =
            "multiInstanceLoopCharacteristics dataInputAssociation dataOutputAssociation property";

    private static final Map<String, Set<String>> CHILDREN = Map.of(
            "process", words(FLOW_ELEMENTS + DECORATION + " dataObject"),
            "subProcess", words(FLOW_ELEMENTS + DECORATION + " " + ACTIVITY),
            "serviceTask", words(ACTIVITY + " field failedJobRetryTimeCycle"),
            "field", words("string expression"),
            "startEvent", words("timerEventDefinition"),
            "endEvent", words("errorEventDefinition terminateEventDefinition"),
            "boundaryEvent", words("errorEventDefinition"),
            "sequenceFlow", words("conditionExpression"),
            "dataObject", words("value"),
            "multiInstanceLoopCharacteristics", words("loopCardinality completionCondition"));

    /** Their content is never run. */
    private static final Set<String> INERT = words(
            "documentation timerEventDefinition dataInputAssociation dataOutputAssociation property" + DECORATION);

    private static final Set<String> ATTRIBUTES = words(
            "delegateExpression async exclusive asyncLeave triggerable formFieldValidation"
                    + " collection elementVariable elementIndexVariable errorVariableLocalScope errorVariableTransient errorVariableName"
                    + " storeResultVariableAsTransient useLocalScopeForResultVariable candidateStarterUsers candidateStarterGroups");

    private static final Set<String> RUN_CODE = words(
            "scriptTask script executionListener taskListener eventListener mapException flowable:class flowable:expression flowable:type");

    private AllowList() {}

    private static Set<String> words(String text) {
        return Set.of(text.split(" "));
    }

    /** @param refusals takes the element at fault and the reason */
    static void check(XmlElement element, BiConsumer<XmlElement, String> refusals) {
        for (String attribute : element.attributes().keySet()) {
            if (attribute.startsWith("flowable:") && !ATTRIBUTES.contains(attribute.substring("flowable:".length()))) {
                refusals.accept(element, reason(attribute, attribute));
            }
        }
        if ("true".equals(element.attribute("triggeredByEvent"))) {
            refusals.accept(element, reason("", "an event sub-process"));
        }
        checkChildren(element, element, refusals);
    }

    private static void checkChildren(XmlElement owner, XmlElement container, BiConsumer<XmlElement, String> refusals) {
        for (XmlElement child : container.children()) {
            String name = child.name();
            if (!child.namespace().equals(XmlElement.BPMN) && !XmlElement.FLOWABLE.contains(child.namespace())) {
                continue;
            }
            if (name.equals("extensionElements")) {
                checkChildren(owner, child, refusals);
            } else if (!ANYWHERE.contains(name)
                    && !CHILDREN.getOrDefault(owner.name(), Set.of()).contains(name)) {
                boolean ownPlace =
                        owner.name().equals("process") || owner.name().equals("subProcess");
                refusals.accept(
                        ownPlace ? child : owner,
                        reason(name, "<" + name + ">" + (ownPlace ? "" : " in <" + owner.name() + ">")));
            } else if (!INERT.contains(name)) {
                check(child, refusals);
            }
        }
    }

    private static String reason(String name, String shown) {
        return RUN_CODE.contains(name)
                ? shown
                        + " would run code, which a flow cannot do. Use a service task whose delegate expression names a step, such as ${execute}."
                : "Sluice does not run " + shown + ". Remove it; docs/flows.md lists what a flow can hold.";
    }
}
