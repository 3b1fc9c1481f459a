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
    private static final String SCHEDULED = """
            select id, u.topic, u.key, coalesce(refs, '{}') as refs, since, (extract(epoch from since) * 1000000)::bigint || '.' || id as cursor
            from eventbus.unrelayed u join eventbus.outbox_events using (seq)
            where u.is_job and (:topic::text is null or u.topic = :topic)
              and (:first or (since, id) %1$s (timestamptz 'epoch' + :bound * interval '1 microsecond', :tie_break))
            order by since %2$s, id %2$s limit :limit""";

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
