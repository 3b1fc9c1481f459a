package no.hendelse.bus.internal.bridge;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import no.hendelse.bus.Environment;
import no.hendelse.bus.bridge.Mapping;
import no.hendelse.bus.internal.delivery.RequestScope;

/** Calls a host's {@link Mapping} on other threads, so that a call which hangs costs one message and not the import. */
final class TimedMapping {
    static final Duration TIMEOUT = Duration.ofSeconds(5);

    /** Java cannot end a thread. With this many in calls that hang, the import stops until one returns. */
    private static final int MOST_THREADS = 10;

    private final Mapping mapping;
    private final Environment environment;
    private final RequestScope requestScope;
    private final ExecutorService threads;

    TimedMapping(Mapping mapping, BridgeSettings bridge, RequestScope requestScope, ThreadFactory factory) {
        this.mapping = mapping;
        this.environment = bridge.environment();
        this.requestScope = requestScope;
        this.threads = new ThreadPoolExecutor(
                0, MOST_THREADS, 1, TimeUnit.MINUTES, new SynchronousQueue<>(), factory, (call, full) -> {
                    throw new RejectedExecutionException("The bridge's mapping hangs in " + MOST_THREADS
                            + " calls. Give its network calls a timeout");
                });
    }

    /** @throws ExecutionException with what the mapping threw */
    Optional<Mapping.Identity> ask(Function<Mapping, Optional<Mapping.Identity>> question)
            throws ExecutionException, TimeoutException {
        Future<Optional<Mapping.Identity>> answer =
                threads.submit(() -> environment.call(() -> requestScope.call(() -> question.apply(mapping))));
        try {
            return answer.get(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            throw new IllegalStateException("The import was interrupted", e);
        } finally {
            answer.cancel(true);
        }
    }

    void close() {
        threads.shutdownNow();
    }
}
