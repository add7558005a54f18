package dev.sluice.runtime.program;

import static java.util.Objects.requireNonNull;

import dev.sluice.planner.flow.Element;
import dev.sluice.sql.Names;
import dev.sluice.sql.Parameters;
import dev.sluice.sql.SluiceException;
import dev.sluice.steps.Setting;
import dev.sluice.steps.StepType;
import java.util.ArrayList;
import java.util.List;

/** Checks a step's settings against the declaration of its type, with no look at any rows. */
public final class Declarations {
    private Declarations() {}

    public static List<SluiceException> faults(Element.Step step, StepType type, Parameters parameters) {
        List<SluiceException> faults = new ArrayList<>();
        List<String> declared = type.settings().stream().map(Setting::name).toList();
        for (String given : step.settings().keySet()) {
            if (!declared.contains(given)) {
                faults.add(SluiceException.invalid("a " + type.name() + " step has no such setting."
                                + Names.suggest(given, declared, "settings"))
                        .in(given));
            }
        }
        for (Setting<?> setting : type.settings()) {
            try {
                if (setting.from(step.settings(), parameters).isEmpty() && setting.required()) {
                    throw setting.missing();
                }
            } catch (SluiceException e) {
                faults.add(e);
            }
        }
        for (List<Setting<?>> group : type.alternatives()) {
            List<String> names = group.stream().map(Setting::name).toList();
            List<String> given =
                    names.stream().filter(step.settings()::containsKey).toList();
            if (given.size() != 1) {
                faults.add(SluiceException.invalid(
                        "a " + type.name() + " step needs one of the settings " + String.join(", ", names)
                                + (given.isEmpty()
                                        ? ", and has none."
                                        : ", and has " + String.join(" and ", given) + ". Keep one.")));
            }
        }
        try {
            requireNonNull(RetryPolicy.of(step.retries(), parameters));
        } catch (SluiceException e) {
            faults.add(e);
        }
        return faults;
    }
}
