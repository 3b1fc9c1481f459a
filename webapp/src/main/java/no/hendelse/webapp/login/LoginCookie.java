package no.hendelse.webapp.login;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.stream.Stream;

/** The admin's login: a signed expiry time, which any node with the same key can check. */
@ApplicationScoped
class LoginCookie {
    private static final Duration LIFETIME = Duration.ofHours(12);

    /** A browser shares cookies among all the stacks on one host. The key tells those apart, and is the same on all nodes of one. */
    private String name() {
        return "hendelse_login_" + HexFormat.of().formatHex(secrets.signLogin("name"), 0, 4);
    }

    @Inject
    Secrets secrets;

    void set(HttpServletRequest request, HttpServletResponse response) {
        response.addCookie(cookie(request, signed(Instant.now().plus(LIFETIME).getEpochSecond()), LIFETIME));
    }

    void clear(HttpServletRequest request, HttpServletResponse response) {
        response.addCookie(cookie(request, "", Duration.ZERO));
    }

    boolean isValid(HttpServletRequest request) {
        return Stream.ofNullable(request.getCookies())
                .flatMap(Stream::of)
                .filter(cookie -> cookie.getName().equals(name()))
                .map(Cookie::getValue)
                .filter(value -> value.matches("\\d{1,12}\\.\\w+"))
                .anyMatch(value -> {
                    long expiry = Long.parseLong(value.substring(0, value.indexOf('.')));
                    return expiry > Instant.now().getEpochSecond()
                            && MessageDigest.isEqual(
                                    value.getBytes(UTF_8), signed(expiry).getBytes(UTF_8));
                });
    }

    private String signed(long expiry) {
        return expiry + "." + HexFormat.of().formatHex(secrets.signLogin(String.valueOf(expiry)));
    }

    private Cookie cookie(HttpServletRequest request, String value, Duration lifetime) {
        Cookie cookie = new Cookie(name(), value);
        cookie.setPath("/");
        cookie.setHttpOnly(true);
        cookie.setSecure(request.isSecure());
        cookie.setMaxAge((int) lifetime.toSeconds());
        cookie.setAttribute("SameSite", "Lax");
        return cookie;
    }
}
