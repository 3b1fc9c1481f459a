package no.hendelse.bus.endpoints;

import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;
import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ManagedThreadFactory;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.logging.Logger;
import no.hendelse.bus.BusStarting;
import no.hendelse.bus.Completion;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.RetryLater;
import no.hendelse.bus.bridge.Outgoing;
import no.hendelse.bus.operations.InvalidRequest;
import no.hendelse.bus.operations.Operator;
import no.hendelse.bus.operations.OperatorLog;
import no.hendelse.bus.spi.stored.Outlet;
import no.hendelse.bus.spi.stored.StoredSubscribers;
import no.hendelse.bus.support.Durations;
import no.hendelse.bus.support.Json;
import no.hendelse.bus.support.Setting;
import org.jspecify.annotations.Nullable;

/** The handler of every endpoint. */
@ApplicationScoped
class Sender implements Outlet {
    private static final Logger LOG = Logger.getLogger(Sender.class.getName());
    private static final Setting TIMEOUT = Setting.named("endpoint.timeout");
    private static final int DAYS_TO_DISABLE = 3;
    private static final int GONE = 410;

    private static final String TARGET = "select *" + Endpoint.FROM + "where e.id = :endpoint";

    private static final String FIX_BODY = """
            with stored as (
                insert into eventbus.endpoint_bodies values (:event_id, :endpoint, :body) on conflict do nothing
            )
            select body from eventbus.endpoint_bodies where event_id = :event_id and endpoint = :endpoint""";

    /** Through the endpoint's row, which may have been deleted during the request. */
    private static final String RECORD = """
            insert into eventbus.endpoint_attempts (endpoint, event_id, status, millis, reply)
            select id, :event_id, :status::int, :millis, :reply from eventbus.endpoints where id = :endpoint
            returning *""";

    private static final String SUCCEED = """
            with sent as (delete from eventbus.endpoint_bodies where event_id = :event_id and endpoint = :endpoint)
            update eventbus.endpoints set failing_since = null where id = :endpoint and failing_since is not null""";

    private static final String FAIL = """
            update eventbus.endpoints set failing_since = coalesce(failing_since, statement_timestamp())
            where id = :endpoint and url = :url
            returning failing_since < statement_timestamp() - :days::int * interval '1 day'""";

    @Inject
    StoredSubscribers store;

    @Inject
    OperatorLog log;

    @Resource(lookup = "java:comp/DefaultManagedThreadFactory")
    ManagedThreadFactory threads;

    private Courier courier;
    private Duration timeout;

    private record Target(Endpoint endpoint, URI url, List<String> secrets) {}

    @PostConstruct
    void open() {
        timeout = TIMEOUT.find(Durations::parse).orElse(Duration.ofSeconds(15));
        if (timeout.isZero() || timeout.toSeconds() > 60) {
            throw TIMEOUT.invalid("must be more than zero and at most 1m");
        }
        courier = new Courier(Reach.configured(), timeout, threads);
    }

    /** Only so that a bad setting stops the start. */
    void check(@Observes BusStarting start) {}

    @PreDestroy
    void close() {
        courier.close();
    }

    @Override
    public String prefix() {
        return Endpoint.PREFIX;
    }

    @Override
    public Duration timeout() {
        return timeout.plusSeconds(10);
    }

