package no.hendelse.launcher.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.net.URLDecoder;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Enough of Stripe for the demo and the tests: intents, refunds, disputes, a balance, idempotency keys and signed webhooks. */
public final class StripeStandIn extends StandIn {
    public final StripeBalanceStandIn balance = new StripeBalanceStandIn();

    private final Function<Call, Answer> creation;
    private final Map<String, ObjectNode> intents = new HashMap<>();
    private final Map<String, ObjectNode> refunds = new LinkedHashMap<>();
    private final Map<String, ObjectNode> disputes = new LinkedHashMap<>();
    private final Map<String, Answer> answered = new HashMap<>();

    /** A request to create an intent. */
    public record Call(String apiKey, String idempotencyKey, Map<String, String> form) {
        public String bookingId() {
            return form.getOrDefault("metadata[hendelse_booking_id]", "");
        }
    }

    /** The function names each new intent with {@link #created}, or refuses it. */
    public StripeStandIn(Function<Call, Answer> creation) throws IOException {
        this.creation = creation;
    }

    public static Answer created(String id) {
        return new Answer(200, newIntent(id));
    }

    public static Answer outage() {
        return new Answer(
                500,
                Map.of("error", Map.of("type", "api_error", "message", "The stand-in for Stripe is having an outage")));
    }

    public static Answer refusal(int status, String code) {
        return new Answer(
                status, Map.of("error", Map.of("type", "invalid_request_error", "code", code, "message", code)));
    }

