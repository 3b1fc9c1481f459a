package no.hendelse.bus;

/**
 * An {@link EventTopic#external() external} event with rules that its schema cannot state. The rules apply as the event comes in, and
 * not to stored events. So a rule here may become stricter, while a stricter constructor would make old events unreadable.
 */
public interface Validated extends DomainEvent {
    /** Throws {@link IllegalArgumentException}, with a message that names the field and the cause. */
    void validate();
}
