package no.hendelse.bus.internal.upkeep;

import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.internal.catalog.Recurrence;
import no.hendelse.bus.internal.catalog.Topic;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.threads.FailureLog;
import no.hendelse.bus.internal.threads.Loop;
import no.hendelse.bus.spi.Sql;

/**
 * Fires the recurring topics. The table says up to when each has been fired, and that commits with the event. So a moment
 * fires once on any number of nodes, also while their builds have different expressions.
 */
public final class Schedules implements Loop.Step {
    private static final String REGISTER = """
            insert into eventbus.schedules as s (topic, cron, fired_until) values (:topic, :cron, statement_timestamp())
            on conflict (topic) do update set cron = excluded.cron, fired_until = excluded.fired_until where s.cron <> excluded.cron""";

    private static final String ALL = "select topic, fired_until, statement_timestamp() as now from eventbus.schedules";

    private static final String ADVANCE =
            "update eventbus.schedules set fired_until = :now where topic = :topic and fired_until = :before";

    private final Database database;
    private final Map<String, Recurring> recurring = new TreeMap<>();
    private final Consumer<DomainEvent> fire;

    /** Each has a log of its own, since one that fails must not keep the others from firing. */
    private record Recurring(Recurrence recurrence, FailureLog failures) {}

    private record Row(String topic, Instant firedUntil, Instant now) {}

    public Schedules(Database database, Collection<Topic> topics, Consumer<DomainEvent> fire) {
        this.database = database;
        this.fire = fire;
        topics.forEach(topic -> topic.recurrence()
                .ifPresent(recurrence -> recurring.put(
                        topic.name(),
                        new Recurring(
                                recurrence,
                                new FailureLog("Firing " + topic.name() + " in "
                                        + database.environment().id())))));
    }

    /** A new or changed expression starts with its next moment. */
    public void register() {
        database.inTransaction(() -> recurring.forEach((topic, known) -> database.sql(REGISTER)
                .with("topic", topic)
                .with("cron", known.recurrence().expression())
                .update()));
    }

    @Override
    public void run(Loop loop) {
        if (recurring.isEmpty()) {
            return;
        }
        for (Row row : database.inTransaction(() -> database.sql(ALL)
                .list(row ->
                        new Row(row.getString("topic"), Sql.instant(row, "fired_until"), Sql.instant(row, "now"))))) {
            Recurring known = recurring.get(row.topic());
            if (known != null && !known.recurrence().nextAfter(row.firedUntil()).isAfter(row.now())) {
                fire(known, row);
            }
        }
    }

    private void fire(Recurring known, Row row) {
        try {
            database.inTransaction(() -> {
                if (database.sql(ADVANCE)
                                .with("topic", row.topic())
                                .with("before", row.firedUntil())
                                .with("now", row.now())
                                .update()
                        == 1) {
                    fire.accept(known.recurrence().latest(row.now()));
                }
            });
            known.failures().over();
        } catch (RuntimeException e) {
            known.failures().seen(e);
        }
    }
}