    @Override
    public Completion send(String subscriber, Outgoing event, Delivery delivery) {
        long id = Long.parseLong(subscriber.substring(Endpoint.PREFIX.length()));
        Envelope envelope = event.envelope();
        record Prepared(Target target, String body) {}
        Prepared prepared = store.inTransaction(() -> {
            Target target = target(id);
            Content shown = Bodies.reveals(target.endpoint(), envelope.topic())
                    ? event.revealed().get()
                    : event.masked();
            // An endpoint that may see a provider's events may still not see the context, which says who asked.
            Content content = target.endpoint().personalData()
                    ? shown
                    : new Content(shown.data(), event.masked().context());
            String body = Bodies.of(target.endpoint(), envelope, content);
            return new Prepared(
                    target,
                    store.sql(FIX_BODY)
                            .with("event_id", envelope.id())
                            .with("endpoint", id)
                            .with("body", body)
                            .first(row -> row.getString(1))
                            .orElse(body));
        });
        Courier.Answer answer = post(prepared.target(), envelope.id(), prepared.body());
        // A quote from a provider's raw body could not be told from the rest.
        String reply = answer.status() != null && Bodies.isFromProvider(envelope.topic())
                ? ""
                : event.mask().apply(answer.reply());
        if (answer.status() != null && answer.status() / 100 == 2) {
            return () -> {
                record(id, envelope.id(), answer, reply);
                store.sql(SUCCEED)
                        .with("event_id", envelope.id())
                        .with("endpoint", id)
                        .update();
            };
        }
        boolean waitIsPointless = store.inTransaction(() -> {
            record(id, envelope.id(), answer, reply);
            boolean stoppedOrMoved = noteFailure(prepared.target(), answer);
            answer.retryAfter().filter(wait -> !stoppedOrMoved).ifPresent(wait -> store.rest(subscriber, wait));
            return stoppedOrMoved;
        });
        // Only the list of attempts has the reply. In the error, it would split the dead letters into many causes.
        String error = answer.status() == null ? reply : "The endpoint answered " + answer.status();
        if (waitIsPointless) {
            throw new RetryLater(Duration.ZERO, error);
        }
        throw answer.retryAfter()
                .<RuntimeException>map(wait ->
                        delivery.attempt() == 1 ? new RetryLater(wait, error) : RetryLater.notBefore(wait, error))
                .orElseGet(() -> new IllegalStateException(error));
    }

    /** One request that is not retried, and changes nothing but the list of attempts. */
    Endpoint.Attempt test(long id) {
        Target target = store.inTransaction(() -> target(id));
        String eventId = store.newEventId();
        Envelope envelope = new Envelope(
                eventId,
                "endpoint.test",
                1,
                null,
                target.endpoint().tenantId(),
                Environment.current(),
                Instant.now(),
                eventId,
                null,
                null);
        Courier.Answer answer = post(
                target,
                eventId,
                Bodies.of(target.endpoint(), envelope, new Content(Json.MAPPER.createObjectNode(), null)));
        return store.inTransaction(() -> record(id, null, answer, answer.reply()))
                .orElseThrow(Sender::deleted);
    }

    private Courier.Answer post(Target target, String eventId, String body) {
        return courier.post(target.url(), eventId, Bodies.contentType(target.endpoint()), body, target.secrets());
    }

    private Target target(long id) {
        List<String> secrets = SigningSecrets.valid(store, id);
        return store.sql(TARGET)
                .with("endpoint", id)
                .first(row -> new Target(Endpoint.read(row), URI.create(row.getString("url")), secrets))
                .orElseThrow(Sender::deleted);
    }

    private static InvalidRequest deleted() {
        return new InvalidRequest("The endpoint has been deleted");
    }

    private Optional<Endpoint.Attempt> record(long id, @Nullable String eventId, Courier.Answer answer, String reply) {
        return store.sql(RECORD)
                .with("endpoint", id)
                .with("event_id", eventId)
                .with("status", answer.status())
                .with("millis", answer.millis())
                .with("reply", reply.replace('\0', '\uFFFD'))
                .first(Endpoint.Attempt::read);
    }

    /** Disables a hopeless endpoint. Returns true if the endpoint is hopeless or has moved since the request, so that the next attempt need not wait. */
    private boolean noteFailure(Target target, Courier.Answer answer) {
        Endpoint endpoint = target.endpoint();
        boolean gone = Objects.equals(answer.status(), GONE);
        Optional<Boolean> hopeless = store.sql(FAIL)
                .with("endpoint", endpoint.number())
                .with("url", target.url().toString())
                .with("days", DAYS_TO_DISABLE)
                .first(row -> gone || row.getBoolean(1));
        if (!hopeless.orElse(false)) {
            return hopeless.isEmpty();
        }
        String because = gone ? "it answered 410 Gone" : "it has failed for " + DAYS_TO_DISABLE + " days";
        if (store.disable(endpoint.subscriber(), because)) {
            Operator bus = new Operator("hendelse", because);
            log.add(bus, OperatorLog.Action.DISABLE, "Disabled " + endpoint.subscriber(), endpoint.subscriber());
            LOG.warning(endpoint.subscriber() + " in " + Environment.current().id() + " is disabled, because " + because
                    + ". Its deliveries wait");
        }
        return true;
    }
}
