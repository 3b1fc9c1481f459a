package no.hendelse.console.pages;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.stream.Stream;
import no.hendelse.bus.operations.OperatorLog;
import no.hendelse.bus.operations.Page;

/** The operator log, newest first. */
@Named("hendelseLog")
@RequestScoped
public class LogPage extends ConsolePage<Page<OperatorLog.Entry>> {
    private static final int SIZE = 50;

    @Inject
    OperatorLog log;

    @Override
    Page<OperatorLog.Entry> load() {
        return log.list(Parameters.filters().log(), Parameters.newestFirst(SIZE));
    }

    public List<String> getActions() {
        return Stream.of(OperatorLog.Action.values())
                .map(OperatorLog.Action::id)
                .sorted()
                .toList();
    }
}
