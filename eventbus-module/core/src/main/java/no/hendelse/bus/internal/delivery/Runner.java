package no.hendelse.bus.internal.delivery;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import no.hendelse.bus.Completion;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.internal.catalog.Handler;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.outbox.Cause;
import no.hendelse.bus.internal.state.DatabaseSession;
import no.hendelse.bus.internal.state.DeliveryRow;
import no.hendelse.bus.internal.state.DeliveryTable;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.telemetry.Observation;
import no.hendelse.bus.internal.threads.Loop;
import no.hendelse.bus.spi.DatabaseFailure;
import no.hendelse.bus.spi.Wakeup;
import no.hendelse.bus.support.DataSources;
import org.jspecify.annotations.Nullable;

/**
 * Makes one attempt at a list of deliveries, from the claim to the record of how it went. A single delivery is a list of one.
 *
 * <pre>
 * in a transaction:  claim, handle, commit
 * under a lease:     lease, commit; then the same, or for an external handler: call; then claim, complete, commit
 * </pre>
 *
 * <p>When several deliveries fail together, no attempt is counted, and the lane runs each of them alone. The runner throws
 * only when the bus's own statements fail.
 */
final class Runner {
    /** How long an external handler's lease outlasts its timeout, for the settling transaction to begin in. */
    private static final Duration LEASE_MARGIN = Duration.ofSeconds(15);

    /** The lease of a handler in a transaction need last only until its claim, which then locks the delivery. */
    private static final Duration UNTIL_CLAIM = Duration.ofSeconds(3);

    private final LaneServices services;
    private final Database database;
    private final DeliveryTable table;
    private final SubscriberModel subscriber;
    private final Worker worker;
    private final List<Due> all;
    private final Due first;
    private final Optional<Handler> handler;
    private final Watchdog watchdog;
    private final long began = System.nanoTime();
    private final Map<Long, Handed> handed = new ConcurrentHashMap<>();
    private final Map<Long, Observation> observations = new ConcurrentHashMap<>();

    /** Null until the attempt has begun. */
    private volatile @Nullable DatabaseSession session;

    private volatile boolean leased;
    private volatile boolean claiming;
    private boolean breakerHasFailures;
    private boolean hasSettledSome;
    private Runnable endCall = () -> {};

    Runner(LaneServices services, SubscriberModel subscriber, List<Due> all, Worker worker) {
        this.services = services;
        this.database = services.database();
        this.table = new DeliveryTable(database);
        this.subscriber = subscriber;
        this.worker = worker;
        this.all = all;
        this.first = all.get(0);
        this.handler = first.handlerIn(subscriber);
        this.watchdog = new Watchdog(services.timer(), subscriber.timeout());
    }

    Outcome run() {
        try {
            Outcome outcome = first.needsLease(subscriber) ? underLease() : inTransaction(all, this::handleAll);
            if (hasSettledSome && breakerHasFailures && database.inBareTransaction(limits()::succeeded)) {
                services.wakeups().accept(Wakeup.now(first.envelope().topic(), 0, List.of(subscriber.name())));
            }
            return outcome;
        } catch (RuntimeException | Error e) {
            watchdog.stop();
            if (session == null) {
                throw e;
            }
            Optional<TimeoutException> timeout = watchdog.missed();
            return failed(timeout.isPresent() ? timeout.get() : e);
        } finally {
            endCall.run();
            Cause.clear();
            observations.values().forEach(Observation::close);
        }
    }

    private Outcome underLease() {
        if (handler.isPresent() && !handler.get().body().isReady()) {
            worker.holdOff(Loop.AFTER_OUTAGE);
            return Outcome.TOO_EARLY;
        }
        if (!Suspects.mayStart(first.past())) {
            return Outcome.NOT_TAKEN;
        }
        Optional<Outcome> refusal = database.inBareTransaction(this::lease);
        if (refusal.isPresent()) {
            return refusal.get();
        }
        leased = true;
        Suspects.requireInnocent(first.past());
        return isExternal() ? callOutside() : inTransaction(all, this::handleAll);
    }

