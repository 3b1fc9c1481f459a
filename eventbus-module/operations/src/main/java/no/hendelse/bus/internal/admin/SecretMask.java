package no.hendelse.bus.internal.admin;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import no.hendelse.bus.internal.catalog.Masking;
import no.hendelse.bus.support.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * Hides passwords and secrets in a payload, such as the client secret in Stripe's events. An operator has no use for
 * them, and screens get shared. A secret is the value, of any type, of a field or a URL's parameter whose name ends in
 * {@code secret}, {@code secret_key} or {@code password}, and the password in a URL.
 * It is hidden wherever the payload repeats it, also in JSON that is inside a text.
 */
public final class SecretMask {
    private static final String MASK = "***";
    private static final Pattern NAME = Pattern.compile("(?is).*(secret|password)([_-]?key)?");

    /** A URL's parameter, also in a URL that is itself a parameter, and the form that Stripe's client secrets have. */
    private static final Pattern IN_TEXT =
            Pattern.compile("(?i)((?:secret|password)(?:=|%3D|%253D)|(?<=[a-z0-9])_secret_(?=[a-z0-9]{12}))[^&\\s]+");

    private static final Pattern URL_PASSWORD = Pattern.compile("(://[^/\\s:@]*+:)[^/\\s@]++(?=@)");

    /** Where a secret ends in JSON that cannot be parsed is anyone's guess, so the rest goes too. */
    private static final Pattern IN_BROKEN_JSON = Pattern.compile("(?is)((?:secret|password)\\\\*[\"']\\s*:).*");

    /** A shorter secret would be found inside innocent words. */
    private static final int SHORTEST_IN_TEXT = 6;

    /** Each is looked for in every text, so past this many they are hidden only under their own names. */
    private static final int MOST_IN_TEXT = 100;

    private final Set<String> secrets = new HashSet<>();

    private SecretMask() {}

    public static JsonNode hide(JsonNode payload) {
        SecretMask mask = new SecretMask();
        JsonNode named = mask.hideIn(payload);
        // A text may repeat a secret whose field comes after it.
        return mask.secrets.isEmpty() ? named : mask.hideIn(named);
    }

    private JsonNode hideIn(JsonNode node) {
        if (node.isArray()) {
            return Json.MAPPER
                    .createArrayNode()
                    .addAll(node.valueStream().map(this::hideIn).toList());
        }
        if (node.isObject()) {
            ObjectNode fields = Json.MAPPER.createObjectNode();
            node.forEachEntry((name, value) ->
                    fields.set(name, NAME.matcher(name).matches() && !value.isNull() ? hidden(value) : hideIn(value)));
            return fields;
        }
        return node.isString() ? StringNode.valueOf(hideIn(node.stringValue())) : node;
    }

    private String hideIn(String text) {
        JsonNode inner = text.stripLeading().matches("(?s)[{\\[].*") ? Masking.parse(text) : StringNode.valueOf(text);
        if (inner.isContainer()) {
            JsonNode shown = hideIn(inner);
            return shown.equals(inner) ? text : shown.toString();
        }
        String shown = secrets.stream().reduce(text, (result, secret) -> result.replace(secret, MASK));
        for (Pattern secret : List.of(IN_TEXT, URL_PASSWORD, IN_BROKEN_JSON)) {
            shown = secret.matcher(shown).replaceAll("$1" + MASK);
        }
        return shown;
    }

    private JsonNode hidden(JsonNode secret) {
        secret.forEach(this::hidden);
        secret.stringValueOpt()
                .filter(text -> text.length() >= SHORTEST_IN_TEXT && secrets.size() < MOST_IN_TEXT)
                .ifPresent(secrets::add);
        return StringNode.valueOf(MASK);
    }
}
