package no.hendelse.bus.internal.upkeep;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.internal.catalog.Recurrence;
import no.hendelse.bus.internal.catalog.Topic;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.threads.FailureLog;
import no.hendelse.bus.internal.threads.Loop;
import no.hendelse.bus.spi.Sql;

/**
 * Fires the recurring topics. The table holds the time up to which each topic has been fired, and that time commits with the event. So a moment
 * fires once on any number of nodes, also while their builds have different expressions.
 */
public final class Schedules implements Loop.Step {
    private static final String REGISTER = """
            insert into eventbus.schedules as s (topic, cron, fired_until) values (:topic, :cron, statement_timestamp())
            on conflict (topic) do update set cron = excluded.cron, fired_until = excluded.fired_until where s.cron <> excluded.cron""";

    private static final String READ =
            "select fired_until, statement_timestamp() as now from eventbus.schedules where topic = :topic";

    private static final String ADVANCE =
            "update eventbus.schedules set fired_until = :now where topic = :topic and fired_until = :before";

    private final Database database;
    private final List<Recurring> recurring;
    private final Consumer<DomainEvent> fire;

    /** Each topic has a failure log of its own, since a topic that fails must not keep the others from firing. */
    private record Recurring(String topic, Recurrence recurrence, FailureLog failures) {}

    public Schedules(Database database, Collection<Topic> topics, Consumer<DomainEvent> fire) {
        String in = " in " + database.environment().id();
        this.database = database;
        this.fire = fire;
        this.recurring = topics.stream()
                .filter(topic -> topic.recurrence().isPresent())
                .map(topic -> new Recurring(
                        topic.name(), topic.recurrence().orElseThrow(), new FailureLog("Firing " + topic.name() + in)))
                .toList();
    }

    /** A new or changed expression starts with its next moment. */
    public void register() {
        database.inTransaction(() -> database.sql(REGISTER)
                .updateFor(
                        recurring,
                        (known, sql) -> sql.with("topic", known.topic())
                                .with("cron", known.recurrence().expression())));
    }

    @Override
    public void run(Loop loop) {
        for (Recurring known : recurring) {
            try {
                database.inTransaction(() -> fireIfDue(known));
                known.failures().over();
            } catch (RuntimeException e) {
                known.failures().seen(e);
            }
        }
    }

    private void fireIfDue(Recurring known) {
        database.sql(READ)
                .with("topic", known.topic())
                .first(row -> new Span(Sql.instant(row, "fired_until"), Sql.instant(row, "now")))
                .filter(span -> !known.recurrence().nextAfter(span.firedUntil()).isAfter(span.now()))
                .filter(span -> database.sql(ADVANCE)
                                .with("topic", known.topic())
                                .with("before", span.firedUntil())
                                .with("now", span.now())
                                .update()
                        == 1)
                .ifPresent(span -> fire.accept(known.recurrence().latest(span.now())));
    }

    private record Span(Instant firedUntil, Instant now) {}
}
