package no.hendelse.invoicing;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.time.LocalDate;
import no.hendelse.bus.BusStarting;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.EventBus;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Job;
import no.hendelse.bus.Subscriber;
import no.hendelse.platform.BatchJobs;
import no.hendelse.platform.SerialSubscribers;

/** Runs the batch that issues invoices. */
@Subscriber(value = "invoice-runs", timeout = "20s")
class RunSubscriber {
    static final String IF_DISCARDED = "The next run invoices these bookings too.";

    @EventTopic(
            name = "invoicing.run",
            producer = "invoicing",
            description = "A job that runs the batch which invoices the bookings that have ended")
    record Run(LocalDate until) implements Job {}

    @Inject
    EventBus bus;

    void check(@Observes BusStarting start) {
        SerialSubscribers.require("invoice-runs", "a run replaces what the run before it has left out");
    }

    /** Returns the job's id. */
    @Transactional
    String request(LocalDate until) {
        return bus.enqueue(new Run(until));
    }

    @Handles(external = true, ifDiscarded = IF_DISCARDED)
    void on(Run job, Delivery delivery) throws InterruptedException {
        BatchJobs.run("invoice-bookings", job.until(), delivery, Duration.ofSeconds(10));
    }
}
