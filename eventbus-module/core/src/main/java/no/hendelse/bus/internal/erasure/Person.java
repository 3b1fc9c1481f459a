package no.hendelse.bus.internal.erasure;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Masking;
import tools.jackson.databind.JsonNode;

/** Decides which stored events are about one person, and learns more of the person's ids from those events. */
final class Person {
    final String email;
    final Address address;
    private final Catalog catalog;
    private final Set<PersonId> ids = new HashSet<>();

    /** The ids' values, and the references in the person's events. A provider's raw event has one of these as its key. */
    private final Set<String> keys = new HashSet<>();

    private final List<String> unsearched = new ArrayList<>();

    Person(Catalog catalog, String email, Collection<PersonId> known) {
        this.catalog = catalog;
        this.email = email;
        this.address = new Address(email);
        known.forEach(this::add);
    }

    /** All that identifies the person, in the forms that {@link ErasedKeys} stores. */
    List<String> knownBy() {
        List<String> all = new ArrayList<>(keys);
        all.add(Address.hash(email));
        ids.forEach(id -> all.add(id.qualified()));
        return all;
    }

    Set<String> keys() {
        return keys;
    }

    /** The keys that have been learnt since the last call. */
    List<String> takeNewKeys() {
        List<String> taken = List.copyOf(unsearched);
        unsearched.clear();
        return taken;
    }

    private void add(PersonId id) {
        if (ids.add(id)) {
            keys.add(id.value());
            unsearched.add(id.value());
        }
    }

    /** Whether all the personal data in the event's payload is this person's. If so, the event's references become keys of the person. */
    boolean owns(StoredRow event) {
        String topic = event.envelope().topic();
        String key = event.envelope().key();
        if (event.carrier()) {
            return ids.stream()
                    .anyMatch(id -> id.isIn(event.contents().payload())
                            || (id.value().equals(key) && event.carriedEvent().isEmpty()));
        }
        if (event.raw()) {
            return keys.contains(key);
        }
        JsonNode payload = Masking.parse(event.contents().payload());
        if (catalog.topic(topic).filter(known -> known.ids().isKeyOfPerson()).isPresent()
                && address.isFieldOf(payload)) {
            PersonId.keysOf(payload, key).forEach(this::add);
        }
        boolean owned = PersonId.keysOf(payload, key).anyMatch(ids::contains);
        if (owned) {
            event.references().stream().filter(keys::add).forEach(unsearched::add);
        }
        return owned;
    }

    /** Whether the event has the address anywhere, or a context with one of the ids in a field of that id's name. */
    boolean isNamedIn(StoredRow event) {
        String context = event.contents().context();
        return address.isIn(event.contents().payload())
                || (context != null
                        && (address.isIn(context)
                                || PersonId.fieldsOf(Masking.parse(context)).anyMatch(ids::contains)));
    }
}
