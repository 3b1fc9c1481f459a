package no.hendelse.console.pages;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import no.hendelse.bus.operations.Deliveries;
import no.hendelse.bus.operations.DeliveryStatus;
import no.hendelse.bus.operations.Events;
import no.hendelse.bus.operations.FailedAttempt;
import no.hendelse.bus.operations.Operator;
import no.hendelse.bus.operations.StoredEvent;
import no.hendelse.bus.support.Json;
import no.hendelse.http.Problem;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** One event: its envelope, its deliveries with their attempts, its chain of causes and its payload. */
@Named("hendelseEvent")
@RequestScoped
public class EventPage extends ConsolePage<EventPage.View> {
    /** Such as the client secret in Stripe's events, also inside a text. An operator has no use for it, and screens get shared. */
    private static final Pattern SECRET = Pattern.compile("(?i)((?:secret|password)\\\\?\"\\s?:\\s?\\\\?\")[^\"\\\\]+");

    @Inject
    Events events;

    @Inject
    Deliveries deliveries;

    @Inject
    ChainOfCauses chains;

    private @Nullable StoredEvent revealed;

    public record View(StoredEvent event, List<Tried> deliveries, Diagram chain) {}

    /** The attempts are newest first. */
    public record Tried(DeliveryStatus delivery, List<FailedAttempt> attempts) {}

    @Override
    View load() {
        StoredEvent event = find(null);
        List<Tried> tried = deliveries.ofEvent(event.envelope().id()).stream()
                .sorted(Comparator.comparing(delivery -> delivery.state().isSettled()))
                .map(delivery -> {
                    List<FailedAttempt> attempts = new ArrayList<>(deliveries.failedAttempts(delivery));
                    Collections.reverse(attempts);
                    return new Tried(delivery, attempts);
                })
                .toList();
        return new View(event, tried, chains.around(event.envelope()));
    }

    private StoredEvent find(@Nullable Operator revealer) {
        String id = Parameters.require("id");
        return events.find(id, revealer)
                .orElseThrow(() -> Problem.notFound(
                        "There is no event " + id + " here. It may be another environment's, or past the retention."));
    }

    /** It holds for this one response, so that each look is in the log. */
    public void reveal() {
        act(() -> {
            Parameters.require("reason");
            revealed = find(Parameters.operator());
        });
    }

    public boolean isRevealed() {
        return revealed != null;
    }

    /** Its JSON, and after it each field that is JSON in a text, as a provider's raw body is. */
    public List<Map.Entry<String, String>> getPayload() {
        JsonNode data =
                requireNonNullElse(revealed, requireNonNull(getView()).event()).data();
        return Stream.concat(
                        Stream.of(Map.entry("", data.toPrettyString())),
                        data.properties().stream()
                                .flatMap(field ->
                                        nested(field.getValue()).map(json -> Map.entry(field.getKey(), json)).stream()))
                .map(part ->
                        Map.entry(part.getKey(), SECRET.matcher(part.getValue()).replaceAll("$1***")))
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
