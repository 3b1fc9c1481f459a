package no.hendelse.bus.operations;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.Personal;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Contents;
import no.hendelse.bus.internal.catalog.ContextModel;
import no.hendelse.bus.internal.catalog.Erasing;
import no.hendelse.bus.internal.catalog.KeptMessage;
import no.hendelse.bus.internal.catalog.Masking;
import no.hendelse.bus.internal.relay.Relay;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.internal.store.EventRows;
import no.hendelse.bus.spi.Sql;
import org.jspecify.annotations.Nullable;

/** Finds and erases what the bus has stored about one person. An erasure is the one change that a stored event can have. */
@ApplicationScoped
public class PersonalEvents {
    private static final int STEP = 50_000;

    /** How many keys or events one statement reads the payloads of. */
    private static final int PAYLOADS = 200;

    private static final String GONE = "The error was erased, since it may have quoted personal data";

    /** A provider's webhooks have as their key what the person's own events refer to. */
    private static final String KEYED = """
            select e.* from unnest(:keys::text[]) wanted (key),
                            lateral (select key, payload, refs from eventbus.outbox_events
                                     where key = wanted.key and refs is not null offset 0) e""";

    private static final String LAST = "select coalesce(max(seq), 0) from eventbus.outbox_events";

    /** No index can find text, so this reads every event, in steps that each end well within a statement's time.
     * The subquery makes a hash table of the keys, where {@code any} would go through them all for each event.
     */
    private static final String FIND = """
            select seq from eventbus.outbox_events
            where seq > :after and seq <= :after + :step
              and (key in (select unnest(:keys::text[])) or strpos(lower(payload), lower(:email)) > 0
                   or is_job and came_by is not null and exists (select from unnest(:keys::text[]) wanted where strpos(payload, wanted) > 0)
                   or context is not null and (
                       strpos(lower(context), lower(:email)) > 0
                       or exists (select from unnest(string_to_array(context, '"') || regexp_split_to_array(context, '[:,}]')) part
                                  where part in (select unnest(:keys::text[])))))
            order by seq""";

    private static final String SOME = """
            select e.* from unnest(:seqs::bigint[]) picked (seq),
                            lateral (select * from eventbus.outbox_events where seq = picked.seq offset 0) e""";

    /** This waits for a handler that has read the old payload, and voids the claim of one that is about to. */
    private static final String ERASE = """
            with event as (
                update eventbus.outbox_events set payload = :payload, context = :context where seq = :seq returning id
            ), bodies as (
                delete from eventbus.endpoint_bodies where event_id = (select id from event)
            ), replies as (
                update eventbus.endpoint_attempts set reply = '' where event_id = (select id from event)
            ), deliveries as (
                update eventbus.outbox_deliveries
                set last_error = case when last_error is not null then :gone end,
                    generation = generation + (due_at is not null and leased_to is null)::int
                where event_seq = :seq
                returning position, subscriber
            )
            update eventbus.failed_attempts set error = :gone, stack_trace = ''
            where (position, subscriber) in (select position, subscriber from deliveries)""";

    /** The events that have inherited a context, which need have no key or address of the person's. */
    private static final String HEIRS = """
            select * from eventbus.outbox_events
            where (id = :correlation or correlation_id = :correlation and correlation_id <> id) and context = :context""";

    /** The same for the deliveries that the relay has made since, and that a lane may have read with the old payload. */
    private static final String VOID_NEW = """
            update eventbus.outbox_deliveries set generation = 1
            where event_seq = any (:seqs::bigint[]) and generation = 0 and due_at is not null""";

    /** A handler of some other event may have quoted the person from a table, and an operator may have named them. */
    private static final List<String> ERASE_TEXTS = Stream.of(
                    "outbox_deliveries.last_error",
                    "outbox_deliveries.discard_reason",
                    "failed_attempts.error",
                    "failed_attempts.stack_trace",
                    "endpoint_attempts.reply",
                    "operator_log.reason")
            .map(column ->
                    "update eventbus.%1$s set %2$s = regexp_replace(%2$s, :pattern, :erased, 'gi') where strpos(lower(%2$s), lower(:term)) > 0"
                            .formatted((Object[]) column.split("\\.")))
            .toList();

    @Inject
    Databases databases;

    @Inject
    Catalog catalog;

    @Inject
    ErasedPeople erased;

    /** An id of the person's, and the name that it has as the key of their events. A thread or a tenant may have the same id. */
    public record Key(String field, String value) {
        /** Whether a text has the field with this value, as a bridge's message may in JSON that is broken. */
        private boolean isIn(String text) {
            return text.contains(value)
                    && Pattern.compile(Pattern.quote(field) + "\\W{1,12}" + Pattern.quote(value) + "(?![\\w-])")
                            .matcher(text)
                            .find();
        }
    }

    /** The last two say whether the event is about the person, and whether the person's request has caused it. */
    private record Found(long seq, Envelope envelope, Contents contents, boolean theirs, boolean asked) {
        static Found read(ResultSet row, boolean theirs, boolean asked) throws SQLException {
            return new Found(
                    row.getLong("seq"),
                    EventRows.envelope(row, Environment.current()),
                    EventRows.contents(row),
                    theirs,
                    asked);
        }
    }

    /**
     * The events that have the address or one of the person's keys in them or in their context, and the {@code webhook.*} events whose key those refer to.
     *
     * @param keys such as the ids of their bookings
     */
    public <T> List<T> about(String email, Collection<Key> keys, Function<Envelope, T> view) {
        List<T> views = new ArrayList<>();
        return databases.call(database -> {
            forEach(database, email, keys, linked(database, keys), found -> views.add(view.apply(found.envelope())));
            return views;
        });
    }

