package no.hendelse.console;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import no.hendelse.bus.endpoints.Endpoints;
import no.hendelse.bus.internal.admin.Backfills;
import no.hendelse.bus.internal.admin.DeliveryFilter;
import no.hendelse.bus.internal.admin.DeliveryState;
import no.hendelse.bus.internal.admin.EventFilter;
import no.hendelse.bus.internal.admin.FailureFilter;
import no.hendelse.bus.operations.OperatorLog;
import no.hendelse.bus.support.Durations;
import no.hendelse.bus.text.Typed;
import no.hendelse.http.Input;
import no.hendelse.http.Problem;
import org.jspecify.annotations.Nullable;

/** Reads filters as people type them. A page's URL, the API's query and a command's body all use the same names. */
public final class Filters {
    private final Function<String, Optional<String>> fields;
    private final Instant now;

    public Filters(Function<String, Optional<String>> fields) {
        this(fields, Instant.now());
    }

    /** Ages such as {@code 24h} count back from {@code now}. */
    public Filters(Function<String, Optional<String>> fields, Instant now) {
        this.fields = fields;
        this.now = now;
    }

    public FailureFilter failures(@Nullable List<String> picked) {
        return new FailureFilter(
                text("topic"),
                text("subscriber"),
                text("tenantId"),
                text("eventId"),
                text("cause"),
                picked,
                since(),
                until());
    }

    public DeliveryFilter deliveries() {
        return new DeliveryFilter(
                choice("state", DeliveryState.class),
                text("topic"),
                text("subscriber"),
                text("tenantId"),
                text("cause"));
    }

    public OperatorLog.Filter log() {
        return new OperatorLog.Filter(
                text("q"), text("operator"), choice("action", OperatorLog.Action.class), since(), until());
    }

    public EventFilter events() {
        return new EventFilter(
                text("q"), text("topic"), text("key"), text("tenantId"), text("correlationId"), since(), until());
    }

    /** A page has another name for the key than the API, since its forms have a key of their own. */
    public Backfills.Request backfill(String keyField) {
        return new Backfills.Request(subscriber(), text("topic"), text("tenantId"), text(keyField), since(), until());
    }

    public String subscriber() {
        return fields.apply("subscriber").orElseThrow(() -> Problem.badRequest("subscriber is missing"));
    }

    /** How long an endpoint's old secret signs beside its new one. */
    public Duration overlap() {
        try {
            return fields.apply("overlap").map(Durations::parse).orElse(Endpoints.DEFAULT_OVERLAP);
        } catch (IllegalArgumentException e) {
            throw Problem.badRequest("overlap is not valid: " + e.getMessage());
        }
    }

    /** Whether a discard is about failing deliveries, and not about dead letters. */
    public boolean discardsFailing() {
        return choice("state", Discardable.class) == Discardable.FAILING;
    }

    private enum Discardable {
        DEAD,
        FAILING
    }

    public @Nullable String text(String name) {
        return fields.apply(name).orElse(null);
    }

    private @Nullable Instant since() {
        return moment("since");
    }

    /** A date means its start, except that the same date at both ends means that whole day. */
    private @Nullable Instant until() {
        Instant until = moment("until");
        boolean isOneDay = fields.apply("until")
                .filter(Typed.DATE.asMatchPredicate())
                .filter(date -> date.equals(text("since")))
                .isPresent();
        return isOneDay && until != null ? until.plus(Duration.ofDays(1)) : until;
    }

    private @Nullable Instant moment(String name) {
        return fields.apply(name).map(text -> Input.moment(name, text, now)).orElse(null);
    }

    private <E extends Enum<E>> @Nullable E choice(String name, Class<E> type) {
        return fields.apply(name).map(text -> Input.choice(name, text, type)).orElse(null);
    }
}
