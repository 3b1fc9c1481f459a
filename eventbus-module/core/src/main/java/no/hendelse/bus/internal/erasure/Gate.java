package no.hendelse.bus.internal.erasure;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.internal.catalog.Carrier;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Erasing;
import no.hendelse.bus.internal.catalog.Masking;
import no.hendelse.bus.internal.catalog.Outline;
import no.hendelse.bus.internal.catalog.Topic;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.spi.Sql;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * All outside events pass here, in the transaction that stores them: providers' raw events, and events that other services send. An event that
 * is older than a person's erasure comes out as the erasure would have left it.
 */
public final class Gate {
    /** Storing a raw event shares this lock, and marking a raw event's key as erased takes it exclusively. So neither can miss the other. */
    private static final String LOCK = "select pg_advisory_xact_lock%s(hashtext('hendelse.raw keys'))";

    private static final String REFERRING =
            "select payload, refs from eventbus.outbox_events where key = :key and refs is not null";

    private final Database database;
    private final Catalog catalog;
    private final ErasedKeys erased;
    private final boolean isAnyoneErased;

    /** An outside event, and when it happened as far as that is known. */
    public record Arrival(DomainEvent event, Instant time) {}

    /** An arrival with its JSON, and with the addresses and ids in it, any of which may be an erased person's. */
    private record Opened(
            Arrival arrival,
            Topic topic,
            @Nullable String key,
            String payload,
            List<String> addresses,
            List<String> ids) {
        Stream<String> keys() {
            return Stream.concat(addresses.stream().map(Address::hash), ids.stream());
        }

        boolean isBefore(@Nullable Instant erasure) {
            return erasure != null && arrival.time().isBefore(erasure);
        }

        DomainEvent read(String changed) {
            return changed.equals(payload) ? arrival.event() : topic.read(changed, topic.version());
        }
    }

    /** A gate is valid until the caller's transaction ends. No erasure can end before then. */
    public Gate(Database database, Catalog catalog) {
        this.database = database;
        this.catalog = catalog;
        this.erased = new ErasedKeys(database);
        this.isAnyoneErased = erased.beginIntake();
    }

    /**
     * A provider's raw body is erased whole. A raw event about one of the person's payments or sessions is erased whatever its
     * time, since the provider repeats in it what it knew before.
     */
    public DomainEvent admitRaw(Arrival raw) {
        if (!isAnyoneErased) {
            return raw.event();
        }
        database.sql(LOCK.formatted("_shared")).run();
        Opened opened = open(raw);
        String key = opened.key();
        Map<String, Instant> times = erased.times(
                Stream.concat(opened.keys(), Stream.ofNullable(key)).toList());
        boolean isOld = times.values().stream().anyMatch(opened::isBefore)
                || (key != null
                        && (times.containsKey(key)
                                || opened.isBefore(erased.ofWhoeverRefersTo(key).orElse(null))));
        return isOld ? opened.read(Erasing.allOf(opened.payload(), opened.topic())) : raw.event();
    }

    /** Returns the events in the same order. */
    public List<DomainEvent> admit(List<Arrival> arrivals) {
        if (!isAnyoneErased || arrivals.isEmpty()) {
            return arrivals.stream().map(Arrival::event).toList();
        }
        List<Opened> all = arrivals.stream().map(this::open).toList();
        List<String> keys = all.stream().flatMap(Opened::keys).distinct().toList();
        Map<String, Instant> times = erased.times(keys);
        List<DomainEvent> admitted = new ArrayList<>();
        for (Opened opened : all) {
            admitted.add(opened.read(withoutErased(opened, times)));
        }
        return admitted;
    }

    private Opened open(Arrival arrival) {
        Topic topic = catalog.topicOf(arrival.event());
        String payload = topic.write(arrival.event());
        String key = topic.ids().keyOf(arrival.event());
        // Nobody knows which field an unreadable message has its key in.
        List<String> ids = arrival.event() instanceof Carrier
                ? Stream.ofNullable(key).toList()
                : PersonId.keysOf(Masking.parse(payload), key)
                        .map(PersonId::qualified)
                        .toList();
        return new Opened(arrival, topic, key, payload, Address.allIn(payload), ids);
    }

    /** @param times the erasure times by key. Ids that this event reveals as an erased person's are added, for the later events of the batch */
    private String withoutErased(Opened event, Map<String, Instant> times) {
        List<String> emails = event.addresses().stream()
                .filter(email -> event.isBefore(times.get(Address.hash(email))))
                .toList();
        JsonNode fields = Masking.parse(emails.isEmpty() ? "{}" : event.payload());
        Optional<Instant> ownersErasure = Stream.concat(
                        event.ids().stream(),
                        emails.stream()
                                .filter(email ->
                                        event.topic().ids().isKeyOfPerson() && new Address(email).isFieldOf(fields))
                                .map(Address::hash))
                .flatMap(key -> Stream.ofNullable(times.get(key)))
                .filter(event::isBefore)
                .max(Comparator.naturalOrder());
        String payload = event.payload();
        if (ownersErasure.isPresent()) {
            payload = Erasing.allOf(payload, event.topic());
            learnFrom(event, ownersErasure.get(), times.keySet().containsAll(event.ids()));
            event.ids().forEach(id -> times.putIfAbsent(id, ownersErasure.get()));
        }
        for (String email : emails) {
            Address address = new Address(email);
            payload = address.removeFrom(Erasing.json(
                    payload, List.of(Outline.of(event.topic().type())), part -> address.isIn(part.toString())));
        }
        return payload;
    }

    /**
     * Marks the event's ids and references as erased, and erases the stored raw events that have them as keys. For example,
     * a sign-up that arrives late may be the first event to link an erased person to a session whose raw event is already stored.
     *
     * @param isIdKnown whether the id is marked as erased already. Its stored events are then not searched, since some may be newer than the erasure
     */
    private void learnFrom(Opened event, Instant erasedAt, boolean isIdKnown) {
        List<String> rawKeys =
                new ArrayList<>(event.topic().ids().referencesOf(event.arrival().event()));
        if (isIdKnown && erased.times(rawKeys).keySet().containsAll(rawKeys)) {
            return;
        }
        database.sql(LOCK.formatted("")).run();
        String key = event.key();
        if (!isIdKnown && key != null) {
            rawKeys.add(key);
            database.sql(REFERRING)
                    .with("key", key)
                    .list(row -> PersonId.keysOf(Masking.parse(row.getString("payload")), key)
                                    .anyMatch(id -> event.ids().contains(id.qualified()))
                            ? Sql.texts(row, "refs")
                            : List.<String>of())
                    .forEach(rawKeys::addAll);
        }
        erased.add(Stream.concat(event.ids().stream(), rawKeys.stream()).toList(), erasedAt);
        Rewriter rewriter = new Rewriter(database);
        new LinkedRawEvents(database, new Outlines(database, catalog), rewriter).eraseWithKeys(rawKeys);
        if (rewriter.hasChangedAny()) {
            rewriter.stopRelay();
        }
    }
}
