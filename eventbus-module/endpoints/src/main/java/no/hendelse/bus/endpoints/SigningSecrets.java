package no.hendelse.bus.endpoints;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.operations.InvalidRequest;
import no.hendelse.bus.support.Setting;
import no.hendelse.http.Hmac;
import no.hendelse.http.StandardSignature;

/** The endpoints' secrets, encrypted with a key that follows from {@code hendelse.secret.key}. Its methods work in the caller's transaction. */
final class SigningSecrets {
    private static final Setting KEY = Setting.named("secret.key");
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int NONCE_BYTES = 12;

    private static final String ROTATE = """
            with expired as (
                delete from eventbus.endpoint_secrets where endpoint = :endpoint and expires_at <= statement_timestamp()
            ), spent as (
                -- Or repeating the request that made the endpoint would show the new secret.
                update eventbus.endpoints set request = ''
                where id = :endpoint and exists (select from eventbus.endpoint_secrets where endpoint = :endpoint)
            ), expiring as (
                update eventbus.endpoint_secrets
                set expires_at = least(expires_at, statement_timestamp() + :overlap_ms::bigint * interval '1 millisecond')
                where endpoint = :endpoint and expires_at > statement_timestamp()
            )
            insert into eventbus.endpoint_secrets (endpoint, encrypted) values (:endpoint, :encrypted)""";

    private static final String VALID = """
            select encrypted from eventbus.endpoint_secrets
            where endpoint = :endpoint and expires_at > statement_timestamp() order by id desc limit 5""";

    private SigningSecrets() {}

    /** Makes a new one. The earlier ones sign beside it for the overlap. */
    static String rotate(Database database, long endpoint, Duration overlap) {
        if (KEY.find().filter(key -> key.length() >= 32).isEmpty()) {
            throw new InvalidRequest(KEY.variable()
                    + " must be set, to at least 32 characters. Endpoints' secrets are encrypted with it");
        }
        String secret = StandardSignature.SECRET_PREFIX + Base64.getEncoder().encodeToString(random(32));
        byte[] nonce = random(NONCE_BYTES);
        byte[] sealed = crypt(Cipher.ENCRYPT_MODE, nonce, secret.getBytes(UTF_8));
        database.sql(ROTATE)
                .with("endpoint", endpoint)
                .with("overlap_ms", overlap.toMillis())
                .with(
                        "encrypted",
                        ByteBuffer.allocate(NONCE_BYTES + sealed.length)
                                .put(nonce)
                                .put(sealed)
                                .array())
                .update();
        return secret;
    }

    /** The newest first. */
    static List<String> valid(Database database, long endpoint) {
        return database.sql(VALID).with("endpoint", endpoint).list(row -> row.getBytes(1)).stream()
                .map(stored -> new String(
                        crypt(
                                Cipher.DECRYPT_MODE,
                                Arrays.copyOf(stored, NONCE_BYTES),
                                Arrays.copyOfRange(stored, NONCE_BYTES, stored.length)),
                        UTF_8))
                .toList();
    }

    private static byte[] crypt(int mode, byte[] nonce, byte[] input) {
        try {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            cipher.init(
                    mode,
                    new SecretKeySpec(
                            Hmac.sha256(KEY.require().getBytes(UTF_8), "endpoint secrets".getBytes(UTF_8)), "AES"),
                    new GCMParameterSpec(128, nonce));
            return cipher.doFinal(input);
        } catch (GeneralSecurityException e) {
            throw new InvalidRequest("The endpoint's secret was stored under another " + KEY.variable()
                    + ". Restore that, or rotate the secret with no overlap");
        }
    }

    private static byte[] random(int count) {
        byte[] bytes = new byte[count];
        RANDOM.nextBytes(bytes);
        return bytes;
    }
}
