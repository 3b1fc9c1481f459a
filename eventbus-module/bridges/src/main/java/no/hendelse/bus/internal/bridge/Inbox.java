package no.hendelse.bus.internal.bridge;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.bridge.Incoming;
import no.hendelse.bus.bridge.Unpacked;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Topic;
import no.hendelse.bus.internal.delivery.RequestScope;
import no.hendelse.bus.internal.erasure.Gate;
import no.hendelse.bus.internal.intake.SeenIds;
import no.hendelse.bus.internal.outbox.FiredEvent;
import no.hendelse.bus.internal.store.Database;

/**
 * Stores a bridge's messages in the outbox. One that cannot be read becomes a job for the bridge's subscriber, and so a dead
 * letter. Later ones with its key become jobs too, which the gate holds behind it. Each job stores its event when it runs.
 */
record Inbox(
        String subscriber,
        Database database,
        Runnable relay,
        Catalog catalog,
        RequestScope requestScope,
        BridgeTable table,
        MessageReader reader) {
    /** Shared with the HTTP intake, so that an event counts once whichever way it comes. */
    private static final String EVENTS = "cloudevents";

    private static final int IN_TRANSACTION = 4 << 20;

    /** So that a slow mapping holds back no message that has been read. */
    private static final Duration FOR_READING = Duration.ofSeconds(1);

    /** One statement, so that a job counts even while the relay moves it. The relay makes these deliveries touched. */
    private static final String HELD = """
            select key from unnest(:keys::text[]) key
            where (select true from eventbus.outbox_deliveries
                   where subscriber = :subscriber and ordering_key between 'import ' || key and 'import ' || key
                     and settled_at is null and generation > 0
                   order by ordering_key, position limit 1)
            union
            select key from eventbus.unrelayed where due_at is null and is_job and came_by = :subscriber and key is not null""";

    /** In as few transactions as the memory allows. Returns false if it is not this node's turn, or no longer. */
    boolean store(List<Incoming> messages) {
        Iterator<Incoming> rest = messages.iterator();
        boolean isOurTurn = true;
        while (isOurTurn && rest.hasNext()) {
            List<Reading> readings = requestScope.call(() -> readSome(rest));
            isOurTurn = database.inBareTransaction(() -> {
                Optional<Instant> drainedAt = table.holdTurn();
                drainedAt.ifPresent(earliest -> storeInOrder(readings, earliest));
                return drainedAt.isPresent();
            });
        }
        return isOurTurn;
    }

    private List<Reading> readSome(Iterator<Incoming> messages) {
        List<Reading> readings = new ArrayList<>();
        long began = System.nanoTime();
        long bytes = 0;
        do {
            Unpacked body = reader.unpack(messages.next());
            bytes += body.message().body().length;
            readings.add(reader.read(body));
        } while (messages.hasNext() && bytes < IN_TRANSACTION && System.nanoTime() - began < FOR_READING.toNanos());
        return readings;
    }

    /** @param earliest the time of a message that tells none */
    private static List<Reading> withoutErasedPeople(Gate gate, List<Reading> readings, Instant earliest) {
        Iterator<DomainEvent> admitted = gate.admit(readings.stream()
                        .flatMap(reading -> reading instanceof Reading.Wanted wanted
                                ? Stream.of(
                                        new Gate.Arrival(wanted.event(), requireNonNullElse(wanted.time(), earliest)))
                                : Stream.empty())
                        .toList())
                .iterator();
        return readings.stream()
                .map(reading -> reading instanceof Reading.Wanted wanted ? wanted.with(admitted.next()) : reading)
                .toList();
    }

    private void storeInOrder(List<Reading> received, Instant earliest) {
        Gate gate = new Gate(database, catalog);
        List<Reading> readings = withoutErasedPeople(gate, received, earliest);
        Set<String> keys =
                readings.stream().flatMap(reading -> reading.keys().stream()).collect(Collectors.toSet());
        Set<String> held = new HashSet<>(database.sql(HELD)
                .with("subscriber", subscriber)
                .with("keys", keys)
                .list(row -> row.getString("key")));
        List<Reading.Wanted> free = new ArrayList<>();
        List<FiredEvent> jobs = new ArrayList<>();
        List<String> unwanted = new ArrayList<>();
        int unreadable = 0;
        for (Reading reading : readings) {
            Optional<String> heldBy =
                    reading.keys().stream().filter(held::contains).findFirst();
            if (reading instanceof Reading.Wanted wanted) {
                heldBy.ifPresentOrElse(key -> jobs.add(job(waiting(key, wanted))), () -> free.add(wanted));
            } else if (reading instanceof Reading.Unwanted passed) {
                unwanted.add(passed.type());
            } else if (reading instanceof Reading.Unreadable bad
                    && !SeenIds.remember(database, subscriber, List.of(MessageCopy.digest(bad.message())))
                            .isEmpty()) {
                // Behind what holds it already, or it could be let in before that.
                Optional<String> key = heldBy.or(() -> bad.keys().stream().findFirst());
                Instant time = requireNonNullElse(bad.time(), earliest);
                Gate.Arrival copy = new Gate.Arrival(MessageCopy.of(bad, key.orElse(null), time), time);
                jobs.add(job(gate.admit(List.of(copy)).get(0)));
                key.ifPresent(held::add);
                unreadable++;
            }
        }
        int events = storeNew(free, jobs);
        int imported = events + jobs.size() - unreadable;
        table.count(imported, readings.size() - imported - unwanted.size() - unreadable, unwanted, unreadable);
    }

    /** A waiting message does not record its id yet. The producer may be sending a corrected copy of the unreadable message, with the same id. */
    private KeptMessage.Waiting waiting(String key, Reading.Wanted wanted) {
        Topic topic = catalog.topicOf(wanted.event());
        return new KeptMessage.Waiting(
                key,
                wanted.deduplicationKey(),
                topic.name(),
                topic.version(),
                topic.write(wanted.event()),
                wanted.trace(),
                wanted.via());
    }

    /** Stores the events that have not come before, and returns how many. They came before any job with their key. */
    private int storeNew(List<Reading.Wanted> all, List<FiredEvent> jobs) {
        Set<String> fresh = SeenIds.remember(
                database,
                EVENTS,
                all.stream().map(Reading.Wanted::deduplicationKey).toList());
        List<FiredEvent> events = all.stream()
                .filter(wanted -> fresh.remove(wanted.deduplicationKey()))
                .map(wanted -> FiredEvent.imported(
                        catalog,
                        wanted.event(),
                        wanted.keys().stream().findFirst().orElse(null),
                        wanted.trace(),
                        new FiredEvent.Route(subscriber, wanted.via())))
                .toList();
        FiredEvent.insert(
                database, Stream.concat(events.stream(), jobs.stream()).toList());
        database.afterCommit(relay);
        return events.size();
    }

    private FiredEvent job(DomainEvent kept) {
        return FiredEvent.imported(catalog, kept, null, null, new FiredEvent.Route(subscriber, null));
    }

    /** The handler of both jobs. It runs in the delivery's transaction. */
    void handle(KeptMessage kept) {
        Reading reading =
                kept instanceof KeptMessage.Waiting waiting ? read(waiting) : readAgain((KeptMessage.Unreadable) kept);
        if (reading instanceof Reading.Unreadable still) {
            throw new PermanentFailure(still.reason());
        }
        if (reading instanceof Reading.Wanted wanted) {
            storeNew(List.of(wanted), List.of());
        }
    }

    /** Through the gate once more, since no erasure could find an address in a body that was encoded. */
    private Reading readAgain(KeptMessage.Unreadable kept) {
        List<Reading> reading = List.of(reader.read(reader.unpack(MessageCopy.restore(kept))));
        return withoutErasedPeople(new Gate(database, catalog), reading, Instant.EPOCH)
                .get(0);
    }

    private Reading read(KeptMessage.Waiting waiting) {
        Topic topic = catalog.topic(waiting.topic())
                .orElseThrow(() -> new PermanentFailure("This build has no topic " + waiting.topic()));
        DomainEvent event = topic.read(waiting.payload(), waiting.version());
        return new Reading.Wanted(
                List.of(waiting.key()), waiting.deduplicationKey(), event, waiting.trace(), waiting.via(), null);
    }
}
