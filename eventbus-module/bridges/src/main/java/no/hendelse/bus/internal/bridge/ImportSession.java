package no.hendelse.bus.internal.bridge;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.logging.Logger;
import no.hendelse.bus.bridge.Answer;
import no.hendelse.bus.bridge.Incoming;
import no.hendelse.bus.bridge.Transport;
import no.hendelse.bus.internal.threads.Loop;
import no.hendelse.bus.support.Durations;

/** One connection's work for an import. It ends when the turn does, and when the bridge is paused or resumed. */
final class ImportSession {
    private static final Logger LOG = Logger.getLogger(ImportSession.class.getName());
    private static final Duration FOR_MESSAGE = Duration.ofMillis(500);
    private static final Duration BETWEEN_REPORTS = Duration.ofSeconds(2);
    private static final Duration LONGEST_SILENCE = Duration.ofMinutes(1);

    private final BridgeSettings bridge;
    private final Transport.Receiver receiver;
    private final BridgeTable table;
    private final Link link;
    private final boolean paused;
    private String bookmark;
    private long unconfirmed;
    private long lastLag;
    private Optional<Instant> emptyAt = Optional.empty();
    private Instant keptUpAt = Instant.now();

    ImportSession(
            BridgeSettings bridge, Transport.Receiver receiver, BridgeTable table, Link link, BridgeTable.Turn turn) {
        this.bridge = bridge;
        this.receiver = receiver;
        this.table = table;
        this.link = link;
        this.paused = turn.paused();
        this.bookmark = turn.bookmark();
        this.unconfirmed = turn.unconfirmed();
    }

    /** @param store returns false if the messages are not stored, since the turn is over */
    void run(Loop loop, Predicate<List<Incoming>> store) throws Exception {
        receiver.resume(bookmark);
        Instant nextReport = Instant.EPOCH;
        boolean goesOn = settle(false);
        while (goesOn && loop.pause(paused ? Loop.AFTER_OUTAGE : Duration.ZERO)) {
            List<Incoming> messages = paused ? List.of() : receiver.receive(FOR_MESSAGE);
            if (!messages.isEmpty()) {
                keptUpAt = Instant.now();
            }
            goesOn = (messages.isEmpty() || store.test(messages)) && settle(!messages.isEmpty());
            if (goesOn && (paused || Instant.now().isAfter(nextReport))) {
                goesOn = report(messages.isEmpty());
                nextReport = Instant.now().plus(BETWEEN_REPORTS);
            }
        }
    }

    /** Counts what the broker has removed, and acknowledges that and the stored messages. Returns false if the turn is over. */
    private boolean settle(boolean hasStored) throws Exception {
        long missed = receiver.missed().orElse(0);
        if ((missed > 0 || !receiver.bookmark().equals(bookmark)) && !mark(Math.max(0, missed - unconfirmed), missed)) {
            return false;
        }
        if (hasStored || missed > 0) {
            receiver.acknowledge();
        }
        return unconfirmed == 0 || mark(0, 0);
    }

    private boolean mark(long missed, long stillUnconfirmed) {
        bookmark = receiver.bookmark();
        unconfirmed = stillUnconfirmed;
        if (missed > 0) {
            LOG.warning("The broker of the bridge " + bridge.name() + " in "
                    + bridge.environment().id() + " has removed " + missed
                    + " messages before the bridge had read them");
        }
        return table.mark(bookmark, missed, unconfirmed);
    }

    /** Returns false if the session is over. */
    private boolean report(boolean gotNone) throws Exception {
        Instant asked = Instant.now();
        OptionalLong lag = receiver.lag();
        if (table.takeTurn().filter(turn -> turn.paused() == paused).isEmpty()) {
            return false;
        }
        // A queue does not tell what it has removed. But while nothing is read, nothing else makes it shorter.
        if (paused
                && lag.isPresent()
                && lag.getAsLong() < lastLag
                && receiver.missed().isEmpty()) {
            mark(lastLag - lag.getAsLong(), 0);
        }
        lastLag = lag.orElse(0);
        // Messages that are on their way here are in no lag, so an empty queue counts only at the next report.
        table.reportLag(lag, emptyAt.map(then -> Duration.between(then, Instant.now())));
        emptyAt = lag.equals(OptionalLong.of(0)) ? Optional.of(asked) : Optional.empty();
        receiver.trouble()
                .ifPresentOrElse(
                        reason -> link.troubled(Answer.later(reason)),
                        () -> link.is(paused ? Link.State.PAUSED : Link.State.CONNECTED));
        table.report(BridgeTable.IMPORT, link.report());
        if (paused || lastLag == 0 || !gotNone) {
            keptUpAt = Instant.now();
        } else if (keptUpAt.plus(LONGEST_SILENCE).isBefore(Instant.now())) {
            throw new IllegalStateException(lastLag + " messages wait, and the broker has delivered none for "
                    + Durations.format(LONGEST_SILENCE) + ". The bridge connects again");
        }
        return true;
    }
}
