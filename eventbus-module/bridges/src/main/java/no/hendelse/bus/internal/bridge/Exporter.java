package no.hendelse.bus.internal.bridge;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import no.hendelse.bus.bridge.Answer;
import no.hendelse.bus.bridge.Outgoing;
import no.hendelse.bus.bridge.Refusal;
import no.hendelse.bus.bridge.Transport;
import no.hendelse.bus.internal.threads.Loop;
import no.hendelse.bus.support.Durations;
import org.jspecify.annotations.Nullable;

/**
 * A bridge's connection for sending. Only its own thread talks to the broker, so a broker that blocks keeps nobody else
 * waiting, and gets no further copies meanwhile. As a loop's step it checks the connection, and reports on it.
 */
final class Exporter implements Loop.Step {
    /** The longest that {@link #send} takes. */
    static final Duration PATIENCE = Duration.ofSeconds(10);

    private final BridgeSettings bridge;
    private final BridgeTable table;
    private final Obstacles obstacles;
    private final Link link;
    private final Loop loop;
    private final ExecutorService thread;
    private volatile boolean ready;

    /** Only {@link #thread} uses these. */
    private Transport.@Nullable Publisher publisher;

    private final BlockedRoutes routes = new BlockedRoutes(InstantSource.system());
    private @Nullable Refusal refusal;
    private Instant refusedAt = Instant.EPOCH;

    private interface Call<T> {
        T on(Transport.Publisher publisher) throws Exception;
    }

    Exporter(BridgeSettings bridge, BridgeTable table, Obstacles obstacles, ThreadFactory threads) {
        this.obstacles = obstacles;
        this.bridge = bridge;
        this.table = table;
        this.link = new Link(bridge, "export");
        this.loop = new Loop(bridge.environment(), bridge.subscriber() + "-check", this);
        this.thread = Executors.newSingleThreadExecutor(work -> {
            Thread made = threads.newThread(work);
            made.setName("hendelse-" + bridge.environment().id() + "-" + bridge.subscriber() + "-export");
            return made;
        });
    }

    Loop loop() {
        return loop;
    }

    Link link() {
        return link;
    }

    /** False while the broker is away. It never waits. */
    boolean isReady() {
        return ready;
    }

    /** Returns a reply for each message, with no secret in it, and throws nothing. */
    List<Reply> send(List<Outgoing> messages) {
        List<Reply> replies;
        try {
            replies = call(open -> routes.publish(open, messages)).stream()
                    .map(reply ->
                            reply.is(Answer.Kind.STORED) ? reply : new Reply(link.noted(reply.answer()), reply.rest()))
                    .toList();
        } catch (ExecutionException | RuntimeException e) {
            replies = Collections.nCopies(messages.size(), new Reply(link.failed(e)));
        }
        replies.stream()
                .filter(reply -> reply.is(Answer.Kind.LATER))
                .findFirst()
                .ifPresent(later -> {
                    ready = false;
                    link.troubled(later.answer());
                    loop.wake();
                });
        return replies;
    }

    /** Has the state shown anew, unless it is this one already. */
    void expect(Link.State state) {
        if (link.report().state() != state) {
            loop.wake();
        }
    }

    @Override
    public void run(Loop running) {
        if (!ready && link.report().state() == Link.State.AWAY) {
            table.report(BridgeTable.EXPORT, link.report());
            running.pause(Loop.AFTER_OUTAGE);
        }
        check();
        if (!ready) {
            running.wake();
        }
        table.report(BridgeTable.EXPORT, link.report());
    }

    /** A refused login is ready too, since its deliveries are to fail. */
    private void check() {
        try {
            call(open -> {
                open.check();
                return true;
            });
            ready = true;
        } catch (ExecutionException | RuntimeException e) {
            ready = loop.isRunning() && link.failed(e).kind() == Answer.Kind.REFUSED;
            return;
        }
        obstacles.worst().ifPresentOrElse(link::is, () -> link.is(Link.State.CONNECTED));
    }

    private <T> T call(Call<T> call) throws ExecutionException {
        FutureTask<T> task = new FutureTask<>(() -> onConnection(call));
        thread.execute(task);
        try {
            return task.get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException | InterruptedException e) {
            // One that has begun goes on, and keeps the next ones from the broker.
            task.cancel(false);
            throw new IllegalStateException("The broker has not answered for " + Durations.format(PATIENCE)
                    + ". It may be frozen, or hold senders back for lack of memory or disk");
        }
    }

    private <T> T onConnection(Call<T> call) throws Exception {
        // Or a backlog would try a wrong password many times a second.
        if (refusal != null && refusedAt.plus(Loop.AFTER_OUTAGE).isAfter(Instant.now())) {
            throw refusal;
        }
        try {
            if (publisher == null) {
                publisher = bridge.transport().publisher(bridge.url());
            }
            return call.on(publisher);
        } catch (Exception | Error e) {
            refusal = e instanceof Refusal no ? no : null;
            refusedAt = Instant.now();
            disconnect();
            throw e;
        }
    }

    private void disconnect() {
        try (Transport.Publisher unused = publisher) {
            publisher = null;
        } catch (Exception broken) {
            // It is of no more use either way.
        }
    }

    /** Call it when the lane has stopped. */
    void close(Instant deadline) throws InterruptedException {
        thread.execute(this::disconnect);
        thread.shutdown();
        long millis = Math.max(1000, Duration.between(Instant.now(), deadline).toMillis());
        if (!thread.awaitTermination(ready ? millis : 1000, TimeUnit.MILLISECONDS)) {
            // The interrupt ends a call that waits for the broker, which then disconnects.
            thread.shutdownNow();
            thread.awaitTermination(2, TimeUnit.SECONDS);
        }
    }
}
