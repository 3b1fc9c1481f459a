package no.hendelse.bus;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the component that says what an event is about, such as a booking's id: text, a UUID, a whole number, an
 * enum, or a class or record that wraps one of those. A subscriber gets the events of one key in order, across topics, and a failure holds the later ones.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Key {
    /**
     * Whether the id belongs to the one person whose address this event has, as a user's id does and a thread's does not. An
     * erasure of the address then reaches all events with this id, and the providers' raw events that those events refer to.
     */
    boolean ofPerson() default false;
}
