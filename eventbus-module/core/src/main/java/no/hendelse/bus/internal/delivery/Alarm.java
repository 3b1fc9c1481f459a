package no.hendelse.bus.internal.delivery;

import java.util.List;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import no.hendelse.bus.DeadLetter;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.broker.Message;
import no.hendelse.bus.internal.store.Database;

/** The consumer of the DLQ address: tells the log and the host of each dead letter, once. */
public final class Alarm {
    private static final Logger LOG = Logger.getLogger(Alarm.class.getName());

    /** A message that the broker parked by itself has no dead delivery. The sweep sends that one again. */
    private static final String RAISE = """
            update eventbus.outbox_deliveries set alarmed = true
            where position = :position and subscriber = any (:subscribers::text[]) and died_at is not null and not alarmed
            returning subscriber, attempts, last_error""";

    private final Database database;
    private final Consumer<DeadLetter> host;

    public Alarm(Database database, Consumer<DeadLetter> host) {
        this.database = database;
        this.host = host;
    }

    public void raise(Message message) {
        Environment environment = database.environment();
        List<DeadLetter> letters = database.inTransaction(() -> database.sql(RAISE)
                .with("position", message.position())
                .with("subscribers", message.recipients().toArray(String[]::new))
                .list(row -> new DeadLetter(
                        environment,
                        message.eventId(),
                        message.topic(),
                        row.getString("subscriber"),
                        row.getInt("attempts"),
                        row.getString("last_error"))));
        for (DeadLetter letter : letters) {
            LOG.warning("Dead letter: " + letter.eventId() + " on " + letter.topic() + " for " + letter.subscriber()
                    + ", on attempt " + letter.attempts());
            try {
                environment.run(() -> host.accept(letter));
            } catch (RuntimeException e) {
                LOG.log(Level.WARNING, "An observer of DeadLetter failed", e);
            }
        }
    }
}
