package no.hendelse.it.faults;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import no.hendelse.it.bus.fixture.Producer;
import no.hendelse.it.support.StallingProxy;
import org.apache.commons.io.FileUtils;

/** What can be done to a cluster at any moment. */
enum Fault {
    KILL_NODE,
    SUSPEND_NODE,
    RESTART_NODE,
    KILL_BROKER,
    SUSPEND_BROKER,
    DELETE_JOURNAL,
    STALL_BROKER,
    KILL_POSTGRES,
    SUSPEND_POSTGRES,
    RESTART_POSTGRES,
    STALL_POSTGRES,
    READ_ONLY,
    NO_CONNECTIONS,
    END_IDLE_SESSIONS;

    private static final String END_SESSIONS =
            "select pg_terminate_backend(pid) from pg_stat_activity where usename = 'live'";

    boolean needsBroker() {
        return this == DELETE_JOURNAL || name().endsWith("_BROKER");
    }

    /** Returns when everything runs again. */
    void inflict(Cluster cluster, Node node, Duration length) throws Exception {
        // The length of the fault, and not a wait for anything.
        Producer.Work last = () -> TimeUnit.MILLISECONDS.sleep(length.toMillis());
        switch (this) {
            case KILL_NODE, RESTART_NODE -> {
                if (this == KILL_NODE) {
                    Signals.kill(List.of(node.pid()));
                }
                node.restart();
                node.awaitReady();
            }
            case KILL_BROKER, DELETE_JOURNAL -> {
                cluster.broker.close();
                if (this == DELETE_JOURNAL) {
                    FileUtils.deleteDirectory(cluster.broker.journal().toFile());
                }
                last.run();
                cluster.broker.start();
            }
            case KILL_POSTGRES, RESTART_POSTGRES -> {
                if (this == KILL_POSTGRES) {
                    Signals.kill(cluster.postgresPids());
                }
                cluster.postgres.stop();
                last.run();
                cluster.postgres.start();
            }
            case READ_ONLY, NO_CONNECTIONS -> {
                cluster.administer("alter role live "
                        + (this == READ_ONLY ? "set default_transaction_read_only = on" : "connection limit 0"));
                cluster.administer(END_SESSIONS);
                last.run();
                cluster.administer("alter role live reset all; alter role live connection limit -1");
            }
            case END_IDLE_SESSIONS -> cluster.administer(END_SESSIONS + " and state = 'idle'");
            case SUSPEND_NODE -> Signals.whileSuspended(List.of(node.pid()), last);
            case SUSPEND_BROKER -> Signals.whileSuspended(List.of(cluster.broker.pid()), last);
            case SUSPEND_POSTGRES -> Signals.whileSuspended(cluster.postgresPids(), last);
            case STALL_BROKER, STALL_POSTGRES -> {
                StallingProxy proxy = this == STALL_BROKER ? cluster.toBroker : cluster.toPostgres;
                proxy.stall();
                last.run();
                proxy.resume();
            }
        }
    }
}
