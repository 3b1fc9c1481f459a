package no.hendelse.bus.internal.delivery;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one lane has read and not finished, and where it reads next. The lane's lock guards it. */
final class ReadAhead {
    private static final long NOWHERE = Long.MAX_VALUE;

    private final int limit;
    private final Deque<Due> waiting = new ArrayDeque<>();
    private final List<Due> running = new ArrayList<>();

    /** Deliveries that this lane could not take. Reads pass over them and their keys until the lane comes back to them. */
    private final List<Due> setAside = new ArrayList<>();

    private final Set<String> unblocked = new HashSet<>();

    /** The positions of the last group that failed as a whole. Each delivery in this range runs alone. */
    private LongSummaryStatistics singly = new LongSummaryStatistics();

    /**
     * No untouched delivery before this position is left to run, which the gate relies on. The cursor keeps reads off the
     * settled rows that an old snapshot keeps in the index.
     */
    private long cursor;

    /** The cursor stays behind the last commit, since PostgreSQL may give out later positions again after a crash. */
    private long lastSettled;

    /** The first position at which there may be work that has not been read. */
    private long wanted = NOWHERE;

    /** The same for each key that a read has left out because the key was running. */
    private final Map<String, Long> leftOut = new HashMap<>();

    /** Set after a full read behind the cursor, so that a large replay takes turns with new events. */
    private boolean newEventsNext;

    private Reader.@Nullable Request reading;
    private boolean readingIsStale;

    /** When the last read began and ended, by {@link System#nanoTime()}. */
    private long readBegan;

    private long readEnded;

    /** Whether the last read saw all the subscriber's work, and the lane has dropped or failed nothing since that read began. */
    private boolean caughtUp;

    ReadAhead(int limit) {
        this.limit = limit;
    }

    void mayHaveWork(long position) {
        wanted = Math.min(wanted, position);
    }

    boolean hasWork() {
        Set<String> busy = Due.keysOf(running);
        return mayRead() || waiting.stream().anyMatch(due -> !busy.contains(due.orderingKey()));
    }

    private boolean mayRead() {
        return reading == null && setAside.size() < limit && (wanted != NOWHERE || !unblocked.isEmpty());
    }

    /**
     * Takes new deliveries straight from the relay, which saves a read. That is safe only if the lane has every earlier
     * untouched delivery already, and if nothing that the relay's look at the gate could have missed has happened since.
     */
    void offer(NewDeliveries made) {
        boolean hasAllEarlier = caughtUp && readBegan - made.aloneSince() > 0 && wanted == NOWHERE && leftOut.isEmpty();
        boolean isQuiet =
                reading == null && made.roundBegan() - readEnded > 0 && unblocked.isEmpty() && setAside.isEmpty();
        if (made.free() && hasAllEarlier && isQuiet && waiting.size() < limit) {
            waiting.addAll(made.deliveries());
            moveCursor(Stream.concat(running.stream(), waiting.stream())
                    .mapToLong(Due::position)
                    .min()
                    .orElseThrow());
        } else if (made.wakes()) {
            mayHaveWork(made.deliveries().get(0).position());
        } else {
            caughtUp = false;
        }
    }

    /** The first delivery whose key is not running, and as many of the next ones as may share its attempt. */
    List<Due> take(BiPredicate<List<Due>, Due> mayJoin) {
        Set<String> busy = Due.keysOf(running);
        List<Due> taken = new ArrayList<>();
        for (Iterator<Due> all = waiting.iterator(); all.hasNext(); ) {
            Due due = all.next();
            if (!busy.contains(due.orderingKey())) {
                if (!taken.isEmpty() && (runsSingly(taken.get(0)) || runsSingly(due) || !mayJoin.test(taken, due))) {
                    break;
                }
                taken.add(due);
                all.remove();
            }
        }
        running.addAll(taken);
        return taken;
    }

    private boolean runsSingly(Due due) {
        return due.position() >= singly.getMin() && due.position() <= singly.getMax();
    }

    /** Empty if there is nothing to read, or another worker is reading. */
    Optional<Reader.Request> beginRead() {
        if (!mayRead()) {
            return Optional.empty();
        }
        OptionalLong from = wanted == NOWHERE
                ? OptionalLong.empty()
                : OptionalLong.of(newEventsNext ? cursor : Math.min(wanted, cursor));
        from.ifPresent(position -> {
            wanted = position <= wanted ? NOWHERE : wanted;
            Due.keysOf(running).forEach(key -> leftOut.merge(key, position, Math::min));
            readBegan = System.nanoTime();
            caughtUp = true;
        });
        List<Due> busy = Stream.of(running, waiting, setAside)
                .flatMap(Collection::stream)
                .toList();
        reading = new Reader.Request(from, limit, busy, Set.copyOf(unblocked));
        readingIsStale = false;
        unblocked.clear();
        return Optional.of(reading);
    }

