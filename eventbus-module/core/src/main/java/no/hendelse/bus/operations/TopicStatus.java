package no.hendelse.bus.operations;

import java.util.List;

/**
 * A topic and its unsettled deliveries.
 *
 * @param scheduled jobs that are not due yet
 * @param pending work that is due, relayed or not
 */
public record TopicStatus(
        String topic,
        String producer,
        String description,
        List<String> subscribers,
        long scheduled,
        long pending,
        long failing,
        long held,
        long dead) {}
