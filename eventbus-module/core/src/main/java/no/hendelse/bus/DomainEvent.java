package no.hendelse.bus;

/**
 * An immutable fact: a record annotated with {@link EventTopic}. Fire it with CDI's {@code Event.fire} inside a
 * transaction. It is stored exactly when that transaction commits, and a fire that fails keeps the transaction from
 * committing.
 *
 * <p>A stored event must have each primitive component and, in {@code @NullMarked} code, each component that is not
 * {@code @Nullable}.
 */
public interface DomainEvent {}
