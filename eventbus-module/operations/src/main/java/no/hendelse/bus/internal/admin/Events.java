package no.hendelse.bus.internal.admin;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Contents;
import no.hendelse.bus.internal.catalog.Masking;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.internal.store.EventRows;
import no.hendelse.bus.operations.Operator;
import no.hendelse.bus.operations.OperatorLog;
import no.hendelse.bus.operations.Page;
import no.hendelse.bus.operations.Window;
import no.hendelse.bus.spi.Sql;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Finds stored events. Personal data and secrets in a payload are masked unless an operator reveals them, which is logged. */
@ApplicationScoped
public class Events {
    /** A page ends early where its payloads pass this, so that a thousand large events need no more memory than a few. */
    private static final int PAGE_BYTES = 8 << 20;

    private static final int MAX_LINKED = 1000;
    private static final Pattern GENERATED_ID =
            Pattern.compile("(?i)evt_(live|sandbox)_\\w+|\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    /**
     * The events that refer to a term, and the other ids that they and the term's own events refer to. That is how a
     * payment's id leads to the webhooks of its intent. This statement is apart from {@link #FIND}, whose plan would suffer from the
     * guess at how many events refer to a term.
     */
    private static final String LINKED = """
            with referring as (
                select seq, refs from eventbus.outbox_events where refs && :terms::text[] and refs is not null limit :limit
            ), keyed as (
                select refs from eventbus.outbox_events where key = any (:terms::text[]) order by key limit :limit
            )
            select array(select seq from referring) as seqs,
                   array(select unnest(:terms::text[]) union select unnest(refs) from keyed union select unnest(refs) from referring) as keys""";

    /**
     * Each way to find events has a part of its own, which reads at most a page from its own index. {@code = any (array[x])}
     * keeps that column in the order, and so keeps the planner from going through all events by {@code seq}.
     *
     * <p>A range of time becomes a range of {@code seq}. An event has its time from the start of its statement, and gets its
     * {@code seq} a moment later, so the range is some minutes wider. {@code + interval '0'} keeps the planner from
     * sorting that whole range from the index of times.
     */
    private static final String FIND =
            """
            with ends as materialized (
                select coalesce((select seq from eventbus.outbox_events where created_at < :since::timestamptz - interval '5 minutes'
                                 order by created_at desc limit 1), 0) as low,
                       coalesce((select seq from eventbus.outbox_events where created_at >= :until::timestamptz + interval '5 minutes'
                                 order by created_at limit 1), 9223372036854775807) as high
            ), matching as not materialized (
                select * from eventbus.outbox_events
                where seq %1$s :bound and (:since::timestamptz is null and :until::timestamptz is null
                                           or seq between (select low from ends) and (select high from ends))
                  and (:topic::text is null or topic = :topic)
                  and (:key::text[] is null or key = any (:key::text[]))
                  and (:tenant::text[] is null or tenant_id = any (:tenant::text[]))
                  and (:correlation::text is null or :correlation in (id, correlation_id))
                  and (:since::timestamptz is null or created_at + interval '0' >= :since)
                  and (:until::timestamptz is null or created_at + interval '0' < :until)
            )
            select seq, id, topic, version, key, tenant_id, created_at, correlation_id, causation_id, trace, octet_length(payload) as bytes
            from eventbus.outbox_events
            where seq = any (array(
                select distinct seq from (
                    select seq from matching
                    where id = any (:ids::text[]) or correlation_id = any (:ids::text[]) and correlation_id <> id or seq = any (:seqs::bigint[])
                    union all\s""" + by("key") + " union all " + by("tenant_id") + " union all " + by("topic") + """

                    union all (select seq from matching where :all order by seq %2$s limit :limit)) found
                order by seq %2$s limit :limit))
            order by seq %2$s""";

    private static final String RELAYED =
            "not exists (select from eventbus.unrelayed u where u.seq = e.seq) as relayed";

    private static final String SOME = """
            select e.*, %s from unnest(:seqs::bigint[]) with ordinality as picked (seq, n)
            join eventbus.outbox_events e using (seq) order by n""".formatted(RELAYED);

    private static final String ONE =
            "select *, " + RELAYED + " from eventbus.outbox_events e where id = :id or id = lower(:id)";

    @Inject
    Catalog catalog;

    @Inject
    Databases databases;

    @Inject
    KnownNames names;

    @Inject
    OperatorLog log;

    private record Found(long seq, long bytes, Envelope envelope) {}

    private static String by(String column) {
        return """
                select seq from unnest(:by_COLUMN::text[]) wanted,
                                lateral (select seq from matching where COLUMN = any (array[wanted]) order by COLUMN %2$s, seq %2$s limit :limit) next""".replace("COLUMN", column);
    }

    /** Finds events without reading their payloads. */
    public Page<Envelope> search(EventFilter filter, Window window) {
        return window.page(rows(filter, window), found -> String.valueOf(found.seq()))
                .map(Found::envelope);
    }

    /** The events with their payloads, which are masked if there is no {@code revealer}. */
    public Page<StoredEvent> list(EventFilter filter, Window window, @Nullable Operator revealer) {
        return databases.call(database -> {
            List<Found> found = rows(filter, window);
            Page<Found> page = new Window(fitting(found, window.limit()), null, window.descending())
                    .page(found, row -> String.valueOf(row.seq()));
            long[] seqs = page.items().stream().mapToLong(Found::seq).toArray();
            return new Page<>(read(database.sql(SOME).with("seqs", seqs), revealer), page.next());
        });
    }

    /** The event with its payload, which is masked if there is no {@code revealer}. */
    public Optional<StoredEvent> find(String id, @Nullable Operator revealer) {
        return databases.call(database -> read(database.sql(ONE).with("id", id), revealer)).stream()
                .findFirst();
    }

    /** Returns one event more than the window's limit, if there are that many. */
    private List<Found> rows(EventFilter filter, Window window) {
        return databases.call(database -> {
            Sql find = window.query(database::sql, FIND)
                    .with("topic", names.topic(filter.topic()))
                    .with("key", spellings(filter.key()))
                    .with("tenant", spellings(filter.tenantId()))
                    .with("correlation", KnownNames.normalOrNull(filter.correlationId()))
                    .with("since", filter.since())
                    .with("until", filter.until())
                    .with("all", false);
            Stream.of("ids", "seqs", "by_key", "by_tenant_id", "by_topic").forEach(way -> find.with(way, "{}"));
            return chooseWay(database, filter, find)
                    .list(row -> new Found(
                            row.getLong("seq"), row.getLong("bytes"), EventRows.envelope(row, database.environment())));
        });
    }

    /** Has the statement begin with the part of the filter that fewest events have, as a rule. The other parts narrow that down. */
    private Sql chooseWay(Database database, EventFilter filter, Sql find) {
        List<String> terms = spellings(filter.search());
        if (terms != null) {
            return database.sql(LINKED)
                    .with("terms", terms)
                    .with("limit", MAX_LINKED)
                    .first(row ->
                            find.with("seqs", row.getArray("seqs").getArray()).with("by_key", Sql.texts(row, "keys")))
                    .orElseThrow()
                    .with("ids", terms)
                    .with("by_tenant_id", terms);
        }
        if (filter.correlationId() != null) {
            return find.with("ids", List.of(KnownNames.normal(filter.correlationId())))
                    .with("correlation", null);
        }
        if (filter.key() != null) {
            return find.with("by_key", spellings(filter.key())).with("key", null);
        }
        if (filter.tenantId() != null) {
            return find.with("by_tenant_id", spellings(filter.tenantId())).with("tenant", null);
        }
        String topic = names.topic(filter.topic());
        return topic == null
                ? find.with("all", true)
                : find.with("by_topic", List.of(topic)).with("topic", null);
    }

    private static @Nullable List<String> spellings(@Nullable String typed) {
        return typed == null
                ? null
                : Stream.of(typed, asStored(typed)).distinct().toList();
    }

    /** Ids that we generate are stored in lower case, and may be pasted from somewhere that shows them in capitals. */
    static String asStored(String typed) {
        return GENERATED_ID.matcher(typed).matches() ? typed.toLowerCase(Locale.ROOT) : typed;
    }

    /** How many of the events fit on a page of {@link #PAGE_BYTES}. */
    private static int fitting(List<Found> found, int limit) {
        long bytes = 0;
        int count = 0;
        while (count < Math.min(limit, found.size()) && bytes < PAGE_BYTES) {
            bytes += found.get(count++).bytes();
        }
        return Math.max(1, count);
    }

    private List<StoredEvent> read(Sql query, @Nullable Operator revealer) {
        List<StoredEvent> events = query.list(row -> {
            Envelope envelope = EventRows.envelope(row, Environment.current());
            Contents stored = EventRows.contents(row);
            JsonNode data = Masking.parse(stored.payload());
            JsonNode context = stored.context() == null ? null : Masking.parse(stored.context());
            Masking masking = revealer == null ? catalog.masking(envelope, stored) : null;
            return new StoredEvent(
                    envelope,
                    masking == null ? data : SecretMask.hide(masking.payload()),
                    masking == null || masking.context() == null ? context : SecretMask.hide(masking.context()),
                    masking != null && !(masking.payload().equals(data) && Objects.equals(masking.context(), context)),
                    Sql.instantOrNull(row, "due_at"),
                    row.getBoolean("relayed"));
        });
        if (revealer != null && !events.isEmpty()) {
            String first = events.get(0).envelope().id();
            String last = events.get(events.size() - 1).envelope().id();
            log.add(
                    revealer,
                    OperatorLog.Action.REVEAL,
                    "Revealed "
                            + (events.size() == 1 ? first : events.size() + " events, from " + first + " to " + last),
                    List.of(OperatorLog.Subject.event(first), OperatorLog.Subject.event(last)));
        }
        return events;
    }
}
