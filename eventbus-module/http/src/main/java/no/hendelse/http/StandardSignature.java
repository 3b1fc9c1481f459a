package no.hendelse.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;

/** The signature of the Standard Webhooks specification. */
public final class StandardSignature {
    public static final String SECRET_PREFIX = "whsec_";

    private StandardSignature() {}

    /** One entry of the {@code webhook-signature} header. Throws {@link IllegalArgumentException} for a secret that is not base64. */
    public static String of(String secret, String id, long epochSecond, byte[] body) {
        byte[] key = Base64.getDecoder().decode(secret.replaceFirst("^" + SECRET_PREFIX, ""));
        return "v1,"
                + Base64.getEncoder()
                        .encodeToString(Hmac.sha256(key, (id + "." + epochSecond + ".").getBytes(UTF_8), body));
    }
}
