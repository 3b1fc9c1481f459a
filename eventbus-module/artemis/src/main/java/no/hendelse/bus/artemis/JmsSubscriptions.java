package no.hendelse.bus.artemis;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.client.ClientSession;

/** Finds out whether a JMS topic has a subscription. Artemis lists none that has a wildcard, so this asks for each pattern that would match. */
final class JmsSubscriptions {
    /** Each further word doubles the patterns, so a longer name's later words are never tried as {@code *}. */
    private static final int MOST_STARS = 5;

    private final ClientSession session;

    /** By topic, the address that last had a subscription to it. */
    private final Map<String, String> found = new HashMap<>();

    JmsSubscriptions(ClientSession session) {
        this.session = session;
    }

    boolean existFor(String topic) throws ActiveMQException {
        if (existOn(found.getOrDefault(topic, topic))) {
            return true;
        }
        for (String address : patterns(List.of(topic.split("\\.")), MOST_STARS, true)
                .distinct()
                .toList()) {
            if (existOn(address)) {
                found.put(topic, address);
                return true;
            }
        }
        return false;
    }

    /** Those with at most one {@code #}, which stands for any number of words. */
    private static Stream<String> patterns(List<String> words, int stars, boolean mayHaveHash) {
        Stream<String> withHash = mayHaveHash
                ? IntStream.rangeClosed(0, words.size())
                        .boxed()
                        .flatMap(taken -> patterns(words.subList(taken, words.size()), stars - taken, false))
                        .map(rest -> joined("#", rest))
                : Stream.empty();
        Stream<String> withWord = words.isEmpty()
                ? Stream.of("")
                : patterns(words.subList(1, words.size()), stars - 1, mayHaveHash)
                        .flatMap(rest -> Stream.of(words.get(0), "*")
                                .limit(stars > 0 ? 2 : 1)
                                .map(first -> joined(first, rest)));
        return Stream.concat(withWord, withHash);
    }

    private static String joined(String first, String rest) {
        return rest.isEmpty() ? first : first + "." + rest;
    }

    /** For a pattern, Artemis also lists the queues of the addresses that it matches. */
    private boolean existOn(String address) throws ActiveMQException {
        for (SimpleString name : session.addressQuery(SimpleString.of(address)).getQueueNames()) {
            ClientSession.QueueQuery queue = session.queueQuery(name);
            if (queue.getRoutingType() == RoutingType.MULTICAST && address.equals(String.valueOf(queue.getAddress()))) {
                return true;
            }
        }
        return false;
    }
}
