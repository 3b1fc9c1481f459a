package no.hendelse.bus;

/**
 * An {@link EventTopic#external() external} event with rules that its schema cannot state. They apply as it comes in, and
 * not to stored events. So a rule may become stricter here, which in the record's constructor would break old events.
 */
public interface Validated extends DomainEvent {
    /** Throws {@link IllegalArgumentException}, with a message that names the field and the cause. */
    void validate();
}
