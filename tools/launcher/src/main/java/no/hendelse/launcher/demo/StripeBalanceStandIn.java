package no.hendelse.launcher.demo;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The balance of a {@link StripeStandIn}: its transactions, fees and payouts. */
public final class StripeBalanceStandIn {

    private final List<Transaction> transactions = new ArrayList<>();
    private LongUnaryOperator fee = amount -> 0;
    private int pageSize = 100;
    private long carriedOver;

    /** The source is the stand-in's own object, so that it is listed as it is by then. */
    private record Transaction(ObjectNode json, ObjectNode source) {}

    StripeBalanceStandIn() {}

    /** Forgets all transactions. From now on a charge costs what the function says, and a page has at most so many. */
    public synchronized void reset(LongUnaryOperator feeOfCharge, int mostOnPage) {
        transactions.clear();
        fee = feeOfCharge;
        pageSize = mostOnPage;
    }

    /** The kroner that it held before its first transaction. */
    public synchronized void carryOver(long amount) {
        carriedOver = amount;
    }

    /** A charge, a refund or a dispute, in its own currency. One in euros arrives as kroner, at 11 to one. */
    synchronized void move(String type, long amount, ObjectNode source) {
        String currency = source.path("currency").asString("nok");
        long arriving = currency.equals("eur") ? 11 * amount : amount;
        add(
                type,
                arriving,
                type.equals("charge") ? fee.applyAsLong(arriving) : 0,
                currency.replace("eur", "nok"),
                source);
    }

    /** Any other kind of transaction, in kroner. */
    public synchronized void add(String type, long amount) {
        add(type, amount, 0, "nok", StripeStandIn.object(type, StripeStandIn.id(type)));
    }

    private void add(String type, long amount, long itsFee, String currency, ObjectNode source) {
        transactions.add(new Transaction(
                StripeStandIn.object("balance_transaction", StripeStandIn.id("txn"))
                        .put("type", type)
                        .put("amount", amount)
                        .put("fee", itsFee)
                        .put("net", amount - itsFee)
                        .put("currency", currency)
                        .put("created", Instant.now().getEpochSecond()),
                source));
    }

    /** Pays all the kroner out to the bank. */
    public synchronized void settle() {
        if (kroner() > 0) {
            add("payout", -kroner());
        }
    }

    public synchronized long kroner() {
        return carriedOver + kroner(transaction -> true);
    }

    /** What has reached the bank, and stayed there. */
    public synchronized long settled() {
        return -kroner(transaction -> transaction.required("type").asString().startsWith("payout"));
    }

    private long kroner(Predicate<JsonNode> counts) {
        return transactions.stream()
                .map(Transaction::json)
                .filter(json -> json.required("currency").asString().equals("nok") && counts.test(json))
                .mapToLong(json -> json.required("net").asLong())
                .sum();
    }

    /** The answer to a list request with these parameters, newest first. */
    synchronized Map<String, Object> page(Map<String, String> query) {
        List<Transaction> newestFirst = new ArrayList<>(transactions);
        Collections.reverse(newestFirst);
        int after = newestFirst.stream()
                .map(transaction -> transaction.json().required("id").asString())
                .toList()
                .indexOf(query.getOrDefault("starting_after", ""));
        List<Transaction> rest = newestFirst.stream()
                .skip(after + 1L)
                .filter(transaction -> transaction.json().required("created").asLong()
                        >= Long.parseLong(query.getOrDefault("created[gte]", "0")))
                .toList();
        int limit = Math.min(pageSize, Integer.parseInt(query.getOrDefault("limit", "10")));
        boolean expands = query.containsValue("data.source");
        List<ObjectNode> data = rest.stream()
                .limit(limit)
                .map(transaction -> transaction
                        .json()
                        .deepCopy()
                        .set(
                                "source",
                                expands
                                        ? transaction.source().deepCopy()
                                        : transaction.source().get("id")))
                .toList();
        return Map.of(
                "object", "list", "url", "/v1/balance_transactions", "has_more", rest.size() > limit, "data", data);
    }
}
