package no.hendelse.bus.internal.admin;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.internal.store.EventRows;
import no.hendelse.bus.operations.Page;
import no.hendelse.bus.operations.Window;
import no.hendelse.bus.spi.Sql;
import org.jspecify.annotations.Nullable;

/** Finds events, without their payloads. */
@ApplicationScoped
public class EventSearch {
    private static final int MAX_LINKED = 1000;
    private static final Pattern GENERATED_ID =
            Pattern.compile("(?i)evt_(live|sandbox)_\\w+|\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    /**
     * The events that refer to a term, and the other ids that they and the term's own events refer to. That is how a
     * payment's id leads to the webhooks of its intent. It is apart from the search, whose plan would suffer from the
     * guess at how many events refer to a term.
     */
    private static final String LINKED = """
            with referring as (
                select seq, refs from eventbus.outbox_events where refs && :terms::text[] and refs is not null limit :limit
            ), keyed as (
                select refs from eventbus.outbox_events where key = any (:terms::text[]) limit :limit
            )
            select array(select seq from referring) as seqs,
                   array(select unnest(refs) from keyed union select unnest(refs) from referring) as keys""";

    private static final String FIND = """
            select seq, id, topic, version, key, tenant_id, created_at, correlation_id, causation_id, trace,
                   octet_length(payload) as bytes
            from eventbus.outbox_events
            where seq %s :bound
              and (:terms::text[] is null
                   or id = any (:terms::text[]) or key = any (:terms::text[] || :keys::text[]) or tenant_id = any (:terms::text[])
                   or correlation_id = any (:terms::text[]) and correlation_id <> id or seq = any (:seqs::bigint[]))
              and (:topic::text is null or topic = :topic)
              and (:key::text[] is null or key = any (:key::text[]))
              and (:tenant::text[] is null or tenant_id = any (:tenant::text[]))
              and (:correlation::text is null or id = :correlation or correlation_id = :correlation and correlation_id <> id)
              and (:since::timestamptz is null or created_at >= :since)
              and (:until::timestamptz is null or created_at < :until)
            order by seq %s limit :limit""";

    private static final String OLDEST_FIRST = FIND.formatted(">", "asc");
    private static final String NEWEST_FIRST = FIND.formatted("<", "desc");

    @Inject
    Databases databases;

    @Inject
    KnownNames names;

    record Found(long seq, long bytes, Envelope envelope) {}

    public Page<Envelope> find(EventFilter filter, Window window) {
        return window.page(rows(filter, window), found -> String.valueOf(found.seq()))
                .map(Found::envelope);
    }

    /** One more than the window's limit, if there are that many. */
    List<Found> rows(EventFilter filter, Window window) {
        return databases.call(database -> {
            Sql find = window.bind(database.sql(window.descending() ? NEWEST_FIRST : OLDEST_FIRST))
                    .with("terms", spellings(filter.search()))
                    .with("topic", names.topic(filter.topic()))
                    .with("key", spellings(filter.key()))
                    .with("tenant", spellings(filter.tenantId()))
                    .with(
                            "correlation",
                            Optional.ofNullable(filter.correlationId())
                                    .map(KnownNames::normal)
                                    .orElse(null))
                    .with("since", filter.since())
                    .with("until", filter.until());
            return database.sql(LINKED)
                    .with("terms", spellings(filter.search()))
                    .with("limit", MAX_LINKED)
                    .first(row -> find.with("seqs", row.getArray("seqs").getArray())
                            .with("keys", row.getArray("keys").getArray()))
                    .orElseThrow()
                    .list(row -> new Found(
                            row.getLong("seq"), row.getLong("bytes"), EventRows.envelope(row, database.environment())));
        });
    }

    private static String @Nullable [] spellings(@Nullable String typed) {
        return typed == null
                ? null
                : Stream.of(typed, asStored(typed)).distinct().toArray(String[]::new);
    }

    /** Ids that we generate are stored in lower case, and may be pasted from somewhere that shows them in capitals. */
    static String asStored(String typed) {
        return GENERATED_ID.matcher(typed).matches() ? typed.toLowerCase(Locale.ROOT) : typed;
    }
}
