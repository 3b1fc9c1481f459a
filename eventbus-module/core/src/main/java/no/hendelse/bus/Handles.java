package no.hendelse.bus;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a handler in a {@link Subscriber}. Its first parameter is the event, and it may also take the {@link Envelope}
 * and the {@link Delivery}. Whatever it throws fails the attempt.
 *
 * <p>A handler may instead take one {@code List<Received<EVENT>>}, with the events that are waiting, in order. If it
 * throws, each event is handed over again in a list of its own, so that a bad event fails alone.
 *
 * <p>A handler runs in a transaction that also settles the delivery, so its writes and the events it fires happen once.
 *
 * <p>If the first parameter is an interface, the handler gets every event that implements the interface, except jobs and
 * the topics that another handler of the subscriber takes by their own type.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Handles {
    /** Narrows the handler to these topics. A {@code *} at the end matches any rest: {@code payment.*}. */
    String[] topics() default {};

    /**
     * Set this for a handler that calls the outside world. It then holds no transaction or connection and runs at
     * least once, so pass {@link Delivery#id()} on as an idempotency key. It may return a {@link Completion}.
     */
    boolean external() default false;

    /** A sentence for the preview of a discard, which tells the operator what an observer of {@link Discarded} will do, or what is left undone. */
    String ifDiscarded() default "";
}
