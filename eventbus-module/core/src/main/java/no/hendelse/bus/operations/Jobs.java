package no.hendelse.bus.operations;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Topic;
import no.hendelse.bus.internal.store.Sql;
import org.jspecify.annotations.Nullable;

/** What is planned: jobs that are not due yet, and recurring topics. A job that is due is a delivery like any other. */
@ApplicationScoped
public class Jobs {
    private static final String SCHEDULED = """
            select id, topic, key, coalesce(refs, '{}') as refs, due_at, (extract(epoch from due_at) * 1000000)::bigint || '.' || id as cursor
            from eventbus.outbox_events
            where position is null and due_at is not null and (:topic::text is null or topic = :topic)
              and (:first or (due_at, id) %1$s (timestamptz 'epoch' + :bound * interval '1 microsecond', :tie_break))
            order by due_at %2$s, id %2$s limit :limit""";

    private static final String SOONEST_FIRST = SCHEDULED.formatted(">", "asc");
    private static final String LATEST_FIRST = SCHEDULED.formatted("<", "desc");

    private static final String RECURRING =
            "select * from eventbus.schedules where topic = any (:topics::text[]) order by due_at, topic";

    @Inject
    Transactions transactions;

    @Inject
    Catalog catalog;

    @Inject
    KnownNames names;

    /** A job that is not due, with the values of its {@link no.hendelse.bus.Reference} components. */
    public record Scheduled(
            String id, String topic, @Nullable String key, List<String> references, Instant dueAt) {}

    public record Recurring(String topic, String cron, Instant dueAt) {}

    /** By due time. */
    public Page<Scheduled> scheduled(@Nullable String topic, Window window) {
        record Row(String cursor, Scheduled job) {}
        List<Row> rows = transactions.call(database -> window.bind(
                        database.sql(window.descending() ? LATEST_FIRST : SOONEST_FIRST))
                .with("topic", names.topic(topic))
                .with("first", window.cursor() == null)
                .with("bound", window.cursor() == null ? 0 : window.bound())
                .list(row -> new Row(
                        row.getString("cursor"),
                        new Scheduled(
                                row.getString("id"),
                                row.getString("topic"),
                                row.getString("key"),
                                Sql.texts(row, "refs"),
                                Sql.instant(row, "due_at")))));
        return window.page(rows, Row::cursor).map(Row::job);
    }

    public List<Recurring> recurring() {
        return transactions.call(database -> database.sql(RECURRING)
                .with(
                        "topics",
                        catalog.topics().stream()
                                .filter(topic -> topic.recurrence().isPresent())
                                .map(Topic::name)
                                .toArray(String[]::new))
                .list(row -> new Recurring(row.getString("topic"), row.getString("cron"), Sql.instant(row, "due_at"))));
    }
}
