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
import java.util.stream.Collectors;
import no.hendelse.bus.BusStarting;
import no.hendelse.bus.Completion;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.RetryLater;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Handler;
import no.hendelse.bus.internal.catalog.Masking;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.catalog.Topic;
import no.hendelse.bus.internal.delivery.EndpointHandlers;
import no.hendelse.bus.internal.outbox.EventIds;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.operations.InvalidRequest;
import no.hendelse.bus.operations.Operator;
import no.hendelse.bus.operations.OperatorLog;
import no.hendelse.bus.support.Durations;
import no.hendelse.bus.support.Json;
import no.hendelse.bus.support.Setting;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The handler of every endpoint. */
@ApplicationScoped
class Sender implements EndpointHandlers {
    private static final Logger LOG = Logger.getLogger(Sender.class.getName());
    private static final Setting TIMEOUT = Setting.named("endpoint.timeout");
    private static final int DAYS_TO_DISABLE = 3;
    private static final int GONE = 410;

    private static final String TARGET = "select *" + Endpoint.FROM + "where e.id = :endpoint";

    private static final String PAYLOAD = "select payload from eventbus.outbox_events where id = :id for share";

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

    private static final String DISABLE = """
            update eventbus.subscribers set paused = true, paused_because = :because, paused_at = statement_timestamp()
            where name = :subscriber and not paused""";

    @Inject
    Catalog catalog;

    @Inject
    Databases databases;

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
    public SubscriberModel model(String subscriber) {
        long id = Long.parseLong(subscriber.substring(SubscriberModel.ENDPOINTS.length()));
        return new SubscriberModel(
                subscriber,
                Subscriber.Order.PER_KEY,
                1,
                1,
                Optional.empty(),
                timeout.plusSeconds(10),
                catalog.topics().stream()
                        .filter(topic -> Bodies.carries(topic, true))
                        .collect(Collectors.toMap(
                                Topic::name,
                                topic -> new Handler(
                                        topic,
                                        true,
                                        (event, envelope, delivery) -> send(id, topic, event, envelope, delivery)))));
    }

    private Completion send(long id, Topic topic, DomainEvent event, Envelope envelope, Delivery delivery) {
        Database database = databases.current();
        String payload = topic.write(event);
        Masking masking = new Masking(payload, Optional.of(topic), topic.version());
        record Prepared(Target target, String body) {}
        Prepared prepared = database.inTransaction(() -> {
            Target target = target(database, id);
            String body = Bodies.of(
                    target.endpoint(),
                    envelope,
                    Bodies.reveals(target.endpoint(), topic.name())
                            ? unmasked(database, topic, envelope)
                            : masking.payload());
            return new Prepared(
                    target,
                    database.sql(FIX_BODY)
                            .with("event_id", envelope.id())
                            .with("endpoint", id)
                            .with("body", body)
                            .first(row -> row.getString(1))
                            .orElse(body));
        });
        Courier.Answer answer = post(prepared.target(), envelope.id(), prepared.body());
        // A quote from a provider's raw body could not be told from the rest.
        String reply =
                answer.status() != null && Bodies.isFromProvider(topic.name()) ? "" : masking.text(answer.reply());
        if (answer.status() != null && answer.status() / 100 == 2) {
            return () -> {
                record(database, id, envelope.id(), answer, reply);
                database.sql(SUCCEED)
                        .with("event_id", envelope.id())
                        .with("endpoint", id)
                        .update();
            };
        }
        boolean waitIsPointless = database.inTransaction(() -> {
            record(database, id, envelope.id(), answer, reply);
            return noteFailure(database, prepared.target(), answer);
        });
        // Without the reply, which would split its dead letters into many causes. The attempts have it.
        String error = answer.status() == null ? reply : "The endpoint answered " + answer.status();
        if (waitIsPointless) {
            throw new RetryLater(Duration.ZERO, error);
        }
        throw answer.retryAfter()
                .<RuntimeException>map(wait ->
                        delivery.attempt() == 1 ? new RetryLater(wait, error) : RetryLater.notBefore(wait, error))
                .orElseGet(() -> new IllegalStateException(error));
    }

    /** Read again under a lock, so that an erasure either comes first or finds the body that is made of it. */
    private static JsonNode unmasked(Database database, Topic topic, Envelope envelope) {
        String stored = database.sql(PAYLOAD)
                .with("id", envelope.id())
                .first(row -> row.getString(1))
                .orElseThrow();
        return Masking.parse(topic.write(topic.read(stored, envelope.version())));
    }

    /** One request that is not retried, and changes nothing but the list of attempts. */
    Endpoint.Attempt test(long id) {
        Database database = databases.current();
        Target target = database.inTransaction(() -> target(database, id));
        String eventId = EventIds.next(database.environment());
        Envelope envelope = new Envelope(
                eventId,
                "endpoint.test",
                1,
                null,
                target.endpoint().tenantId(),
                database.environment(),
                Instant.now(),
                eventId,
                null,
                null);
        Courier.Answer answer =
                post(target, eventId, Bodies.of(target.endpoint(), envelope, Json.MAPPER.createObjectNode()));
        return database.inTransaction(() -> record(database, id, null, answer, answer.reply()))
                .orElseThrow(Sender::deleted);
    }

    private Courier.Answer post(Target target, String eventId, String body) {
        return courier.post(target.url(), eventId, Bodies.contentType(target.endpoint()), body, target.secrets());
    }

    private static Target target(Database database, long id) {
        List<String> secrets = SigningSecrets.valid(database, id);
        return database.sql(TARGET)
                .with("endpoint", id)
                .first(row -> new Target(Endpoint.read(row), URI.create(row.getString("url")), secrets))
                .orElseThrow(Sender::deleted);
    }

    private static InvalidRequest deleted() {
        return new InvalidRequest("The endpoint has been deleted");
    }

    private static Optional<Endpoint.Attempt> record(
            Database database, long id, @Nullable String eventId, Courier.Answer answer, String reply) {
        return database.sql(RECORD)
                .with("endpoint", id)
                .with("event_id", eventId)
                .with("status", answer.status())
                .with("millis", answer.millis())
                .with("reply", reply.replace('\0', '\uFFFD'))
                .first(Endpoint.Attempt::read);
    }

    /** Disables an endpoint that is hopeless. True if it is that or has moved since the request, so that the next attempt need not wait. */
    private boolean noteFailure(Database database, Target target, Courier.Answer answer) {
        Endpoint endpoint = target.endpoint();
        boolean gone = Objects.equals(answer.status(), GONE);
        Optional<Boolean> hopeless = database.sql(FAIL)
                .with("endpoint", endpoint.number())
                .with("url", target.url().toString())
                .with("days", DAYS_TO_DISABLE)
                .first(row -> gone || row.getBoolean(1));
        if (!hopeless.orElse(false)) {
            return hopeless.isEmpty();
        }
        String because = gone ? "it answered 410 Gone" : "it has failed for " + DAYS_TO_DISABLE + " days";
        if (database.sql(DISABLE)
                        .with("subscriber", endpoint.subscriber())
                        .with("because", because)
                        .update()
                == 1) {
            log.add(
                    new Operator("hendelse", because),
                    OperatorLog.Action.DISABLE,
                    "Disabled " + endpoint.subscriber(),
                    List.of(OperatorLog.Subject.subscriber(endpoint.subscriber())));
            LOG.warning(endpoint.subscriber() + " in " + database.environment().id() + " is disabled, because "
                    + because + ". Its deliveries wait");
        }
        return true;
    }
}
