package no.hendelse.bus.internal.erasure;

import java.util.regex.Pattern;
import java.util.stream.Stream;
import no.hendelse.bus.internal.catalog.MarkedIds;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** An id of a person's, with the name of the field that holds it. A thread or a tenant may have the same value in another field. */
public record PersonId(String field, String value) {
    /** The fields of a payload that have the event's key as their value. */
    static Stream<PersonId> keysOf(JsonNode payload, @Nullable String key) {
        return fieldsOf(payload).filter(id -> id.value().equals(key));
    }

    static Stream<PersonId> fieldsOf(JsonNode object) {
        return object.propertyStream()
                .filter(field -> MarkedIds.unwrapped(field.getValue()).isValueNode())
                .map(field -> new PersonId(
                        field.getKey(), MarkedIds.unwrapped(field.getValue()).asString("")));
    }

    /** Whether a text has the field with this value, bare or in a wrapper, even if the text is a message from outside with broken JSON. */
    boolean isIn(String text) {
        return text.contains(value)
                && Pattern.compile(Pattern.quote(field) + "(?:\\W{1,12}\\{\\W{1,6}\\w+)?\\W{1,12}"
                                + Pattern.quote(value) + "(?![\\w-])")
                        .matcher(text)
                        .find();
    }

    /** The id as {@code erased_keys} stores it. */
    String qualified() {
        return field + "=" + value;
    }
}
