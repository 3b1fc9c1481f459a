package no.hendelse.bus.internal.delivery;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.bridge.Answer;
import no.hendelse.bus.bridge.Outgoing;
import no.hendelse.bus.bridge.Refusal;
import no.hendelse.bus.internal.catalog.Contents;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.telemetry.Observation;
import no.hendelse.bus.internal.threads.Loop;
import no.hendelse.bus.spi.Wakeup;
import org.jspecify.annotations.Nullable;

/**
 * One try at many deliveries to a broker: one transaction leases them, they are sent with no transaction open, and another
 * records what became of each. They go in waves with one delivery for each key, so none overtakes one that fails.
 */
final class Shipment {
    /** No further delivery is packed after this long. */
    private static final Duration FOR_WAVES = Duration.ofSeconds(3);
    /** A node that outlasts it sends repeats, but still in order. So it is short, for a quick takeover. */
    private static final Duration LEASE = FOR_WAVES.plus(Sink.PATIENCE).plusSeconds(2);

    private final Dispatcher dispatcher;
    private final Database database;
    private final SubscriberModel subscriber;
    private final Sink sink;
    private final Worker worker;
    private final Claims claims;
    private final Watchdog watchdog;
    private final Deque<Parcel> begun = new ArrayDeque<>();

    /** One delivery. It has neither been stored nor failed if the broker was away, or its turn never came. */
    private static final class Parcel {
        final Due due;
        final DeliveryRow row;

        @Nullable
        Contents contents;

        @Nullable
        Observation observation;

        @Nullable
        Throwable failure;

        boolean stored;

        Parcel(Due due) {
            this.due = due;
            this.row = due.row().leased();
        }
    }

    Shipment(Dispatcher dispatcher, SubscriberModel subscriber, Sink sink, Worker worker) {
        this.dispatcher = dispatcher;
        this.database = dispatcher.database();
        this.subscriber = subscriber;
        this.sink = sink;
        this.worker = worker;
        this.claims = new Claims(database, subscriber);
        this.watchdog = new Watchdog(dispatcher.timer(), subscriber.timeout());
    }

    static boolean takes(SubscriberModel subscriber, Sink sink, Due due) {
        return sink.takes(due.envelope().topic()) && Attempt.isReadable(subscriber, due);
    }

    Outcome make(List<Due> all) {
        if (!sink.isReady()) {
            worker.holdOff(Loop.AFTER_OUTAGE);
            return Outcome.NOT_TAKEN;
        }
        List<DeliveryRow> rows = all.stream().map(Due::row).toList();
        if (!database.inBareTransaction(() -> claims.leaseAll(rows, LEASE))) {
            return Outcome.NOT_TAKEN;
        }
        List<Parcel> parcels = all.stream().map(Parcel::new).toList();
        try {
            sendInWaves(parcels);
            database.inTransaction(() -> record(parcels));
            parcels.stream()
                    .filter(parcel -> parcel.stored)
                    .forEach(parcel -> requireNonNull(parcel.observation).delivered(parcel.due.latency()));
        } finally {
            // The last first, since each has made its span the current one.
            begun.descendingIterator()
                    .forEachRemaining(
                            parcel -> requireNonNull(parcel.observation).close());
        }
        return parcels.stream().allMatch(parcel -> parcel.stored) ? Outcome.SETTLED : Outcome.FAILED;
    }

    private void sendInWaves(List<Parcel> parcels) {
        Map<Object, Deque<Parcel>> byKey = new LinkedHashMap<>();
        for (Parcel parcel : parcels) {
            Object key = requireNonNullElse(parcel.due.orderingKey(), parcel);
            byKey.computeIfAbsent(key, first -> new ArrayDeque<>()).add(parcel);
        }
        long deadline = System.nanoTime() + FOR_WAVES.toNanos();
        while (!byKey.isEmpty() && System.nanoTime() - deadline < 0 && worker.isRunning() && sink.isReady()) {
            send(byKey.values().stream().map(Deque::getFirst).toList(), deadline);
            byKey.values().removeIf(queue -> !queue.removeFirst().stored || queue.isEmpty());
        }
    }

    private void send(List<Parcel> wave, long deadline) {
        Map<Parcel, Outgoing> packed = new LinkedHashMap<>();
        wave.stream()
                .takeWhile(parcel -> System.nanoTime() - deadline < 0)
                .forEachOrdered(parcel -> pack(parcel).ifPresent(message -> packed.put(parcel, message)));
        if (packed.isEmpty()) {
            return;
        }
        Iterator<Answer> answers = sink.send(List.copyOf(packed.values())).iterator();
        for (Parcel parcel : packed.keySet()) {
            Answer answer = answers.next();
            parcel.stored = answer.kind() == Answer.Kind.STORED;
            parcel.failure = answer.kind() == Answer.Kind.REFUSED ? new Refusal(answer.reason()) : null;
        }
    }

    private Optional<Outgoing> pack(Parcel parcel) {
        Contents contents = Reader.contentsOf(database, parcel.due);
        parcel.contents = contents;
        parcel.observation = dispatcher.observe(subscriber, parcel.due);
        begun.add(parcel);
        Envelope envelope = parcel.due.envelope();
        Callable<Outgoing> packing = () -> sink.pack(envelope, contents, parcel.row.position());
        try {
            return Optional.of(sink.maps(envelope.topic()) ? likeHandler(packing, contents) : packing.call());
        } catch (Exception | Error e) {
            parcel.failure = e;
            return Optional.empty();
        }
    }

    /** With what a handler has: a request scope, the context and a timeout. */
    private Outgoing likeHandler(Callable<Outgoing> work, Contents contents) throws Exception {
        Callable<Outgoing> inContext = () -> {
            try (AutoCloseable unusedContext = dispatcher.catalog().restoreContext(contents)) {
                return work.call();
            }
        };
        try (AutoCloseable unusedAlarm = watchdog::stop) {
            return dispatcher.requestScope().call(() -> watchdog.call(inContext, stuck -> {}));
        }
    }

    private void record(List<Parcel> parcels) {
        claims.settleAll(rows(parcels, parcel -> parcel.stored));
        claims.releaseAll(rows(parcels, parcel -> !parcel.stored && parcel.failure == null));
        for (Parcel parcel : parcels) {
            if (parcel.failure != null) {
                new Verdict(dispatcher, subscriber, parcel.due, parcel.row)
                        .on(parcel.failure, false, parcel.contents)
                        .ifPresent(error -> requireNonNull(parcel.observation).failed(error.summary()));
            }
        }
        if (!parcels.stream().allMatch(parcel -> parcel.stored)) {
            Due first = parcels.get(0).due;
            Wakeup again = Wakeup.now(first.envelope().topic(), first.position(), List.of(subscriber.name()));
            database.afterCommit(() -> dispatcher.later().accept(again));
        }
    }

    private static List<DeliveryRow> rows(List<Parcel> parcels, Predicate<Parcel> wanted) {
        return parcels.stream().filter(wanted).map(parcel -> parcel.row).toList();
    }
}
