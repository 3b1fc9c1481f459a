package no.hendelse.it.support;

import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import no.hendelse.launcher.demo.StandIn;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The funds of a {@link VippsStandIn}, as the Report API has them. */
public final class VippsLedgerStandIn {

    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ss.SSSSSSxx");

    private final List<ObjectNode> feed = new ArrayList<>();
    private int pageSize = 1000;

    VippsLedgerStandIn() {}

    public synchronized void reset(int mostOnPage) {
        feed.clear();
        pageSize = mostOnPage;
    }

    /** The reference is empty for a line that is about no payment. */
    public synchronized void add(String type, long amount, String reference) {
        ZonedDateTime now = ZonedDateTime.now(ZoneId.of("Europe/Oslo"));
        feed.add(JsonMapper.shared()
                .createObjectNode()
                .put("entryType", type)
                .put("reference", reference)
                // A dispute has that of its capture.
                .put("pspReference", reference.isEmpty() ? "302321-" + feed.size() : "psp-" + reference)
                .put("time", TIME.format(now))
                .put("ledgerDate", now.toLocalDate().toString())
                .put("currency", "NOK")
                .put("amount", amount)
                .put("balanceAfter", balance() + amount));
    }

    /** Keeps a fee, and pays the rest out to the bank. */
    public synchronized void settle(long fee) {
        add("fees-retained", -fee, "");
        if (balance() > 0) {
            add("payout-scheduled", -balance(), "");
        }
    }

    public synchronized long balance() {
        return sum(line -> true);
    }

    public synchronized long settled() {
        return -sum(line -> line.required("entryType").asString().startsWith("payout"));
    }

    /** What chargebacks have taken of a payment, and not returned. */
    public synchronized long withheld(String reference) {
        return -sum(line -> line.required("reference").asString().equals(reference)
                && line.required("entryType").asString().contains("disputed"));
    }

    private long sum(Predicate<JsonNode> counts) {
        return feed.stream()
                .filter(counts)
                .mapToLong(line -> line.required("amount").asLong())
                .sum();
    }

    synchronized StandIn.Answer answer(URI uri) {
        String query = requireNonNullElse(uri.getQuery(), "");
        if (uri.getPath().equals("/settlement/v1/ledgers")) {
            boolean ours = query.equals("settlesForRecipientHandles=api:" + VippsStandIn.SETTINGS.get("MSN"));
            return new StandIn.Answer(
                    200, Map.of("items", ours ? List.of(Map.of("ledgerId", "302321", "currency", "NOK")) : List.of()));
        }
        if (!uri.getPath().equals("/report/v2/ledgers/302321/funds/feed")) {
            return VippsStandIn.problem(404, "No such ledger");
        }
        // The last page keeps its cursor, so its lines come again the next time.
        int from = query.isEmpty() ? 0 : Integer.parseInt(query.replace("cursor=+/", ""));
        boolean isLast = from + pageSize > feed.size();
        return new StandIn.Answer(
                200,
                Map.of(
                        "items",
                        feed.stream().skip(from).limit(pageSize).toList(),
                        "cursor",
                        "+/" + (isLast ? from : from + pageSize),
                        "tryLater",
                        isLast));
    }
}
