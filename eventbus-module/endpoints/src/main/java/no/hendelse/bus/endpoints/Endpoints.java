package no.hendelse.bus.endpoints;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import no.hendelse.bus.BusStarting;
import no.hendelse.bus.Environment;
import no.hendelse.bus.operations.InvalidRequest;
import no.hendelse.bus.operations.Operator;
import no.hendelse.bus.operations.OperatorLog;
import no.hendelse.bus.operations.OperatorLog.Action;
import no.hendelse.bus.operations.Page;
import no.hendelse.bus.operations.Window;
import no.hendelse.bus.spi.stored.StoredSubscribers;
import no.hendelse.bus.support.Durations;
import no.hendelse.http.Problem;
import org.jspecify.annotations.Nullable;

/** Makes and changes the current environment's endpoints. */
@ApplicationScoped
public class Endpoints {
    public static final Duration DEFAULT_OVERLAP = Duration.ofDays(1);

    /** Each endpoint has a lane on every node. */
    private static final int MOST = 1000;

    private static final String ALL = "select *" + Endpoint.FROM + "order by e.id";
    private static final String ONE = "select *" + Endpoint.FROM + "where e.id::text = :id";
    private static final String EARLIER = "select id, request from eventbus.endpoints where idempotency_key = :key";

    private static final String CREATE = """
            insert into eventbus.endpoints (url, patterns, cloud_events, personal_data, provider_events, idempotency_key, request)
            select :url, :patterns::text[], :cloud_events, :personal_data, :provider_events, :key, :request
            where (select count(*) from eventbus.endpoints) < :most
            returning id""";

    private static final String MOVE =
            "update eventbus.endpoints set url = :url, failing_since = null where id = :endpoint and url <> :url";
    private static final String IS_AT = "select from eventbus.endpoints where id = :endpoint and url = :url";
    private static final String DELETE = "delete from eventbus.endpoints where id = :endpoint";

    private static final String ATTEMPTS = """
            select * from eventbus.endpoint_attempts where endpoint = :endpoint and id %1$s :bound order by id %2$s limit :limit""";

    @Inject
    StoredSubscribers store;

    @Inject
    OperatorLog log;

    @Inject
    Sender sender;

    /** An endpoint and its newest secret, which is not shown again. */
    public record WithSecret(@JsonUnwrapped Endpoint endpoint, String secret) {}

    public static boolean isEndpoint(String subscriber) {
        return subscriber.startsWith(Endpoint.PREFIX);
    }

    /** A pattern also takes in the topics that a later build adds. */
    void subscribeToNewTopics(@Observes BusStarting start) {
        store.inTransaction(() -> {
            store.lock();
            all().forEach(this::subscribe);
            return true;
        });
    }

    public List<Endpoint> all() {
        return store.inTransaction(() -> store.sql(ALL).list(Endpoint::read));
    }

    /** By its id or its subscriber's name. */
    public Optional<Endpoint> find(String id) {
        return store.inTransaction(
                () -> store.sql(ONE).with("id", id.replace(Endpoint.PREFIX, "")).first(Endpoint::read));
    }

    /** As {@link #find}, but a missing endpoint is a 404. */
    public Endpoint get(String id) {
        return find(id).orElseThrow(() -> Problem.notFound("There is no endpoint " + id.replace(Endpoint.PREFIX, "")
                + " in " + Environment.current().id() + ". It may have been deleted"));
    }

    /** What an endpoint would be: its URL without the query, and the topics that its patterns match today. */
    public record Preview(String url, List<String> topics) {}

    /** Refuses what {@link #create} would. */
    public Preview preview(Endpoint.Request request) {
        SigningSecrets.requireKey();
        return new Preview(
                Endpoint.shown(Reach.configured().check(request.url()).toString()),
                matching(checked(request), request.providerEvents()));
    }

    /** The new endpoint gets the events from now on. A repeat under one idempotency key answers with the same endpoint. */
    public WithSecret create(Endpoint.Request request, @Nullable String idempotencyKey, Operator operator) {
        URI url = Reach.configured().check(request.url());
        List<String> patterns = checked(request);
        String asked =
                UUID.nameUUIDFromBytes(request.toString().getBytes(UTF_8)).toString();
        return store.inTransaction(() -> {
            store.lock();
            Optional<WithSecret> earlier = earlier(idempotencyKey, asked);
            if (earlier.isPresent()) {
                return earlier.get();
            }
            String id = store.sql(CREATE)
                    .with("url", url.toString())
                    .with("patterns", patterns)
                    .with("cloud_events", request.format() == Endpoint.Format.CLOUDEVENTS)
                    .with("personal_data", request.personalData())
                    .with("provider_events", request.providerEvents())
                    .with("key", idempotencyKey)
                    .with("request", asked)
                    .with("most", MOST)
                    .first(row -> row.getString("id"))
                    .orElseThrow(
                            () -> new InvalidRequest("There are " + MOST + " endpoints already, which is the limit"));
            store.add(Endpoint.PREFIX + id, request.tenantId());
            Endpoint endpoint = get(id);
            subscribe(endpoint);
            String summary = "Made " + endpoint.subscriber() + ", which sends " + String.join(", ", patterns) + " to "
                    + endpoint.url() + (request.personalData() ? ", with personal data" : "")
                    + (request.providerEvents() ? ", with providers' events" : "");
            log.add(operator, Action.ENDPOINT, summary, endpoint.subscriber());
            return new WithSecret(endpoint, SigningSecrets.rotate(store, endpoint.number(), Duration.ZERO));
        });
    }

