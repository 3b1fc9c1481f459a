package no.hendelse.console.pages;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import no.hendelse.bus.operations.DeadLetters;
import no.hendelse.bus.operations.Operator;

/**
 * An action that waits for the operator's word.
 *
 * @param button what it does, in a word or two
 * @param groups the dead letters that it is about
 * @param irreversible whether it needs a reason, and is drawn as dangerous
 * @param pinned parameters for the form, which keep the action to what was previewed
 */
public record Proposal(
        String button,
        String question,
        List<String> consequences,
        List<DeadLetters.Group> groups,
        boolean irreversible,
        Map<String, String> pinned,
        Consumer<Operator> action) {

    Proposal(
            String button,
            String question,
            List<String> consequences,
            boolean irreversible,
            Consumer<Operator> action) {
        this(button, question, consequences, List.of(), irreversible, Map.of(), action);
    }
}
