package no.hendelse.console.pages;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.internal.admin.Deliveries;
import no.hendelse.bus.internal.admin.DeliveryStatus;
import no.hendelse.bus.internal.admin.EventFilter;
import no.hendelse.bus.internal.admin.EventSearch;
import no.hendelse.bus.operations.Window;
import org.jspecify.annotations.Nullable;

/** Draws the events that share a correlation, each to the right of the one whose handler fired it. */
@RequestScoped
public class ChainOfCauses {
    private static final int MAX_EVENTS = 60;
    private static final int MAX_LINES = 8;

    @Inject
    EventSearch search;

    @Inject
    Deliveries deliveries;

    @Inject
    Links links;

    Diagram around(Envelope current) {
        Map<String, Envelope> events = new LinkedHashMap<>();
        search.find(
                        new EventFilter(null, null, null, null, current.correlationId(), null, null),
                        new Window(MAX_EVENTS, null, false))
                .items()
                .forEach(event -> events.put(event.id(), event));
        events.putIfAbsent(current.id(), current);
        Drawing drawing = new Drawing(
                current.id(), List.copyOf(events.values()), deliveries.ofEvents(List.copyOf(events.keySet())));
        int y = 0;
        for (Envelope event : events.values()) {
            if (!events.containsKey(event.causationId())) {
                y = drawing.place(event, null, 0, y);
            }
        }
        return drawing.diagram;
    }

    private final class Drawing {
        private final Diagram diagram = new Diagram(250, 48);
        private final String currentId;
        private final List<Envelope> events;
        private final List<DeliveryStatus> statuses;

        Drawing(String currentId, List<Envelope> events, List<DeliveryStatus> statuses) {
            this.currentId = currentId;
            this.events = events;
            this.statuses = statuses;
        }

        /** Draws an event and all that it caused, and returns where the next can go. */
        int place(Envelope event, Diagram.@Nullable Box cause, int column, int y) {
            Diagram.Box box = diagram.add(
                    column,
                    y,
                    event.topic(),
                    links.to("event", "id", event.id()),
                    event.id().equals(currentId) ? "current" : "",
                    lines(event));
            if (cause != null) {
                diagram.connect(cause, box, "A handler of " + cause.title() + " fired " + event.topic());
            }
            int next = y;
            for (Envelope effect : events) {
                if (event.id().equals(effect.causationId())) {
                    next = place(effect, box, column + 1, next);
                }
            }
            return Math.max(next, box.nextY());
        }

        private List<Map.Entry<String, String>> lines(Envelope event) {
            return statuses.stream()
                    .filter(delivery -> delivery.eventId().equals(event.id()))
                    .sorted(Comparator.comparing(delivery -> delivery.state().isSettled()))
                    .limit(MAX_LINES)
                    .map(delivery -> Map.entry(
                            delivery.subscriber() + ": " + delivery.state().id(),
                            delivery.state().id()))
                    .toList();
        }
    }
}