    /** Empty if the attempt has its lease, and with that its turn in the subscriber's rate. */
    private Optional<Outcome> lease() {
        Optional<LimitTable.Locked> limits =
                subscriber.limits().isFree() ? Optional.empty() : Optional.of(limits().lock());
        Duration wait = limits.map(
                        locked -> Duration.between(locked.now(), locked.state().nextStart()))
                .orElse(Duration.ZERO);
        if (wait.compareTo(Duration.ZERO) > 0) {
            worker.holdOff(wait);
            return Optional.of(limits.orElseThrow().state().isOpen() ? Outcome.TOO_EARLY : Outcome.AHEAD_OF_RATE);
        }
        Optional<DeliveryTable.Taken> taken = table.lease(
                worker.claimant(),
                rowsOf(all),
                isExternal() ? subscriber.timeout().plus(LEASE_MARGIN) : UNTIL_CLAIM);
        if (taken.isEmpty()) {
            return Optional.of(Outcome.NOT_TAKEN);
        }
        limits.ifPresent(locked -> {
            limits().started(locked, first.past());
            breakerHasFailures = !locked.state().failedKeys().isEmpty();
        });
        database.afterCommit(() -> session = taken.get().session());
        return Optional.empty();
    }

    private Outcome callOutside() {
        Optional<Completion> completion = call(all, () -> {});
        watchdog.stop();
        List<Due> done = all.stream().filter(due -> handedOf(due).isDone()).toList();
        Outcome outcome = done.isEmpty() ? Outcome.FAILED : settle(done, completion);
        if (done.size() == all.size()) {
            return outcome;
        }
        Map<Due, Throwable> failures = new LinkedHashMap<>();
        all.forEach(due -> handedOf(due).failure().ifPresent(failure -> failures.put(due, failure)));
        database.inTransaction(() -> record(failures, wasCutShort()));
        breakerHasFailures = subscriber.limits().breaker() > 0;
        return Outcome.FAILED;
    }

    /** The call has been made, so a connection that broke while it lay in the pool must not be the reason to make it again. */
    private Outcome settle(List<Due> done, Optional<Completion> completion) {
        Consumer<Database.Abort> complete = abort -> completion.ifPresent(rest -> watched(abort, () -> {
            rest.run();
            return true;
        }));
        try {
            return inTransaction(done, complete);
        } catch (RuntimeException e) {
            if (!claiming || !mayBeLostConnection(e)) {
                throw e;
            }
            return inTransaction(done, complete);
        }
    }

    private Outcome inTransaction(List<Due> some, Consumer<Database.Abort> work) {
        claiming = true;
        boolean committed = database.inNewTransaction(subscriber.timeout(), abort -> {
            Optional<DeliveryTable.Taken> taken = leased
                    ? table.claimLeased(worker.claimant(), rowsOf(some), isExternal())
                    : table.claim(worker.claimant(), rowsOf(some));
            if (taken.isEmpty() || taken.get().count() < some.size()) {
                database.rollBack();
                return false;
            }
            session = taken.get().session();
            claiming = false;
            work.accept(abort);
            services.persistence().flush();
            database.checkAtCommit();
            if (all.size() > 1) {
                // The deliveries then run singly, where the cause is clear.
                Cause.refuse("An event was fired while several deliveries committed together");
                database.afterCommit(Cause::clear);
            }
            return true;
        });
        watchdog.stop();
        if (!committed) {
            return Outcome.NOT_TAKEN;
        }
        hasSettledSome = true;
        some.forEach(due -> observe(due).delivered(due.latency()));
        return Outcome.SETTLED;
    }

    /** A list handler is called once. In a batch each handler is called in turn, and sees no entity of the one before it. */
    private void handleAll(Database.Abort abort) {
        if (takes() != Handler.Takes.ONE) {
            call(all, abort);
            return;
        }
        call(List.of(first), abort);
        for (int i = 1; i < all.size(); i++) {
            if (!worker.isRunning()) {
                throw new IllegalStateException("The worker is stopping");
            }
            services.persistence().flushAndClear();
            handedOf(all.get(i - 1)).forgetContents();
            call(List.of(all.get(i)), abort);
        }
    }

