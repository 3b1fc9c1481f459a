package no.hendelse.payments;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import no.hendelse.http.Hmac;

/**
 * The {@code Stripe-Signature} header. stripe-java's own check takes the body as text and not as the bytes received,
 * accepts a timestamp in the future, and throws unchecked exceptions on a malformed header.
 */
final class StripeSignature {
    private static final Duration TOLERANCE = Duration.ofMinutes(5);

    private StripeSignature() {}

    static boolean isValid(String header, byte[] body, List<String> secrets, Instant now) {
        List<String> times = values(header, "t");
        if (times.size() != 1 || !times.get(0).matches("\\d{1,12}")) {
            return false;
        }
        String time = times.get(0);
        if (Math.abs(now.getEpochSecond() - Long.parseLong(time)) > TOLERANCE.toSeconds()) {
            return false;
        }
        List<String> signatures = values(header, "v1");
        return secrets.stream()
                .map(secret -> sign(secret, time, body))
                .anyMatch(expected ->
                        signatures.stream().anyMatch(given -> MessageDigest.isEqual(expected, given.getBytes(UTF_8))));
    }

    private static List<String> values(String header, String scheme) {
        return Stream.of(header.split(","))
                .map(String::strip)
                .filter(part -> part.startsWith(scheme + "="))
                .map(part -> part.substring(scheme.length() + 1))
                .toList();
    }

    private static byte[] sign(String secret, String time, byte[] body) {
        return HexFormat.of()
                .formatHex(Hmac.sha256(secret.getBytes(UTF_8), (time + ".").getBytes(UTF_8), body))
                .getBytes(UTF_8);
    }
}
