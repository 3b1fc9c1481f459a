package no.hendelse.bus.internal.delivery;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Has the tenants of a concurrent subscriber take turns, in one lane. Events with no tenant count as one tenant. The lane's lock guards it.
 *
 * <p>The lane reads in position order, which the gate relies on. So when the lane falls behind, it <em>defers</em> every delivery that it
 * has not read, which takes them out of that order. It then <em>recalls</em> a few of each tenant's deferred deliveries at a time.
 */
final class Turns {
    private static final int MOST_REMEMBERED = 10_000;

    private final int readLimit;

    /** By tenant, the number of its last attempt. */
    private final Map<String, Long> lastTurn = new HashMap<>();

    private long turns;
    private boolean inUse;
    private boolean behind;
    private int unread;
    private @Nullable String lastRecalled;

    /**
     * What a read is to do about the turns.
     *
     * @param served the tenants that have a delivery ready in the lane. Nothing is recalled for them
     * @param after the last tenant that a recall has reached, when there are more tenants than one recall serves
     */
    record Request(
            boolean defers, Set<String> served, @Nullable String after) {
        static final Request NONE = new Request(false, Set.of(), null);
    }

    /**
     * @param inUse whether the subscriber is concurrent and may get events of several tenants
     * @param anyDeferred whether the subscriber had deferred deliveries
     * @param next the position from which to read again at once: of a recalled delivery, or of one that is yet to be deferred
     */
    record Result(
            boolean inUse,
            boolean anyDeferred,
            OptionalLong next,
            @Nullable String lastRecalled) {
        static final Result NONE = new Result(false, false, OptionalLong.empty(), null);
    }

    Turns(int readLimit) {
        this.readLimit = readLimit;
    }

    boolean areInUse() {
        return inUse;
    }

    /** Whether new deliveries must wait for their tenant's turn. */
    boolean isBehind() {
        return inUse && (behind || isFlooded());
    }

    /** Whether the relay has made more deliveries since the last read than a read can take. */
    boolean isFlooded() {
        return inUse && unread >= readLimit;
    }

    /** For an installation's first event with a tenant, which comes after the lane's last read. */
    void begin() {
        inUse = true;
    }

    void passedOver(int deliveries) {
        unread = Math.min(readLimit, unread + deliveries);
    }

    Request ask(Collection<Due> waiting, Collection<Due> running) {
        Request request =
                new Request(isBehind(), inUse ? firstOfEach(waiting, running).keySet() : Set.of(), lastRecalled);
        unread = request.defers() ? 0 : unread;
        return request;
    }

    /** @param crowded whether the read was full, or has left the lane with as much as a full read brings */
    void learn(Reader.Result read, boolean crowded) {
        inUse = read.turns().inUse();
        behind = crowded || read.turns().anyDeferred();
        lastRecalled = read.turns().lastRecalled();
        unread = read.view() == Reader.View.WHOLE ? 0 : unread;
    }

    /** The next delivery of the tenant that has the fewest running. Among equals, of the tenant that has waited longest for a turn. */
    Optional<Due> next(Collection<Due> waiting, Collection<Due> running) {
        Map<String, Long> busy = running.stream().collect(Collectors.groupingBy(Due::tenant, Collectors.counting()));
        return firstOfEach(waiting, running).values().stream()
                .min(Comparator.<Due>comparingLong(due -> busy.getOrDefault(due.tenant(), 0L))
                        .thenComparingLong(due -> lastTurn.getOrDefault(due.tenant(), 0L)));
    }

    void had(Due due) {
        if (lastTurn.size() > MOST_REMEMBERED) {
            lastTurn.clear();
        }
        lastTurn.put(due.tenant(), ++turns);
    }

    /** By tenant, its first delivery that is not behind another on its key, whichever tenant that other one has. */
    private static Map<String, Due> firstOfEach(Collection<Due> waiting, Collection<Due> running) {
        Set<String> closed = Due.keysOf(running);
        Map<String, Due> first = new LinkedHashMap<>();
        for (Due due : waiting) {
            if (due.orderingKey() == null || closed.add(due.orderingKey())) {
                first.putIfAbsent(due.tenant(), due);
            }
        }
        return first;
    }
}
