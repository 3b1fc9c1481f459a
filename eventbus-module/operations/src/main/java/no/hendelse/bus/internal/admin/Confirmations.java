package no.hendelse.bus.internal.admin;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.Function;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.operations.InvalidRequest;
import no.hendelse.bus.operations.Operator;
import no.hendelse.bus.operations.OperatorLog;
import no.hendelse.bus.text.Encryption;

/**
 * Makes a confirmed form act once, however often it is posted and to whichever node.
 *
 * <p>Each form has a random key. Its first part is the form's ticket, which may stand in a URL and goes into the
 * action's log entry. The rest stays in the form, and encrypts what the action shows only once.
 */
@ApplicationScoped
public class Confirmations {
    private static final int TICKET_DIGITS = 32;
    private static final int KEY_DIGITS = TICKET_DIGITS + 64;

    private static final String LOCK = "select pg_advisory_xact_lock(hashtext('hendelse.ticket'), hashtext(:ticket))";

    private static final String KEEP =
            "insert into eventbus.shown_once (ticket, encrypted) values (:ticket, :encrypted)";
    private static final String KEPT =
            "select encrypted from eventbus.shown_once where ticket = :ticket and at > now() - interval '30 seconds'";
    private static final String FORGET = """
            delete from eventbus.shown_once
            where ticket in (select ticket from eventbus.shown_once where at < now() - interval '30 seconds' for update skip locked)""";

    @Inject
    Databases databases;

    @Inject
    OperatorLog log;

    /**
     * What a form has done.
     *
     * @param secret what its action shows once, such as a new token. A repeat gets it for 30 s
     */
    public record Outcome(OperatorLog.Entry entry, Optional<String> secret) {}

    public static String newKey() {
        return HexFormat.of().formatHex(Encryption.randomBytes(KEY_DIGITS / 2));
    }

    public static String ticketOf(String key) {
        if (key.length() != KEY_DIGITS || !key.chars().allMatch(HexFormat::isHexDigit)) {
            throw new InvalidRequest("key is not one that a preview has given out");
        }
        return key.substring(0, TICKET_DIGITS);
    }

    /** By the database's clock, which dates the events and the deliveries that a preview is about. */
    public Instant now() {
        return databases.now();
    }

    /**
     * Runs the action unless this form has done so. A second post waits here until the first has ended.
     *
     * @param action returns what is to be shown once, if anything
     * @return empty if the action found nothing to do
     */
    public Optional<Outcome> once(String key, Operator operator, Function<Operator, Optional<String>> action) {
        String ticket = ticketOf(key);
        byte[] cipherKey = HexFormat.of().parseHex(key, TICKET_DIGITS, KEY_DIGITS);
        return databases.call(database -> {
            database.sql(LOCK).with("ticket", ticket).run();
            database.sql(FORGET).update();
            if (log.withTicket(ticket).isEmpty()) {
                action.apply(new Operator(operator.name(), operator.reason(), ticket))
                        .ifPresent(secret -> database.sql(KEEP)
                                .with("ticket", ticket)
                                .with("encrypted", Encryption.encrypt(cipherKey, secret))
                                .update());
            }
            return log.withTicket(ticket)
                    .map(entry -> new Outcome(
                            entry,
                            database.sql(KEPT)
                                    .with("ticket", ticket)
                                    .first(row -> row.getBytes(1))
                                    .flatMap(kept -> Encryption.decrypt(cipherKey, kept))));
        });
    }
}
