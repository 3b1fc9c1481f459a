package no.hendelse.bus.operations;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Implement this in a bean to put trouble of your own on the console's overview. It is asked at every refresh, in the page's environment. */
public interface Warnings {
    /** A few at most, or none when all is well. */
    List<Warning> current();

    /**
     * Something for an operator to look at.
     *
     * @param search what the console's search finds its events by, such as a booking's id
     */
    record Warning(String text, @Nullable String search) {}
}
