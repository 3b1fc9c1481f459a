package no.hendelse.it.app;

import static java.util.Objects.requireNonNull;
import static no.hendelse.it.app.ApplicationTestBase.address;
import static no.hendelse.it.app.ApplicationTestBase.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import no.hendelse.bus.internal.admin.DeliveryState;
import no.hendelse.it.support.Checkout;
import tools.jackson.databind.JsonNode;

/** The addresses of every list with each of its filters, and of every page. A filter gets values that match many rows, few and none. */
final class Readings {
    private static final String PAGES =
            "eventbus-module/console/src/main/resources/META-INF/resources/platform/event-bus";
    private static final Set<String> NO_FILTERS = Set.of("limit", "cursor", "order", "reveal", "reason");

    private final int bookings;
    private final Map<String, List<String>> values = new HashMap<>();

    /** The placeholders in braces stand for what differs between two sizes of history. */
    Readings(int bookings) {
        this.bookings = bookings;
        List<String> tenants = List.of(History.LARGE_TENANT, "town-7", "nobody");
        values.put("q", List.of("{booking}", "pi_{booking}", "{event}", History.LARGE_TENANT, "town-7", "nothing"));
        values.put("topic", List.of("booking.created", "payout.completed", "mfa.required"));
        values.put("key", List.of("{booking}", "nothing"));
        values.put("tenantId", tenants);
        values.put("correlationId", List.of("{event}"));
        values.put("since", List.of("{middle}", "2001-01-01", "2100-01-01"));
        values.put("until", values.get("since"));
        values.put(
                "state",
                Stream.of(DeliveryState.values()).map(DeliveryState::id).toList());
        values.put("subscriber", List.of("audit", "batch", "gdpr"));
        values.put("cause", List.of("0123456789ab"));
        values.put("bookingId", List.of("{booking}"));
        values.put(
                "recipient", List.of("tenant:" + History.LARGE_TENANT, "person-9@example.com", "nobody@example.com"));
        values.put("operator", List.of("admin", "nobody"));
        values.put("action", List.of("retry", "rebuild"));
    }

    /** From the OpenAPI document, so a new filter fails here until it has values. Routes with an id are the visits' to call. */
    List<String> ofTheApi() {
        JsonNode document = sandbox.get("/openapi?format=json").json();
        List<String> all = new ArrayList<>();
        document.required("paths").forEachEntry((path, route) -> {
            List<String> names = route.at("/get/parameters")
                    .valueStream()
                    .map(one -> one.has("$ref")
                            ? document.at(one.required("$ref").asString().substring(1))
                            : one)
                    .map(one -> one.required("name").asString())
                    .toList();
            if (path.contains("{") || !route.has("get")) {
                return;
            }
            if (!names.contains("limit")) {
                all.add(path);
                return;
            }
            all.add(path + "?limit=1000");
            Stream.concat(
                            Stream.of(""),
                            names.stream()
                                    .filter(name -> !NO_FILTERS.contains(name))
                                    .flatMap(this::filters))
                    .forEach(filter -> Stream.of("asc", "desc")
                            .forEach(order -> all.add(path + "?limit=20&order=" + order + filter)));
        });
        return all;
    }

    private Stream<String> filters(String name) {
        return requireNonNull(values.get(name), name).stream().map(value -> "&" + name + "=" + value);
    }

    /** From the console's folder of pages. */
    List<String> ofTheConsole() throws IOException {
        Map<String, List<String>> queries = Map.of(
                "event",
                List.of("&id={event}"),
                "events",
                Stream.of("q", "tenantId", "until").flatMap(this::filters).toList(),
                "deliveries",
                Stream.of("state", "subscriber", "tenantId")
                        .flatMap(this::filters)
                        .toList(),
                "dead-letters",
                filters("tenantId").toList(),
                "confirm",
                List.of("&do=replay&all=true"),
                // The visits open this page, for their own endpoints.
                "endpoint",
                List.of(),
                "latency",
                List.of("&subscriber=audit&range=day"),
                "warnings",
                List.of("&kind=unpaid"));
        return pages().stream()
                .flatMap(
                        page -> queries.getOrDefault(page, List.of("")).stream().map(query -> address(page, query)))
                .toList();
    }

    /** The overview's name is empty. */
    static List<String> pages() throws IOException {
        try (Stream<Path> files = Files.list(Checkout.ROOT.resolve(PAGES))) {
            return Stream.concat(
                            Stream.of(""),
                            files.map(file -> file.getFileName().toString().replace(".xhtml", ""))
                                    .sorted())
                    .toList();
        }
    }

    String fill(String address) throws SQLException {
        return address.replace("{booking}", History.booking(bookings / 2))
                .replace("{event}", History.firstEventOf(bookings / 2))
                .replace(
                        "{middle}",
                        Instant.now()
                                .minus(Duration.ofDays(1).multipliedBy(bookings).dividedBy(2 * 274))
                                .toString());
    }
}
