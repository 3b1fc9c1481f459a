package no.hendelse.bus;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Stereotype;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares a named channel: a set of topics, and a bean whose {@link Maps} methods give some of them another shape.
 * Subscribers join it with {@link Subscriber#channel()}.
 */
@Documented
@Stereotype
@ApplicationScoped
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Channel {
    /** Such as {@code analytics}. */
    String name();

    /** Topics or patterns that are broadcast unchanged. Those that a {@link Maps} method takes need not be listed. */
    String[] topics() default {};
}
