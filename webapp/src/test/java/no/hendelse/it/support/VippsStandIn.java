package no.hendelse.it.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import no.hendelse.launcher.demo.StandIn;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Vipps MobilePay's access token, ePayment and Report APIs, and their callbacks, as the published specification has them. */
public final class VippsStandIn extends StandIn {
    public static final Map<String, String> SETTINGS = Map.of(
            "CLIENT_ID",
            "client",
            "CLIENT_SECRET",
            "hush-client-secret",
            "SUBSCRIPTION_KEY",
            "hush-subscription-key",
            "MSN",
            "123456",
            // Like a real one, it looks as if it should be decoded.
            "WEBHOOK_SECRET",
            "c2VjcmV0Lw==");

    public final VippsLedgerStandIn ledger = new VippsLedgerStandIn();

    private final Map<String, String> descriptions = new HashMap<>();
    private final Map<String, List<ObjectNode>> logs = new HashMap<>();
    private final Map<String, Answered> answered = new HashMap<>();
    private int tokens;
    private String token = "";

    private record Answered(String request, Answer answer) {}

    public VippsStandIn() throws IOException {}

    public static Answer problem(int status, String title) {
        return new Answer(status, Map.of("title", title, "status", status));
    }

    /** A 400 with one of Vipps's error codes. */
    public static Answer refusal(String code) {
        return new Answer(
                400,
                Map.of(
                        "title",
                        "Refused",
                        "status",
                        400,
                        "extraDetails",
                        List.of(Map.of("name", "ErrorCode", "reason", code))));
    }

    @Override
    protected synchronized Answer answer(Request request) {
        if (!has(request, "Ocp-Apim-Subscription-Key", "SUBSCRIPTION_KEY")
                || !has(request, "Merchant-Serial-Number", "MSN")) {
            return problem(401, "Wrong subscription key or sales unit");
        }
        if (request.line().equals("POST /accesstoken/get")
                && has(request, "client_id", "CLIENT_ID")
                && has(request, "client_secret", "CLIENT_SECRET")) {
            token = token.isEmpty() ? "token-" + ++tokens : token;
            return new Answer(200, Map.of("access_token", token, "expires_in", "3600"));
        }
        if (token.isEmpty() || !request.header("Authorization").equals("Bearer " + token)) {
            return problem(401, "Wrong token");
        }
        if (request.method().equals("GET")) {
            return request.line().contains("/ledgers") ? ledger.answer(request.uri()) : route(request, null);
        }
        String key = request.header("Idempotency-Key");
        if (key.isEmpty() || key.length() > 50) {
            return problem(400, "Idempotency-Key must have 1 to 50 characters");
        }
        Answered first = answered.computeIfAbsent(key, fresh -> new Answered(request.body(), route(request, key)));
        return first.request().equals(request.body()) ? first.answer() : problem(409, "Another request has that key");
    }

    private static boolean has(Request request, String header, String setting) {
        return request.header(header).equals(SETTINGS.get(setting));
    }

    private Answer route(Request request, String key) {
        JsonNode body = JsonMapper.shared().readTree(request.body());
        if (request.line().equals("POST /epayment/v1/payments")) {
            return create(body, key);
        }
        String reference = request.uri().getPath().split("/", -1)[4];
        if (!logs.containsKey(reference)) {
            return problem(404, "No such payment");
        }
        long amount = body.at("/modificationAmount/value").asLong(0);
        boolean done = switch (request.line().replace("/epayment/v1/payments/" + reference, "")) {
            case "GET ", "GET /events" -> true;
            case "POST /capture" -> capture(reference, amount, key);
            case "POST /refund" -> refund(reference, amount, key);
            case "POST /cancel" -> cancel(reference, key);
            default -> false;
        };
        if (!done) {
            return problem(400, "Not possible for this payment");
        }
        return new Answer(
                200, request.line().endsWith("/events") ? List.copyOf(logs.get(reference)) : payment(reference));
    }

    private Answer create(JsonNode body, String key) {
        String reference = body.path("reference").asString("");
        if (!reference.matches("[a-zA-Z0-9-]{8,50}")
                || logs.containsKey(reference)
                || !body.at("/amount/currency").asString("").equals("NOK")
                || body.at("/amount/value").asLong(0) < 100
                || !body.at("/paymentMethod/type").asString("").equals("WALLET")
                || !body.path("userFlow").asString("").equals("WEB_REDIRECT")
                || body.path("paymentDescription").asString("").length() > 100
                || !body.hasNonNull("returnUrl")) {
            return problem(400, "Invalid payment");
        }
        descriptions.put(reference, body.path("paymentDescription").asString(""));
        logs.put(reference, new ArrayList<>());
        log(reference, "CREATED", body.at("/amount/value").asLong(), key);
        return new Answer(201, Map.of("reference", reference, "redirectUrl", redirectUrl(reference)));
    }

