package no.hendelse.bus.internal.upkeep;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.relay.Relay;
import no.hendelse.bus.internal.state.DeliveryTable;
import no.hendelse.bus.internal.state.Locks;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.TrimmedTopics;
import no.hendelse.bus.internal.threads.Loop;
import no.hendelse.bus.spi.Sql;
import no.hendelse.bus.support.DataSources;
import no.hendelse.bus.support.Durations;

/**
 * Hands a subscriber's work from one name to another, so that only one of the two names gets events at any time. A node with the new
 * name takes over as it starts. A node with the former name takes the work back when no node has had the new name for 30 s, as
 * after a rollback. The settled deliveries follow in the background, since there may be millions.
 */
public final class Renames implements Loop.Step {
    private static final Logger LOG = Logger.getLogger(Renames.class.getName());
    private static final String DEADLOCK = "40P01";
    private static final int SETTLED_AT_A_TIME = 5000;

    /** How long to wait for the former name's handlers, beyond their timeout. */
    private static final Duration MARGIN = Duration.ofMinutes(1);

    /** A large backlog needs more than a statement's usual 20 s, so only the waits for locks and the whole transaction have a limit. */
    private static final String TAKE_TURN = Database.BEGIN + """
            select set_config('statement_timeout', '0', true), set_config('lock_timeout', :patience_ms::text, true),
                   set_config('idle_in_transaction_session_timeout', '10s', true), set_config('plan_cache_mode', 'force_custom_plan', true);
            select pg_advisory_xact_lock(hashtext('hendelse.renames'))""";

    private static final String ALL = """
            select former, successor, not exists (select from eventbus.subscribers where name = successor and eventbus.is_live(seen_at)) as abandoned
            from eventbus.renames""";

    private static final String EXISTS = "select from eventbus.subscribers where name = :former";

    private static final String MOVE_RUNS =
            "update eventbus.runs set subscriber = :successor where subscriber = :former";

    private static final String MOVE_SUBSCRIBER = """
            insert into eventbus.subscribers as own
            select moved.*
            from eventbus.subscribers s,
                 jsonb_populate_record(s, jsonb_build_object('name', :successor::text, 'first_name', coalesce(first_name, name))) moved
            where s.name = :former
            on conflict (name) do update
            set paused = own.paused or excluded.paused, paused_at = least(own.paused_at, excluded.paused_at),
                rebuild_from = coalesce(own.rebuild_from, excluded.rebuild_from), rebuild_to = coalesce(own.rebuild_to, excluded.rebuild_to);
            update eventbus.subscriptions set subscriber = :successor
            where subscriber = :former and topic not in (select topic from eventbus.subscriptions where subscriber = :successor);
            delete from eventbus.subscribers where name = :former;
            delete from eventbus.renames where former in (:former, :successor);
            update eventbus.renames set successor = :successor where successor = :former;
            insert into eventbus.renames values (:former, :successor)""";

    /** A build that has both names has given the former name to another subscriber. */
    private static final String FREE_NAMES =
            "delete from eventbus.renames where former = any (:names::text[]) and successor = any (:names::text[])";

    private final Database database;
    private final Map<String, SubscriberModel> declared;

    private record Rename(String former, String successor, boolean abandoned) {}

    public Renames(Database database, List<SubscriberModel> declared) {
        this.database = database;
        this.declared = declared.stream().collect(Collectors.toMap(SubscriberModel::name, subscriber -> subscriber));
    }

    /** Call this before the subscribers are registered, or both names would get the events of the time between. */
    public void takeOverFormerNames(Function<String, List<String>> formerNames) {
        for (SubscriberModel subscriber : declared.values()) {
            for (String former : formerNames.apply(subscriber.name())) {
                takeOver(
                        former,
                        subscriber,
                        all -> all.stream()
                                .noneMatch(rename -> rename.former().equals(former)
                                        && rename.successor().equals(subscriber.name())));
            }
        }
        database.inTransaction(
                () -> database.sql(FREE_NAMES).with("names", declared.keySet()).update());
    }

    @Override
    public void run(Loop loop) {
        for (Rename rename : database.inTransaction(this::all)) {
            SubscriberModel own = declared.get(rename.former());
            if (own != null && rename.abandoned()) {
                takeOver(rename.successor(), own, all -> all.contains(rename));
            } else if (declared.containsKey(rename.successor()) && moveSomeHistory(rename)) {
                loop.wake();
            }
        }
    }

    private boolean moveSomeHistory(Rename rename) {
        return database.inTransaction(() -> new DeliveryTable(database)
                        .renameSettled(rename.former(), rename.successor(), SETTLED_AT_A_TIME))
                > 0;
    }

    private List<Rename> all() {
        return database.sql(ALL)
                .list(row ->
                        new Rename(row.getString("former"), row.getString("successor"), row.getBoolean("abandoned")));
    }

    /** @param isNeeded asked when it is this node's turn, since another node may have done the same meanwhile */
    private void takeOver(String former, SubscriberModel successor, Predicate<List<Rename>> isNeeded) {
        Duration patience = successor.timeout().plus(MARGIN);
        try {
            database.inNewTransaction(patience, abort -> {
                database.sql(TAKE_TURN).with("patience_ms", patience.toMillis()).run();
                if (isNeeded.test(all()) && move(former, successor.name(), patience)) {
                    new Subscriptions(database).register(List.of(successor));
                    database.afterCommit(
                            () -> LOG.info("In " + database.environment().id() + ", the subscriber " + successor.name()
                                    + " has taken over from " + former));
                }
                return true;
            });
        } catch (RuntimeException e) {
            // One of the subscriber's own handlers may be erasing a person, and so want a lock that this node has.
            if (!DataSources.hasState(e, DEADLOCK)) {
                throw e;
            }
            takeOver(former, successor, isNeeded);
        }
    }

    /** Takes its locks in the order that a rebuild does. Returns false if the database has no subscriber with the former name. */
    private boolean move(String former, String successor, Duration patience) {
        DeliveryTable deliveries = new DeliveryTable(database);
        new TrimmedTopics(database).keepHistory();
        sql(MOVE_RUNS, former, successor).update();
        for (String name : List.of(former, successor)) {
            if (!Locks.stopSubscriber(database, name, patience)) {
                throw new IllegalStateException("The subscriber " + successor + " cannot take over from " + former
                        + ", since " + name + " is still in an external call after " + Durations.format(patience)
                        + ". Pause " + name + ", and start again when the call has ended");
            }
        }
        deliveries.dropNeedlessTwins(former, successor);
        deliveries.renameUnsettled(former, successor);
        // The relay stops only for what it has made meanwhile, since every subscriber waits for it.
        Relay.lock(database);
        deliveries.renameUnsettled(former, successor);
        // An operator may have started a replay or a backfill during the waits.
        sql(MOVE_RUNS, former, successor).update();
        boolean existed = sql(EXISTS, former, successor).exists();
        sql(MOVE_SUBSCRIBER, former, successor).run();
        return existed;
    }

    private Sql sql(String statement, String former, String successor) {
        return database.sql(statement).with("former", former).with("successor", successor);
    }
}
