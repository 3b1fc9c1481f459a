package no.hendelse.bus.operations;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Implement this in a bean for {@link Warnings} of which there can be many. The overview has the first few of each kind, their
 * true number, and a link to all of them.
 */
public interface WarningKinds {

    /** Lists the kinds without reading any warnings. Each kind's reader reads its own. */
    List<Kind> kinds();

    /**
     * One kind of trouble.
     *
     * @param id unique among the kinds, and part of the page's address
     * @param title in the plural, such as {@code Refunds that have failed}
     * @param reader is called in the page's environment
     */
    record Kind(String id, String title, Function<Part, Found> reader) {}

    /**
     * Which of a kind's warnings to read, in an order that stays the same.
     *
     * @param search if given, only the warnings with this {@link Warnings.Warning#search()}, or about something else with this id, count
     */
    record Part(@Nullable String search, long skip, int limit) {}

    /** A part's warnings, and how many there are in all. */
    record Found(long count, List<Warnings.Warning> warnings) {}
}
