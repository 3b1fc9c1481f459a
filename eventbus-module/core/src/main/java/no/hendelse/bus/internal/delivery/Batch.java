package no.hendelse.bus.internal.delivery;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import no.hendelse.bus.internal.catalog.Contents;
import no.hendelse.bus.internal.catalog.Handler;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.errors.AttemptFailed;
import no.hendelse.bus.internal.outbox.Cause;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.telemetry.Observation;

/**
 * Several deliveries in one transaction. It records no failure: if anything goes wrong it rolls back, and each delivery
 * gets an {@link Attempt} of its own.
 */
final class Batch {
    private final Dispatcher dispatcher;
    private final Database database;
    private final SubscriberModel subscriber;
    private final Worker worker;
    private final Batching batching;
    private final List<Runnable> tallies = new ArrayList<>();
    private final Watchdog watchdog;
    private boolean begun;

    Batch(Dispatcher dispatcher, SubscriberModel subscriber, Worker worker, Batching batching) {
        this.dispatcher = dispatcher;
        this.database = dispatcher.database();
        this.subscriber = subscriber;
        this.worker = worker;
        this.batching = batching;
        this.watchdog = new Watchdog(dispatcher.timer(), subscriber.timeout());
    }

    Outcome make(List<Due> all) {
        try {
            if (!database.inNewTransaction(subscriber.timeout(), abort -> handleAll(all, abort))) {
                return Outcome.NOT_TAKEN;
            }
            tallies.forEach(Runnable::run);
            batching.succeeded();
            return Outcome.SETTLED;
        } catch (RuntimeException | Error e) {
            // It counts once a handler has run in vain.
            if (begun && worker.isRunning()) {
                batching.failed(e);
            }
            return Outcome.SPLIT;
        } finally {
            Cause.clear();
            watchdog.stop();
        }
    }

    private boolean handleAll(List<Due> all, Database.Abort abort) {
        int claimed = new Claims(database, subscriber)
                .claimAll(all.stream().map(Due::row).toList());
        if (claimed == 0) {
            return false;
        }
        if (claimed < all.size()) {
            throw new IllegalStateException("A part of the batch has changed since it was read");
        }
        for (Due due : all) {
            if (!worker.isRunning()) {
                throw new IllegalStateException("The worker is stopping");
            }
            begun = true;
            watchdog.call(
                    () -> dispatcher.requestScope().call(() -> handle(due)),
                    timeout -> worker.replace(() -> {
                        abort.run();
                        return Outcome.SPLIT;
                    }));
        }
        database.checkAtCommit();
        Cause.setAmbiguous();
        database.afterCommit(Cause::clear);
        return true;
    }

    private boolean handle(Due due) {
        Contents contents = Reader.contentsOf(database, due);
        Handler handler =
                requireNonNull(subscriber.handlers().get(due.envelope().topic()));
        Cause.set(due.envelope(), contents.context());
        try (Observation observation = dispatcher.observe(subscriber, due);
                AutoCloseable unusedContext = dispatcher.catalog().restoreContext(contents)) {
            handler.call(due.envelope(), contents.payload(), due.delivery());
            dispatcher.persistence().flushAndClear();
            return tallies.add(() -> observation.delivered(due.latency()));
        } catch (Exception e) {
            throw new AttemptFailed(e);
        }
    }
}
