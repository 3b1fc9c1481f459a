package no.hendelse.bus.internal.delivery;

import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import no.hendelse.bus.internal.broker.Message;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.Sql;

/**
 * Keeps a serial subscriber in order when several nodes relay. Their rounds are numbered one after the other but sent
 * at the same time, so a message can arrive before those of an earlier round. Those are taken from the table first.
 */
final class Stragglers {
    private static final int WINDOW = 500;

    /** A new delivery is due at the time of its round, which is also when its message says that it was sent. */
    private static final String BETWEEN = """
            select position, topic, due_at from eventbus.outbox_deliveries
            where subscriber = :subscriber and not unsent and generation = 0
              and (due_at, position) > (:after_time::timestamptz, :after_position)
              and due_at <= :time::timestamptz and position + 0 < :position
            order by due_at, position limit :limit""";

    private final Database database;
    private final String subscriber;
    private volatile Place last = new Place(Instant.EPOCH, 0);

    private record Place(Instant round, long position) {}

    private record Straggler(Ticket ticket, Place place) {}

    Stragglers(Database database, String subscriber) {
        this.database = database;
        this.subscriber = subscriber;
    }

    /** Gives the handler each new delivery that this message has overtaken, for as long as the shift lasts. */
    void catchUp(Message message, Shift shift, Consumer<Ticket> handler) {
        if (message.kind() != Message.Kind.DELIVERY
                || message.generation() > 0
                || message.position() <= last.position()) {
            return;
        }
        boolean gap =
                message.position() > last.position() + 1 && !message.sentAt().equals(last.round());
        while (gap) {
            List<Straggler> found = database.inTransaction(() -> before(message));
            for (Straggler straggler : found) {
                if (!shift.isRunning()) {
                    return;
                }
                handler.accept(straggler.ticket());
                last = straggler.place();
            }
            gap = found.size() == WINDOW;
        }
        last = new Place(message.sentAt(), message.position());
    }

    private List<Straggler> before(Message message) {
        return database.sql(BETWEEN)
                .with("subscriber", subscriber)
                .with("after_time", last.round())
                .with("after_position", last.position())
                .with("time", message.sentAt())
                .with("position", message.position())
                .with("limit", WINDOW)
                .list(row -> new Straggler(
                        new Ticket(subscriber, row.getLong("position"), 0, row.getString("topic")),
                        new Place(Sql.instant(row, "due_at"), row.getLong("position"))));
    }
}
