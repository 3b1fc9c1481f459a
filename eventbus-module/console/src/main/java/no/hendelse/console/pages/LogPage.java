package no.hendelse.console.pages;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import no.hendelse.bus.operations.OperatorLog;
import no.hendelse.bus.operations.Page;
import no.hendelse.http.Problem;

/** The operator log, newest first, or the one entry that a delivery links to. */
@Named("hendelseLog")
@RequestScoped
public class LogPage extends ConsolePage<Page<OperatorLog.Entry>> {
    private static final int SIZE = 50;

    @Inject
    OperatorLog log;

    @Override
    Page<OperatorLog.Entry> load() {
        return Parameters.find("entry")
                .map(seq -> new Page<>(List.of(entry(seq)), null))
                .orElseGet(() -> log.list(Parameters.filters().log(), Parameters.newestFirst(SIZE)));
    }

    private OperatorLog.Entry entry(String seq) {
        return Optional.of(seq)
                .filter(digits -> digits.matches("\\d{1,18}"))
                .flatMap(digits -> log.find(Long.parseLong(digits)))
                .orElseThrow(() -> Problem.notFound("There is no entry " + seq + " here."));
    }

    public List<String> getActions() {
        return Stream.of(OperatorLog.Action.values())
                .map(OperatorLog.Action::id)
                .sorted()
                .toList();
    }
}
