package no.hendelse.http;

import static java.util.Objects.requireNonNull;

import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import no.hendelse.bus.operations.InvalidRequest;
import no.hendelse.bus.operations.Window;

/** A list request's parameters. An unknown one is refused, since a misspelt filter would silently list everything. */
public final class Query {
    private static final List<String> PAGING = List.of("limit", "cursor", "order");
    private static final int DEFAULT_LIMIT = 100;

    private enum Direction {
        ASC,
        DESC
    }

    private final MultivaluedMap<String, String> parameters;

    public Query(UriInfo uri, String... filters) {
        parameters = uri.getQueryParameters();
        List<String> allowed =
                Stream.concat(Stream.of(filters), PAGING.stream()).toList();
        for (String name : parameters.keySet()) {
            if (!name.isEmpty() && !allowed.contains(name)) {
                throw Problem.badRequest(
                        name + " is not a known parameter; the parameters are " + String.join(", ", allowed));
            }
        }
    }

    public Optional<String> text(String name) {
        return Input.optional(name, parameters.getFirst(name));
    }

    public boolean flag(String name) {
        String text = text(name).orElse("false");
        if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
            throw Problem.badRequest(name + " must be true or false");
        }
        return Boolean.parseBoolean(text);
    }

    public Window window() {
        return window(DEFAULT_LIMIT);
    }

    public Window window(int defaultLimit) {
        boolean descending = text("order")
                .map(text -> Input.choice("order", text, Direction.class) == Direction.DESC)
                .orElse(false);
        try {
            return new Window(
                    text("limit").map(Integer::parseInt).orElse(defaultLimit),
                    text("cursor").orElse(null),
                    descending);
        } catch (NumberFormatException e) {
            throw Problem.badRequest("limit must be a whole number between 1 and " + Window.MAX_LIMIT);
        } catch (InvalidRequest e) {
            throw Problem.badRequest(requireNonNull(e.getMessage()));
        }
    }
}
