package no.hendelse.bus.internal.delivery;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import no.hendelse.bus.internal.broker.Broker;
import no.hendelse.bus.internal.broker.Message;
import no.hendelse.bus.internal.threads.Loop;
import org.jspecify.annotations.Nullable;

/** Takes messages from one inbox. Without the database it waits; without the broker it reconnects. */
final class Worker extends Loop implements Shift {
    private static final Duration ASIDE = Duration.ofSeconds(2);

    private final Crew crew;
    private final CountDownLatch tried = new CountDownLatch(1);
    private Optional<Runnable> cleanUp;
    private volatile boolean aside;
    private volatile Broker.@Nullable Inbox open;

    Worker(Crew crew, Optional<Runnable> cleanUp) {
        this.crew = crew;
        this.cleanUp = cleanUp;
    }

    /** Waits until it has opened its inbox, or failed to. */
    void awaitFirstTry(Duration patience) {
        try {
            tried.await(patience.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void stepAside() {
        aside = true;
    }

    @Override
    public void handOver(Runnable first) {
        Broker.Inbox inbox = open;
        crew.replace(this, () -> {
            first.run();
            // The messages that wait at it go back to the queue.
            if (inbox != null) {
                inbox.close();
            }
        });
    }

    @Override
    protected void step() throws InterruptedException {
        if (cleanUp.isPresent()) {
            persist(crew.databaseOutage(), cleanUp.get());
            cleanUp = Optional.empty();
        }
        if (aside || crew.hasTooManyStuck()) {
            aside = false;
            pause(ASIDE);
            return;
        }
        try (Broker.Inbox inbox = crew.openInbox()) {
            open = inbox;
            tried.countDown();
            crew.brokerOutage().over();
            while (isRunning()) {
                List<Message> messages = inbox.next();
                if (!messages.isEmpty()) {
                    persist(crew.databaseOutage(), () -> crew.handle(messages, this));
                }
                if (aside) {
                    inbox.acknowledge();
                    return;
                }
            }
        } catch (RuntimeException | Error e) {
            tried.countDown();
            backOff(crew.brokerOutage(), e);
        }
    }

    @Override
    protected void finish() {
        crew.ended(this);
    }
}
