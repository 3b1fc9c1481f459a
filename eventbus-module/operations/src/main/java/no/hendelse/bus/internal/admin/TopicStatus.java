package no.hendelse.bus.internal.admin;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;
import no.hendelse.bus.operations.Counts;

/** A topic and its unsettled deliveries. */
public record TopicStatus(
        String topic,
        String producer,
        String description,
        boolean job,
        List<String> subscribers,
        @JsonUnwrapped Counts counts) {}
