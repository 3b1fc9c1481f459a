package no.hendelse.console.pages;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.internal.admin.Deliveries;
import no.hendelse.bus.internal.admin.DeliveryStatus;
import org.jspecify.annotations.Nullable;

/** Draws the events that share a correlation, each to the right of the event whose handler fired it. */
final class ChainOfCauses {
    private static final int MAX_LINES = 8;

    private final Diagram diagram = new Diagram(250, 48);
    private final Map<String, Envelope> events = new LinkedHashMap<>();
    private final String currentId;
    private final List<DeliveryStatus> statuses;
    private final Links links;

    ChainOfCauses(Envelope current, List<Envelope> correlated, Deliveries deliveries, Links links) {
        correlated.forEach(event -> events.put(event.id(), event));
        events.putIfAbsent(current.id(), current);
        this.currentId = current.id();
        this.statuses = deliveries.ofEvents(List.copyOf(events.keySet()));
        this.links = links;
    }

    Diagram draw() {
        int y = 0;
        for (Envelope event : events.values()) {
            if (!events.containsKey(event.causationId())) {
                y = place(event, null, 0, y);
            }
        }
        return diagram;
    }

    /** Draws an event and all that it caused, and returns the height at which the next event can go. */
    private int place(Envelope event, Diagram.@Nullable Box cause, int column, int y) {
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
        for (Envelope effect : events.values()) {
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
