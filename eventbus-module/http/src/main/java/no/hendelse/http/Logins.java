package no.hendelse.http;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;

/** Asks for the host's login from inside a resource. A constraint in a descriptor cannot know the host's application path. */
public final class Logins {
    private Logins() {}

    /** Returns the caller's name. If there is no caller, the host's login has answered with its challenge. */
    public static String require(HttpServletRequest request, HttpServletResponse response) {
        try {
            if (request.getUserPrincipal() == null) {
                request.authenticate(response);
            }
        } catch (ServletException noLogin) {
            // The host has no mechanism, or that has failed. Either way there is no caller.
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Optional.ofNullable(request.getUserPrincipal())
                .orElseThrow(() -> new Problem(401, "This needs a login"))
                .getName();
    }
}
