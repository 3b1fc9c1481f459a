package no.hendelse.platform;

import jakarta.ws.rs.core.Response;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Answers that are too large for the heap. */
public final class Downloads {
    private Downloads() {}

    /** Writes the content. It may close the stream. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /**
     * Writes all of it to a temporary file before any is sent. So a failure is an error and not a short file, the client
     * knows the length, and a slow client holds no database connection.
     */
    public static Response.ResponseBuilder whole(String mediaType, Content content) throws IOException {
        Path file = Files.createTempFile("hendelse", null);
        try {
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
                content.writeTo(out);
            }
            // The open stream can still read it once it is deleted.
            return Response.ok(Files.newInputStream(file), mediaType)
                    .header("Content-Length", Files.size(file))
                    .header("Cache-Control", "no-store");
        } finally {
            Files.delete(file);
        }
    }
}
