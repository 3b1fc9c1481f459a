package no.hendelse.it.contract;

import jakarta.enterprise.event.Event;
import java.time.Duration;
import java.util.List;
import no.hendelse.bus.DeadLetter;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventBus;
import no.hendelse.bus.testkit.TestBus;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.extension.RegisterExtension;

class TestBusContractTest extends BusContract {
    private final Journal journal = new Journal();

    @RegisterExtension
    final TestBus bus = new TestBus();

    @SuppressWarnings("UnnecessaryAssignment") // There is no CDI here to do it.
    TestBusContractTest() {
        bus.inject(journal);
        for (Shop.Bean bean : Shop.beans()) {
            bean.journal = journal;
            bus.add(bean);
        }
    }

    @Override
    EventBus bus() {
        return bus;
    }

    @Override
    Event<DomainEvent> events() {
        return bus.event(DomainEvent.class);
    }

    @Override
    Journal journal() {
        return journal;
    }

    @Override
    void commit(Runnable useCase) {
        bus.transaction(useCase);
    }

    @Override
    List<DeadLetter> dead() {
        return bus.deadLetters();
    }

    @Override
    void replay() {
        bus.replay();
    }

    @Override
    void discard(String reason) {
        bus.discard(reason);
    }

    @Override
    void rebuild(String subscriber) {
        bus.rebuild(subscriber);
    }

    @Override
    void letTimePass() {
        bus.advance(Duration.ofDays(2));
    }

    @AfterEach
    void acceptDeadLetters() {
        bus.deadLetters();
    }
}
