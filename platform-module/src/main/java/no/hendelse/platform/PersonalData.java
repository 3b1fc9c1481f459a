package no.hendelse.platform;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import no.hendelse.bus.operations.PersonalEvents;

/**
 * What a module keeps about a person. The audit module calls each of these beans in a job of its own, for an export or
 * an erasure. That is the one place where modules meet other than through events.
 */
public interface PersonalData {
    /** The heading of its part of an export. */
    String name();

    /** What this module knows the person by, besides the address. All modules are asked before any exports or erases. */
    default Subject identify(String email) {
        return new Subject(email, Set.of(), Set.of());
    }

    /** What this module knows the person by once the others have {@linkplain #identify identified} them, such as a payment's id. */
    default Set<PersonalEvents.Key> moreKeys(Subject subject) {
        return Set.of();
    }

    /** Anything that can be written as JSON. */
    Object export(Subject subject);

    /** Amounts and what else the books need stay. It is called more than once, since a handler may be copying the person meanwhile. */
    void erase(Subject subject);

    /** What the law makes this module keep of an erased person, and until when. The erasure's result shows the sentence. */
    default Optional<String> retained(Subject subject) {
        return Optional.empty();
    }

    /**
     * A data subject.
     *
     * @param email in any letter case
     * @param keys the ids of their bookings and users, which are their events' keys
     */
    record Subject(String email, Set<PersonalEvents.Key> keys, Set<String> names) {
        public static final String BOOKING = "bookingId";
        public static final String USER = "userId";

        public List<UUID> bookingIds() {
            return ids(BOOKING).stream().map(UUID::fromString).toList();
        }

        public List<String> ids(String field) {
            return keys.stream()
                    .filter(key -> key.field().equals(field))
                    .map(PersonalEvents.Key::value)
                    .toList();
        }
    }
}
