package no.hendelse.bus.internal.intake;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import no.hendelse.bus.Personal;
import no.hendelse.bus.support.Json;
import no.hendelse.bus.text.ForeignJson;
import no.hendelse.bus.text.ForeignTimes;
import no.hendelse.bus.text.Typed;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.BigIntegerNode;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.DecimalNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * Rewrites JSON from Go, .NET, Python, protobuf or Jackson 2 into the form that the bus stores. It takes what has only one
 * meaning. It leaves other values as they are, for the record to take or refuse, unless the record would guess at them.
 */
final class ForeignValues {
    private static final Pattern NUMBER = Pattern.compile("[+-]?\\d{1,100}(\\.\\d{1,100})?([eE][+-]?\\d{1,3})?");
    private static final Pattern UUID_DIGITS = Pattern.compile(
            "(?i)(?:urn:uuid:|\\{)?(\\p{XDigit}{8})-?(\\p{XDigit}{4})-?(\\p{XDigit}{4})-?(\\p{XDigit}{4})-?(\\p{XDigit}{12})}?");
    private static final Pattern NOT_IN_SPELLING = Pattern.compile("[_\\- ]");

    /** So that {@code 1e999} is never written out. */
    private static final int MOST_DIGITS = 40;

    private ForeignValues() {}

    /** Returns a copy. Throws {@link Misfit}. */
    static JsonNode read(Field field, JsonNode value) {
        if (value.isNull()) {
            return nothing(field);
        }
        if (field.isOptional() && value.isString() && value.stringValue().isBlank() && !takesBlank(field)) {
            // Go writes an empty text for a value that is not set.
            return NullNode.getInstance();
        }
        return switch (field.type()) {
            case "string" -> StringNode.valueOf(text(field, value));
            case "integer", "number" -> number(field, value);
            case "boolean" -> truth(value);
            case "object", "array" -> container(field, ForeignJson.outOfText(value));
            default -> container(field, value);
        };
    }

    /** Go writes null for an empty list or map. */
    private static JsonNode nothing(Field field) {
        if (!field.isOptional() && field.type().equals("array")) {
            return Json.MAPPER.createArrayNode();
        }
        return !field.isOptional() && field.schema().has("additionalProperties")
                ? Json.MAPPER.createObjectNode()
                : NullNode.getInstance();
    }

    private static JsonNode container(Field field, JsonNode value) {
        if (value.isArray()) {
            ArrayNode items = Json.MAPPER.createArrayNode();
            value.forEach(item -> items.add(element(field.item(items.size()), item)));
            return items;
        }
        if (!value.isObject()) {
            return value.isString() ? StringNode.valueOf(typed(field, Typed::storable, value.stringValue())) : value;
        }
        Field record = field.variantOf(value);
        ObjectNode fields = withOwnNames(record, value);
        for (Map.Entry<String, JsonNode> one : fields.properties()) {
            if (record.names().isEmpty()) {
                one.setValue(element(record.inside(one.getKey()), one.getValue()));
            } else if (record.names().contains(one.getKey())) {
                // The record drops any other field, so that must not cause a refusal.
                one.setValue(read(record.inside(one.getKey()), one.getValue()));
            }
        }
        return fields;
    }

    private static JsonNode element(Field field, JsonNode value) {
        if (value.isNull() && !field.isOptional() && !field.names().isEmpty()) {
            throw field.misfit();
        }
        return value.isNull() ? value : read(field, value);
    }

    /** A copy in which {@code userId} has the value of {@code user_id} or {@code UserID}. Those stay, for a record that names its fields so. */
    static ObjectNode withOwnNames(Field record, JsonNode value) {
        ObjectNode fields = Json.MAPPER.createObjectNode().setAll((ObjectNode) value);
        for (String name : record.names()) {
            if (!value.has(name)) {
                List<JsonNode> found = value.propertyStream()
                        .filter(other ->
                                !record.names().contains(other.getKey()) && isSpelledAlike(name, other.getKey()))
                        .map(Map.Entry::getValue)
                        .distinct()
                        .toList();
                if (found.size() > 1) {
                    throw record.inside(name).misfit("is there in two spellings, with different values");
                }
                found.forEach(only -> fields.set(name, only));
            }
        }
        return fields;
    }

    private static boolean isSpelledAlike(String one, String other) {
        return NOT_IN_SPELLING
                .matcher(one)
                .replaceAll("")
                .equalsIgnoreCase(NOT_IN_SPELLING.matcher(other).replaceAll(""));
    }

