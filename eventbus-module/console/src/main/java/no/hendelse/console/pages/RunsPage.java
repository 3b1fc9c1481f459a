package no.hendelse.console.pages;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import no.hendelse.bus.internal.admin.Runs;
import no.hendelse.bus.operations.Page;
import no.hendelse.http.Problem;

/** The backfills, the replays or the rebuilds, newest first, or the one that a log entry links to. */
@Named("hendelseRuns")
@RequestScoped
public class RunsPage extends ConsolePage<Page<Runs.Run>> {
    private static final int SIZE = 20;

    @Inject
    Runs runs;

    @Override
    Page<Runs.Run> load() {
        String kind = Parameters.page().replaceFirst("s$", "");
        return Parameters.find("run")
                .map(id -> new Page<>(
                        List.of(runs.find(kind, id)
                                .orElseThrow(() -> Problem.notFound("There is no " + kind + " " + id + " here."))),
                        null))
                .orElseGet(() -> runs.list(kind, Parameters.newestFirst(SIZE)));
    }
}
