package no.hendelse.bus;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a static method of an event record that turns an older version into the current record. Its one parameter is a
 * record with the shape that the older version had. Each version below {@link EventTopic#version()} needs such a method.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Upcasts {
    /** The stored version that it reads. */
    int from();
}