    /** Protobuf quotes a 64-bit number, and Python a decimal. Python also writes 12.0 for a whole number, but 12.00 may be money in the wrong unit. */
    private static JsonNode number(Field field, JsonNode value) {
        String text = value.isNumber() || value.isString() ? value.asString().strip() : "";
        if (value.isIntegralNumber() || !NUMBER.matcher(text).matches()) {
            return value;
        }
        BigDecimal number = new BigDecimal(text);
        if (field.type().equals("integer") && number.scale() > 1) {
            throw field.misfit("must be a whole number, with no decimals. Money is in its minor unit, such as cents");
        }
        return field.type().equals("integer")
                        && number.precision() - number.scale() <= MOST_DIGITS
                        && number.stripTrailingZeros().scale() <= 0
                ? BigIntegerNode.valueOf(number.toBigInteger())
                : DecimalNode.valueOf(number);
    }

    private static JsonNode truth(JsonNode value) {
        String text = value.isValueNode() ? value.asString().strip().toLowerCase(Locale.ROOT) : "";
        return text.matches("true|false|1|0") ? BooleanNode.valueOf(text.matches("true|1")) : value;
    }

    private static String text(Field field, JsonNode value) {
        return switch (field.format()) {
            case "date-time" -> ForeignTimes.moment(value).orElseThrow(() -> noTime(field, value));
            case "date" -> ForeignTimes.date(value).orElseThrow(field::misfit);
            case "date-time-zoned" -> ForeignTimes.moment(value).orElseGet(() -> inOwnPattern(field, value));
            case "duration" -> ForeignTimes.duration(value).orElseGet(() -> inOwnPattern(field, value));
            case "date-time-local" -> ForeignTimes.localTime(value).orElseGet(() -> inOwnPattern(field, value));
            case "time-local" -> ForeignTimes.timeOfDay(value).orElseGet(() -> inOwnPattern(field, value));
            default -> text(field, value.stringValueOpt().orElseThrow(field::misfit));
        };
    }

    /** The record may have a {@code @JsonFormat} for such a text. It would guess at a number's unit, and ignore a local time's Z. */
    private static String inOwnPattern(Field field, JsonNode value) {
        return value.stringValueOpt()
                .filter(text -> !text.isBlank() && !NUMBER.matcher(text.strip()).matches() && !text.endsWith("Z"))
                .orElseThrow(() -> noTime(field, value));
    }

    private static Misfit noTime(Field field, JsonNode value) {
        return value.isIntegralNumber()
                ? field.misfit(
                        "is a whole number, which is ambiguous: it may count seconds, milliseconds or nanoseconds. It must be "
                                + field.expected())
                : field.misfit();
    }

    /** Ids and addresses are read as in a command, or a stray space would make one resource into two. */
    private static String text(Field field, String text) {
        if (!field.choices().isEmpty()) {
            List<String> alike = field.choices().stream()
                    .filter(choice -> isSpelledAlike(choice, text))
                    .toList();
            return alike.size() == 1 ? alike.get(0) : text;
        }
        if (text.equals(Personal.ERASED) || (field.format().equals("currency") && text.equals("XXX"))) {
            return text;
        }
        if (field.format().equals("currency")
                || (field.path().endsWith("/currency") && text.strip().matches("[A-Za-z]{3}"))) {
            return typed(field, Typed::currency, text);
        }
        if (field.format().equals("uuid")) {
            return UUID_DIGITS.matcher(text.strip()).replaceFirst("$1-$2-$3-$4-$5");
        }
        if (field.format().equals("byte")) {
            // Protobuf allows the alphabet for URLs, and no padding.
            return text.replace('-', '+').replace('_', '/') + "=".repeat(-text.length() & 3);
        }
        if (isAddress(field)) {
            return typed(field, Typed::email, typed(field, Typed::text, text));
        }
        return typed(field, field.path().endsWith("Id") ? Typed::text : Typed::storable, text);
    }

    private static boolean isAddress(Field field) {
        return field.path().endsWith("email") || field.path().endsWith("Email");
    }

    private static boolean takesBlank(Field field) {
        return field.type().equals("string")
                && field.choices().isEmpty()
                && field.format().matches("|byte|uri-reference")
                && !isAddress(field)
                && !field.path().endsWith("Id");
    }

    private static String typed(Field field, BinaryOperator<String> rule, String text) {
        try {
            return rule.apply(field.path(), text);
        } catch (IllegalArgumentException e) {
            throw new Misfit(String.valueOf(e.getMessage()).replace(", not '" + text + "'", ""));
        }
    }
}
