package no.hendelse.cloudevents;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.http.HttpServletRequest;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import no.hendelse.http.JsonBody;
import no.hendelse.http.Problem;
import no.hendelse.http.RawBody;
import tools.jackson.databind.JsonNode;

/** The three ways in which HTTP carries CloudEvents. It reads four attributes and the data, so no other can cause a refusal. */
final class HttpBinding {
    /**
     * One event of a request.
     *
     * @param where how a refusal names it
     */
    record Incoming(String where, String source, String id, String type, JsonNode data) {}

    private HttpBinding() {}

    static List<Incoming> read(HttpServletRequest request) {
        String type = requireNonNullElse(request.getContentType(), "")
                .replaceFirst(";.*", "")
                .strip()
                .toLowerCase(Locale.ROOT);
        byte[] body = RawBody.read(request);
        if (type.equals("application/cloudevents-batch+json")) {
            JsonNode batch = JsonBody.parse(body);
            if (!batch.isArray()) {
                throw Problem.badRequest("A batch must be a JSON array");
            }
            return IntStream.range(0, batch.size())
                    .mapToObj(i -> structured("Event " + (i + 1) + " of the batch: ", batch.get(i)))
                    .toList();
        }
        if (type.equals("application/cloudevents+json")) {
            return List.of(structured("", JsonBody.parse(body)));
        }
        if (type.startsWith("application/cloudevents") || request.getHeader("ce-specversion") == null) {
            throw new Problem(
                    415,
                    "Content-Type must be application/cloudevents+json or application/cloudevents-batch+json,"
                            + " unless the attributes are in ce- headers");
        }
        return List.of(incoming(
                "",
                "The header ce-",
                name -> Optional.ofNullable(request.getHeader("ce-" + name)).map(HttpBinding::decoded),
                JsonBody.parse(body)));
    }

    private static Incoming structured(String where, JsonNode json) {
        JsonNode data = json.path("data");
        if (!json.hasNonNull("data") && json.path("data_base64").isString()) {
            try {
                data = JsonBody.parse(
                        Base64.getDecoder().decode(json.path("data_base64").stringValue()));
            } catch (IllegalArgumentException e) {
                throw Problem.badRequest(where + "data_base64 is not Base64");
            }
        }
        return incoming(where, "", name -> json.path(name).stringValueOpt(), data);
    }

    /** @param prefix goes before an attribute's name in a refusal */
    private static Incoming incoming(
            String where, String prefix, Function<String, Optional<String>> attributes, JsonNode data) {
        Function<String, String> required = name -> attributes
                .apply(name)
                .filter(value -> !value.isEmpty())
                .orElseThrow(() -> Problem.badRequest(where + prefix + name + " must be text that is not empty"));
        if (!required.apply("specversion").equals("1.0")) {
            throw Problem.badRequest(where + prefix + "specversion must be 1.0");
        }
        String id = required.apply("id");
        return new Incoming(where, required.apply("source"), id, required.apply("type"), data);
    }

    /**
     * The binding has a value unquoted and then percent-decoded, as UTF-8. The SDKs for Java, Go and JavaScript encode
     * nothing, so a value that cannot be decoded is taken as it is. A plus stays a plus.
     */
    private static String decoded(String header) {
        String value = header.length() > 1 && header.startsWith("\"") && header.endsWith("\"")
                ? header.substring(1, header.length() - 1).replaceAll("\\\\(.)", "$1")
                : header;
        try {
            byte[] bytes =
                    URLDecoder.decode(value.replace("+", "%2B"), ISO_8859_1).getBytes(ISO_8859_1);
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (IllegalArgumentException | CharacterCodingException notEncoded) {
            return value;
        }
    }
}
