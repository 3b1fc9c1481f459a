package no.hendelse.ledger;

import java.time.Instant;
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
import no.hendelse.catalog.BalanceChanged;
import no.hendelse.catalog.BookingCancelled;
import no.hendelse.catalog.Money;
import no.hendelse.catalog.MoneyEvent;
import no.hendelse.catalog.PayoutCompleted;
import no.hendelse.catalog.RefundsReserved;
import no.hendelse.it.support.Copies;
import no.hendelse.platform.Logbook;
import no.hendelse.platform.Restores;

/** The ledger module's own subscribers and rules, with its books in memory. Its events wait until it is told to go on. */
@SuppressWarnings("UnnecessaryAssignment") // No container injects here.
public final class MemoryLedger {
    private final Tables tables;
    private final Deque<Runnable> waiting = new ArrayDeque<>();
    private final Payouts payouts;
    private final Corrections corrections = new Corrections();
    private final TestBus bus;
    private boolean restored;

    /** All that the module stores. */
    public static final class Tables {
        private Map<String, LedgerEntry> entries = new LinkedHashMap<>();
        private Map<String, StatementLine> statement = new LinkedHashMap<>();
        private Map<UUID, RefundsReserved> reservations = new HashMap<>();
        private Set<UUID> cancelled = new HashSet<>();
        private List<Payout> payouts = new ArrayList<>();
        private long debt;

        public Tables copy() {
            Tables copy = new Tables();
            copy.entries = new LinkedHashMap<>(entries);
            copy.statement = new LinkedHashMap<>(statement);
            copy.reservations = Copies.of(reservations);
            copy.cancelled = Copies.of(cancelled);
            copy.payouts = Copies.of(payouts);
            copy.debt = debt;
            return copy;
        }
    }

    public MemoryLedger(TestBus bus, Tables tables, boolean isRestored) {
        this.bus = bus;
        this.tables = tables;
        this.restored = isRestored;
        Books books = new MemoryBooks();
        payouts = bus.inject(new Payouts());
        payouts.books = books;
        payouts.restores = new Restores() {
            @Override
            public Optional<Instant> uncomparedSince() {
                return Optional.of(Instant.EPOCH).filter(since -> restored);
            }
        };
        bus.provide(payouts.restores);
        corrections.books = books;
        corrections.payouts = payouts;
        LedgerSubscriber ledger = new LedgerSubscriber();
        ledger.books = books;
        ledger.payouts = payouts;
        ledger.ledger = new Ledger();
        AccountingSubscriber accounting = new AccountingSubscriber();
        accounting.books = books;
        accounting.ledger = ledger.ledger;
        bus.subscribe(BalanceChanged.class, (event, envelope) -> waiting.add(() -> ledger.on(event, envelope)));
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

    /** Oldest first, as the API lists them. */
    public Map<UUID, Long> payoutsThatAre(String state) {
        Map<UUID, Long> amounts = new LinkedHashMap<>();
        inState(state).forEach(payout -> amounts.put(payout.id(), payout.amount()));
        return amounts;
    }

    public void confirm(UUID payout, boolean alreadyPaid) {
        bus.transaction(() -> payouts.confirm(payout, "bank", alreadyPaid, Set.of(), Logbook.NONE));
    }

    public void withdraw(UUID payout) {
        bus.transaction(() -> payouts.withdraw(payout, "not paid", Logbook.NONE));
    }

    /** An operator goes through the bank's payouts to the tenant, and books those that a restore has lost. */
    public void compareWith(Map<UUID, Long> paidByBank, String tenantId) {
        paidByBank.forEach((id, amount) -> {
            if (tables.payouts.stream().anyMatch(payout -> payout.view().id().equals(id))) {
                confirm(id, true);
            } else if (!tables.entries.containsKey("CORRECTION" + id)) {
                corrections.book(
                        id,
                        Correction.of("Lost payout", new Money(amount, "NOK"), "payable:" + tenantId, "bank"),
                        Logbook.NONE);
            }
        });
        restored = false;
    }

    public boolean awaitsComparison() {
        return restored;
    }

    /** What the overview says that the tenant owes. */
    public long debt() {
        return tables.debt;
    }

    public long payouts(String state) {
        return inState(state).mapToLong(Payout.View::amount).sum();
    }

    /** Debit less credit, over the accounts whose names start so. */
    public long balance(String accounts) {
        return tables.entries.values().stream()
                .flatMap(entry -> entry.view().lines().stream())
                .filter(line -> line.account().startsWith(accounts))
                .mapToLong(line -> line.debit() - line.credit())
                .sum();
    }

    /** What the tenant is owed by its tables.statement. */
    public long statement() {
        return tables.statement.values().stream()
                .map(StatementLine::view)
                .mapToLong(line -> line.kind().matches("sale|.*_reversal|.*_credit") ? line.amount() : -line.amount())
                .sum();
    }

    public Set<String> kinds() {
        return tables.entries.values().stream()
                .map(entry -> entry.view().kind())
                .collect(Collectors.toSet());
    }

    private Stream<Payout.View> inState(String state) {
        return tables.payouts.stream()
                .map(payout -> payout.view(restored))
                .filter(payout -> payout.state().equals(state));
    }

    /** For one tenant and currency. */
    private final class MemoryBooks extends Books {
        @Override
        void lock(String tenantId) {}

        @Override
        boolean add(LedgerEntry entry) {
            return tables.entries.putIfAbsent(entry.kind() + entry.reference(), entry) == null;
        }

        @Override
        void add(StatementLine line) {
            tables.statement.putIfAbsent(line.reference(), line);
        }

        @Override
        void add(Payout payout) {
            tables.payouts.add(payout);
        }

        @Override
        void markCancelled(UUID bookingId) {
            tables.cancelled.add(bookingId);
        }

        @Override
        void reserve(RefundsReserved event) {
            tables.reservations.put(event.paymentId(), event);
        }

        /** {@link #earnings} looks at every booking here. */
        @Override
        void updateWithholding(String tenantId, UUID bookingId) {}

        @Override
        List<Account> accounts() {
            return tables.entries.values().stream()
                    .flatMap(entry -> entry.payables().keySet().stream())
                    .distinct()
                    .toList();
        }

        @Override
        List<Earnings> earnings(Account account) {
            return tables.entries.values().stream()
                    .collect(Collectors.groupingBy(
                            entry -> Optional.ofNullable(entry.view().bookingId()),
                            Collectors.summingLong(entry -> entry.payables().getOrDefault(account, 0L))))
                    .entrySet()
                    .stream()
                    .map(booking -> new Earnings(
                            booking.getValue(),
                            booking.getKey().filter(tables.cancelled::contains).isPresent(),
                            tables.reservations.values().stream()
                                    .filter(one -> booking.getKey().equals(Optional.of(one.bookingId())))
                                    .mapToLong(one -> one.amount().minor())
                                    .sum()))
                    .toList();
        }

        @Override
        long debt(Account account) {
            return tables.debt;
        }

        @Override
        void updateDebt(Account account) {
            tables.debt = Math.max(0, balance("payable:"));
        }

        @Override
        List<Payout> openPayouts(String tenantId) {
            return tables.payouts.stream()
                    .filter(payout -> payout.view().state().matches("prepared|uncovered"))
                    .toList();
        }

        @Override
        Optional<Payout> lockPayout(UUID id) {
            return tables.payouts.stream()
                    .filter(payout -> payout.view().id().equals(id))
                    .findFirst();
        }
    }
}
