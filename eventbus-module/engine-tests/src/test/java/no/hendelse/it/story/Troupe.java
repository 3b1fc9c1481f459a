package no.hendelse.it.story;

import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.stream.Stream;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.it.engine.Node;
import no.hendelse.it.engine.Stack;

/** A story's two nodes. The first always has the newer build. */
final class Troupe implements AutoCloseable {
    private final Witnessed seen;
    private final Runnable whileClearing;
    private final AtomicReferenceArray<Node> nodes = new AtomicReferenceArray<>(2);
    private final List<ReadWriteLock> inUse = List.of(new ReentrantReadWriteLock(), new ReentrantReadWriteLock());
    private boolean secondIsOlder;

    Troupe(Witnessed seen, Runnable whileClearing) {
        this.seen = seen;
        this.whileClearing = whileClearing;
        start(0);
        start(1);
    }

    private void start(int index) {
        Node node = new Node(
                seen.story.mode(),
                Stream.concat(
                                Stream.of(Steps.class, Stage.class),
                                seen.story.cast().keySet().stream().map(Role::bean))
                        .toArray(Class<?>[]::new));
        node.get(Stage.class).set(seen, index == 1 && secondIsOlder, whileClearing);
        nodes.set(index, node.startOnOwnPools());
    }

    /** Does the work on the preferred node, or on the other while the preferred one restarts. */
    void on(int preferred, Consumer<Node> work) {
        for (int index = preferred; ; index = 1 - index) {
            Lock lock = inUse.get(index).readLock();
            if (lock.tryLock()) {
                try {
                    work.accept(nodes.get(index));
                    return;
                } finally {
                    lock.unlock();
                }
            }
        }
    }

    void onBoth(Consumer<Node> work) {
        on(0, work);
        on(1, work);
    }

    void deploy() {
        secondIsOlder = !secondIsOlder;
        restart(1, Node::close);
    }

    /** Also does at once what the other node would do after 15 s: forgets the dead node, and lets its leases run out. */
    void kill(int index) {
        restart(index, node -> {
            String id = Environment.LIVE.call(
                    () -> node.get(Databases.class).current().node());
            seen.cut();
            node.kill();
            Stream.of("LIVE", "SANDBOX").forEach(world -> Stack.sql(world, """
                    delete from eventbus.nodes where id = '%1$s';
                    update eventbus.outbox_deliveries set due_at = now() where leased_to = '%1$s' and due_at is not null""".formatted(id)));
        });
    }

    private void restart(int index, Consumer<Node> end) {
        Lock lock = inUse.get(index).writeLock();
        lock.lock();
        try {
            end.accept(nodes.get(index));
            start(index);
        } finally {
            lock.unlock();
        }
    }

    @Override
    public void close() {
        nodes.get(0).close();
        nodes.get(1).close();
    }
}