    /**
     * Erases the {@link Personal} parts of those events and their error texts, in the caller's transaction. They can
     * still be delivered, replayed and backfilled. The person joins the {@link ErasedPeople}.
     *
     * @param names what else to take out of other error texts and operators' reasons
     */
    public void erase(String email, Collection<Key> keys, Collection<String> names) {
        Erasing erasing = new Erasing(email);
        databases.call(database -> {
            Set<String> linked = linked(database, keys);
            erased.add(
                    email,
                    Stream.concat(keys.stream().map(Key::value), linked.stream())
                            .toList());
            List<Long> seqs = new ArrayList<>();
            forEach(database, email, keys, linked, found -> erase(database, erasing, found, seqs));
            Stream.concat(Stream.of(email), names.stream())
                    .filter(term -> !term.isBlank())
                    .forEach(term -> ERASE_TEXTS.forEach(statement -> database.sql(statement)
                            .with("term", term)
                            .with("pattern", whole(term))
                            .with("erased", Personal.ERASED)
                            .update()));
            Relay.lock(database);
            return database.sql(VOID_NEW)
                    .with("seqs", seqs.toArray(Long[]::new))
                    .update();
        });
    }

    /** Its context goes too, since the person's own request has most likely fired an event that names them. */
    private void erase(Database database, Erasing erasing, Found found, List<Long> seqs) {
        String context = found.contents().context();
        String erased =
                context == null ? null : erasing.json(context, catalog.context().map(ContextModel::shape), true);
        Sql heirs = database.sql(HEIRS)
                .with("correlation", found.envelope().correlationId())
                .with("context", context);
        // Each step waits for the handlers that are running, whose events may have inherited it meanwhile.
        for (List<Found> next = List.of(found);
                !next.isEmpty();
                next = Objects.equals(context, erased) ? List.of() : heirs.list(row -> Found.read(row, false, true))) {
            for (Found event : next) {
                seqs.add(event.seq());
                database.sql(ERASE)
                        .with("seq", event.seq())
                        .with(
                                "payload",
                                erasing.payload(
                                        catalog,
                                        event.envelope(),
                                        event.contents().payload(),
                                        event.theirs()))
                        .with("context", erased)
                        .with("gone", GONE)
                        .update();
            }
        }
    }

    /** For PostgreSQL: the term as it is written, and not as a part of a longer word or address. */
    private static String whole(String term) {
        return "(?<![[:alnum:]._%+-])(?<![[:alnum:]]')" + term.replaceAll("\\p{Punct}", "\\\\$0") + "(?![[:alnum:]])";
    }

    private static boolean isTheirs(Set<Key> own, Set<String> linked, ResultSet event) throws SQLException {
        String topic = event.getString("topic");
        String key = event.getString("key");
        String payload = event.getString("payload");
        if (KeptMessage.isKept(topic)) {
            return own.stream()
                    .anyMatch(one -> one.isIn(payload)
                            || (topic.equals(KeptMessage.UNREADABLE)
                                    && one.value().equals(key)));
        }
        return topic.startsWith("webhook.") ? linked.contains(key) : hasKey(own, key, payload);
    }

    private static boolean hasKey(Set<Key> own, @Nullable String key, String payload) {
        return key != null
                && Masking.parse(payload)
                        .propertyStream()
                        .anyMatch(field -> key.equals(field.getValue().asString(""))
                                && own.contains(new Key(field.getKey(), key)));
    }

    /** Whether a context has the address, or one of the keys in a component with that key's name. */
    private static boolean names(Set<Key> own, Erasing erasing, @Nullable String context) {
        return context != null
                && (erasing.isIn(context)
                        || Masking.parse(context)
                                .propertyStream()
                                .anyMatch(field -> own.contains(
                                        new Key(field.getKey(), field.getValue().asString("")))));
    }

    /** What the person's own events refer to. */
    private static Set<String> linked(Database database, Collection<Key> ownKeys) {
        Set<Key> own = Set.copyOf(ownKeys);
        return inParts(own.stream().map(Key::value).toList())
                .flatMap(keys -> database
                        .sql(KEYED)
                        .with("keys", keys.toArray(String[]::new))
                        .list(row -> hasKey(own, row.getString("key"), row.getString("payload"))
                                ? Sql.texts(row, "refs")
                                : List.<String>of())
                        .stream())
                .flatMap(List::stream)
                .collect(Collectors.toCollection(HashSet::new));
    }

    private static void forEach(
            Database database, String email, Collection<Key> ownKeys, Set<String> linked, Consumer<Found> action) {
        Set<Key> own = Set.copyOf(ownKeys);
        Erasing erasing = new Erasing(email);
        long last = database.sql(LAST).first(row -> row.getLong(1)).orElseThrow();
        Sql find = database.sql(FIND)
                .with(
                        "keys",
                        Stream.concat(own.stream().map(Key::value), linked.stream())
                                .toArray(String[]::new))
                .with("email", email)
                .with("step", STEP);
        for (long after = 0; after < last; after += STEP) {
            inParts(find.with("after", after).list(row -> row.getLong(1)))
                    .forEach(seqs -> database
                            .sql(SOME)
                            .with("seqs", seqs.toArray(Long[]::new))
                            .list(row -> Found.read(
                                    row, isTheirs(own, linked, row), names(own, erasing, row.getString("context"))))
                            .stream()
                            .filter(found -> found.theirs()
                                    || found.asked()
                                    || erasing.isIn(found.contents().payload()))
                            .forEach(action));
        }
    }

    private static <T> Stream<List<T>> inParts(List<T> all) {
        return IntStream.iterate(0, from -> from < all.size(), from -> from + PAYLOADS)
                .mapToObj(from -> all.subList(from, Math.min(all.size(), from + PAYLOADS)));
    }
}
