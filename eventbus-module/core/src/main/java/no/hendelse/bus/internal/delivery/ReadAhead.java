package no.hendelse.bus.internal.delivery;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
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
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one lane has read and not finished, and where it reads next. The lane's lock guards it. */
final class ReadAhead {
    private static final long NOWHERE = Long.MAX_VALUE;

    /** While tenants take turns, the lane reads this often although it has work, since another tenant's event may have come. */
    private static final long BETWEEN_EARLY_READS = Duration.ofMillis(100).toNanos();

    private static final int MOST_READS_AHEAD = 4;

    private final int limit;
    private final boolean concurrent;
    private final Turns turns;
    private final Deque<Due> waiting = new ArrayDeque<>();
    private final List<Due> running = new ArrayList<>();

    /** Deliveries that this lane could not take. Reads pass over them and their keys until the lane comes back to them. */
    private final List<Due> setAside = new ArrayList<>();

    private final Set<String> unblocked = new HashSet<>();

    /** The positions of the last group that failed as a whole. Each of those deliveries runs alone. */
    private Set<Long> singly = Set.of();

    /**
     * No untouched delivery before this position is left to run, which the gate relies on. The cursor keeps reads off the
     * settled rows that an old snapshot keeps in the index.
     */
    private long cursor;

    /** The cursor stays behind the last commit, since PostgreSQL may give out later positions again after a crash. */
    private long lastSettled;

    /** The first position at which there may be work that has not been read. */
    private long wanted = NOWHERE;

    /** The same for each key that a read has left out because the lane had a delivery on the key. */
    private final Map<String, Long> leftOut = new HashMap<>();

    /** Set after a full read behind the cursor, so that a large replay takes turns with new events. Tenants' turns do without it. */
    private boolean newEventsNext;

    private Reader.@Nullable Request reading;
    private boolean readingIsStale;

    /** When the last read began and ended, by {@link System#nanoTime()}. */
    private long readBegan;

    private long readEnded;

    /** Whether the last read saw all the subscriber's work, and the lane has dropped or failed nothing since that read began. */
    private boolean caughtUp;

    private boolean readsAgainAtOnce;

    ReadAhead(int limit, boolean concurrent) {
        this.limit = limit;
        this.concurrent = concurrent;
        this.turns = new Turns(limit);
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

    /** Whether a worker should read before it takes a delivery. */
    boolean wantsEarlyRead() {
        return turns.areInUse()
                && wanted != NOWHERE
                && waiting.size() < MOST_READS_AHEAD * limit
                && (readsAgainAtOnce || System.nanoTime() - readEnded > BETWEEN_EARLY_READS);
    }

    /**
     * Takes new deliveries straight from the relay, which saves a read. That is safe only if the lane has every earlier
     * untouched delivery already, and if nothing that the relay's look at the gate could have missed has happened since.
     */
    void offer(NewDeliveries made) {
        boolean hasAllEarlier = caughtUp && readBegan - made.aloneSince() > 0 && wanted == NOWHERE && leftOut.isEmpty();
        boolean isQuiet =
                reading == null && made.roundBegan() - readEnded > 0 && unblocked.isEmpty() && setAside.isEmpty();
        if (concurrent
                && made.deliveries().stream().anyMatch(due -> !due.tenant().isEmpty())) {
            turns.begin();
        }
        boolean hasRoom = turns.areInUse()
                ? !turns.isBehind() && waiting.size() + made.deliveries().size() <= limit
                : waiting.size() < limit;
        if (made.free() && hasAllEarlier && isQuiet && hasRoom) {
            waiting.addAll(made.deliveries());
            moveCursor(Stream.concat(running.stream(), waiting.stream())
                    .mapToLong(Due::position)
                    .min()
                    .orElseThrow());
            return;
        }
        turns.passedOver(made.deliveries().size());
        // A paused subscriber's backlog is deferred as it grows, so that the turns begin as soon as the subscriber is
        // resumed.
        if (made.wakes() || turns.isFlooded()) {
            mayHaveWork(made.deliveries().get(0).position());
        } else {
            caughtUp = false;
        }
    }

    /** The first delivery whose key is not running, of the tenant whose turn it is, and as many of the next ones as may share its attempt. */
    List<Due> take(BiPredicate<List<Due>, Due> mayJoin) {
        Set<String> busy = Due.keysOf(running);
        Optional<Due> inTurn = turns.areInUse() ? turns.next(waiting, running) : Optional.empty();
        List<Due> taken = new ArrayList<>();
        for (Iterator<Due> all = waiting.iterator(); all.hasNext(); ) {
            Due due = all.next();
            if (taken.isEmpty() && inTurn.isPresent() && inTurn.get().position() != due.position()) {
                // What is passed over closes its key to the rest of the group.
                Optional.ofNullable(due.orderingKey()).ifPresent(busy::add);
            } else if (!busy.contains(due.orderingKey())) {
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

    /** Call it when an attempt has been made, however it went. */
    void attempted(Due first) {
        turns.had(first);
    }

    private boolean runsSingly(Due due) {
        return singly.contains(due.position());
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
            Stream.of(running, waiting)
                    .flatMap(some -> Due.keysOf(some).stream())
                    .forEach(key -> leftOut.merge(key, position, Math::min));
            readBegan = System.nanoTime();
            caughtUp = true;
        });
        List<Due> busy = Stream.of(running, waiting, setAside)
                .flatMap(Collection::stream)
                .toList();
        reading = new Reader.Request(
                from,
                limit,
                busy,
                Set.copyOf(unblocked),
                from.isPresent() ? turns.ask(waiting, running) : Turns.Request.NONE);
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
        // A recall must follow a read that has seen the deliveries recalled before, which lie behind the cursor.
        newEventsNext = full && read.getMax() < cursor && !result.turns().inUse();
        long firstUnfinished = request.busy().stream().mapToLong(Due::position).reduce(read.getMin(), Math::min);
        if (read.getCount() > 0) {
            moveCursor(firstUnfinished);
        }
        turns.learn(result, full || waiting.size() >= limit);
        readsAgainAtOnce = result.turns().next().isPresent();
        result.turns().next().ifPresent(this::mayHaveWork);
        if (result.turns().anyDeferred()
                && !(result.free().isEmpty() && request.turns().served().isEmpty())) {
            // The tenants that are being served get their next deliveries from a later read.
            mayHaveWork(firstUnfinished);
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
        taken.forEach(due -> mayHaveWork(due.position()));
    }

    /** Reading anew would bring the first positions again, so tenants that take turns keep what has been read for them. */
    void waitForRate(List<Due> taken) {
        if (turns.areInUse()) {
            putBack(taken);
        } else {
            readAgain(taken);
        }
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
        singly = taken.stream().map(Due::position).collect(Collectors.toSet());
    }

    /** For deliveries whose attempt has not begun or has rolled back, so that their rows are still as they were read. */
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
            readWhatWasLeftOut(keys);
        }
    }

    private void readWhatWasLeftOut(Set<String> keys) {
        keys.stream().map(leftOut::remove).filter(Objects::nonNull).forEach(this::mayHaveWork);
    }

    private void dropWaiting() {
        waiting.forEach(due -> mayHaveWork(due.position()));
        waiting.clear();
        Set<String> ended = new HashSet<>(leftOut.keySet());
        ended.removeAll(Due.keysOf(running));
        readWhatWasLeftOut(ended);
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
