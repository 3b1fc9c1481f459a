package no.hendelse.bus.text;

import no.hendelse.bus.support.Json;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** JSON as other producers wrap it. */
public final class ForeignJson {
    private ForeignJson() {}

    /** The value out of Kafka Connect's {@code {schema, payload}}, and out of a text. */
    public static JsonNode unwrapped(JsonNode json) {
        JsonNode outer = outOfText(json);
        return outer.size() == 2 && outer.has("schema") && outer.has("payload")
                ? outOfText(outer.get("payload"))
                : outer;
    }

    /** Debezium, Dapr and a Redis entry's fields have an object or an array inside a text. Any other value stays as it is. */
    public static JsonNode outOfText(JsonNode value) {
        try {
            JsonNode parsed = value.isString() ? Json.MAPPER.readTree(value.stringValue()) : value;
            return parsed.isContainer() ? parsed : value;
        } catch (JacksonException | NumberFormatException notJson) {
            return value;
        }
    }
}
