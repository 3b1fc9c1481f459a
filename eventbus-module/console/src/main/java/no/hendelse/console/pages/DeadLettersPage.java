package no.hendelse.console.pages;

import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.operations.DeadLetterFilter;
import no.hendelse.bus.operations.DeadLetters;
import no.hendelse.bus.operations.Deliveries;
import no.hendelse.bus.operations.DeliveryState;
import no.hendelse.bus.operations.DeliveryStatus;
import no.hendelse.bus.operations.Events;
import no.hendelse.bus.operations.FailedAttempt;
import no.hendelse.bus.operations.InvalidRequest;
import no.hendelse.bus.operations.Page;
import no.hendelse.bus.operations.Window;
import org.jspecify.annotations.Nullable;

/** The dead letters, newest event first, with one of them opened. All of its state is in the URL. */
@Named("hendelseDeadLetters")
@RequestScoped
public class DeadLettersPage {
    private static final int PAGE_SIZE = 25;

    @Inject
    Deliveries deliveries;

    @Inject
    DeadLetters deadLetters;

    @Inject
    Events events;

    @Inject
    Console console;

    private Page<DeliveryStatus> page = new Page<>(List.of(), null);
    private int total;
    private @Nullable String topic;
    private boolean revealed;
    private @Nullable Opened opened;
    private @Nullable String problem;

    /** A dead letter with all that explains it. */
    public record Opened(DeliveryStatus delivery, Envelope envelope, String payload, List<FailedAttempt> attempts) {}

    @PostConstruct
    void load() {
        try {
            topic = Parameters.get("topic");
            revealed = console.isOperator() && "true".equals(Parameters.get("reveal"));
            page = deliveries.list(
                    DeliveryState.DEAD, getTopic(), null, new Window(PAGE_SIZE, Parameters.get("cursor"), true));
            total = deadLetters.count(new DeadLetterFilter(getTopic(), null, null, null, null));
            opened = asked().or(() -> page.items().stream().findFirst())
                    .flatMap(this::open)
                    .orElse(null);
        } catch (InvalidRequest e) {
            problem = e.getMessage();
        }
    }

    private Optional<DeliveryStatus> asked() {
        String eventId = Parameters.get("event");
        return eventId == null
                ? Optional.empty()
                : deliveries.ofEvent(eventId).stream()
                        .filter(delivery -> delivery.subscriber().equals(Parameters.get("subscriber")))
                        .filter(delivery -> delivery.state() == DeliveryState.DEAD)
                        .findFirst();
    }

    private Optional<Opened> open(DeliveryStatus delivery) {
        List<FailedAttempt> attempts =
                new ArrayList<>(deliveries.failedAttempts(delivery.eventId(), delivery.subscriber()));
        Collections.reverse(attempts);
        return events.find(delivery.eventId(), isRevealed())
                .map(event ->
                        new Opened(delivery, event.envelope(), event.data().toPrettyString(), attempts));
    }

    public boolean isRevealed() {
        return revealed;
    }

    public @Nullable String getTopic() {
        return topic;
    }

    public List<DeliveryStatus> getLetters() {
        return page.items();
    }

    public @Nullable String getNext() {
        return page.next();
    }

    public int getTotal() {
        return total;
    }

    public @Nullable Opened getOpened() {
        return opened;
    }

    public boolean isOpen(DeliveryStatus letter) {
        return opened != null
                && opened.delivery().eventId().equals(letter.eventId())
                && opened.delivery().subscriber().equals(letter.subscriber());
    }

    public @Nullable String getProblem() {
        return problem;
    }
}
