package no.hendelse.webapp.login;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.annotation.Priority;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import java.security.MessageDigest;
import java.util.Optional;
import java.util.stream.Stream;
import no.hendelse.bus.BusStarting;
import no.hendelse.bus.Environment;
import no.hendelse.bus.support.Setting;
import no.hendelse.http.Hmac;

/** The tokens, the admin's password and the key. None has a default. */
@ApplicationScoped
class Secrets {
    private static final int MIN_KEY_LENGTH = 32;

    private static final Setting KEY = Setting.named("secret.key");
    private static final Setting ADMIN_PASSWORD = Setting.named("admin.password");

    void check(@Observes @Priority(1) BusStarting start) {
        SingleSignOn.check();
        if (!SingleSignOn.isConfigured()) {
            ADMIN_PASSWORD.require();
        }
        Setting.named("public.url").findUrl();
        Forwarded.trustedProxies();
        if (KEY.require().length() < MIN_KEY_LENGTH) {
            throw KEY.invalid("must have at least " + MIN_KEY_LENGTH + " characters");
        }
        if (token(Environment.LIVE).require().equals(token(Environment.SANDBOX).require())) {
            throw token(Environment.SANDBOX)
                    .invalid("is the same as " + token(Environment.LIVE).variable()
                            + ". The token decides a request's environment, so each needs its own");
        }
    }

    Optional<Environment> environmentOf(String token) {
        return Stream.of(Environment.values())
                .filter(environment -> matches(token, token(environment)))
                .findFirst();
    }

    /** With single sign-on there need be none. */
    boolean hasAdmin() {
        return ADMIN_PASSWORD.find().isPresent();
    }

    boolean isAdminPassword(String password) {
        return hasAdmin() && matches(password.strip(), ADMIN_PASSWORD);
    }

    /** The password is signed too, so changing it logs everyone out. */
    byte[] signLogin(String text) {
        byte[] key = Hmac.sha256(
                KEY.require().getBytes(UTF_8), ("login:" + ADMIN_PASSWORD.find().orElse("")).getBytes(UTF_8));
        return Hmac.sha256(key, text.getBytes(UTF_8));
    }

    private static boolean matches(String given, Setting secret) {
        return MessageDigest.isEqual(given.getBytes(UTF_8), secret.require().getBytes(UTF_8));
    }

    private static Setting token(Environment environment) {
        return Setting.of(environment, "token");
    }
}
