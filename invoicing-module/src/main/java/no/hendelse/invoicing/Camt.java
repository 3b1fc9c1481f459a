package no.hendelse.invoicing;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Currency;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.bus.text.Typed;
import no.hendelse.catalog.Limits;
import no.hendelse.catalog.Money;

/** Reads ISO 20022's camt.054, in versions 02 and 08. An entry is a lump sum on the account, and its transactions are the payments. */
final class Camt {
    private static final String NAMESPACES = "urn:iso:std:iso:20022:tech:xsd:";
    private static final List<String> VERSIONS = List.of("camt.054.001.02", "camt.054.001.08");

    private Camt() {}

    static BankFile read(byte[] bytes) {
        XmlNode root = XmlNode.parse(bytes);
        String version = requireNonNullElse(root.element().getNamespaceURI(), "no namespace")
                .replace(NAMESPACES, "");
        if (!VERSIONS.contains(version)) {
            throw root.refusal("is in " + version + ", and must be in " + String.join(" or ", VERSIONS));
        }
        XmlNode message = root.require("BkToCstmrDbtCdtNtfctn");
        message.require("Ntfctn");
        List<Transfer> transfers = new ArrayList<>();
        Set<List<Transfer>> entries = new HashSet<>();
        for (XmlNode notification : message.all("Ntfctn")) {
            String account = AccountNumbers.ofBank(
                    notification.require("Acct/Id/IBAN", "Acct/Id/Othr/Id").text());
            checkSummary(notification);
            for (XmlNode entry : notification.all("Ntry")) {
                List<Transfer> own = isBooked(entry) ? transfersOf(entry, account) : List.of();
                boolean isRepeat = own.stream().noneMatch(one -> one.reference().isEmpty()) && !entries.add(own);
                own.forEach(one -> transfers.add(isRepeat ? one.repeated() : one));
            }
        }
        return new BankFile(message.require("GrpHdr/MsgId").text(), transfers);
    }

    /** The bank reports a pending entry again once it is booked. */
    private static boolean isBooked(XmlNode entry) {
        return oneOf(entry.require("Sts/Cd", "Sts"), "BOOK", "PDNG", "INFO", "FUTR")
                .equals("BOOK");
    }

    private static void checkSummary(XmlNode notification) {
        Map.of("TtlNtries", "", "TtlCdtNtries", "CRDT", "TtlDbtNtries", "DBIT")
                .forEach((name, direction) -> notification
                        .first("TxsSummry/" + name)
                        .ifPresent(stated -> {
                            List<BigDecimal> amounts = notification.all("Ntry").stream()
                                    .filter(entry -> direction.isEmpty()
                                            || direction(entry.require("CdtDbtInd"))
                                                    .equals(direction))
                                    .map(entry -> decimal(entry.require("Amt")))
                                    .toList();
                            stated.first("NbOfNtries")
                                    .ifPresent(count -> requireEqual(count, BigDecimal.valueOf(amounts.size())));
                            stated.first("Sum")
                                    .ifPresent(sum -> requireEqual(
                                            sum, amounts.stream().reduce(BigDecimal.ZERO, BigDecimal::add)));
                        }));
    }

    private static List<Transfer> transfersOf(XmlNode entry, String account) {
        XmlNode direction = entry.require("CdtDbtInd");
        Money whole = signed(entry.require("Amt"), direction);
        LocalDate day = day(entry.require("BookgDt/Dt", "BookgDt/DtTm", "ValDt/Dt", "ValDt/DtTm"));
        Transfer.Mark mark = entry.first("RvslInd")
                        .filter(flag -> oneOf(flag, "TRUE", "1", "FALSE", "0").matches("TRUE|1"))
                        .isPresent()
                ? Transfer.Mark.REVERSAL
                : Transfer.Mark.NONE;
        String entryReference = entry.textAt("AcctSvcrRef", "NtryRef");
        List<XmlNode> transactions = entry.all("NtryDtls/TxDtls");
        List<Money> amounts = transactions.stream()
                .map(one -> amountOf(one, whole.currency())
                        .map(amount -> signed(amount, one.first("CdtDbtInd").orElse(direction)))
                        .or(() -> Optional.of(whole).filter(all -> transactions.size() == 1))
                        .orElseThrow(() -> one.refusal("has no Amt")))
                .toList();
        if (!canBeSplit(entry, whole, amounts)) {
            String kid = transactions.size() == 1 ? onlyKid(transactions.get(0)) : "";
            return List.of(new Transfer(account, whole, day, kid, entryReference, messageOf(transactions), mark));
        }
        List<Transfer> transfers = new ArrayList<>();
        for (int i = 0; i < transactions.size(); i++) {
            XmlNode transaction = transactions.get(i);
            String reference =
                    transaction.first("Refs/AcctSvcrRef").map(XmlNode::text).orElse(entryReference);
            String message = messageOf(List.of(transaction));
            byKid(transaction, amounts.get(i))
                    .forEach((kid, amount) ->
                            transfers.add(new Transfer(account, amount, day, kid, reference, message, mark)));
        }
        return transfers;
    }

    /** In the account's currency, if the transaction gives it in that. */
    private static Optional<XmlNode> amountOf(XmlNode transaction, String currency) {
        List<XmlNode> all = Stream.of("Amt", "AmtDtls/TxAmt/Amt", "AmtDtls/CntrValAmt/Amt", "AmtDtls/InstdAmt/Amt")
                .flatMap(path -> transaction.all(path).stream())
                .toList();
        return all.stream()
                .filter(amount -> money(amount).currency().equals(currency))
                .findFirst()
                .or(() -> all.stream().findFirst());
    }

