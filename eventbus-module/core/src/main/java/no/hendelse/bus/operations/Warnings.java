package no.hendelse.bus.operations;

import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Implement this in a bean to put trouble of your own on the console's overview. The bean is asked at every refresh, in the page's environment. */
public interface Warnings {
    /** A few at most, or none when all is well. For more than a few, implement {@link WarningKinds}. */
    List<Warning> current();

    /**
     * Something for an operator to look at.
     *
     * @param search what the console's search finds its events by, such as a booking's id
     * @param since when the trouble began
     */
    record Warning(
            String text, @Nullable String search, @Nullable Instant since, List<Remedy> remedies) {

        public Warning(String text, @Nullable String search) {
            this(text, search, null);
        }

        public Warning(String text, @Nullable String search, @Nullable Remedy remedy) {
            this(text, search, null, Stream.ofNullable(remedy).toList());
        }
    }

    /**
     * What an operator can do about a warning, with a button beside it. It is previewed, done once and logged as the
     * console's own actions are.
     *
     * @param id the same for as long as the warning stands, and unique among the remedies
     * @param button such as {@code Refund}
     * @param what what the remedy does, in words that follow "This will", such as {@code refund 4.50 NOK of the booking 7}
     * @param asks the label of the form's one field
     * @param action runs in a transaction, with what the operator has typed in that field
     */
    record Remedy(String id, String button, String what, String asks, Consumer<String> action) {

        /** A remedy whose form asks for a reason. */
        public Remedy(String id, String button, String what, Consumer<String> action) {
            this(id, button, what, "Reason", action);
        }
    }
}
