package no.hendelse.it.support;

import java.lang.annotation.ElementType;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import no.hendelse.bus.internal.store.Retention;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.api.parallel.ResourceLock;

/** For a class that starts processes of its own and mostly waits for them. Such classes take turns, beside the other tests. */
@Execution(ExecutionMode.CONCURRENT)
@ResourceLock("a stack of its own")
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface OwnStack {}
