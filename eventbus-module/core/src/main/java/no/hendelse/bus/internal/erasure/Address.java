package no.hendelse.bus.internal.erasure;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import no.hendelse.bus.Personal;
import tools.jackson.databind.JsonNode;

/** A person's mail address, in any letter case. */
final class Address {
    private static final Pattern IN_PROSE = Pattern.compile(
            "(?<![\\p{L}\\d._%+'-])[\\p{L}\\d._%+'-]{1,64}+@[\\p{L}\\d-]{1,63}+(?:\\.[\\p{L}\\d-]{1,63}+){0,20}+");

    /** An address that is a whole JSON string, and so may have rarer signs, such as {@code r&d@example.com}. */
    private static final Pattern AS_VALUE = Pattern.compile("(?<=\")[^\"\\\\@\\s]{1,250}+@[^\"\\\\@\\s]{1,250}+");

    private final String lowerCase;
    private final Pattern whole;

    Address(String email) {
        lowerCase = email.toLowerCase(Locale.ROOT);
        // Whole addresses only: ann@example.com is not in joann@example.com. An escaped line break may come first.
        whole = Pattern.compile(
                "(?:(?<![\\p{L}\\d._%+-])(?<![\\p{L}\\d]')|(?<=\\\\[nrt]))" + Pattern.quote(email)
                        + "(?![\\p{L}\\d-]|\\.[\\p{L}\\d])",
                Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    }

    /** Every text in this JSON that looks like an address. */
    static List<String> allIn(String json) {
        String text = json.indexOf('@') < 0 ? "" : json.replaceAll("\\\\[nrt]", " ");
        return Stream.of(IN_PROSE, AS_VALUE)
                .flatMap(pattern -> pattern.matcher(text).results().map(MatchResult::group))
                .map(found -> found.replaceFirst("^'+", ""))
                .distinct()
                .toList();
    }

    /** The database keeps only this hash of an erased person's address. */
    static String hash(String email) {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256")
                            .digest(email.toLowerCase(Locale.ROOT).getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java runtime has SHA-256", e);
        }
    }

    boolean isIn(String text) {
        return whole.matcher(text).find();
    }

    /** Whether one of the object's own fields is this address. */
    boolean isFieldOf(JsonNode payload) {
        return payload.valueStream()
                .anyMatch(
                        field -> field.isString() && field.stringValue().strip().equalsIgnoreCase(lowerCase));
    }

    String removeFrom(String text) {
        return whole.matcher(text).replaceAll(Matcher.quoteReplacement(Personal.ERASED));
    }
}
