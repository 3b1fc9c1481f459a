package no.hendelse.bus.internal.catalog;

import java.lang.reflect.RecordComponent;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Personal;
import no.hendelse.bus.support.Json;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.JsonNode;

/** Takes one person out of a stored payload, so that it still fits its record. */
public final class Erasing {
    private final Pattern address;

    public Erasing(String email) {
        // Whole, so that ann@example.com is not found in joann@example.com. A backslash begins an escape in JSON text.
        address = Pattern.compile(
                "(?:(?<![\\p{L}\\d._%+-])(?<![\\p{L}\\d]')|(?<=\\\\[nrt]))" + Pattern.quote(email)
                        + "(?![\\p{L}\\d-]|\\.[\\p{L}\\d])",
                Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    }

    public boolean isIn(String text) {
        return address.matcher(text).find();
    }

    public String text(String text) {
        return address.matcher(text).replaceAll(Matcher.quoteReplacement(Personal.ERASED));
    }

    /**
     * Returns a payload or a context without the person.
     *
     * @param theirs whether all its personal data is the person's. If not, only the records that have the address are
     */
    public String json(String stored, Optional<Class<?>> shape, boolean theirs) {
        JsonNode data = Masking.parse(stored);
        return text(data.isObject() ? erase(data, shape, part -> theirs || isIn(part.toString())) : stored);
    }

    /** The same for a stored event's payload. */
    public String payload(Catalog catalog, Envelope event, String stored, boolean theirs) {
        return event.topic().equals(KeptMessage.WAITING)
                ? Payloads.writeUnchecked(
                        Payloads.read(stored, KeptMessage.Waiting.class).erased(this, catalog, theirs))
                : json(
                        stored,
                        KeptMessage.isKept(event.topic())
                                ? Optional.of(KeptMessage.Unreadable.class)
                                : catalog.shapeOf(event),
                        theirs);
    }

    /** Returns a payload of the current version with none of its personal data, whoever's that is. */
    public static String allOf(String payload, Topic topic) {
        return erase(Masking.parse(payload), Optional.of(topic.type()), part -> true);
    }

    private static String erase(JsonNode data, Optional<Class<?>> shape, Predicate<JsonNode> theirs) {
        PersonalParts eraser = new PersonalParts() {
            @Override
            JsonNode personal(JsonNode value, RecordComponent component, JavaType type) {
                return ErasedValues.of(value, component, type);
            }

            /** It may be an amount that a newer build has added. */
            @Override
            JsonNode unexplained(JsonNode value) {
                return value;
            }

            @Override
            boolean enters(JsonNode container) {
                return theirs.test(container);
            }
        };
        return Json.MAPPER.writeValueAsString(eraser.replaceIn(data, shape));
    }
}
