package dev.sluice.runtime.execution;

import dev.sluice.connectors.database.Database;
import dev.sluice.runtime.Status;
import dev.sluice.runtime.history.Activation;
import dev.sluice.runtime.history.Effects;
import dev.sluice.runtime.history.StateStore;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.steps.Location;
import dev.sluice.steps.Origin;
import dev.sluice.steps.Workspace;
import java.util.List;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** Drops the staging tables of runs that have ended. */
public final class StagingSweep {
    private final StateStore state;
    private final Workspace workspace;

    public StagingSweep(StateStore state, Workspace workspace) {
        this.state = state;
        this.workspace = workspace;
    }

    /** Sweeps after runs that were killed, or whose own sweep met a dead connection. */
    public void leftovers(Consumer<String> notices) {
        for (String run : state.read(session -> session.runs().endedWithStaging())) {
            sweep(run, state.read(session -> session.runs().byId(run)).status() == Status.SUCCEEDED)
                    .forEach(notices);
        }
    }

    /**
     * Drops a run's staging, but for rows that an unfinished run has removed from their table and not yet written.
     *
     * @return a sentence for each table that is kept
     */
    public List<String> sweep(String run, boolean succeeded) {
        List<String> connections = state.read(session -> session.runs().stagingOf(run));
        List<Activation> steps = succeeded || connections.isEmpty()
                ? List.of()
                : state.read(session -> session.activations().ofRun(run));
        List<Activation> kept =
                steps.stream().filter(step -> isOnlyCopy(step, steps)).toList();
        for (String connection : connections) {
            try {
                Database database = workspace.database(connection);
                if (kept.isEmpty()) {
                    database.dropStaging(run + "_");
                } else {
                    steps.forEach(step -> database.dropStaging(step.id() + (kept.contains(step) ? "_m" : "_")));
                }
                state.write(session -> session.runs().removeStaging(run, connection));
            } catch (SluiceException e) {
                LoggerFactory.getLogger(StagingSweep.class)
                        .warn("The staging of run {} is left for the next sweep", run, e);
            }
        }
        return kept.stream()
                .map(step -> {
                    Location copy = step.readOrigin().orElseThrow().location();
                    return "The rows of step " + Names.quoted(step.stepName())
                            + " may be gone from where it read them, so they are kept in " + copy.name() + " on "
                            + copy.connection() + ". Drop that table when you no longer need it.";
                })
                .toList();
    }

    private static boolean isOnlyCopy(Activation staged, List<Activation> steps) {
        if (!(staged.readOrigin().orElse(null) instanceof Origin.InTable table && table.staged())) {
            return false;
        }
        List<Location> read = staged.readEffects().read();
        return steps.stream().filter(step -> step.seq() > staged.seq()).anyMatch(step -> {
            Effects effects = step.readEffects();
            Location wrote = effects.wrote();
            return effects.removes() && wrote != null && read.stream().anyMatch(wrote::mayOverlap);
        });
    }
}
