package no.hendelse.bus.internal.intake;

import java.util.stream.IntStream;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Personal;
import no.hendelse.bus.internal.catalog.Masking;
import no.hendelse.bus.internal.catalog.Topic;
import no.hendelse.bus.text.Typed;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Makes events of one external topic's data, whether that comes over HTTP or from a broker. */
public final class ExternalData {
    private final Topic topic;
    private final JsonNode schema;

    public ExternalData(Topic topic) {
        this.topic = topic;
        this.schema = JsonSchema.of(topic, topic.version());
    }

    public Topic topic() {
        return topic;
    }

    /** Throws {@link IllegalArgumentException} with what its record or the limits have against it. */
    public DomainEvent read(JsonNode data) {
        if (!data.isObject()) {
            throw new IllegalArgumentException("data must be a JSON object");
        }
        return topic.accept(clean("data", data.deepCopy(), schema).toString());
    }

    /** The same for data that its sender may have masked. A personal field that has been is read as an erased one. */
    public DomainEvent readMasked(JsonNode data) {
        return read(Masking.masksAsErased(data, topic));
    }

    /** Values are read as in a command, or a stray space would make one resource into two, and 20270301 a second in 1970. */
    private static JsonNode clean(String path, JsonNode value, JsonNode schema) {
        if (value instanceof ObjectNode fields) {
            cleanFields(path, fields, variantOf(fields, schema));
        } else if (value instanceof ArrayNode items) {
            IntStream.range(0, items.size())
                    .forEach(i -> items.set(i, clean(path + "/" + i, items.get(i), schema.path("items"))));
        } else if (value.isString()) {
            return StringNode.valueOf(
                    clean(path, value.stringValue(), schema.path("format").stringValue("")));
        } else if (!value.isNull() && schema.path("type").toString().contains("string")) {
            throw new IllegalArgumentException(path + " must be text, in quotes");
        }
        return value;
    }

    /** A field that the record does not have is dropped, so it must not cause a refusal. */
    private static void cleanFields(String path, ObjectNode fields, JsonNode schema) {
        JsonNode known = schema.path("properties");
        fields.properties().stream()
                .filter(field -> known.isMissingNode() || known.has(field.getKey()))
                .forEach(field -> field.setValue(clean(
                        path + "/" + field.getKey(),
                        field.getValue(),
                        known.isMissingNode() ? schema.path("additionalProperties") : known.path(field.getKey()))));
    }

    private static JsonNode variantOf(ObjectNode value, JsonNode schema) {
        String property = schema.path("x-variant-in").asString("");
        return schema.path("oneOf")
                .valueStream()
                .filter(choice ->
                        choice.path("properties").path(property).path("const").equals(value.get(property)))
                .findFirst()
                .orElse(schema);
    }

    private static String clean(String path, String text, String format) {
        if (text.equals(Personal.ERASED)) {
            return text;
        }
        if (format.equals("date-time")) {
            return Typed.isoTime(path, text);
        }
        if (format.equals("date")) {
            return Typed.date(path, text).toString();
        }
        if (format.equals("currency")
                || (path.endsWith("/currency") && text.strip().matches("[A-Za-z]{3}"))) {
            return Typed.currency(path, text);
        }
        if (path.endsWith("email") || path.endsWith("Email")) {
            return Typed.email(path, Typed.text(path, text));
        }
        return path.endsWith("Id") ? Typed.text(path, text) : Typed.storable(path, text);
    }
}
