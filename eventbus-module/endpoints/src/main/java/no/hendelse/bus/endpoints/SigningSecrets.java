package no.hendelse.bus.endpoints;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import no.hendelse.bus.operations.InvalidRequest;
import no.hendelse.bus.spi.Sql;
import no.hendelse.bus.spi.stored.StoredSubscribers;
import no.hendelse.bus.support.Setting;
import no.hendelse.bus.text.Encryption;
import no.hendelse.http.Hmac;
import no.hendelse.http.StandardSignature;

/** The endpoints' secrets, encrypted with a key that follows from {@code hendelse.secret.key}. Its methods work in the caller's transaction. */
final class SigningSecrets {
    private static final Setting KEY = Setting.named("secret.key");

    /** The signatures of this many secrets fill a kilobyte, which any server takes in a header. */
    private static final int MOST = 20;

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
            where endpoint = :endpoint and expires_at > statement_timestamp() order by id desc""";

    private static final String ENDINGS = """
            select expires_at from eventbus.endpoint_secrets
            where endpoint = :endpoint and expires_at > statement_timestamp() and isfinite(expires_at) order by 1""";

    /** The lock makes rotations take turns, so that each counts the one before it. */
    private static final String LOCK = "select from eventbus.endpoints where id = :endpoint for no key update";

    private SigningSecrets() {}

    static void requireKey() {
        if (KEY.find().filter(key -> key.length() >= 32).isEmpty()) {
            throw new InvalidRequest(KEY.variable()
                    + " must be set, to at least 32 characters. Endpoints' secrets are encrypted with it");
        }
    }

    /** Refuses a rotation that would leave too many secrets signing, and returns how many sign now. */
    static int requireRoom(StoredSubscribers store, long endpoint, Duration overlap) {
        requireKey();
        int signing = stored(store, endpoint).size();
        if (signing >= MOST && !overlap.isZero()) {
            throw new InvalidRequest(
                    "overlap must be 0s while " + MOST + " secrets sign the requests, which is the limit."
                            + " That ends them all. Otherwise wait until an earlier overlap has ended");
        }
        return signing;
    }

    /** Makes a new secret. The earlier secrets sign beside it for the overlap, unless they expire sooner. */
    static String rotate(StoredSubscribers store, long endpoint, Duration overlap) {
        store.sql(LOCK).with("endpoint", endpoint).run();
        requireRoom(store, endpoint, overlap);
        String secret =
                StandardSignature.SECRET_PREFIX + Base64.getEncoder().encodeToString(Encryption.randomBytes(32));
        store.sql(ROTATE)
                .with("endpoint", endpoint)
                .with("overlap_ms", overlap.toMillis())
                .with("encrypted", Encryption.encrypt(key(), secret))
                .update();
        return secret;
    }

    /** The secrets that sign requests now, newest first. */
    static List<String> valid(StoredSubscribers store, long endpoint) {
        return stored(store, endpoint).stream()
                .map(stored -> Encryption.decrypt(key(), stored)
                        .orElseThrow(() -> new InvalidRequest("The endpoint's secret was stored under another "
                                + KEY.variable() + ". Restore that, or rotate the secret with no overlap")))
                .toList();
    }

    static List<Instant> endings(StoredSubscribers store, long endpoint) {
        return store.sql(ENDINGS).with("endpoint", endpoint).list(row -> Sql.instant(row, "expires_at"));
    }

    private static List<byte[]> stored(StoredSubscribers store, long endpoint) {
        return store.sql(VALID).with("endpoint", endpoint).list(row -> row.getBytes(1));
    }

    private static byte[] key() {
        return Hmac.sha256(KEY.require().getBytes(UTF_8), "endpoint secrets".getBytes(UTF_8));
    }
}
