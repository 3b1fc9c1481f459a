package no.hendelse.bus.internal.bridge;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.bridge.CloudEvent;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Contents;
import no.hendelse.bus.internal.catalog.Erasing;
import no.hendelse.bus.internal.catalog.Masking;
import no.hendelse.bus.internal.catalog.Payloads;
import no.hendelse.bus.internal.catalog.Topic;
import no.hendelse.bus.internal.catalog.TopicPatterns;
import no.hendelse.bus.internal.catalog.TopicShape;
import tools.jackson.databind.JsonNode;

/** One topic in the shape that it leaves through a bridge in: as it was fired or as a channel maps it, and masked or not. */
public record Export(Catalog catalog, TopicShape exported, boolean personalData) {
    private static final String FROM_PROVIDER = "webhook.";

    /**
     * The topics that a pattern stands for. Providers' raw events hold secrets, so only a pattern that names them takes them.
     *
     * @throws IllegalArgumentException if there are none
     */
    static List<TopicShape> matching(String pattern, Collection<TopicShape> offered) {
        List<TopicShape> shapes =
                offered.stream().filter(shape -> !shape.topic().isJob()).toList();
        List<TopicShape> matching = shapes.stream()
                .filter(shape -> TopicPatterns.matches(pattern, shape.name()))
                .filter(shape -> !shape.name().startsWith(FROM_PROVIDER) || pattern.startsWith(FROM_PROVIDER))
                .toList();
        if (matching.isEmpty()) {
            throw new IllegalArgumentException("'" + pattern + "' matches none of the topics: "
                    + shapes.stream().map(TopicShape::name).collect(Collectors.joining(", ")));
        }
        return matching;
    }

    public Topic topic() {
        return exported.topic();
    }

    /** The stored event as it leaves, in its topic's current version. A channel's shape is the channel's own, so it names no version. */
    public CloudEvent toCloudEvent(Envelope envelope, Contents stored, String source) throws Exception {
        return shaped(envelope, stored, source)
                .with(CloudEvent.VERSION, exported.isMapped() ? "" : String.valueOf(topic().version()));
    }

    private CloudEvent shaped(Envelope envelope, Contents stored, String source) throws Exception {
        Topic topic = topic();
        DomainEvent event = topic.read(stored.payload(), envelope.version());
        String payload = envelope.version() == topic.version() ? stored.payload() : topic.write(event);
        Optional<Class<?>> shape = Optional.of(topic.type());
        if (exported.isMapped()) {
            // A mapper could copy personal data to a field that is not marked, so it is not shown any.
            Object mapped = exported.mapping()
                    .apply(personalData ? event : topic.read(Erasing.allOf(payload, topic), topic.version()));
            payload = Payloads.writeUnchecked(mapped);
            shape = Optional.<Class<?>>of(mapped.getClass()).filter(Class::isRecord);
        }
        if (personalData) {
            JsonNode context = stored.context() == null ? null : Masking.parse(stored.context());
            return CloudEvent.of(envelope, source, Masking.parse(payload), context);
        }
        Masking masking = catalog.masking(shape, new Contents(payload, stored.context()));
        return CloudEvent.of(
                envelope, source, shape.isPresent() ? masking.payload() : Masking.parse(payload), masking.context());
    }
}
