package no.hendelse.bus.internal.catalog;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.bridge.CloudEvent;
import tools.jackson.databind.JsonNode;

/** One topic in the shape that it leaves through a bridge in: as it was fired or as a channel maps it, and masked or not. */
public final class Export {
    private static final String FROM_PROVIDER = "webhook.";

    private final Catalog catalog;
    private final Offer offer;
    private final boolean personalData;

    private Export(Catalog catalog, Offer offer, boolean personalData) {
        this.catalog = catalog;
        this.offer = offer;
        this.personalData = personalData;
    }

    /**
     * The topics that a pattern stands for. Providers' raw events hold secrets, so only a pattern that names them takes them.
     *
     * @throws IllegalArgumentException if there are none, or no such channel
     */
    public static List<Export> of(Catalog catalog, String pattern, Optional<String> channel, boolean personalData) {
        List<Offer> offers = catalog.offers(channel).stream()
                .filter(offer -> !offer.topic().isJob())
                .toList();
        List<Export> matching = offers.stream()
                .filter(offer -> TopicPatterns.matches(pattern, offer.topic().name()))
                .filter(offer -> !offer.topic().name().startsWith(FROM_PROVIDER) || pattern.startsWith(FROM_PROVIDER))
                .map(offer -> new Export(catalog, offer, personalData))
                .toList();
        if (matching.isEmpty()) {
            throw new IllegalArgumentException("'" + pattern + "' matches none of the topics: "
                    + offers.stream().map(offer -> offer.topic().name()).collect(Collectors.joining(", ")));
        }
        return matching;
    }

    public Topic topic() {
        return offer.topic();
    }

    public boolean isMapped() {
        return offer.isMapped();
    }

    /** The stored event as it leaves, in its topic's current version. */
    public CloudEvent toCloudEvent(Envelope envelope, Contents stored, String source) throws Exception {
        Topic topic = topic();
        DomainEvent event = topic.read(stored.payload(), envelope.version());
        String payload = envelope.version() == topic.version() ? stored.payload() : topic.write(event);
        Optional<Class<?>> shape = Optional.of(topic.type());
        if (offer.isMapped()) {
            // A mapper could copy personal data to a field that is not marked, so it is not shown any.
            Object mapped = offer.mapping()
                    .apply(personalData ? event : topic.read(Erasing.allOf(payload, topic), topic.version()));
            payload = Payloads.writeUnchecked(mapped);
            shape = Optional.<Class<?>>of(mapped.getClass()).filter(Class::isRecord);
        }
        if (personalData) {
            JsonNode context = stored.context() == null ? null : Masking.parse(stored.context());
            return CloudEvent.of(envelope, source, Masking.parse(payload), context);
        }
        Masking masking = new Masking(
                new Contents(payload, stored.context()),
                shape,
                catalog.context().map(ContextModel::shape));
        return CloudEvent.of(
                envelope, source, shape.isPresent() ? masking.payload() : Masking.parse(payload), masking.context());
    }
}
