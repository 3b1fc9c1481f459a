package no.hendelse.bus.internal.state;

/**
 * What a delivery's {@code due_at} says, as conditions in SQL. Null is held, dead or settled. Three values are no times:
 * {@code -infinity} is new, {@code infinity} is deferred until its tenant's turn, and {@code epoch} is recalled for that turn.
 */
public final class DueTime {
    /** It begins with the expression of the index of unsettled deliveries, so that a read passes over no held or deferred delivery. */
    public static final String HAS_COME =
            "coalesce(due_at < 'infinity', false) and settled_at is null and due_at <= statement_timestamp()";

    public static final String IS_DEFERRED = "due_at = 'infinity'";
    public static final String IS_RECALLED = "due_at = 'epoch'";

    private DueTime() {}
}
