package no.hendelse.console.pages;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.internal.admin.Deliveries;
import no.hendelse.bus.internal.admin.DeliveryState;
import no.hendelse.bus.internal.admin.DeliveryStatus;
import no.hendelse.bus.internal.admin.Events;
import no.hendelse.bus.operations.Page;

/** The search, newest first, with what became of each event. */
@Named("hendelseEvents")
@RequestScoped
public class EventsPage extends ConsolePage<Page<EventsPage.Row>> {
    private static final int SIZE = 50;

    @Inject
    Events events;

    @Inject
    Deliveries deliveries;

    /** {@code error} is the last error of a failing or dead delivery of the event, or else empty. */
    public record Row(Envelope event, List<DeliveryStatus> deliveries, String error) {}

    @Override
    Page<Row> load() {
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
