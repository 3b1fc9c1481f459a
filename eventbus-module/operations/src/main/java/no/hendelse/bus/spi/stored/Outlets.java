package no.hendelse.bus.spi.stored;

import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Contents;
import no.hendelse.bus.internal.catalog.Handler;
import no.hendelse.bus.internal.catalog.Masking;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.catalog.Topic;
import no.hendelse.bus.internal.runtime.AddOn;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.internal.store.EventRows;
import tools.jackson.databind.JsonNode;

/** Makes subscribers of the rows that an {@link Outlet} sends for. */
@ApplicationScoped
class Outlets implements AddOn {
    private static final String PAYLOAD =
            "select payload, context from eventbus.outbox_events where id = :id for share";

    /** The most threads that one subscriber gets, while its attempts succeed. */
    private static final int THREADS = 4;

    @Inject
    Instance<Outlet> outlets;

    @Inject
    Catalog catalog;

    @Inject
    Databases databases;

    private Optional<Outlet> outlet = Optional.empty();

    @PostConstruct
    void find() {
        outlet = outlets.stream().findAny();
    }

    @Override
    public Optional<String> storedPrefix() {
        return outlet.map(Outlet::prefix);
    }

    @Override
    public Optional<SubscriberModel> stored(String name) {
        return outlet.filter(sender -> name.startsWith(sender.prefix())).map(sender -> {
            Map<String, Handler> handlers = new HashMap<>();
            catalog.topics().stream()
                    .filter(topic -> !topic.isJob())
                    .forEach(topic -> handlers.put(
                            topic.name(),
                            Handler.ofOne(
                                    topic,
                                    true,
                                    event -> sender.send(name, outgoing(topic, event), event.delivery()))));
            return SubscriberModel.of(
                    name, "webhooks", SubscriberModel.Kind.STORED, THREADS, 1, sender.timeout(), handlers);
        });
    }

    private Outlet.Outgoing outgoing(Topic topic, Handler.Input event) {
        Envelope envelope = event.envelope();
        Masking masking = catalog.masking(
                topic,
                new Contents(
                        topic.write((DomainEvent) event.event()),
                        event.contents().context()));
        return new Outlet.Outgoing(
                envelope,
                new Outlet.Content(masking.payload(), masking.context()),
                () -> revealed(topic, envelope),
                masking::text);
    }

    private Outlet.Content revealed(Topic topic, Envelope envelope) {
        Contents stored = databases
                .current()
                .sql(PAYLOAD)
                .with("id", envelope.id())
                .first(EventRows::contents)
                .orElseThrow();
        JsonNode data = Masking.parse(topic.write(topic.read(stored.payload(), envelope.version())));
        return new Outlet.Content(data, stored.context() == null ? null : Masking.parse(stored.context()));
    }
}
