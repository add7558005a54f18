package dev.sluice.runtime;

import static java.util.Objects.requireNonNull;

import dev.sluice.connectors.RowWriter;
import dev.sluice.connectors.file.FileRows;
import dev.sluice.connectors.file.FileSettings;
import dev.sluice.planner.flow.Element;
import dev.sluice.planner.flow.FlowGraph;
import dev.sluice.runtime.engine.Engine;
import dev.sluice.runtime.execution.ActiveRun;
import dev.sluice.runtime.execution.AdHocQuery;
import dev.sluice.runtime.execution.StepWork;
import dev.sluice.runtime.history.History;
import dev.sluice.runtime.history.StateStore;
import dev.sluice.runtime.program.Program;
import dev.sluice.runtime.program.RunParameters;
import dev.sluice.runtime.program.Wiring;
import dev.sluice.runtime.project.FlowFiles;
import dev.sluice.runtime.project.LiveWorkspace;
import dev.sluice.runtime.project.ProjectConfig;
import dev.sluice.runtime.project.ProjectFiles;
import dev.sluice.runtime.project.ReadingWorkspace;
import dev.sluice.runtime.project.StateFolder;
import dev.sluice.runtime.rehearsal.Rehearsal;
import dev.sluice.runtime.rehearsal.StepPreview;
import dev.sluice.sql.Column;
import dev.sluice.sql.Parameters;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.dialect.Dialect;
import dev.sluice.steps.Workspace;
import dev.sluice.steps.type.SourceStep;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A project in this process. It opens databases, history and the engine only when a command needs them. */
public final class LocalProject implements Project {

    private final Path root;
    private final ProjectConfig config;
    private final StateFolder folder;
    private final LiveWorkspace live;
    private final Set<StepWork> watched = ConcurrentHashMap.newKeySet();
    private @Nullable History history;
    private @Nullable StateStore state;
    private @Nullable CompletableFuture<Engine> engine;
    private boolean closed;

    /** @param notices hears why a command waits */
    public LocalProject(Path root, Map<String, String> environment, Consumer<String> notices) {
        this.root = root.toAbsolutePath().normalize();
        if (!Files.isDirectory(this.root)) {
            throw SluiceException.invalid(
                    "there is no folder " + root + ". Give a project's folder, or make one with: sluice init");
        }
        this.config = ProjectConfig.read(this.root, environment);
        this.folder = new StateFolder(this.root, notices);
        this.live = new LiveWorkspace(this.root, config, folder);
    }

    @Override
    public Path root() {
        return root;
    }

    @Override
    public ZoneId zone() {
        return config.zone();
    }

    @Override
    public List<Problem> check(Path flow, Map<String, String> parameters) {
        List<Problem> problems = new ArrayList<>();
        try {
            rehearse(compile(flow, FlowFiles.read(flow), parameters, problems), null, Progress.SILENT, problems);
        } catch (InvalidFlow e) {
            return e.problems();
        }
        return problems;
    }

