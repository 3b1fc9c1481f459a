package no.hendelse.bus.internal.delivery;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadFactory;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import no.hendelse.bus.internal.broker.Broker;
import no.hendelse.bus.internal.broker.Message;
import no.hendelse.bus.internal.threads.Outage;

/** The workers of one subscriber on this node. One whose handler hangs is replaced. */
public final class Crew {
    private static final Logger LOG = Logger.getLogger(Crew.class.getName());

    /** Java cannot end a thread, so past this many the subscriber waits for one to return, and leaves its work to other nodes. */
    private static final int MAX_STUCK = 100;

    private final String name;
    private final Supplier<Broker.Inbox> inboxes;
    private final BiConsumer<List<Message>, Shift> task;
    private final Site site;
    private final List<Worker> workers = new CopyOnWriteArrayList<>();
    private final Set<Worker> stuck = ConcurrentHashMap.newKeySet();
    private int started;
    private boolean stopped;

    /** What the crews of one environment share. */
    public record Site(ThreadFactory threads, Outage brokerOutage, Outage databaseOutage) {}

    public Crew(String name, Supplier<Broker.Inbox> inboxes, BiConsumer<List<Message>, Shift> task, Site site) {
        this.name = name;
        this.inboxes = inboxes;
        this.task = task;
        this.site = site;
    }

    public synchronized Crew start(int count) {
        IntStream.range(0, count).forEach(i -> add(Optional.empty()));
        return this;
    }

    private void add(Optional<Runnable> cleanUp) {
        Worker worker = new Worker(this, cleanUp);
        workers.add(worker);
        worker.start(site.threads(), name + "-" + ++started);
    }

    /** Waits until each worker has opened its inbox, or failed to. */
    public void awaitFirstTry(Duration patience) {
        workers.forEach(worker -> worker.awaitFirstTry(patience));
    }

    synchronized void replace(Worker worker, Runnable cleanUp) {
        if (!stopped && workers.remove(worker)) {
            stuck.add(worker);
            worker.stop();
            LOG.warning(
                    "A handler on " + name + " has ignored the interrupt at its timeout, so its thread is left behind ("
                            + stuck.size() + " of at most " + MAX_STUCK + "). Give its network calls a timeout");
            add(Optional.of(cleanUp));
        }
    }

    synchronized void ended(Worker worker) {
        stuck.remove(worker);
    }

    boolean hasTooManyStuck() {
        return stuck.size() >= MAX_STUCK;
    }

    Broker.Inbox openInbox() {
        return inboxes.get();
    }

    void handle(List<Message> messages, Shift shift) {
        task.accept(messages, shift);
    }

    Outage brokerOutage() {
        return site.brokerOutage();
    }

    Outage databaseOutage() {
        return site.databaseOutage();
    }

    public synchronized void stop() {
        stopped = true;
        workers.forEach(Worker::stop);
    }

    /** Gives the work under way until the deadline. */
    public void join(Instant deadline) throws InterruptedException {
        for (Worker worker : workers) {
            worker.join(deadline);
        }
    }
}
