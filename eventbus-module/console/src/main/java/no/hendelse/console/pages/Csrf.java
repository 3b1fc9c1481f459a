package no.hendelse.console.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Optional;
import java.util.stream.Stream;
import no.hendelse.bus.text.Encryption;

/**
 * Keeps another site from posting the console's forms: each must repeat a random cookie. The views keep no state, so
 * with this any node can take a form that another one rendered.
 */
final class Csrf {
    /** The request attribute that the pages put in the field of the same name. */
    private static final String NAME = "hendelse_csrf";

    private Csrf() {}

    /** Gives the browser its cookie if the browser has none. */
    static void offer(HttpServletRequest request, HttpServletResponse response) {
        request.setAttribute(NAME, token(request).orElseGet(() -> {
            Cookie cookie = new Cookie(NAME, HexFormat.of().formatHex(Encryption.randomBytes(16)));
            cookie.setPath(request.getContextPath() + "/platform");
            cookie.setHttpOnly(true);
            cookie.setSecure(request.isSecure());
            cookie.setAttribute("SameSite", "Lax");
            response.addCookie(cookie);
            return cookie.getValue();
        }));
    }

    /** The header also stops a neighbour on another port or subdomain, which could have planted the cookie. */
    static boolean isFromOurPage(HttpServletRequest request) {
        String posted = requireNonNullElse(request.getParameter(NAME), "");
        return requireNonNullElse(request.getHeader("Sec-Fetch-Site"), "same-origin")
                        .equals("same-origin")
                && token(request)
                        .filter(token -> MessageDigest.isEqual(token.getBytes(UTF_8), posted.getBytes(UTF_8)))
                        .isPresent();
    }

    private static Optional<String> token(HttpServletRequest request) {
        return Stream.ofNullable(request.getCookies())
                .flatMap(Stream::of)
                .filter(cookie -> cookie.getName().equals(NAME))
                .map(Cookie::getValue)
                .filter(value -> value.matches("\\p{XDigit}{32}"))
                .findFirst();
    }
}