    @Override
    public Run run(Path flow, Map<String, String> parameters, Progress progress) {
        byte[] bpmn = FlowFiles.read(flow);
        List<Problem> problems = new ArrayList<>();
        Program program = compile(flow, bpmn, parameters, problems);
        if (problems.isEmpty()) {
            // The engine starts while the flow is checked, and the check opens the warehouse that the run will use.
            startEngine();
            live.expectWrites();
        }
        Rehearsal rehearsal = rehearse(program, null, progress, problems);
        InvalidFlow.throwIfBlocked(problems);
        ActiveRun run = new ActiveRun(
                (String) program.parameters().value(RunParameters.RUN_ID),
                program,
                rehearsal.settledSources(),
                progress);
        try {
            return requireNonNull(engine).join().run(run, bpmn, System.getProperty("user.name"));
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    @Override
    public String sql(Path flow, Map<String, String> parameters, @Nullable Dialect dialect) {
        List<Problem> problems = new ArrayList<>();
        Rehearsal rehearsal =
                rehearse(compile(flow, FlowFiles.read(flow), parameters, problems), dialect, Progress.SILENT, problems);
        if (!problems.isEmpty()) {
            throw new InvalidFlow(problems);
        }
        return rehearsal.script();
    }

    @Override
    public Preview previewStep(Path flow, String step, Map<String, String> parameters, int limit, Progress progress) {
        List<Problem> problems = new ArrayList<>();
        Program program = compile(flow, FlowFiles.read(flow), parameters, problems);
        FlowGraph graph = program.graph();
        Element target = Wiring.find(graph, step);
        // A flow that is still being drawn can be previewed as far as it is sound.
        Set<String> later = graph.flow().elements().stream()
                .filter(element -> !element.equals(target) && !graph.precedes(element, target))
                .map(Element::id)
                .collect(Collectors.toSet());
        InvalidFlow.throwIfBlocked(problems.stream()
                .filter(problem -> !later.contains(problem.step()))
                .toList());
        return watching(target.name(), progress, work -> new StepPreview(program, live, work).of(target, limit));
    }

    @Override
    public Preview previewFile(Path file, Map<String, String> settings, int limit, Progress progress) {
        ProjectFiles.required(file);
        FileSettings how = SourceStep.fileSettings(settings, Parameters.none(zone()));
        return watching(file.toString(), progress, work -> {
            FileRows rows = live.read(file, file.toString(), how, work);
            rows.notes().forEach(work::note);
            return StepPreview.of(rows, limit, work);
        });
    }

    @Override
    public void query(String sql, String connection, boolean nativeSql, Function<List<Column>, RowWriter> result) {
        Workspace workspace = nativeSql ? live : new ReadingWorkspace(live);
        Parameters parameters = Parameters.none(zone()).with(config.vars(Parameters.mentionedIn(sql)));
        AdHocQuery query = new AdHocQuery(workspace.database(connection), workspace, parameters);
        watching("query", Progress.SILENT, work -> {
            if (nativeSql) {
                query.runNative(sql, result, work);
            } else {
                query.runPortable(sql, result, work);
            }
            return query;
        });
    }

    @Override
    public List<Run> runs(int limit) {
        return StateStore.exists(config, folder) ? history().latest(limit) : List.of();
    }

    @Override
    public Run run(String id) {
        if (!StateStore.exists(config, folder)) {
            throw History.noRun(id);
        }
        return history().find(id);
    }

    private Program compile(Path flow, byte[] bpmn, Map<String, String> parameters, List<Problem> problems) {
        String runId = HexFormat.of()
                .toHexDigits(UUID.randomUUID().getLeastSignificantBits())
                .substring(4);
        return Program.compile(FlowFiles.name(root, flow), bpmn, config, parameters, runId, problems);
    }

    private Rehearsal rehearse(Program program, @Nullable Dialect dialect, Progress progress, List<Problem> problems) {
        Rehearsal rehearsal = watching("Checking", progress, work -> new Rehearsal(program, live, dialect, work));
        problems.addAll(rehearsal.problems());
        problems.sort(Comparator.comparing(Problem::line, Comparator.nullsFirst(Comparator.naturalOrder())));
        return rehearsal;
    }

    private <T> T watching(String name, Progress progress, Function<StepWork, T> action) {
        StepWork work = new StepWork(name, progress);
        watched.add(work);
        try (work) {
            return action.apply(work);
        } finally {
            watched.remove(work);
        }
    }

    private synchronized History history() {
        if (history == null) {
            state = new StateStore(config, folder);
            history = new History(state);
        }
        return history;
    }

    private synchronized void startEngine() {
        if (closed) {
            throw new SluiceException(SluiceException.Code.CANCELLED, "the run was cancelled before it started.", null);
        } else if (engine == null) {
            engine = CompletableFuture.supplyAsync(
                    () -> new Engine(history(), live), task -> new Thread(task, "sluice-start").start());
        }
    }

    @Override
    public void close() {
        CompletableFuture<Engine> started;
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
            started = engine;
        }
        watched.forEach(StepWork::cancel);
        if (started != null) {
            started.thenAccept(Engine::close)
                    .exceptionally(neverStarted -> null)
                    .join();
        }
        live.close();
        Optional.ofNullable(state).ifPresent(StateStore::close);
        folder.close();
    }
}
