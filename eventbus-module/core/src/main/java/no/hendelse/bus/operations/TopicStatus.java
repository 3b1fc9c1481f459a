package no.hendelse.bus.operations;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;

/** A topic and its unsettled deliveries. */
public record TopicStatus(
        String topic,
        String producer,
        String description,
        boolean job,
        List<String> subscribers,
        @JsonUnwrapped Counts counts) {}