    /**
     * Checks an entry's totals. False if its transactions cannot add up to it, since they are in another currency or the bank
     * has taken a charge. The entry then counts as one payment.
     */
    private static boolean canBeSplit(XmlNode entry, Money whole, List<Money> amounts) {
        if (amounts.isEmpty()
                || !amounts.stream().allMatch(amount -> amount.currency().equals(whole.currency()))) {
            return false;
        }
        Money sum = new Money(amounts.stream().mapToLong(Money::minor).sum(), whole.currency());
        if (!sum.equals(whole) && entry.first("Chrgs", "NtryDtls/TxDtls/Chrgs").isPresent()) {
            return false;
        }
        if (!sum.equals(whole)) {
            throw entry.require("Amt").refusal("states " + whole + ", but the entry's transactions come to " + sum);
        }
        List<XmlNode> batches = entry.all("NtryDtls");
        for (XmlNode details : batches) {
            details.first("Btch/NbOfTxs")
                    .ifPresent(count -> requireEqual(
                            count, BigDecimal.valueOf(details.all("TxDtls").size())));
            details.first("Btch/TtlAmt")
                    .filter(total ->
                            batches.size() == 1 && money(total).currency().equals(whole.currency()))
                    .ifPresent(total -> requireEqual(total, sum.abs().major()));
        }
        return true;
    }

    private static String messageOf(List<XmlNode> transactions) {
        return transactions.stream()
                .flatMap(transaction -> Stream.of(
                                "RmtInf/Strd/CdtrRefInf/Ref", "RmtInf/Strd/RfrdDocInf/Nb", "RmtInf/Ustrd")
                        .flatMap(path -> transaction.all(path).stream()))
                .map(text -> text.element().getTextContent().strip())
                .collect(Collectors.joining(" "));
    }

    /** One transaction can pay several invoices. It is split only if it says how much is for each, and that adds up. */
    private static Map<String, Money> byKid(XmlNode transaction, Money amount) {
        Map<String, Money> parts = new LinkedHashMap<>();
        for (XmlNode part : transaction.all("RmtInf/Strd")) {
            part.first("RfrdDocAmt/RmtdAmt")
                    .map(Camt::money)
                    .filter(remitted -> remitted.currency().equals(amount.currency()))
                    .ifPresent(remitted -> parts.merge(
                            kid(part),
                            remitted,
                            (one, other) -> new Money(one.minor() + other.minor(), one.currency())));
        }
        return parts.size() > 1
                        && parts.values().stream().mapToLong(Money::minor).sum() == amount.minor()
                ? parts
                : Map.of(onlyKid(transaction), amount);
    }

    /** Empty unless the transaction has exactly one. */
    private static String onlyKid(XmlNode transaction) {
        List<String> kids = transaction.all("RmtInf/Strd").stream()
                .map(Camt::kid)
                .filter(kid -> !kid.isEmpty())
                .distinct()
                .toList();
        return kids.size() == 1 ? kids.get(0) : "";
    }

    private static String kid(XmlNode remittance) {
        String type = remittance.textAt("CdtrRefInf/Tp/CdOrPrtry/Cd", "CdtrRefInf/Tp/CdOrPrtry/Prtry");
        return type.matches("(?i)SCOR|KID|") ? remittance.textAt("CdtrRefInf/Ref") : "";
    }

    private static Money signed(XmlNode amount, XmlNode direction) {
        return direction(direction).equals("CRDT")
                ? money(amount)
                : money(amount).negated();
    }

    private static String direction(XmlNode indicator) {
        return oneOf(indicator, "CRDT", "DBIT");
    }

    private static String oneOf(XmlNode node, String... codes) {
        String code = node.text().toUpperCase(Locale.ROOT);
        if (!List.of(codes).contains(code)) {
            throw node.refusal("must be one of " + String.join(", ", codes) + ", not '" + node.text() + "'");
        }
        return code;
    }

    private static Money money(XmlNode amount) {
        String currency =
                Typed.currency(amount.path() + "/@Ccy", amount.element().getAttribute("Ccy"));
        BigDecimal minor =
                decimal(amount).movePointRight(Currency.getInstance(currency).getDefaultFractionDigits());
        if (minor.stripTrailingZeros().scale() > 0 || minor.compareTo(BigDecimal.valueOf(Limits.MOST_MONEY)) > 0) {
            throw amount.refusal("is " + amount.text() + ", which is too large or has more decimals than " + currency);
        }
        return new Money(minor.longValueExact(), currency);
    }

    private static BigDecimal decimal(XmlNode node) {
        if (!node.text().matches("\\+?(\\d+\\.?\\d*|\\.\\d+)")) {
            throw node.refusal("must be a number such as 1450.00, not '" + node.text() + "'");
        }
        return new BigDecimal(node.text());
    }

    /** The date as the bank wrote it, without any time or zone. */
    private static LocalDate day(XmlNode node) {
        return Typed.date(node.path(), node.text().replaceFirst("^(\\d{4}-\\d\\d-\\d\\d)[TZ +-].*", "$1"));
    }

    private static void requireEqual(XmlNode stated, BigDecimal found) {
        if (decimal(stated).compareTo(found) != 0) {
            throw stated.refusal("states " + stated.text() + ", but the file has " + found.toPlainString());
        }
    }
}