    private Map<String, Object> payment(String reference) {
        return Map.of(
                "reference",
                reference,
                "state",
                state(reference),
                "amount",
                nok(sum(reference, "CREATED")),
                "redirectUrl",
                redirectUrl(reference),
                "aggregate",
                Map.of(
                        "authorizedAmount",
                        nok(sum(reference, "AUTHORIZED")),
                        "capturedAmount",
                        nok(sum(reference, "CAPTURED")),
                        "refundedAmount",
                        nok(sum(reference, "REFUNDED")),
                        "cancelledAmount",
                        nok(sum(reference, "CANCELLED"))));
    }

    /** It stays AUTHORIZED after a capture, a refund or a cancellation. */
    private String state(String reference) {
        List<ObjectNode> log = logs.get(reference);
        return log.get(Math.min(1, log.size() - 1)).required("name").asString();
    }

    /** What the booker does, or fails to: AUTHORIZED, ABORTED or EXPIRED. */
    public synchronized boolean decide(String reference, String outcome) {
        return state(reference).equals("CREATED") && log(reference, outcome, sum(reference, "CREATED"), null);
    }

    /** With no key, it is done in the portal. */
    public synchronized boolean capture(String reference, long amount, String key) {
        return amount > 0 && amount <= reserved(reference) && log(reference, "CAPTURED", amount, key);
    }

    public synchronized boolean refund(String reference, long amount, String key) {
        return amount > 0 && amount <= left(reference) && log(reference, "REFUNDED", amount, key);
    }

    private boolean cancel(String reference, String key) {
        return decide(reference, "TERMINATED")
                || (reserved(reference) > 0 && log(reference, "CANCELLED", reserved(reference), key));
    }

    private long reserved(String reference) {
        return sum(reference, "AUTHORIZED") - sum(reference, "CAPTURED") - sum(reference, "CANCELLED");
    }

    /** What has been captured, less what has been refunded. */
    public synchronized long left(String reference) {
        return sum(reference, "CAPTURED") - sum(reference, "REFUNDED");
    }

    public synchronized List<String> history(String reference) {
        return logs.get(reference).stream()
                .map(event -> event.required("name").asString())
                .toList();
    }

    /** What the booker sees in the app. */
    public synchronized String description(String reference) {
        return descriptions.get(reference);
    }

    public synchronized void forgetKeys() {
        answered.clear();
    }

    /** Returns how many there have been. */
    public synchronized int revokeToken() {
        token = "";
        return tokens;
    }

    /** Of the operations with this name, such as CAPTURED. */
    public synchronized long sum(String reference, String name) {
        return logs.get(reference).stream()
                .filter(event -> event.required("name").asString().equals(name))
                .mapToLong(event -> event.at("/amount/value").asLong())
                .sum();
    }

    private boolean log(String reference, String name, long amount, String key) {
        ObjectNode event = JsonMapper.shared()
                .createObjectNode()
                .put("reference", reference)
                .put("pspReference", UUID.randomUUID().toString())
                .put("name", name)
                .put("timestamp", Instant.now().toString())
                .put("idempotencyKey", key)
                .put("success", true)
                .set("amount", JsonMapper.shared().valueToTree(nok(amount)));
        if (name.equals("CAPTURED") || name.equals("REFUNDED")) {
            ledger.add(
                    name.equals("CAPTURED") ? "capture" : "refund",
                    name.equals("CAPTURED") ? amount : -amount,
                    reference);
        }
        announce(event.deepCopy().put("msn", SETTINGS.get("MSN")).toString());
        return logs.get(reference).add(event);
    }

    private static Map<String, Object> nok(long amount) {
        return Map.of("currency", "NOK", "value", amount);
    }

    private static String redirectUrl(String reference) {
        return "https://vipps.example/pay?token=" + reference;
    }

    /** The headers of a callback to the registered address, as names and values in turn. */
    public static String[] signature(String body, URI registered) {
        String date = DateTimeFormatter.RFC_1123_DATE_TIME.format(OffsetDateTime.now(ZoneOffset.UTC));
        String hash;
        try {
            hash = Base64.getEncoder()
                    .encodeToString(MessageDigest.getInstance("SHA-256").digest(body.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
        byte[] signature = hmac(
                SETTINGS.get("WEBHOOK_SECRET"),
                "POST\n" + registered.getPath() + "\n" + date + ";" + registered.getAuthority() + ";" + hash);
        return new String[] {
            "x-ms-date",
            date,
            "x-ms-content-sha256",
            hash,
            "Authorization",
            "HMAC-SHA256 SignedHeaders=x-ms-date;host;x-ms-content-sha256&Signature="
                    + Base64.getEncoder().encodeToString(signature)
        };
    }
}
