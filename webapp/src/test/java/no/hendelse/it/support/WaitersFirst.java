package no.hendelse.it.support;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.Comparator;
import org.junit.jupiter.api.ClassDescriptor;
import org.junit.jupiter.api.ClassOrderer;
import org.junit.jupiter.api.ClassOrdererContext;

/**
 * Classes that mostly wait go first, while the other suites keep the cores busy. The rest go by name, since classes share a
 * database and must run in the same order on every file system.
 */
public final class WaitersFirst implements ClassOrderer {
    /** For a class that spends most of its time on timeouts or on another server's start. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE)
    public @interface MostlyWaits {}

    @Override
    public void orderClasses(ClassOrdererContext context) {
        context.getClassDescriptors()
                .sort(Comparator.comparing((ClassDescriptor type) -> !type.isAnnotated(MostlyWaits.class))
                        .thenComparing(type -> type.getTestClass().getName()));
    }
}
