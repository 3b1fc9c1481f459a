package no.hendelse.platform;

import jakarta.servlet.http.HttpServletRequest;
import java.util.stream.Stream;
import no.hendelse.bus.operations.Operator;
import no.hendelse.bus.operations.OperatorLog;
import org.jspecify.annotations.Nullable;

/** Where a use case says what it has done, in its own transaction. */
@FunctionalInterface
public interface Logbook {

    /** For a remedy, which the console logs itself. */
    Logbook NONE = (summary, search) -> {};

    /** The summary is such as {@code Withdrew the payout 7}, and the search is an id that the console finds its events by. */
    void add(String summary, String... search);

    /** The console's operator log, under the name of the request's token. */
    static Logbook of(OperatorLog log, HttpServletRequest request, @Nullable String reason) {
        Operator operator = new Operator(request.getUserPrincipal().getName(), reason);
        return (summary, search) -> log.add(
                operator,
                OperatorLog.Action.APPLICATION,
                summary,
                Stream.of(search)
                        .map(id -> new OperatorLog.Subject("search", id))
                        .toList());
    }
}
