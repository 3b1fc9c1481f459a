package no.hendelse.console.pages;

import jakarta.enterprise.context.RequestScoped;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.internal.admin.Deliveries;
import no.hendelse.bus.internal.admin.DeliveryState;
import no.hendelse.bus.internal.admin.DeliveryStatus;
import no.hendelse.bus.internal.admin.Events;
import no.hendelse.bus.operations.Findings;
import no.hendelse.bus.operations.Page;

/** The search, newest first, with what became of each event. */
@Named("hendelseEvents")
@RequestScoped
public class EventsPage extends ConsolePage<EventsPage.View> {
    private static final int SIZE = 50;

    @Inject
    Events events;

    @Inject
    Deliveries deliveries;

    @Inject
    HostWarnings warnings;

    @Inject
    Instance<Findings> findings;

    /** {@code error} is the last error of a failing or dead delivery of the event, or else empty. */
    public record Row(Envelope event, List<DeliveryStatus> deliveries, String error) {}

    /** The warnings and the findings are what the application knows of the searched id. */
    public record View(List<Troubles.Trouble> warnings, List<Findings.Finding> findings, Page<Row> events) {}

    @Override
    View load() {
        Optional<String> search = Parameters.find("q");
        return new View(
                search.map(warnings::about).orElse(List.of()),
                search.stream()
                        .flatMap(id -> findings.stream().flatMap(host -> host.find(id).stream()))
                        .toList(),
                rows());
    }

    private Page<Row> rows() {
        Page<Envelope> found = events.search(Parameters.filters().events(), Parameters.newestFirst(SIZE));
        Map<String, List<DeliveryStatus>> byEvent =
                deliveries.ofEvents(found.items().stream().map(Envelope::id).toList()).stream()
                        .collect(Collectors.groupingBy(DeliveryStatus::eventId));
        return found.map(event -> {
            List<DeliveryStatus> own = byEvent.getOrDefault(event.id(), List.of());
            return new Row(
                    event,
                    own,
                    own.stream()
                            .filter(delivery ->
                                    delivery.state() == DeliveryState.DEAD || delivery.state() == DeliveryState.FAILING)
                            .flatMap(delivery -> Stream.ofNullable(delivery.lastError()))
                            .findFirst()
                            .orElse(""));
        });
    }
}
