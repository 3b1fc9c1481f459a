package no.hendelse.bus;

import jakarta.enterprise.inject.Stereotype;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Declares the topic of a {@link DomainEvent} record. */
@Documented
@Stereotype // So that CDI finds the record in an archive that has no beans.xml.
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface EventTopic {
    /** Lower-case words joined by dots, such as {@code payment.captured}. Stored events have this name, not the class's name. */
    String name();

    /** The module that fires it. */
    String producer() default "";

    /** Set this if its producer is a service outside the application. Only such a topic can be published over HTTP. */
    boolean external() default false;

    /** What the event means, for operators. */
    String description() default "";

    /**
     * Makes the bus fire it by itself, on a five-field cron expression such as {@code 0 6 * * *}. The record
     * then has one component, the {@link java.time.Instant} that it was due at.
     */
    String cron() default "";

    /** The zone of the cron expression, such as {@code Europe/Oslo}. A time of day fires once also when the clock changes. */
    String zone() default "UTC";

    /** The version of the record's shape, stored with each event. Raising the version requires an {@link Upcasts} method. */
    int version() default 1;

    /** The largest event that may be fired, in bytes of JSON. */
    int maxBytes() default 1 << 20;
}