    void endRead(Reader.Result result) {
        Reader.Request request = requireNonNull(reading);
        reading = null;
        if (readingIsStale) {
            return;
        }
        long from = request.from().orElse(NOWHERE);
        result.released().stream().filter(position -> position < from).forEach(this::mayHaveWork);
        if (request.from().isEmpty()) {
            return;
        }
        readEnded = System.nanoTime();
        caughtUp &= result.view() == Reader.View.WHOLE;
        waiting.addAll(result.free());
        // A blocker may have settled just before these deliveries were held, and so not have released them.
        unblocked.addAll(Due.keysOf(result.held()));
        if (result.view() == Reader.View.UNTRIED && !result.held().isEmpty()) {
            // Those may have been the last untried deliveries, and then the breaker probes with the others.
            mayHaveWork(0);
        }
        LongSummaryStatistics read = result.positions();
        boolean full = read.getCount() == limit;
        if (full) {
            mayHaveWork(read.getMax() + 1);
        }
        newEventsNext = full && read.getMax() < cursor;
        if (read.getCount() > 0) {
            moveCursor(request.busy().stream().mapToLong(Due::position).reduce(read.getMin(), Math::min));
        }
    }

    private void moveCursor(long firstUnfinished) {
        cursor = Math.max(cursor, Math.min(firstUnfinished, lastSettled + 1));
    }

    void readFailed() {
        reading = null;
    }

    /** @param mayHaveBlocked whether another lane may have held deliveries behind these while they ran */
    void settled(List<Due> taken, boolean mayHaveBlocked) {
        end(taken);
        for (Due due : taken) {
            lastSettled = Math.max(lastSettled, due.position());
            if (due.orderingKey() != null && (mayHaveBlocked || due.row().generation() > 0)) {
                unblocked.add(due.orderingKey());
            }
        }
    }

    /** Later deliveries on its key must not run. The next read holds them, at once so that operators see it. */
    void failed(Due due) {
        if (due.orderingKey() != null && Due.keysOf(waiting).contains(due.orderingKey())) {
            dropWaiting();
        }
        caughtUp = false;
        mayHaveWork(due.position());
        // A delivery that had no handler has given up its key, which frees what it held.
        unblocked.addAll(Due.keysOf(List.of(due)));
        end(List.of(due));
    }

    /** Has these deliveries and all waiting ones read again, since their rows have changed or their turn has not come. */
    void readAgain(List<Due> taken) {
        dropWaiting();
        end(taken);
        mayHaveWork(taken.get(0).position());
    }

    /** For a list that has partly failed. Its other deliveries have settled, and may have freed their keys. */
    void checkKeys(List<Due> taken) {
        unblocked.addAll(Due.keysOf(taken));
    }

    /** Drops the later deliveries on their keys too. The caller sees to it that {@link #comeBack} is called. */
    void setAside(List<Due> taken) {
        Set<String> keys = Due.keysOf(taken);
        waiting.removeIf(due -> keys.contains(due.orderingKey()));
        leftOut.keySet().removeAll(keys);
        setAside.addAll(taken);
        caughtUp = false;
        end(taken);
    }

    void comeBack(long position) {
        setAside.forEach(due -> mayHaveWork(due.position()));
        setAside.clear();
        mayHaveWork(position);
    }

    void runSingly(List<Due> taken) {
        singly = taken.stream().mapToLong(Due::position).summaryStatistics();
    }

    /** For deliveries whose transaction has rolled back, so that their rows are still as they were read. */
    void putBack(List<Due> taken) {
        taken.forEach(running::remove);
        for (int i = taken.size() - 1; i >= 0; i--) {
            waiting.addFirst(taken.get(i));
        }
    }

    /** Has the lane read what it left out on these keys, once nothing more waits on them. */
    private void end(List<Due> taken) {
        taken.forEach(running::remove);
        if (!leftOut.isEmpty()) {
            Set<String> keys = Due.keysOf(taken);
            keys.removeAll(Due.keysOf(waiting));
            keys.stream().map(leftOut::remove).filter(Objects::nonNull).forEach(this::mayHaveWork);
        }
    }

    private void dropWaiting() {
        waiting.forEach(due -> mayHaveWork(due.position()));
        waiting.clear();
        caughtUp = false;
    }

    /** For when the database has been away, since it may have come back as an earlier copy. */
    void forget() {
        dropWaiting();
        readingIsStale = true;
        cursor = 0;
        lastSettled = 0;
        wanted = 0;
    }
}