    /** The call's request scope, context and cause stay open until the next call, or until the attempt has ended. */
    private Optional<Completion> call(List<Due> some, Database.Abort abort) {
        endCall.run();
        // The events of a mixed list belong to different requests, so their handler begins a scope for each.
        Runnable endRequest = takes() == Handler.Takes.MIXED_LIST
                ? () -> {}
                : services.requestScope().begin();
        endCall = endRequest;
        HandlerCall call = new HandlerCall(
                services.catalog(), some.stream().map(this::hand).toList());
        endCall = () -> {
            call.close();
            endRequest.run();
        };
        return watched(abort, call::run);
    }

    private Handed hand(Due due) {
        Handler own = subscriber.handlers().get(due.envelope().topic());
        if (own == null) {
            throw new PermanentFailure("The subscriber " + subscriber.name() + " has no handler for "
                    + due.envelope().topic() + " in this build. Bring it back and replay, or retire the subscription");
        }
        Handed one = new Handed(due, own, () -> Reader.stored(database, due), observe(due)::enter);
        handed.put(due.position(), one);
        return one;
    }

    private Observation observe(Due due) {
        return observations.computeIfAbsent(
                due.position(),
                position -> new Observation(
                        services.tracing(),
                        services.tally(),
                        due.envelope(),
                        subscriber,
                        due.delivery().attempt()));
    }

    private <T> T watched(Database.Abort abort, Callable<T> work) {
        return watchdog.call(
                work,
                timeout -> worker.replace(() -> {
                    abort.run();
                    return failed(timeout);
                }));
    }

    /** Records a failed attempt. If a stuck thread calls this after its replacement has, the generations have moved on and nothing changes. */
    private Outcome failed(Throwable failure) {
        boolean isAboutFirst =
                all.size() == 1 || (takes() != Handler.Takes.ONE && Verdict.keepsListWhole(first, failure));
        if (!isAboutFirst && worker.isRunning()) {
            worker.groupFailed(failure);
        }
        database.inTransaction(() -> {
            DatabaseSession own = requireNonNull(session);
            database.requireRoomAfter(failure);
            // A lost connection to some other database is the handler's failure.
            boolean excused = claiming || wasCutShort() || (mayBeLostConnection(failure) && !own.isAlive(database));
            own.endTransaction(database);
            record(isAboutFirst ? Map.of(first, failure) : Map.of(), excused);
        });
        return isAboutFirst ? Outcome.FAILED : Outcome.SPLIT;
    }

    /** Whether an outage or a shutdown has met the attempt, which then does not count. A timeout counts even in a shutdown. */
    private boolean wasCutShort() {
        return database.contact().wasLostSince(began) || (watchdog.missed().isEmpty() && !worker.isRunning());
    }

    /** A pool's own errors have no SQL state. */
    private static boolean mayBeLostConnection(Throwable failure) {
        return failure instanceof DatabaseFailure || DataSources.isOutage(failure);
    }

    private void record(Map<Due, Throwable> failures, boolean excused) {
        new Failures(services, subscriber, all, leased, handed)
                .record(failures, excused)
                .forEach((due, error) -> observe(due).failed(error.summary()));
    }

    private Handler.Takes takes() {
        return handler.map(Handler::takes).orElse(Handler.Takes.ONE);
    }

    private boolean isExternal() {
        return handler.filter(Handler::external).isPresent();
    }

    private LimitTable limits() {
        return new LimitTable(database, subscriber);
    }

    private Handed handedOf(Due due) {
        return requireNonNull(handed.get(due.position()));
    }

    private List<DeliveryRow> rowsOf(List<Due> some) {
        return some.stream().map(due -> due.row(leased)).toList();
    }
}
