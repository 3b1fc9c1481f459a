package no.hendelse.bus.internal.admin;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Topic;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.operations.Page;
import no.hendelse.bus.operations.Window;
import no.hendelse.bus.spi.Sql;
import org.jspecify.annotations.Nullable;

/** What is planned: jobs that are not due yet, and recurring topics. A job that is due is a delivery like any other. */
@ApplicationScoped
public class Jobs {
    /** The page is picked first, from the index of due times. A job that has no due time is one that no subscriber takes yet. */
    private static final String SCHEDULED = """
            with jobs as not materialized (
                select *, lpad(seq::text, 19, '0') as tie_break, timestamptz 'epoch' + :bound * interval '1 microsecond' as bound
                from eventbus.unrelayed where is_job and (:topic::text is null or topic = :topic)
            ), beyond as not materialized (
                select * from jobs where :first or (since, tie_break) %1$s (bound, :tie_break)
            ), page as (
                (select * from beyond where due_at is not null and (:first or due_at %1$s= bound) order by due_at %2$s, seq %2$s limit :limit)
                union all
                (select * from beyond where due_at is null order by since %2$s, seq %2$s limit :limit)
            )
            select id, topic, key, coalesce(refs, '{}') as refs, since, (extract(epoch from since) * 1000000)::bigint || '.' || tie_break as cursor
            from page, lateral (select id, refs from eventbus.outbox_events where seq = page.seq offset 0) e
            order by since %2$s, seq %2$s limit :limit""";

    private static final String RECURRING = "select topic, fired_until from eventbus.schedules";

    @Inject
    Databases databases;

    @Inject
    Catalog catalog;

    @Inject
    KnownNames names;

    /** A job that is not due, or that no subscriber takes yet, with the values of its {@link no.hendelse.bus.Reference} components. */
    public record Scheduled(
            String id, String topic, @Nullable String key, List<String> references, Instant dueAt) {}

    public record Recurring(String topic, String cron, Instant dueAt) {}

    /** By due time. */
    public Page<Scheduled> scheduled(@Nullable String topic, Window window) {
        record Row(String cursor, Scheduled job) {}
        List<Row> rows = databases.call(database -> window.query(database::sql, SCHEDULED)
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
                                Sql.instant(row, "since")))));
        return window.page(rows, Row::cursor).map(Row::job);
    }

    /** By this build's expressions, the soonest first. */
    public List<Recurring> recurring() {
        Map<String, Instant> firedUntil = databases.call(
                database -> database.sql(RECURRING).map("topic", row -> Sql.instant(row, "fired_until")));
        List<Recurring> all = new ArrayList<>();
        firedUntil.forEach((topic, last) -> catalog.topic(topic)
                .flatMap(Topic::recurrence)
                .ifPresent(recurrence ->
                        all.add(new Recurring(topic, recurrence.expression(), recurrence.nextAfter(last)))));
        return all.stream()
                .sorted(Comparator.comparing(Recurring::dueAt).thenComparing(Recurring::topic))
                .toList();
    }
}
