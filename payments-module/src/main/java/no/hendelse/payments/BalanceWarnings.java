package no.hendelse.payments;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import no.hendelse.bus.EventBus;
import no.hendelse.bus.operations.WarningKinds;
import no.hendelse.bus.operations.Warnings;
import no.hendelse.catalog.Money;
import no.hendelse.catalog.Provider;
import no.hendelse.catalog.ReadBalance;
import no.hendelse.platform.WarningQueries;

/** Tells operators of a balance that cannot be read, and of lines in one that match nothing of ours. */
@ApplicationScoped
class BalanceWarnings implements WarningKinds {

    private static final String DENIED = """
            select null::text as search, refused_at as since, provider, refusal from payments.balance_readings where refusal is not null""";

    /** A sale and its refund cancel out. */
    private static final String UNMATCHED = """
            select subject as search, min(at) as since, provider, sum(amount) as amount, currency, string_agg(distinct type, ', ') as types,
                   count(*) over (partition by provider order by min(at)) as so_far
            from payments.unmatched_lines where not dismissed
            group by subject, provider, currency having sum(amount) <> 0""";

    @Inject
    WarningQueries queries;

    @Inject
    BalanceTable table;

    @Inject
    EventBus bus;

    @Override
    public List<Kind> kinds() {
        return List.of(
                queries.kind("unread", "Balances that cannot be read", DENIED, this::denied),
                queries.kind(
                        "unmatched", "Money at a provider that matches nothing of ours", UNMATCHED, this::unmatched));
    }

    private Warnings.Warning denied(WarningQueries.Row row) {
        Provider provider = Provider.valueOf(row.text("provider"));
        return row.warning(
                "The balance at " + provider.id() + " cannot be read, so its fees, settlements and "
                        + (provider == Provider.VIPPS ? "chargebacks" : "unknown money")
                        + " are not booked. Payouts go on. "
                        + row.text("refusal"),
                new Warnings.Remedy(
                        "read-" + provider.id(),
                        "Read it again",
                        "read the balance at " + provider.id() + " now, from where the last reading ended",
                        reason -> bus.enqueue(new ReadBalance(provider))));
    }

    private Warnings.Warning unmatched(WarningQueries.Row row) {
        Provider provider = Provider.valueOf(row.text("provider"));
        String subject = row.text("search");
        Money amount = new Money(row.number("amount"), row.text("currency"));
        String account = "unmatched:" + provider.id();
        List<Warnings.Remedy> remedies = new ArrayList<>();
        remedies.add(new Warnings.Remedy(
                "dismiss-" + provider.id() + "-" + amount.currency(),
                "Dealt with",
                "end this warning about " + amount + " for " + subject + ". The money stays on " + account
                        + " unless a correction has moved it",
                reason -> table.dismiss(provider, subject, Instant.EPOCH)));
        if (row.number("so_far") > 1) {
            remedies.add(new Warnings.Remedy(
                    "dismiss-so-far-" + provider.id() + "-" + amount.currency(),
                    "Dealt with, and all before it",
                    "end " + row.number("so_far") + " warnings about the balance at " + provider.id()
                            + ", up to this one. Their money stays on " + account
                            + ", also if one is a sale that a restore has lost",
                    reason -> table.dismiss(provider, subject, row.since())));
        }
        return row.warning(
                amount.abs() + (amount.minor() > 0 ? " has come onto" : " has gone off") + " the balance at "
                        + provider.id() + " ("
                        + row.text("types") + "), for " + subject + ", which matches nothing of ours. It is booked to "
                        + account
                        + (amount.minor() > 0
                                ? ". If it is a sale that a restore has lost, refund it at the provider, or give it to its tenant with a correction."
                                : ". Look it up at the provider, and move it to where it belongs with a correction."),
                remedies);
    }
}
