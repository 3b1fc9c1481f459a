package no.hendelse.invoicing;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import no.hendelse.bus.Environment;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.support.Json;
import no.hendelse.bus.support.Setting;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** An environment's Peppol access point, through the HTTP API of phoss-ap. Neither environment falls back on the other's. */
record AccessPoint(Environment environment, URI url, Optional<String> token) {
    /** A submission returns only when the access point has tried the buyer's. */
    private static final Duration PATIENCE = Duration.ofSeconds(45);

    private static final int LONGEST_ERROR = 300;
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /**
     * What the access point says of a submission.
     *
     * @param isFinal false while it may have more to say
     */
    record Report(Transport.State state, @Nullable String error, boolean isFinal) {}

    static Optional<AccessPoint> of(Environment environment) {
        return Setting.of(environment, "peppol.url")
                .findUrl()
                .map(url -> new AccessPoint(
                        environment,
                        url,
                        Setting.of(environment, "peppol.token").find()));
    }

    /** One phoss-ap serves either the real network or the test network, so the environments cannot share one. */
    static void requireApart() {
        Optional<String> live = of(Environment.LIVE).map(AccessPoint::server);
        if (live.isPresent() && live.equals(of(Environment.SANDBOX).map(AccessPoint::server))) {
            throw Setting.of(Environment.SANDBOX, "peppol.url")
                    .invalid("is live's access point. Sandbox needs one on Peppol's test network, or none");
        }
    }

    private String server() {
        String usualPort = url.getScheme().equalsIgnoreCase("https") ? ":443$" : ":80$";
        return url.getAuthority().toLowerCase(Locale.ROOT).replaceFirst(usualPort, "") + url.getPath();
    }

    /** Empty if the access point has no such submission. */
    Optional<Report> report(UUID submission) throws IOException, InterruptedException {
        HttpResponse<String> answer = send(request("/api/outbound/status/" + submission + "?includeArchive=true"));
        if (answer.statusCode() == 404) {
            return Optional.empty();
        }
        if (answer.statusCode() != 200) {
            throw unexpected(answer);
        }
        JsonNode json = Json.MAPPER.readTree(answer.body());
        String status = json.path("status").asString("");
        // The buyer's access point may follow its receipt with a message-level status, which can be a rejection.
        String verdict = json.path("mlsStatus").asString("");
        String error = json.path("errorDetails").asString("");
        return Optional.of(
                switch (status) {
                    case "pending", "sending", "failed" ->
                        new Report(Transport.State.HANDED_OVER, error.isEmpty() ? null : brief(error), false);
                    case "sent" ->
                        verdict.equals("received_re")
                                ? failure("The buyer's access point has rejected the document")
                                : new Report(Transport.State.DELIVERED, null, !verdict.equals("pending"));
                    case "rejected", "permanently_failed" ->
                        failure("The access point has given up: " + brief(error.isEmpty() ? status : error));
                    default ->
                        throw new IOException("The access point reports the unknown status '" + brief(status) + "'");
                });
    }

    /** phoss-ap would send a second submission with the same id too, so ask for its {@link #report} first. */
    Report submit(UUID submission, String seller, String buyer, byte[] xml) throws IOException, InterruptedException {
        requireOwnNetwork();
        HttpResponse<String> answer = send(request("/api/outbound/submit-auto/%s/%s/NO?sbdhInstanceID=%s"
                        .formatted(participant(seller), participant(buyer), submission))
                .header("Content-Type", "application/xml")
                .POST(HttpRequest.BodyPublishers.ofByteArray(xml)));
        return switch (answer.statusCode()) {
            // With 422 the access point has stored the document, and its first try has failed.
            case 200, 422 -> new Report(Transport.State.HANDED_OVER, null, false);
            case 400, 413 ->
                failure("The access point refuses the document with " + answer.statusCode() + ": "
                        + brief(answer.body()));
            default -> throw unexpected(answer);
        };
    }

    /** The access point's status page names its network, unless its owner has turned the page off. */
    private void requireOwnNetwork() throws IOException, InterruptedException {
        HttpResponse<String> answer = send(request("/management/status"));
        String stage = answer.statusCode() == 200
                        && answer.body().stripLeading().startsWith("{")
                ? Json.MAPPER.readTree(answer.body()).path("peppol.stage").asString("")
                : "";
        if (!stage.isEmpty() && stage.equalsIgnoreCase("test") != (environment == Environment.SANDBOX)) {
            throw new PermanentFailure(
                    Setting.of(environment, "peppol.url").variable() + " is an access point on Peppol's " + brief(stage)
                            + " network, so it gets no document from " + environment.id());
        }
    }

    private static String participant(String organisationNumber) {
        return "iso6523-actorid-upis::0192:" + organisationNumber;
    }

    private HttpRequest.Builder request(String path) {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(URI.create(url + path)).timeout(PATIENCE).header("Accept", "application/json");
        token.ifPresent(secret -> request.header("X-Token", secret));
        return request;
    }

    private HttpResponse<String> send(HttpRequest.Builder request) throws IOException, InterruptedException {
        try {
            return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw new IOException("The access point at " + url.getHost() + " does not answer: " + e, e);
        }
    }

    private IOException unexpected(HttpResponse<String> answer) {
        return new IOException("The access point answers " + answer.statusCode()
                + switch (answer.statusCode()) {
                    case 401 ->
                        ". Check " + Setting.of(environment, "peppol.token").variable();
                    case 404 ->
                        ". Its sending is turned off, or "
                                + Setting.of(environment, "peppol.url").variable() + " is not its address";
                    default -> "";
                });
    }

    private static Report failure(String why) {
        return new Report(Transport.State.FAILED, why, true);
    }

    private static String brief(String text) {
        return text.codePoints()
                .limit(LONGEST_ERROR)
                .map(letter -> Character.isISOControl(letter) ? ' ' : letter)
                .mapToObj(Character::toString)
                .collect(Collectors.joining())
                .strip();
    }
}
