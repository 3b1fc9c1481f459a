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
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import no.hendelse.console.Roles;

/** A person's login: an id, an expiry time, a role and a name, signed so that any node with the same key can check it. */
@ApplicationScoped
class LoginCookie {
    private static final Duration LIFETIME = Duration.ofHours(12);
    private static final Pattern VALUE = Pattern.compile(
            "(?<claims>(?<id>[0-9a-f-]{36})\\.(?<expiry>\\d{1,12})\\.(?<role>operator|viewer)\\.(?<name>[\\w-]*))\\.\\w+");

    @Inject
    EndedLogins ended;

    @Inject
    Secrets secrets;

    void set(Caller person, HttpServletRequest request, HttpServletResponse response) {
        String claims = UUID.randomUUID() + "." + Instant.now().plus(LIFETIME).getEpochSecond()
                + (person.roles().contains(Roles.OPERATOR) ? ".operator." : ".viewer.")
                + Base64.getUrlEncoder()
                        .withoutPadding()
                        .encodeToString(person.name().getBytes(UTF_8));
        response.addCookie(cookie(request, signed(claims), LIFETIME));
    }

    /** Ends the login in this browser, and for any copy of its cookie on any node. */
    void end(HttpServletRequest request, HttpServletResponse response) {
        signedValue(request).ifPresent(value -> ended.add(value.group("id"), expiry(value)));
        response.addCookie(cookie(request, "", Duration.ZERO));
    }

    Optional<Caller> read(HttpServletRequest request) {
        return signedValue(request)
                .filter(value -> !ended.contains(value.group("id")))
                .map(value -> Caller.person(
                        new String(Base64.getUrlDecoder().decode(value.group("name")), UTF_8),
                        value.group("role").equals("operator")));
    }

    private Optional<Matcher> signedValue(HttpServletRequest request) {
        return valuesOf(request, name())
                .map(VALUE::matcher)
                .filter(value -> value.matches()
                        && expiry(value).isAfter(Instant.now())
                        && MessageDigest.isEqual(
                                value.group().getBytes(UTF_8),
                                signed(value.group("claims")).getBytes(UTF_8)))
                .findFirst();
    }

    private static Instant expiry(Matcher value) {
        return Instant.ofEpochSecond(Long.parseLong(value.group("expiry")));
    }

    static Stream<String> valuesOf(HttpServletRequest request, String name) {
        return Stream.ofNullable(request.getCookies())
                .flatMap(Stream::of)
                .filter(cookie -> cookie.getName().equals(name))
                .map(Cookie::getValue);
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
