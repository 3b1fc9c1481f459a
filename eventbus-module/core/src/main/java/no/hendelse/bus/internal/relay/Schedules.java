package no.hendelse.bus.internal.relay;

import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.internal.catalog.Recurrence;
import no.hendelse.bus.internal.catalog.Topic;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.Sql;

/** Fires the recurring topics. The event and the next due time commit together, so each moment fires once on any number of nodes. */
public final class Schedules {
    private static final String NOW = "select statement_timestamp() as now";

    private static final String REGISTER = """
            insert into eventbus.schedules as s (topic, cron, due_at) values (:topic, :cron, :due_at)
            on conflict (topic) do update set cron = excluded.cron, due_at = excluded.due_at where s.cron <> excluded.cron""";

    private static final String ADVANCE = """
            update eventbus.schedules set due_at = :due_at where topic = :topic and cron = :cron and due_at <= :now""";

    private final Database database;
    private final Map<String, Recurrence> recurring = new TreeMap<>();
    private final Consumer<DomainEvent> fire;

    public Schedules(Database database, Collection<Topic> topics, Consumer<DomainEvent> fire) {
        this.database = database;
        this.fire = fire;
        topics.forEach(topic -> topic.recurrence().ifPresent(recurrence -> recurring.put(topic.name(), recurrence)));
    }

    /** A new or changed expression starts with its next moment. */
    public void register() {
        database.inTransaction(() -> recurring.forEach((topic, recurrence) ->
                statement(REGISTER, topic, recurrence, now()).update()));
    }

    /** In the caller's transaction. */
    public void fireDue() {
        recurring.forEach((topic, recurrence) -> {
            Instant now = now();
            if (statement(ADVANCE, topic, recurrence, now).with("now", now).update() == 1) {
                database.environment().run(() -> fire.accept(recurrence.latest(now)));
            }
        });
    }

    private Sql statement(String text, String topic, Recurrence recurrence, Instant now) {
        return database.sql(text)
                .with("topic", topic)
                .with("cron", recurrence.expression())
                .with("due_at", recurrence.nextAfter(now));
    }

    private Instant now() {
        return database.sql(NOW).first(row -> Sql.instant(row, "now")).orElseThrow();
    }
}
