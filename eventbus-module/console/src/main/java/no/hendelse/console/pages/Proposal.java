package no.hendelse.console.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import no.hendelse.bus.internal.admin.Causes;
import no.hendelse.bus.operations.Operator;
import no.hendelse.bus.operations.OperatorLog;
import no.hendelse.http.Problem;

/** An action that waits for the operator's word: what it would do, and how to do it. */
public final class Proposal {
    private static final String REASON = "Reason";
    private static final int CAUSES_IN_SIGHT = 5;

    private final String button;
    private final String question;
    private final List<String> consequences = new ArrayList<>();
    private Causes causes = new Causes(0, 0, 0, 0, List.of());
    private boolean irreversible;
    private boolean reasonNeeded;
    private String reasonLabel = REASON;
    private long size;
    private String basis = "";
    private Function<Operator, Optional<String>> action = operator -> Optional.empty();
    private Supplier<?> afterCommit = () -> "";

    /** The button says what it does in a word or two. */
    Proposal(String button, String question) {
        this.button = button;
        this.question = question;
    }

    static Problem nothingToDo(String why) {
        return Problem.conflict("Nothing to do: " + why);
    }

    Proposal says(String consequence) {
        consequences.add(consequence);
        return this;
    }

    /** Says nothing if the count is zero. */
    Proposal says(long count, String one, String many) {
        return count == 0 ? this : says(OperatorLog.count(count, one, many));
    }

    Proposal says(long count, String any) {
        return says(count, any, any);
    }

    Proposal about(Causes causes) {
        this.causes = causes;
        return atMost(causes.count());
    }

    /** Says the sentence unless it is empty. */
    Proposal saysAny(String consequence) {
        return consequence.isEmpty() ? this : says(consequence);
    }

    /** It is refused if it would take more than this many by the time that it is confirmed. */
    Proposal atMost(long count) {
        size = count;
        return this;
    }

    /** It is refused if one of these has changed by the time that it is confirmed. */
    Proposal given(Object... facts) {
        basis = UUID.nameUUIDFromBytes(Arrays.toString(facts).getBytes(UTF_8)).toString();
        return this;
    }

    /** Under steady traffic no count would hold until the click, so once one has been outgrown the preview sets none. */
    Proposal discardsUnsettled(long count) {
        long previewed = previewedSize().orElse(count);
        boolean growing = count > previewed || previewed == Long.MAX_VALUE;
        return says("That discards " + OperatorLog.count(count, "unsettled delivery", "unsettled deliveries")
                        + (growing ? ", and any more that arrive until you confirm." : "."))
                .atMost(growing ? Long.MAX_VALUE : count)
                .irreversible();
    }

    Proposal irreversible() {
        irreversible = true;
        return needsReason();
    }

    Proposal needsReason() {
        reasonNeeded = true;
        return this;
    }

    /** Gives the field of the reason another label. */
    Proposal asks(String label) {
        reasonLabel = label;
        return this;
    }

    Proposal does(Consumer<Operator> change) {
        action = operator -> {
            change.accept(operator);
            return Optional.empty();
        };
        return this;
    }

    /** For an action whose result is shown once, such as a new token. */
    Proposal shows(Function<Operator, String> secret) {
        action = secret.andThen(Optional::of);
        return this;
    }

    /** For an action that waits for another server, which it must not do in a transaction. */
    Proposal doesAfterCommit(Function<Operator, Supplier<?>> prepare) {
        return does(operator -> afterCommit = prepare.apply(operator));
    }

    /** Acts, unless that would be more than the posted form has previewed. */
    Optional<String> carryOut(Operator operator) {
        if (size > previewedSize().orElse(0L)
                || !basis.equals(Parameters.find("basis").orElse(""))) {
            throw Problem.conflict("Things have changed since the preview, so read it again.");
        }
        if (reasonNeeded && operator.reason() == null) {
            throw Problem.badRequest(
                    (reasonLabel.equals(REASON) ? "A reason" : reasonLabel) + " is needed, for the operator log.");
        }
        return action.apply(operator);
    }

    void finish() {
        Object unused = afterCommit.get();
    }

    private static Optional<Long> previewedSize() {
        return Parameters.find("size")
                .filter(digits -> digits.matches("\\d{1,18}|" + Long.MAX_VALUE))
                .map(Long::valueOf);
    }

    public String getButton() {
        return button;
    }

    public String getQuestion() {
        return question;
    }

    public List<String> getConsequences() {
        return consequences;
    }

    public Causes getCauses() {
        return causes;
    }

    public List<Causes.Group> getLargestCauses() {
        return causes.groups().stream().limit(CAUSES_IN_SIGHT).toList();
    }

    public List<Causes.Group> getOtherCauses() {
        return causes.groups().stream().skip(CAUSES_IN_SIGHT).toList();
    }

    /** How many deliveries the largest causes leave out. */
    public long getOtherDeliveries() {
        return causes.count()
                - getLargestCauses().stream().mapToLong(Causes.Group::count).sum();
    }

    public boolean isIrreversible() {
        return irreversible;
    }

    public boolean isReasonNeeded() {
        return reasonNeeded;
    }

    public String getReasonLabel() {
        return reasonLabel;
    }

    public long getSize() {
        return size;
    }

    public String getBasis() {
        return basis;
    }
}
