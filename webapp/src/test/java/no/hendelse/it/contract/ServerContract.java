package no.hendelse.it.contract;

import static org.awaitility.Awaitility.await;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import no.hendelse.bus.DeadLetter;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventBus;
import no.hendelse.bus.deadletters.DeadLetters;
import no.hendelse.bus.internal.admin.Rebuilds;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.operations.Operator;
import no.hendelse.it.bus.fixture.Rows;
import no.hendelse.it.support.BusArchive;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;

/** The contract inside a server. */
@ExtendWith(ArquillianExtension.class)
public abstract class ServerContract extends BusContract {
    @Inject
    EventBus bus;

    @Inject
    Event<DomainEvent> events;

    @Inject
    Journal journal;

    @Inject
    Transactions transactions;

    @Inject
    DeadLetters deadLetters;

    @Inject
    Rebuilds rebuilds;

    @Inject
    Databases databases;

    @ApplicationScoped
    static class Transactions {
        @Transactional
        void run(Runnable work) {
            work.run();
        }
    }

    static WebArchive war(String name, String properties) {
        return BusArchive.empty(name, BusArchive.TWO_ENVIRONMENTS + properties)
                .addClasses(ServerContract.class, BusContract.class, Shop.class, Journal.class, Rows.class);
    }

    /** Returns when the handlers have run. */
    abstract void settle();

    @BeforeEach
    public void emptyOutbox() {
        transactions.run(() -> databases.current().sql("""
                delete from eventbus.outbox_events;
                update eventbus.subscribers set breaker_opened_at = null, failed_keys = '{}', next_start = now()""").run());
    }

    @Override
    EventBus bus() {
        return bus;
    }

    @Override
    Event<DomainEvent> events() {
        return events;
    }

    @Override
    Journal journal() {
        return journal;
    }

    @Override
    void commit(Runnable useCase) {
        transactions.run(useCase);
        settle();
    }

    @Override
    List<DeadLetter> dead() {
        return deadLetters.find(DeadLetters.Filter.ALL, 100);
    }

    @Override
    void replay() {
        deadLetters.replay(DeadLetters.Filter.ALL, new Operator("tester", null));
        settle();
    }

    @Override
    void discard(String reason) {
        deadLetters.discard(DeadLetters.Filter.ALL, new Operator("tester", reason));
        settle();
    }

    @Override
    void rebuild(String subscriber) {
        rebuilds.start(subscriber, new Operator("tester", "a new column"));
    }

    @Override
    void letTimePass() {
        eventually(
                () -> databases.call(database -> !database.sql(Rows.UNDER_WAY).exists()));
    }

    static void eventually(Callable<Boolean> condition) {
        await().pollInSameThread()
                .pollInterval(Duration.ofMillis(10))
                .atMost(Duration.ofSeconds(60))
                .until(condition);
    }
}
