package no.hendelse.ledger;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import no.hendelse.catalog.BalanceChanged;
import no.hendelse.catalog.Provider;
import no.hendelse.http.Input;
import no.hendelse.http.Problem;

/** The chart of accounts. */
final class AccountNames {

    static final String BANK = "bank";
    static final String LOSSES = "losses";

    private static final String PAYABLE = "payable:";
    private static final List<String> OF_PROVIDERS = List.of("receivable", "fees", "exchange", "unmatched");
    private static final List<String> WITH_ANY_NAME = List.of("payable", "suspense", "other");

    private AccountNames() {}

    static String receivable(Provider provider) {
        return "receivable:" + provider.id();
    }

    static String payable(String tenantId) {
        return PAYABLE + tenantId;
    }

    static String suspense(String tenantId) {
        return "suspense:" + tenantId;
    }

    /** The other side of a change in a provider's balance. */
    static String facing(BalanceChanged change) {
        return switch (change.kind()) {
            case FEE -> "fees:" + change.provider().id();
            case SETTLEMENT -> BANK;
            case EXCHANGE -> "exchange:" + change.provider().id();
            case UNMATCHED -> "unmatched:" + change.provider().id();
        };
    }

    /** Empty unless the account is a tenant's payable. */
    static Optional<String> tenantOf(String account) {
        return Optional.of(account)
                .filter(name -> name.startsWith(PAYABLE))
                .map(name -> name.substring(PAYABLE.length()));
    }

    /** Refuses a name that is not in the chart. Only a tenant's or another account's own name keeps its letter case. */
    static String read(String field, String typed) {
        String[] parts = typed.split(":", 2);
        String group = parts[0].strip().toLowerCase(Locale.ROOT);
        String name = parts.length == 1 ? "" : parts[1].strip();
        if (parts.length == 1 && List.of(BANK, LOSSES).contains(group)) {
            return group;
        }
        if (OF_PROVIDERS.contains(group)) {
            Provider provider = Input.choice(field + "'s provider", name, Provider.class);
            if (provider == Provider.INVOICE) {
                throw Problem.badRequest(field + " '" + typed
                        + "' is unknown. An invoice's money goes to its seller, and is not in these books");
            }
            return group + ":" + provider.id();
        }
        if (WITH_ANY_NAME.contains(group) && !name.isEmpty()) {
            return group + ":" + name;
        }
        throw Problem.badRequest(
                field + " '" + typed + "' is unknown. The accounts are bank, losses, payable:TENANT, suspense:TENANT,"
                        + " receivable:PROVIDER, fees:PROVIDER, exchange:PROVIDER, unmatched:PROVIDER and other:NAME");
    }
}
