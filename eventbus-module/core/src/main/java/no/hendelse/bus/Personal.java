package no.hendelse.bus;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks personal data, in an event, its context or a record inside either. Handlers get the data; operators see it masked unless they ask. An
 * erasure replaces it, with {@link #ERASED} if it is text, so a handler must cope with that.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Personal {
    String ERASED = "[erased]";

    /** For text that is JSON, such as a provider's raw body: the JSON pointers of what an erasure leaves in it. */
    String[] keep() default {};
}
