package no.hendelse.http;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** What a servlet must do itself around an HTML form. */
public final class Forms {
    private Forms() {}

    /** Refuses a POST that may be over the limit, before the container reads all of it to find a parameter. */
    public static boolean refuseOversized(HttpServletRequest request, HttpServletResponse response) throws IOException {
        long length = request.getContentLengthLong();
        if (length > RawBody.MAX_BYTES) {
            Problem.write(response, 413, RawBody.TOO_LARGE);
            return true;
        }
        if (length < 0 && request.getHeader("Transfer-Encoding") != null) {
            Problem.write(response, 411, "A form needs a Content-Length");
            return true;
        }
        return false;
    }

    /** With the path alone. {@code sendRedirect} would add this node's scheme, which is wrong behind a proxy that ends TLS. */
    public static void redirect(HttpServletResponse response, String path) {
        response.setStatus(HttpServletResponse.SC_FOUND);
        response.setHeader("Location", path);
    }
}
