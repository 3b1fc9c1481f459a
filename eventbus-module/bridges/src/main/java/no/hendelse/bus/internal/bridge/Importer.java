package no.hendelse.bus.internal.bridge;

import java.util.List;
import java.util.Optional;
import no.hendelse.bus.bridge.Incoming;
import no.hendelse.bus.bridge.Transport;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.threads.Loop;
import no.hendelse.bus.spi.DatabaseFailure;

/** Receives a bridge's messages, stores them, and only then acknowledges them. One node at a time does so. */
final class Importer implements Loop.Step {
    private final BridgeSettings bridge;
    private final String group;
    private final Database database;
    private final BridgeTable table;
    private final Inbox inbox;
    private final Link link;

    Importer(BridgeSettings bridge, String group, Database database, BridgeTable table, Inbox inbox) {
        this.bridge = bridge;
        this.group = group;
        this.database = database;
        this.table = table;
        this.inbox = inbox;
        this.link = new Link(bridge, "import");
    }

    Link link() {
        return link;
    }

    @Override
    public void run(Loop loop) {
        do {
            if (database.contact().isUp()) {
                Optional<BridgeTable.Turn> turn = table.takeTurn();
                if (turn.isPresent()) {
                    connect(turn.get(), loop);
                    // Another node may reach the broker.
                    table.endTurn();
                } else {
                    link.is(Link.State.WAITING);
                }
                table.report(BridgeTable.IMPORT, link.report());
            }
        } while (loop.pause(Loop.AFTER_OUTAGE));
    }

    private void connect(BridgeTable.Turn turn, Loop loop) {
        try (Transport.Receiver receiver = bridge.transport().receiver(bridge.url(), bridge.importFrom(), group)) {
            new ImportSession(bridge, receiver, table, link, turn).run(loop, messages -> store(messages, loop));
        } catch (DatabaseFailure e) {
            link.is(Link.State.WAITING);
            throw e;
        } catch (Exception | LinkageError e) {
            if (loop.isRunning()) {
                link.failed(e);
            }
        }
    }

    /**
     * Returns false if it is no longer this node's turn. It tries again in place, since some brokers drop a message that
     * has been given back too often. It gives them back when the database is away, so that another node can take over.
     */
    private boolean store(List<Incoming> messages, Loop loop) {
        while (true) {
            try {
                return inbox.store(messages);
            } catch (RuntimeException e) {
                if (!database.contact().isUp() || !loop.pause(Loop.AFTER_OUTAGE)) {
                    throw e;
                }
                link.failed(new IllegalStateException("Its messages cannot be stored", e));
                reportIfPossible();
            }
        }
    }

    private void reportIfPossible() {
        try {
            table.report(BridgeTable.IMPORT, link.report());
        } catch (DatabaseFailure same) {
            // The log has the trouble.
        }
    }
}
