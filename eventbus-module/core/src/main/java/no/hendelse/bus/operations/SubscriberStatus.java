package no.hendelse.bus.operations;

import java.util.List;

/**
 * A subscriber that the tables know.
 *
 * @param topics those that it gets deliveries for
 * @param unhandledTopics those of them that no running node has a handler for
 * @param removed whether no running node has it at all
 * @param unsettled how many of its deliveries are not settled
 */
public record SubscriberStatus(
        String name, List<String> topics, List<String> unhandledTopics, boolean removed, long unsettled) {}
