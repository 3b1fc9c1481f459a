package no.hendelse.it.monitoring;

import java.time.Duration;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Key;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.Throttled;

/** A host with a subscriber for each kind of trouble that the metrics show. */
final class Shop {
    private Shop() {}

    @EventTopic(name = "order.paid")
    record Paid(@Key String order) implements DomainEvent {}

    @EventTopic(name = "order.refunded")
    record Refunded(@Key String order) implements DomainEvent {}

    @EventTopic(name = "mail.due")
    record MailDue(@Key String address) implements DomainEvent {}

    @EventTopic(name = "order.packed")
    record Packed(@Key String order) implements DomainEvent {}

    @EventTopic(name = "stock.counted", external = true)
    record Counted(int pieces) implements DomainEvent {}

    @Subscriber(value = "ledger", batch = 100)
    static class Ledger {
        @Handles
        void on(Paid event) {}

        @Handles
        void on(Refunded event) {}
    }

    @Subscriber(value = "mailer", retries = "1h")
    static class Mailer {
        @Handles
        void on(MailDue event) {
            if (event.address().startsWith("unknown")) {
                throw new PermanentFailure("No such mailbox");
            }
            if (event.address().startsWith("full")) {
                throw new IllegalStateException("The mailbox is full");
            }
        }
    }

    @Subscriber(value = "carrier", breaker = 1, retries = "1h")
    static class Carrier {
        @Handles
        void on(Packed event) {
            throw new IllegalStateException("The carrier is away");
        }
    }

    @Subscriber("search")
    static class Search {
        @Handles
        void on(Packed event) {
            throw new Throttled(Duration.ofMinutes(30), "Too many requests");
        }
    }

    @Subscriber("archive")
    static class Archive {
        @Handles
        void on(Packed event) {}
    }
}
