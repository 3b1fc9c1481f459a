package no.hendelse.console.pages;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import no.hendelse.bus.operations.Page;
import no.hendelse.bus.operations.Runs;

/** The backfills, newest first. */
@Named("hendelseBackfills")
@RequestScoped
public class BackfillsPage extends ConsolePage<Page<Runs.Run>> {
    private static final int SIZE = 20;

    @Inject
    Runs runs;

    @Override
    Page<Runs.Run> load() {
        return runs.list("backfill", Parameters.newestFirst(SIZE));
    }
}
