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
     * Gives the handler the new deliveries that these messages have overtaken, with any of their own that lie between.
     *
     * @param handler returns false if it can take no more
     * @return false if the handler did
     */
    boolean catchUp(List<Message> messages, Predicate<List<Ticket>> handler) {
        if (messages.get(0).kind() == Message.Kind.PROBE) {
            forget();
            return takeUpTo(new Place(messages.get(0).sentAt(), Long.MAX_VALUE), handler);
        }
        Place end = last;
        boolean gap = false;
        for (Message message : messages) {
            if (message.generation() == 0 && message.position() > end.position()) {
                gap |= message.position() > end.position() + 1
                        && !message.sentAt().equals(end.round());
                end = new Place(message.sentAt(), message.position());
            }
        }
        if (gap && !takeUpTo(end, handler)) {
            return false;
        }
        last = end;
        return true;
    }

    /** For when a delivery was passed over, so that the next message looks from the start. */
    void forget() {
        last = START;
    }

    private boolean takeUpTo(Place end, Predicate<List<Ticket>> handler) {
        List<Straggler> found;
        do {
            found = database.inTransaction(() -> before(end));
            if (!handler.test(found.stream().map(Straggler::ticket).toList())) {
                return false;
            }
            last = found.isEmpty() ? last : found.get(found.size() - 1).place();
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
