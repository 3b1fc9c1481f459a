package no.hendelse.http;

import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;

/** A request's bytes, up to the limit. */
public final class RawBody {
    public static final int MAX_BYTES = 1 << 20;
    public static final String TOO_LARGE = "The body is larger than the limit of " + MAX_BYTES + " bytes";

    private RawBody() {}

    public static byte[] read(HttpServletRequest request) {
        try {
            if (request.getContentLengthLong() <= MAX_BYTES) {
                byte[] body = request.getInputStream().readNBytes(MAX_BYTES + 1);
                if (body.length <= MAX_BYTES) {
                    return body;
                }
            }
        } catch (IOException e) {
            throw Problem.badRequest("The body could not be read to its end");
        }
        throw new Problem(413, TOO_LARGE);
    }
}
