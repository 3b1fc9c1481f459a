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
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import no.hendelse.console.Roles;

/** A person's login: an expiry time, a role and a name, signed so that any node with the same key can check it. */
@ApplicationScoped
class LoginCookie {
    private static final Duration LIFETIME = Duration.ofHours(12);
    private static final Pattern VALUE = Pattern.compile("((\\d{1,12})\\.(operator|viewer)\\.([\\w-]*))\\.\\w+");

    @Inject
    Secrets secrets;

    void set(Caller person, HttpServletRequest request, HttpServletResponse response) {
        String claims = Instant.now().plus(LIFETIME).getEpochSecond()
                + (person.roles().contains(Roles.OPERATOR) ? ".operator." : ".viewer.")
                + Base64.getUrlEncoder()
                        .withoutPadding()
                        .encodeToString(person.name().getBytes(UTF_8));
        response.addCookie(cookie(request, signed(claims), LIFETIME));
    }

    void clear(HttpServletRequest request, HttpServletResponse response) {
        response.addCookie(cookie(request, "", Duration.ZERO));
    }

    Optional<Caller> read(HttpServletRequest request) {
        return Stream.ofNullable(request.getCookies())
                .flatMap(Stream::of)
                .filter(cookie -> cookie.getName().equals(name()))
                .map(cookie -> VALUE.matcher(cookie.getValue()))
                .filter(value -> value.matches()
                        && Long.parseLong(value.group(2)) > Instant.now().getEpochSecond()
                        && MessageDigest.isEqual(
                                value.group().getBytes(UTF_8),
                                signed(value.group(1)).getBytes(UTF_8)))
                .map(value -> Caller.person(
                        new String(Base64.getUrlDecoder().decode(value.group(4)), UTF_8),
                        value.group(3).equals("operator")))
                .findFirst();
    }

    /** A browser shares cookies among all the stacks on one host. The key tells those apart, and is the same on all nodes of one. */
    private String name() {
        return "hendelse_login_" + HexFormat.of().formatHex(secrets.signLogin("name"), 0, 4);
    }

    private String signed(String claims) {
        return claims + "." + HexFormat.of().formatHex(secrets.signLogin(claims));
    }

    private Cookie cookie(HttpServletRequest request, String value, Duration lifetime) {
        return cookie(request, name(), value, lifetime);
    }

    static Cookie cookie(HttpServletRequest request, String name, String value, Duration lifetime) {
        Cookie cookie = new Cookie(name, value);
        cookie.setPath("/");
        cookie.setHttpOnly(true);
        cookie.setSecure(request.isSecure());
        cookie.setMaxAge((int) lifetime.toSeconds());
        cookie.setAttribute("SameSite", "Lax");
        return cookie;
    }
}
