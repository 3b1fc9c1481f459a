package no.hendelse.it.contract;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import no.hendelse.bus.Channel;
import no.hendelse.bus.Completion;
import no.hendelse.bus.ComputedTopics;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.EventContext;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Job;
import no.hendelse.bus.Key;
import no.hendelse.bus.Maps;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.Personal;
import no.hendelse.bus.Rebuildable;
import no.hendelse.bus.Received;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.Tenant;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** The topics, channels and subscribers of the contract. */
@NullMarked
public final class Shop {
    private Shop() {}

    interface OrderEvent extends DomainEvent {
        String order();
    }

    @EventTopic(name = "order.placed")
    record Placed(
            @Key String order, BigDecimal price, @Personal String email) implements OrderEvent {
        Placed(String order) {
            this(order, BigDecimal.TEN, "buyer@example.com");
        }
    }

    @EventTopic(name = "order.parcel.shipped")
    record Shipped(@Key String order) implements OrderEvent {}

    @EventTopic(name = "stock.counted")
    record Counted(@Key String item) implements DomainEvent {}

    @EventTopic(name = "order.label.print")
    record PrintLabel(@Key String order, @Nullable String unique) implements Job {
        @Override
        public Optional<String> uniqueKey() {
            return Optional.ofNullable(unique);
        }
    }

    @EventTopic(name = "stock.recount")
    record Recount() implements Job {}

    @EventTopic(name = "mail.due")
    record MailDue(@Key String to, int n) implements DomainEvent {}

    @EventTopic(name = "carrier.booked")
    record Booked(@Key String parcel) implements DomainEvent {}

    record Sale(String order, long cents) {}

    record Asker(@Personal String user, @Tenant String tenant) {}

    @ApplicationScoped
    static class Askers extends Bean implements EventContext<Asker> {
        static final ThreadLocal<Asker> CURRENT = new ThreadLocal<>();

        @Override
        public Optional<Asker> capture() {
            return Optional.ofNullable(CURRENT.get());
        }

        @Override
        public AutoCloseable restore(Asker asker) {
            CURRENT.set(asker);
            return CURRENT::remove;
        }
    }

    abstract static class Bean {
        @Inject
        Journal journal;
    }

    static List<Bean> beans() {
        return List.of(
                new Askers(),
                new Packer(),
                new Tally(),
                new ByPattern(),
                new ByList(),
                new Computed(),
                new Printer(),
                new Analytics(),
                new Partners(),
                new Warehouse(),
                new Partner(),
                new Shelf(),
                new Mailer(),
                new Carrier());
    }

    @Subscriber("packer")
    static class Packer extends Bean {
        @Handles
        void on(Placed event, Envelope envelope) {
            journal.handle("packer", event, envelope);
        }

        @Handles
        void rest(OrderEvent event, Envelope envelope) {
            journal.handle("packer", event, envelope);
        }
    }

    @Subscriber(value = "tally", order = Subscriber.Order.PER_TOPIC)
    static class Tally extends Bean {
        @Handles
        void on(Counted event, Envelope envelope) {
            journal.handle("tally", event, envelope);
        }
    }

    @Subscriber("by-pattern")
    static class ByPattern extends Bean {
        @Handles(topics = "order.*")
        void on(DomainEvent event, Envelope envelope) {
            journal.handle("by-pattern", event, envelope);
        }
    }

    @Subscriber("by-list")
    static class ByList extends Bean {
        @Handles(topics = {"order.placed", "stock.counted"})
        void on(DomainEvent event, Envelope envelope) {
            journal.handle("by-list", event, envelope);
        }
    }

    @Subscriber("computed")
    static class Computed extends Bean implements ComputedTopics {
        @Override
        public List<String> topics() {
            return List.of(" Order.Parcel.*, stock.counted".split(","));
        }

        @Handles
        void on(DomainEvent event, Envelope envelope) {
            journal.handle("computed", event, envelope);
        }

        @Handles
        void on(Recount job, Envelope envelope) {
            journal.handle("recount", job, envelope);
        }
    }

    @Subscriber("printer")
    static class Printer extends Bean {
        @Handles(external = true)
        Completion on(PrintLabel job, Envelope envelope) {
            journal.handle("printer", job, envelope);
            return () -> journal.handle("printed", job, envelope);
        }
    }

    @Channel(name = "analytics", topics = "stock.*")
    static class Analytics extends Bean {
        @Maps
        Sale sale(Placed event) {
            return new Sale(event.order(), event.price().movePointRight(2).longValueExact());
        }
    }

    @Channel(name = "webhooks", topics = "order.placed")
    static class Partners extends Bean {}

    @Subscriber(value = "warehouse", channel = "analytics")
    static class Warehouse extends Bean {
        @Handles
        void on(Sale sale, Envelope envelope) {
            journal.handle("warehouse", sale, envelope);
        }

        @Handles
        void on(Counted event, Envelope envelope) {
            journal.handle("warehouse", event, envelope);
        }
    }

    @Subscriber(value = "partner", channel = "webhooks")
    static class Partner extends Bean {
        @Handles
        void on(Object anything, Envelope envelope) {
            journal.handle("partner", anything, envelope);
        }
    }

    @Subscriber("shelf")
    static class Shelf extends Bean implements Rebuildable {
        @Handles
        void on(List<Received<Counted>> all) {
            journal.handle(
                    "shelf-list",
                    all.stream().map(Received::event).toList(),
                    all.get(0).envelope());
            all.forEach(one -> one.asCause(() -> journal.handle("shelf", one.event(), one.envelope())));
        }

        @Override
        public void clear() {
            journal.reset();
        }
    }

    @Subscriber("mailer")
    static class Mailer extends Bean {
        @Handles(external = true)
        Completion on(List<Received<MailDue>> all) {
            journal.handle(
                    "mailer-list",
                    all.stream().map(one -> one.event().n()).toList(),
                    all.get(0).envelope());
            List<Received<MailDue>> sent =
                    all.stream().filter(one -> one.event().n() > 0).toList();
            all.stream()
                    .filter(one -> one.event().n() < 0)
                    .forEach(one -> one.fail(new PermanentFailure("No such mailbox")));
            return () ->
                    sent.forEach(one -> journal.handle("mailed", one.event().n(), one.envelope()));
        }
    }

    @Subscriber(value = "carrier", rate = "100/s", breaker = 1)
    static class Carrier extends Bean {
        @Handles(external = true)
        void on(Booked event, Envelope envelope) {
            journal.handle("carrier", event, envelope);
        }
    }
}
