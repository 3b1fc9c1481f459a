package no.hendelse.bus.endpoints;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLDecoder;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Hides a URL's query, which may hold a secret, in a reply that repeats it. A receiver's 404 page often does. */
final class QueryMask {
    private static final String MASK = "***";

    /** A shorter value would be found inside innocent words. */
    private static final int SHORTEST_ALONE = 4;

    private QueryMask() {}

    static String hide(URI url, String reply) {
        if (url.getRawQuery() == null) {
            return reply;
        }
        List<String> values = Stream.of(url.getRawQuery().split("&"))
                .map(pair -> URLDecoder.decode(pair.substring(pair.indexOf('=') + 1), UTF_8))
                .filter(value -> value.length() >= SHORTEST_ALONE)
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
        String hidden = reply.replaceAll("(?i)(\\?|%3F)[^\\s\"<]+", "?…");
        for (String value : values) {
            hidden = hide(value, hidden);
        }
        return hidden;
    }

    /** Only a reply's start is kept, so it may end in the middle of the value. */
    private static String hide(String value, String reply) {
        List<String> letters = value.codePoints().mapToObj(QueryMask::spellings).toList();
        String spelling = IntStream.range(0, letters.size())
                .mapToObj(i -> i < SHORTEST_ALONE ? letters.get(i) : "(?:" + letters.get(i) + "|\\z)")
                .collect(Collectors.joining());
        return reply.replaceAll(spelling, MASK);
    }

    /** A sign may come as it is, escaped as in JSON, as an HTML entity, or percent-encoded once or twice. */
    private static String spellings(int letter) {
        String plain = Character.toString(letter);
        if (letter < 128 && Character.isLetterOrDigit(letter)) {
            return plain;
        }
        boolean space = letter == ' ' || letter == '+';
        return "(?:(?:%(?:25)?\\p{XDigit}{2}){" + plain.getBytes(UTF_8).length + "}|&#?\\w+;|(?:\\\\u\\p{XDigit}{4}){"
                + plain.length() + "}|\\\\?" + (space ? "[ +]" : Pattern.quote(plain)) + ")";
    }
}
