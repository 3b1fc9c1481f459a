package no.hendelse.bus.internal.bridge;

import java.util.Optional;
import java.util.Set;
import no.hendelse.bus.bridge.Answer;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.spi.Sql;

/**
 * What keeps a bridge's messages from their destinations. A broker that takes no messages may still answer a check, so only a
 * send shows that the trouble is over. Any node may make that send, so the obstacles are in the database.
 */
record Obstacles(Database database, String subscriber) {
    private static final String ADD = """
            insert into eventbus.bridge_obstacles values (:subscriber, :destination, :state, :position, :error, statement_timestamp())
            on conflict (subscriber, destination, state) do update set position = excluded.position, error = excluded.error, error_at = excluded.error_at""";

    /** Not one that is away: other partitions of its destination may take messages all the while. */
    private static final String END_REFUSALS =
            "delete from eventbus.bridge_obstacles where subscriber = :subscriber and destination = any (:destinations::text[]) and state = 'REFUSED'";

    /** An obstacle also ends with its delivery, which has then been sent or discarded. A paused bridge cannot learn that a wait is over. */
    private static final String WORST = """
            select state, error, error_at from eventbus.bridge_obstacles o
            where subscriber = :subscriber
              and (state = 'REFUSED' or not exists (select from eventbus.subscribers where name = :subscriber and paused))
              and exists (select from eventbus.outbox_deliveries d
                          where d.position = o.position and d.subscriber = o.subscriber and settled_at is null and (o.state = 'REFUSED' or d.state <> 'dead'))
            order by state = 'REFUSED' desc, error_at desc limit 1""";

    void add(String destination, long position, Answer answer) {
        database.inTransaction(() -> sql(ADD).with("destination", destination)
                .with("state", Link.State.after(answer).name())
                .with("position", position)
                .with("error", answer.reason())
                .update());
    }

    /** In the caller's transaction, for destinations that have stored a message. */
    void endRefusals(Set<String> destinations) {
        sql(END_REFUSALS).with("destinations", destinations).update();
    }

    Optional<Link.Report> worst() {
        return database.inTransaction(() -> sql(WORST)
                .first(row -> new Link.Report(
                        Link.State.valueOf(row.getString("state")),
                        row.getString("error"),
                        Sql.instant(row, "error_at"))));
    }

    private Sql sql(String statement) {
        return database.sql(statement).with("subscriber", subscriber);
    }
}
