package no.hendelse.console.pages;

import static java.util.Objects.requireNonNull;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.internal.admin.Deliveries;
import no.hendelse.bus.internal.admin.Deliveries.Tried;
import no.hendelse.bus.internal.admin.EventFilter;
import no.hendelse.bus.internal.admin.Events;
import no.hendelse.bus.internal.admin.StoredEvent;
import no.hendelse.bus.operations.Operator;
import no.hendelse.bus.operations.OperatorLog;
import no.hendelse.bus.operations.Window;
import no.hendelse.bus.support.Json;
import no.hendelse.http.Problem;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** One event: its envelope, its deliveries with their attempts, its chain of causes and its payload. */
@Named("hendelseEvent")
@RequestScoped
public class EventPage extends ConsolePage<EventPage.View> {
    private static final int LONGEST_CHAIN = 60;

    @Inject
    Events events;

    @Inject
    Deliveries deliveries;

    @Inject
    Links links;

    @Inject
    OperatorLog log;

    public record View(
            StoredEvent event, List<Tried> deliveries, List<OperatorLog.Intervention> interventions, Diagram chain) {
        public List<OperatorLog.Intervention> interventionsOn(String deliveryId) {
            return interventions.stream()
                    .filter(one -> one.deliveryId().equals(deliveryId))
                    .toList();
        }
    }

    @Override
    View load() {
        StoredEvent event = find(events, null);
        List<Tried> tried = deliveries.ofEvent(event.envelope().id()).stream()
                .sorted(Comparator.comparing(one -> one.delivery().state().isSettled()))
                .toList();
        EventFilter correlation =
                new EventFilter(null, null, null, null, event.envelope().correlationId(), null, null);
        List<Envelope> chain = events.search(correlation, new Window(LONGEST_CHAIN, null, false))
                .items();
        return new View(
                event,
                tried,
                log.interventionsOn(event.envelope().id()),
                new ChainOfCauses(event.envelope(), chain, deliveries, links).draw());
    }

    static StoredEvent find(Events events, @Nullable Operator revealer) {
        String id = Parameters.require("id");
        return events.find(id, revealer)
                .orElseThrow(() -> Problem.notFound(
                        "There is no event " + id + " here. It may be another environment's, or past the retention."));
    }

    public List<Map.Entry<String, String>> getPayload() {
        return parts(requireNonNull(getView()).event().data());
    }

    public String getContext() {
        JsonNode context = requireNonNull(getView()).event().context();
        return context == null ? "" : context.toPrettyString();
    }

    /** A payload's JSON, and after it each field that is JSON in a text, as a provider's raw body is. */
    static List<Map.Entry<String, String>> parts(JsonNode data) {
        return Stream.concat(
                        Stream.of(Map.entry("", data.toPrettyString())),
                        data.properties().stream()
                                .flatMap(field ->
                                        nested(field.getValue()).map(json -> Map.entry(field.getKey(), json)).stream()))
                .toList();
    }

    private static Optional<String> nested(JsonNode value) {
        try {
            return value.stringValueOpt()
                    .filter(text -> text.startsWith("{"))
                    .map(text -> Json.MAPPER.readTree(text).toPrettyString());
        } catch (JacksonException | NumberFormatException notJson) {
            return Optional.empty();
        }
    }
}
