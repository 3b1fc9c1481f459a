package no.hendelse.bus.internal.catalog;

import no.hendelse.bus.DomainEvent;

/**
 * A topic as subscribers get it: as it was fired, or as a channel maps it.
 *
 * @param shape the type that a handler is called with
 */
record Offer(Topic topic, Class<?> shape, Mapping mapping) {
    interface Mapping {
        Object apply(DomainEvent event) throws Exception;
    }

    private static final Mapping UNCHANGED = event -> event;

    static Offer unchanged(Topic topic) {
        return new Offer(topic, topic.type(), UNCHANGED);
    }

    boolean isMapped() {
        return !mapping.equals(UNCHANGED);
    }

    /** A job has one handler, so only a parameter of its own type takes it. */
    boolean fits(Class<?> parameter) {
        return topic.isJob() ? parameter == shape : parameter.isAssignableFrom(shape);
    }
}
