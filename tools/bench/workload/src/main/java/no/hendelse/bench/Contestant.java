package no.hendelse.bench;

/** One way of getting each order to three subscribers, which call {@link Workload#handle}, or to Kafka. */
@FunctionalInterface
public interface Contestant {
    /** One transaction with {@link Workload#place}, the event, and last {@link Workload#committing}. */
    void produce(Order order) throws Exception;
}
