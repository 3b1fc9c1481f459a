package no.hendelse.bus.internal.delivery;

import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import no.hendelse.bus.internal.broker.Message;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.Sql;

/**
 * Keeps a serial subscriber in order when its messages are not. Two nodes number their rounds one after the other but
 * send them at the same time, and nothing is sent during a pause. What a message has overtaken is taken from the table.
 */
final class Stragglers {
    private static final int WINDOW = 500;
    private static final Place START = new Place(Instant.EPOCH, 0);

    /** A new delivery is due at the time of its round, which is also when its message says that it was sent. */
    private static final String BETWEEN = """
            select position, topic, due_at from eventbus.outbox_deliveries
            where subscriber = :subscriber and not unsent and generation = 0
              and (due_at, position) > (:after_time::timestamptz, :after_position)
              and due_at <= :time::timestamptz and position + 0 < :position
            order by due_at, position limit :limit""";

    private final Database database;
    private final String subscriber;
    private volatile Place last = START;

    private record Place(Instant round, long position) {}

    private record Straggler(Ticket ticket, Place place) {}

    Stragglers(Database database, String subscriber) {
        this.database = database;
        this.subscriber = subscriber;
    }

    /**
     * Gives the handler each new delivery that this message has overtaken.
     *
     * @param handler returns false if it can take no more
     * @return false if the handler did
     */
    boolean catchUp(Message message, Predicate<Ticket> handler) {
        if (message.kind() == Message.Kind.PROBE) {
            forget();
            return takeUpTo(new Place(message.sentAt(), Long.MAX_VALUE), handler);
        }
        if (message.generation() > 0 || message.position() <= last.position()) {
            return true;
        }
        Place place = new Place(message.sentAt(), message.position());
        boolean gap = place.position() > last.position() + 1 && !place.round().equals(last.round());
        if (gap && !takeUpTo(place, handler)) {
            return false;
        }
        last = place;
        return true;
    }

    /** For when a delivery was passed over, so that the next message looks from the start. */
    void forget() {
        last = START;
    }

    private boolean takeUpTo(Place end, Predicate<Ticket> handler) {
        List<Straggler> found;
        do {
            found = database.inTransaction(() -> before(end));
            for (Straggler straggler : found) {
                if (!handler.test(straggler.ticket())) {
                    return false;
                }
                last = straggler.place();
            }
        } while (found.size() == WINDOW);
        return true;
    }

    private List<Straggler> before(Place end) {
        return database.sql(BETWEEN)
                .with("subscriber", subscriber)
                .with("after_time", last.round())
                .with("after_position", last.position())
                .with("time", end.round())
                .with("position", end.position())
                .with("limit", WINDOW)
                .list(row -> new Straggler(
                        new Ticket(subscriber, row.getLong("position"), 0, row.getString("topic")),
                        new Place(Sql.instant(row, "due_at"), row.getLong("position"))));
    }
}
