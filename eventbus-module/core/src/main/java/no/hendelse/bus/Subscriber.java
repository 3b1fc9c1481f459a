package no.hendelse.bus;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Stereotype;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Declares a bean whose {@link Handles} methods get events, in every environment. The bean is application scoped, unless it is {@code @Stateless}. */
@Documented
@Stereotype
@ApplicationScoped
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Subscriber {
    /** Lower-case letters, digits and hyphens. Deliveries are stored under this name, so a change of the name needs {@link #formerly}. */
    String value();

    /**
     * The subscriber's earlier names. The first node that starts with a new name takes over the old name's deliveries, pause and
     * history, and nodes that still have the old name get no more events.
     */
    String[] formerly() default {};

    /**
     * Whether the subscriber begins with all stored events when it is first deployed, as a read model should. It gets them in their
     * original order, and before any new event. By default a new subscriber gets only new events.
     */
    boolean withHistory() default false;

    /** The {@link Channel} that the subscriber listens on. Handlers then get only the channel's topics, as the channel maps them. */
    String channel() default "";

    /** What a failing or dead delivery holds back. */
    Order order() default Order.PER_KEY;

    /** How many events a node handles at once. Above 1, only events with the same key keep their order. */
    int concurrency() default 1;

    /**
     * How many waiting deliveries may share one transaction. The bus never waits to fill a batch. If anything in a batch fails, the whole
     * batch rolls back and each delivery runs again alone, without using an attempt. So use batches for handlers that touch only the database.
     * For a handler that takes a list, this is the longest list, and the default of 1 then means 100.
     */
    int batch() default 1;

    /**
     * The waits between attempts, such as {@code "10s,1m,1h"}, or {@code "none"}. The default is the setting {@code
     * hendelse.retry.schedule}, which in turn defaults to {@code 1m,5m,30m,6h,1d}.
     */
    String retries() default "";

    /** How long one attempt may take. After that its thread is interrupted and the attempt has failed. */
    String timeout() default "1m";

    /** How often an attempt may begin, on all nodes together, such as {@code "5/s"} or {@code "100/15m"}. The starts are evenly spaced. */
    String rate() default "";

    /**
     * Stops the subscriber when this many keys have failed with no success between them. The subscriber then probes with one delivery now and then,
     * and goes on when a probe succeeds. A delivery's first probe uses no attempt. The default is no breaker.
     */
    int breaker() default 0;

    /** The order that holds under every fault. */
    enum Order {
        /** A failure holds the later events with its key, on any topic. An event without a key holds nothing. */
        PER_KEY,
        /** A failure holds the later events of its topic. */
        PER_TOPIC
    }
}
