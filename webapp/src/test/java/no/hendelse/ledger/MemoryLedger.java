package no.hendelse.ledger;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.bus.testkit.TestBus;
import no.hendelse.catalog.BookingCancelled;
import no.hendelse.catalog.MoneyEvent;
import no.hendelse.catalog.PayoutCompleted;
import no.hendelse.catalog.RefundsReserved;

/** The ledger module's own subscribers and rules, with its books in memory. Its events wait until it is told to go on. */
@SuppressWarnings("UnnecessaryAssignment") // No container injects here.
public final class MemoryLedger {
    private final Map<String, LedgerEntry> entries = new LinkedHashMap<>();
    private final Map<String, StatementLine> statement = new LinkedHashMap<>();
    private final Map<UUID, RefundsReserved> reservations = new HashMap<>();
    private final Set<UUID> cancelled = new HashSet<>();
    private final List<Payout> allPayouts = new ArrayList<>();
    private final Deque<Runnable> waiting = new ArrayDeque<>();
    private final Payouts payouts;
    private final TestBus bus;

    public MemoryLedger(TestBus bus) {
        this.bus = bus;
        Books books = new MemoryBooks();
        payouts = bus.inject(new Payouts());
        payouts.books = books;
        LedgerSubscriber ledger = new LedgerSubscriber();
        ledger.books = books;
        ledger.payouts = payouts;
        ledger.ledger = new Ledger();
        AccountingSubscriber accounting = new AccountingSubscriber();
        accounting.books = books;
        accounting.ledger = ledger.ledger;
        bus.subscribe(MoneyEvent.class, (event, envelope) -> {
            accounting.on(event, envelope);
            waiting.add(() -> ledger.on(event, envelope));
        });
        bus.subscribe(RefundsReserved.class, (event, envelope) -> waiting.add(() -> ledger.on(event)));
        bus.subscribe(BookingCancelled.class, (event, envelope) -> waiting.add(() -> ledger.on(event)));
        bus.subscribe(PayoutCompleted.class, (event, envelope) -> accounting.on(event));
    }

    /** Handles at most this many of the events that wait. */
    public void goOn(int events) {
        for (int i = 0; i < events && !waiting.isEmpty(); i++) {
            waiting.remove().run();
        }
    }

    public void close() {
        goOn(Integer.MAX_VALUE);
        bus.transaction(() -> payouts.accounts().forEach(payouts::prepare));
    }

    /** Pays the oldest that is prepared. */
    public void payOne() {
        inState("prepared")
                .findFirst()
                .ifPresent(payout -> bus.transaction(() -> payouts.confirm(payout.id(), "bank", false, Set.of())));
    }

    public void settleUncovered(boolean alreadyPaid) {
        inState("uncovered")
                .findFirst()
                .ifPresent(payout -> bus.transaction(() -> {
                    if (alreadyPaid) {
                        payouts.confirm(payout.id(), "bank", true, Set.of());
                    } else {
                        payouts.withdraw(payout.id(), "not paid");
                    }
                }));
    }

    public long payouts(String state) {
        return inState(state).mapToLong(Payout.View::amount).sum();
    }

    /** Debit less credit, over the accounts whose names start so. */
    public long balance(String accounts) {
        return entries.values().stream()
                .flatMap(entry -> entry.view().lines().stream())
                .filter(line -> line.account().startsWith(accounts))
                .mapToLong(line -> line.debit() - line.credit())
                .sum();
    }

    /** What the tenant is owed by its statement. */
    public long statement() {
        return statement.values().stream()
                .map(StatementLine::view)
                .mapToLong(line -> line.kind().matches("sale|.*_reversal") ? line.amount() : -line.amount())
                .sum();
    }

    public Set<String> kinds() {
        return entries.values().stream().map(entry -> entry.view().kind()).collect(Collectors.toSet());
    }

    private Stream<Payout.View> inState(String state) {
        return allPayouts.stream()
                .map(Payout::view)
                .filter(payout -> payout.state().equals(state));
    }

    /** For one tenant and currency. */
    private final class MemoryBooks extends Books {
        @Override
        void lock(String tenantId) {}

        @Override
        boolean add(LedgerEntry entry) {
            return entries.putIfAbsent(entry.kind() + entry.reference(), entry) == null;
        }

        @Override
        void add(StatementLine line) {
            statement.putIfAbsent(line.reference(), line);
        }

        @Override
        void add(Payout payout) {
            allPayouts.add(payout);
        }

        @Override
        void markCancelled(UUID bookingId) {
            cancelled.add(bookingId);
        }

        @Override
        void reserve(RefundsReserved event) {
            reservations.put(event.paymentId(), event);
        }

        @Override
        List<Account> accounts() {
            return entries.values().stream()
                    .map(entry ->
                            new Account(entry.view().tenantId(), entry.view().currency()))
                    .distinct()
                    .toList();
        }

        @Override
        List<Earnings> earnings(Account account) {
            return entries.values().stream()
                    .collect(Collectors.groupingBy(
                            entry -> Optional.ofNullable(entry.view().bookingId()),
                            Collectors.summingLong(LedgerEntry::payable)))
                    .entrySet()
                    .stream()
                    .map(booking -> new Earnings(
                            booking.getValue(),
                            booking.getKey().filter(cancelled::contains).isPresent(),
                            reservations.values().stream()
                                    .filter(one -> booking.getKey().equals(Optional.of(one.bookingId())))
                                    .mapToLong(one -> one.amount().minor())
                                    .sum()))
                    .toList();
        }

        @Override
        List<Payout> openPayouts(String tenantId) {
            return allPayouts.stream()
                    .filter(payout -> payout.view().state().matches("prepared|uncovered"))
                    .toList();
        }

        @Override
        Optional<Payout> lockPayout(UUID id) {
            return allPayouts.stream()
                    .filter(payout -> payout.view().id().equals(id))
                    .findFirst();
        }
    }
}
