package no.hendelse.bus.internal.delivery;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.broker.Message;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.threads.Outage;

/**
 * Runs the deliveries of all endpoints on a bounded number of threads. They share one subscription, which an endpoint
 * that hangs must not stop, so a message only says that an endpoint has work. Its lane then takes that from the table.
 */
public final class Lanes implements Shift {
    private static final int THREADS = 64;
    private static final int MOST_PER_ENDPOINT = 4;
    private static final int WINDOW = 100;

    private static final String DUE = """
            select position, generation, topic from eventbus.outbox_deliveries
            where subscriber = :subscriber and not unsent and due_at <= statement_timestamp()
              and not exists (select from eventbus.subscribers where name = :subscriber and paused)
            order by due_at, position limit :limit""";

    private final Database database;
    private final Dispatcher dispatcher;
    private final EndpointHandlers handlers;
    private final Outage outage;
    private final ThreadPoolExecutor threads;
    private final Map<String, Lane> lanes = new HashMap<>();

    /** For threads beyond an endpoint's first. The other half of them is kept for first ones. */
    private final Semaphore spare = new Semaphore(THREADS / 2);

    public Lanes(Database database, Dispatcher dispatcher, EndpointHandlers handlers, ThreadFactory factory) {
        this.database = database;
        this.dispatcher = dispatcher;
        this.handlers = handlers;
        this.outage = new Outage("Sending to the " + database.environment().id() + " endpoints");
        this.threads = new ThreadPoolExecutor(
                THREADS,
                THREADS,
                30,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                task -> {
                    Thread thread = factory.newThread(task);
                    thread.setName("hendelse-" + database.environment().id() + "-endpoints");
                    return thread;
                },
                new ThreadPoolExecutor.DiscardPolicy());
        threads.allowCoreThreadTimeOut(true);
    }

    public synchronized void wake(List<Message> messages) {
        messages.stream()
                .flatMap(message -> message.recipients().stream())
                .filter(SubscriberModel::isEndpoint)
                .distinct()
                .forEach(name -> {
                    Lane lane = lanes.computeIfAbsent(name, Lane::new);
                    lane.mayHaveMore.set(true);
                    widen(lane);
                });
    }

    private synchronized void widen(Lane lane) {
        if (lane.running == 0 || (lane.answering && lane.running < MOST_PER_ENDPOINT && spare.tryAcquire())) {
            lane.running++;
            threads.execute(() -> step(lane));
        }
    }

    /** One delivery, and then back in the queue, so that a backlog keeps no other endpoint waiting. */
    private void step(Lane lane) {
        try (Environment.Scope ignored = database.environment().enter()) {
            lane.next().ifPresent(ticket -> {
                lane.answering = dispatcher.attempt(handlers.model(lane.name), ticket, this, lane.due::add);
                if (lane.due.size() > 1) {
                    widen(lane);
                }
            });
            outage.over();
        } catch (RuntimeException | Error e) {
            // The sweep wakes it again.
            lane.due.clear();
            outage.seen(e);
        }
        goOnOrEnd(lane);
    }

    private synchronized void goOnOrEnd(Lane lane) {
        if ((!lane.due.isEmpty() || lane.mayHaveMore.get()) && (lane.answering || lane.running == 1)) {
            threads.execute(() -> step(lane));
        } else if (--lane.running == 0) {
            lanes.remove(lane.name);
        } else {
            spare.release();
        }
    }

    private final class Lane {
        final String name;
        final Queue<Ticket> due = new ConcurrentLinkedQueue<>();
        final AtomicBoolean mayHaveMore = new AtomicBoolean();
        int running;

        /** Whether its last attempt succeeded. Until one has, it gets one thread. */
        volatile boolean answering;

        Lane(String name) {
            this.name = name;
        }

        synchronized Optional<Ticket> next() {
            if (isRunning() && due.isEmpty() && mayHaveMore.getAndSet(false)) {
                due.addAll(database.inTransaction(() -> database.sql(DUE)
                        .with("subscriber", name)
                        .with("limit", WINDOW)
                        .list(row -> new Ticket(
                                name, row.getLong("position"), row.getInt("generation"), row.getString("topic")))));
                if (due.size() == WINDOW) {
                    mayHaveMore.set(true);
                }
            }
            return Optional.ofNullable(due.poll());
        }
    }

    @Override
    public boolean isRunning() {
        return !threads.isShutdown();
    }

    @Override
    public void stepAside() {}

    @Override
    public void handOver(Runnable cleanUp) {
        threads.execute(cleanUp);
    }

    public void stop() {
        threads.shutdown();
    }

    /** Gives the requests under way until the deadline. */
    public void join(Instant deadline) throws InterruptedException {
        threads.awaitTermination(Duration.between(Instant.now(), deadline).toMillis(), TimeUnit.MILLISECONDS);
        threads.shutdownNow();
    }
}
