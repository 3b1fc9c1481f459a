package no.hendelse.bus.internal.catalog;

import no.hendelse.bus.DomainEvent;

/**
 * A topic as subscribers get it: as it was fired, or as a channel maps it.
 *
 * @param type the type that a handler is called with
 */
public record TopicShape(Topic topic, Class<?> type, Mapping mapping) {
    public interface Mapping {
        Object apply(DomainEvent event) throws Exception;
    }

    private static final Mapping UNCHANGED = event -> event;

    public static TopicShape unchanged(Topic topic) {
        return new TopicShape(topic, topic.type(), UNCHANGED);
    }

    public String name() {
        return topic.name();
    }

    public boolean isMapped() {
        return !mapping.equals(UNCHANGED);
    }

    /** A job has one handler, so a job fits only a parameter of exactly the job's type. */
    boolean fits(Class<?> parameter) {
        return topic.isJob() ? parameter == type : parameter.isAssignableFrom(type);
    }
}