    private Optional<WithSecret> earlier(@Nullable String key, String asked) {
        return store.sql(EARLIER)
                .with("key", key)
                .first(row -> {
                    if (!row.getString("request").equals(asked)) {
                        throw new InvalidRequest("Idempotency-Key was used before, for a different request");
                    }
                    return row.getString("id");
                })
                .flatMap(this::find)
                .map(endpoint -> new WithSecret(
                        endpoint, SigningSecrets.valid(store, endpoint.number()).get(0)));
    }

    private List<String> checked(Endpoint.Request request) {
        if (request.topics().isEmpty()) {
            throw new InvalidRequest("topics must name at least one topic, or a pattern such as payment.*");
        }
        List<String> patterns = request.topics().stream()
                .map(pattern -> pattern.strip().toLowerCase(Locale.ROOT))
                .distinct()
                .toList();
        for (String pattern : patterns) {
            if (matching(List.of(pattern), request.providerEvents()).isEmpty()) {
                throw new InvalidRequest("topics has '" + pattern + "', which "
                        + (matching(List.of(pattern), true).isEmpty()
                                ? "matches no event in the catalog"
                                : "matches only providers' raw events. Those leave only with providerEvents"));
            }
        }
        return patterns;
    }

    private List<String> matching(List<String> patterns, boolean providerEvents) {
        return patterns.stream()
                .flatMap(pattern -> store.topics(pattern).stream())
                .filter(topic -> providerEvents || !Bodies.isFromProvider(topic))
                .distinct()
                .sorted()
                .toList();
    }

    private void subscribe(Endpoint endpoint) {
        store.subscribe(endpoint.subscriber(), matching(endpoint.topics(), endpoint.providerEvents()));
    }

    /** Refuses what {@link #rotate} would, and returns how many secrets sign the requests now. */
    public int previewRotation(Endpoint endpoint, Duration overlap) {
        return store.inTransaction(() -> SigningSecrets.requireRoom(store, endpoint.number(), overlap));
    }

    /** When each earlier secret stops signing beside the newest, the soonest first. */
    public List<Instant> earlierSecretsEnd(Endpoint endpoint) {
        return store.inTransaction(() -> SigningSecrets.endings(store, endpoint.number()));
    }

    /** Requests carry the earlier signatures beside the new one for the overlap. */
    public WithSecret rotate(Endpoint endpoint, Duration overlap, Operator operator) {
        return store.inTransaction(() -> {
            String summary = "Rotated the secret of " + endpoint.subscriber() + ", with an overlap of "
                    + Durations.format(overlap);
            log.add(operator, Action.ROTATE, summary, endpoint.subscriber());
            return new WithSecret(endpoint, SigningSecrets.rotate(store, endpoint.number(), overlap));
        });
    }

    /** Refuses what {@link #move} would, and returns the URL without its query, or nothing if the endpoint is there already. */
    public Optional<String> previewMove(Endpoint endpoint, String typed) {
        String url = Reach.configured().check(typed).toString();
        boolean isThere = store.inTransaction(() -> store.sql(IS_AT)
                .with("endpoint", endpoint.number())
                .with("url", url)
                .exists());
        return isThere ? Optional.empty() : Optional.of(Endpoint.shown(url));
    }

    /** Unsettled deliveries go to the new address too, and failing deliveries go there at once. */
    public void move(Endpoint endpoint, String typed, Operator operator) {
        String url = Reach.configured().check(typed).toString();
        store.inTransaction(() -> {
            boolean moved = store.sql(MOVE)
                            .with("endpoint", endpoint.number())
                            .with("url", url)
                            .update()
                    == 1;
            if (moved) {
                long retried = store.retry(endpoint.subscriber());
                String summary = "Moved " + endpoint.subscriber() + " to " + Endpoint.shown(url);
                if (retried > 0 && get(endpoint.id()).state().equals("active")) {
                    summary += ", and retried " + OperatorLog.count(retried, "failing delivery", "failing deliveries");
                }
                log.add(operator, Action.MOVE, summary, endpoint.subscriber());
            }
            return moved;
        });
    }

    /** Sends one request, which is not retried. */
    public Endpoint.Attempt test(Endpoint endpoint, Operator operator) {
        return prepareTest(endpoint, operator).get();
    }

    /** Logs a test in the caller's transaction, and returns the request, which is to be sent after that has committed. */
    public Supplier<Endpoint.Attempt> prepareTest(Endpoint endpoint, Operator operator) {
        store.inTransaction(() -> SigningSecrets.valid(store, endpoint.number()));
        long entry = log.add(operator, Action.TEST, "Sent a test to " + endpoint.subscriber(), endpoint.subscriber());
        return () -> {
            Endpoint.Attempt attempt = sender.test(endpoint.number());
            log.amend(
                    entry,
                    attempt.status() == null
                            ? ", and got no answer"
                            : ", which " + (attempt.succeeded() ? "accepted" : "refused") + " it with "
                                    + attempt.status());
            return attempt;
        };
    }

    /** Returns how many unsettled deliveries that discards. */
    public int delete(Endpoint endpoint, Operator operator) {
        return store.inTransaction(() -> {
            int discarded = store.remove(endpoint.subscriber(), operator.requireReason());
            String summary = "Deleted " + endpoint.subscriber() + ", which discarded "
                    + OperatorLog.count(discarded, "delivery", "deliveries");
            log.add(operator, Action.DELETE, summary, endpoint.subscriber());
            store.sql(DELETE).with("endpoint", endpoint.number()).update();
            return discarded;
        });
    }

    public Page<Endpoint.Attempt> attempts(Endpoint endpoint, Window window) {
        return window.page(
                store.inTransaction(() -> window.query(store::sql, ATTEMPTS)
                        .with("endpoint", endpoint.number())
                        .list(Endpoint.Attempt::read)),
                Endpoint.Attempt::id);
    }
}
