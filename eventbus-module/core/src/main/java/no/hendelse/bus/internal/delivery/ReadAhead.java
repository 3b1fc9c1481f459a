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
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one lane has read and not finished, and where it reads next. The lane's lock guards it. */
final class ReadAhead {
    private static final long NOWHERE = Long.MAX_VALUE;

    private final int limit;
    private final Deque<Due> waiting = new ArrayDeque<>();
    private final List<Due> running = new ArrayList<>();
    private final Set<String> unblocked = new HashSet<>();
    /** The positions of those that have been put back, as after a batch that failed. */
    private final Set<Long> singly = new HashSet<>();

    /**
     * No untouched delivery before it is left to run, which the gate relies on. It keeps reads off the settled rows that
     * an old snapshot keeps in the index.
     */
    private long cursor;

    /** The cursor stays behind the last commit, since a crash of PostgreSQL may give out later positions again. */
    private long lastSettled;

    /** The first position at which there may be work that has not been read. */
    private long wanted = NOWHERE;

    /** The same for each key that a read has left out because it was running. */
    private final Map<String, Long> leftOut = new HashMap<>();

    /** Set after a full read behind the cursor, so that a large replay takes turns with new events. */
    private boolean newEventsNext;

    private Reader.@Nullable Request reading;
    private boolean readingIsStale;

    ReadAhead(int limit) {
        this.limit = limit;
    }

    void mayHaveWork(long position) {
        wanted = Math.min(wanted, position);
    }

    boolean hasWork() {
        return (wanted != NOWHERE && reading == null) || waiting.stream().anyMatch(due -> !isBusy(due, running));
    }

    /** The first delivery whose key is not running, and as many of the next as may share its transaction. */
    List<Due> take(int most, Predicate<Due> batchable) {
        Predicate<Due> shares = batchable.and(due -> !singly.contains(due.position()));
        List<Due> taken = new ArrayList<>();
        for (Iterator<Due> all = waiting.iterator(); all.hasNext() && taken.size() < most; ) {
            Due due = all.next();
            if (!isBusy(due, running)) {
                if (!taken.isEmpty() && !(shares.test(taken.get(0)) && shares.test(due))) {
                    break;
                }
                taken.add(due);
                all.remove();
            }
        }
        running.addAll(taken);
        return taken;
    }

    private static boolean isBusy(Due due, Collection<Due> others) {
        return due.orderingKey() != null
                && others.stream().map(Due::orderingKey).anyMatch(due.orderingKey()::equals);
    }

    /** Empty if there is nothing to read, or another worker is reading. */
    Optional<Reader.Request> beginRead() {
        if (wanted == NOWHERE || reading != null) {
            return Optional.empty();
        }
        long from = newEventsNext ? cursor : Math.min(wanted, cursor);
        wanted = from <= wanted ? NOWHERE : wanted;
        Due.keysOf(running).forEach(key -> leftOut.merge(key, from, Math::min));
        reading = new Reader.Request(
                from, limit, Stream.concat(running.stream(), waiting.stream()).toList(), Set.copyOf(unblocked));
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
        waiting.addAll(result.free());
        // The blocker may have settled meanwhile, unaware of them.
        result.held().forEach(this::checkKey);
        LongSummaryStatistics read = result.positions();
        boolean full = read.getCount() == limit;
        if (full) {
            mayHaveWork(read.getMax() + 1);
        }
        result.released().stream().filter(position -> position < request.from()).forEach(this::mayHaveWork);
        newEventsNext = full && read.getMax() < cursor;
        if (read.getCount() > 0) {
            long firstUnfinished =
                    request.busy().stream().mapToLong(Due::position).reduce(read.getMin(), Math::min);
            cursor = Math.max(cursor, Math.min(firstUnfinished, lastSettled + 1));
        }
    }

    void readFailed() {
        reading = null;
    }

    /** @param leased whether they were touched on their way, so that others may be held behind them */
    void settled(List<Due> taken, boolean leased) {
        end(taken);
        for (Due due : taken) {
            lastSettled = Math.max(lastSettled, due.position());
            if (leased || due.row().generation() > 0) {
                checkKey(due);
            }
        }
    }

    private void checkKey(Due due) {
        if (due.orderingKey() != null) {
            unblocked.add(due.orderingKey());
            mayHaveWork(cursor);
        }
    }

    /** Later ones on its key must not run. The next read holds them, at once so that operators see it. */
    void failed(List<Due> taken) {
        if (waiting.stream().anyMatch(due -> isBusy(due, taken))) {
            dropWaiting();
        }
        end(taken);
        // One that had no handler has given up its key.
        taken.forEach(this::checkKey);
    }

    /** Drops the later ones on their keys too. The caller sees to it that they are read again. */
    void giveUp(List<Due> taken) {
        waiting.removeIf(due -> isBusy(due, taken));
        taken.forEach(due -> leftOut.remove(due.orderingKey()));
        end(taken);
    }

    void runSingly(List<Due> taken) {
        taken.forEach(running::remove);
        for (int i = taken.size() - 1; i >= 0; i--) {
            waiting.addFirst(taken.get(i));
            singly.add(taken.get(i).position());
        }
    }

    private void end(List<Due> taken) {
        taken.forEach(running::remove);
        for (Due due : taken) {
            singly.remove(due.position());
            Long from = leftOut.get(due.orderingKey());
            if (from != null && waiting.stream().noneMatch(next -> isBusy(next, List.of(due)))) {
                leftOut.remove(due.orderingKey());
                mayHaveWork(from);
            }
        }
    }

    /** They will be read again. */
    void dropWaiting() {
        waiting.forEach(due -> mayHaveWork(due.position()));
        waiting.clear();
    }

    /** For when the database has been away, since it may have come back as an earlier copy. */
    void forget() {
        waiting.clear();
        singly.clear();
        readingIsStale = true;
        cursor = 0;
        lastSettled = 0;
        wanted = 0;
    }
}