    @Override
    protected Answer answer(Request request) {
        Map<String, String> form = Stream.of(
                        (request.body() + requireNonNullElse(request.uri().getRawQuery(), "")).split("&"))
                .filter(pair -> pair.contains("="))
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.toMap(
                        pair -> URLDecoder.decode(pair[0], UTF_8), pair -> URLDecoder.decode(pair[1], UTF_8)));
        String key = request.header("Idempotency-Key");
        if (request.line().equals("POST /v1/payment_intents")) {
            return remember(
                    creation.apply(new Call(request.header("Authorization").replace("Bearer ", ""), key, form)), form);
        }
        synchronized (this) {
            return key.isEmpty() ? route(request, form) : answered.computeIfAbsent(key, first -> route(request, form));
        }
    }

    private synchronized Answer remember(Answer answer, Map<String, String> form) {
        if (answer.body() instanceof ObjectNode intent) {
            intent.put("amount", Long.parseLong(form.getOrDefault("amount", "")))
                    .put("currency", form.get("currency"))
                    .set("metadata", metadata(form));
            intents.put(intent.required("id").asString(), intent.deepCopy());
        }
        return answer;
    }

    private Answer route(Request request, Map<String, String> form) {
        String[] path = request.uri().getPath().split("/", -1);
        String intentId = path.length > 3 ? path[3] : form.getOrDefault("payment_intent", "");
        if (request.line().equals("GET /v1/balance_transactions")) {
            return new Answer(200, balance.page(form));
        }
        return switch (request.line().replace(intentId, "ID")) {
            case "GET /v1/payment_intents/ID" ->
                new Answer(200, intent(intentId).deepCopy());
            case "POST /v1/payment_intents/ID/cancel" ->
                isOpen(intentId)
                        ? new Answer(
                                200,
                                tell("payment_intent.canceled", intent(intentId).put("status", "canceled")))
                        : refusal(400, "payment_intent_unexpected_state");
            case "GET /v1/refunds" ->
                new Answer(
                        200,
                        Map.of("object", "list", "has_more", false, "url", "/v1/refunds", "data", refundsOf(intentId)));
            case "GET /v1/disputes" ->
                new Answer(
                        200,
                        Map.of(
                                "object",
                                "list",
                                "has_more",
                                false,
                                "url",
                                "/v1/disputes",
                                "data",
                                disputesOf(intentId)));
            case "POST /v1/refunds" -> {
                if (disputesOf(intentId).stream()
                        .anyMatch(
                                dispute -> dispute.required("status").asString().equals("needs_response"))) {
                    yield refusal(400, "charge_disputed");
                }
                long amount = Long.parseLong(form.getOrDefault("amount", ""));
                yield amount > left(intentId)
                        ? refusal(400, "amount_too_large")
                        : new Answer(200, refund(intentId, amount, "succeeded", form));
            }
            default -> refusal(404, "resource_missing");
        };
    }

    /** As Stripe does after a day. */
    public synchronized void forgetKeys() {
        answered.clear();
    }

    /** The booker pays, unless it is too late. */
    public synchronized void pay(String intentId) {
        pay(intentId, intent(intentId).path("amount").asLong(0));
    }

    /** The same with another amount than was asked for. */
    public synchronized void pay(String intentId, long amount) {
        if (isOpen(intentId)) {
            ObjectNode intent = intent(intentId);
            tell(
                    "payment_intent.succeeded",
                    intent.put("status", "succeeded")
                            .put("amount_received", amount)
                            .putNull("last_payment_error"));
            balance.move(
                    "charge",
                    amount,
                    object("charge", id("ch"))
                            .put("status", "succeeded")
                            .put("payment_intent", intentId)
                            .put("amount", amount)
                            .put("amount_captured", amount)
                            .set("currency", intent.get("currency"))
                            .set("metadata", intent.get("metadata")));
        }
    }

    public synchronized void decline(String intentId) {
        if (isOpen(intentId)) {
            intent(intentId)
                    .putObject("last_payment_error")
                    .put("code", "card_declined")
                    .put("charge", id("ch"));
            tell("payment_intent.payment_failed", intent(intentId));
        }
    }

    /** Returns the refund's id. */
    public synchronized String refundInDashboard(String intentId, long amount, String status) {
        return refund(intentId, amount, status, Map.of()).required("id").asString();
    }

    public synchronized void changeRefund(String refundId, String status) {
        ObjectNode refund = requireNonNull(refunds.get(refundId));
        if (status.equals("failed") && !refund.required("status").asString().equals("failed")) {
            balance.move("refund_failure", refund.required("amount").asLong(), refund);
        }
        tell(status.equals("failed") ? "refund.failed" : "refund.updated", refund.put("status", status));
    }

    public synchronized List<ObjectNode> refundsOf(String intentId) {
        return refunds.values().stream()
                .filter(refund -> refund.required("payment_intent").asString().equals(intentId))
                .map(ObjectNode::deepCopy)
                .toList();
    }

    /** The booker complains to their bank, with the status {@code warning_needs_response} for an inquiry. Returns the dispute's id. */
    public synchronized String dispute(String intentId, long amount, String status) {
        ObjectNode dispute = object("dispute", id("du"))
                .put("payment_intent", intentId)
                .put("amount", amount)
                .put("reason", "fraudulent")
                .put("status", status)
                .set("currency", intent(intentId).get("currency"));
        dispute.putObject("evidence_details")
                .put("due_by", Instant.now().plus(Duration.ofDays(7)).getEpochSecond());
        dispute.putArray("balance_transactions");
        String id = dispute.required("id").asString();
        disputes.put(id, dispute);
        tell("charge.dispute.created", dispute);
        changeDispute(id, status, 0);
        return id;
    }

    /** The money is taken when it is first no inquiry. This much more of it is returned. */
    public synchronized void changeDispute(String disputeId, String status, long returned) {
        ObjectNode dispute = requireNonNull(disputes.get(disputeId)).put("status", status);
        ArrayNode moves = dispute.withArrayProperty("balance_transactions");
        if (moves.isEmpty() && !status.startsWith("warning_")) {
            moves.add(object("balance_transaction", id("txn"))
                    .put("amount", -dispute.required("amount").asLong()));
            balance.move("adjustment", -dispute.required("amount").asLong(), dispute);
            tell("charge.dispute.funds_withdrawn", dispute);
        }
        if (returned > 0) {
            moves.add(object("balance_transaction", id("txn")).put("amount", returned));
            balance.move("adjustment", returned, dispute);
            tell("charge.dispute.funds_reinstated", dispute);
        }
        tell(status.endsWith("needs_response") ? "charge.dispute.updated" : "charge.dispute.closed", dispute);
    }

    public synchronized List<ObjectNode> disputesOf(String intentId) {
        return disputes.values().stream()
                .filter(dispute -> dispute.required("payment_intent").asString().equals(intentId))
                .map(ObjectNode::deepCopy)
                .toList();
    }

    public synchronized long received(String intentId) {
        return intent(intentId).path("amount_received").asLong(0);
    }

    /** What has been paid, less what disputes have taken and the refunds that have not failed. */
    public synchronized long left(String intentId) {
        return received(intentId)
                + disputesOf(intentId).stream()
                        .flatMap(dispute ->
                                dispute.required("balance_transactions").valueStream())
                        .mapToLong(move -> move.required("amount").asLong())
                        .sum()
                - refundsOf(intentId).stream()
                        .filter(refund -> !refund.required("status").asString().equals("failed"))
                        .mapToLong(refund -> refund.required("amount").asLong())
                        .sum();
    }

    private ObjectNode refund(String intentId, long amount, String status, Map<String, String> form) {
        ObjectNode refund = object("refund", id("re"))
                .put("payment_intent", intentId)
                .put("amount", amount)
                .put("status", status)
                .set("currency", intent(intentId).get("currency"))
                .set("metadata", metadata(form));
        refunds.put(refund.required("id").asString(), refund);
        balance.move("refund", -amount, refund);
        // The same money again, which must not be booked twice.
        tell(
                "charge.refunded",
                object("charge", id("ch")).put("payment_intent", intentId).put("amount_refunded", amount));
        return tell("refund.created", refund);
    }

    /** One that is unknown counts as unpaid, since the demo's database outlives its stand-in. */
    private ObjectNode intent(String id) {
        return intents.computeIfAbsent(id, StripeStandIn::newIntent);
    }

    private boolean isOpen(String intentId) {
        return intent(intentId).required("status").asString().equals("requires_payment_method");
    }

    private ObjectNode tell(String type, ObjectNode object) {
        announce(event(type, false, object));
        return object.deepCopy();
    }

    private static ObjectNode newIntent(String id) {
        return object("payment_intent", id)
                .put("client_secret", id + "_secret_standin")
                .put("status", "requires_payment_method");
    }

    private static ObjectNode metadata(Map<String, String> form) {
        ObjectNode metadata = JsonMapper.shared().createObjectNode();
        form.forEach((name, value) -> {
            if (name.startsWith("metadata[")) {
                metadata.put(name.replaceAll("metadata\\[|]", ""), value);
            }
        });
        return metadata;
    }

    static ObjectNode object(String kind, String id) {
        return JsonMapper.shared().createObjectNode().put("object", kind).put("id", id);
    }

    static String id(String prefix) {
        return prefix + "_" + UUID.randomUUID().toString().replace("-", "");
    }

    /** A webhook's body, with an id of its own. */
    public static String event(String type, boolean livemode, Object object) {
        return object("event", id("evt"))
                .put("type", type)
                .put("livemode", livemode)
                .set("data", JsonMapper.shared().valueToTree(Map.of("object", object)))
                .toString();
    }

    /** The {@code Stripe-Signature} header for a body. */
    public static String signature(String body, String secret, Instant time) {
        return "t=" + time.getEpochSecond() + ",v1="
                + HexFormat.of().formatHex(hmac(secret, time.getEpochSecond() + "." + body));
    }
}
