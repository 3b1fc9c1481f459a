package no.hendelse.bus.operations;

import java.util.List;

/** A topic and its unsettled deliveries. {@code pending} includes those of events that are not relayed yet. */
public record TopicStatus(
        String topic,
        String producer,
        String description,
        List<String> subscribers,
        long pending,
        long failing,
        long held,
        long dead) {}
