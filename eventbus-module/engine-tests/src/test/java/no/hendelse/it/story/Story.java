package no.hendelse.it.story;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import no.hendelse.bus.Environment;
import no.hendelse.it.engine.Mode;

/**
 * What a seed has drawn. The threads' timing is not drawn, so a story can need several plays to fail again.
 *
 * @param cast each subscriber, with the topics that it hears
 * @param calm whether nothing fails and no operator acts, in which case a serial subscriber keeps order across keys
 */
record Story(long seed, Mode mode, Map<Role, List<String>> cast, int events, int keys, boolean calm, List<Turn> turns) {
    /** Something that happens while the events are fired. */
    enum Action {
        PAUSE,
        /** One tenant fires more than a lane reads at a time, and other tenants then fire on the same keys. */
        BURST,
        REPLAY,
        DISCARD,
        DISCARD_FAILING,
        RETRY,
        BACKFILL,
        REBUILD,
        ERASE,
        RETENTION,
        /** A build with a new name for the subscriber starts and is rolled back, so the work is handed over twice. */
        RENAME,
        /** The second node stops in order, and comes back as the other build. */
        DEPLOY,
        KILL_NODE,
        END_ONE_CONNECTION,
        END_ALL_CONNECTIONS,
        /** Another transaction locks the deliveries' table for a moment. */
        LOCK_TABLE,
        RESTART_BROKER,
        RESTART_DATABASE;

        boolean isFault() {
            return compareTo(KILL_NODE) >= 0;
        }
    }

    record Turn(Action action, Role role, Environment world) {
        @Override
        public String toString() {
            return action.isFault() ? action.name() : action + " " + role + " in " + world.id();
        }
    }

    /** What a handler does with one event. */
    enum Trouble {
        NONE,
        SLOW,
        THROWS_ONCE,
        THROTTLED_ONCE,
        HANGS_ONCE,
        IGNORES_INTERRUPT_ONCE,
        THROWS_UNTIL_MENDED,
        PERMANENT_UNTIL_MENDED
    }

    /** Each subscriber meets about this many of each trouble in a story. */
    private static final Map<Trouble, Double> TROUBLES = new EnumMap<>(Map.of(
            Trouble.SLOW, 4.0,
            Trouble.THROWS_ONCE, 10.0,
            Trouble.THROTTLED_ONCE, 2.0,
            Trouble.HANGS_ONCE, 0.7,
            Trouble.IGNORES_INTERRUPT_ONCE, 0.2,
            Trouble.THROWS_UNTIL_MENDED, 2.0,
            Trouble.PERMANENT_UNTIL_MENDED, 1.0));

    /** About how many events a story has on the two topics that slow subscribers hear. */
    private static final int FOR_THE_SLOW = 300;

    static Story draw(long seed, int events, int faults) {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        boolean calm = seed % 5 == 0;
        List<Role> roles = new ArrayList<>(Role.ALL);
        Collections.shuffle(roles, random);
        Map<Role, List<String>> cast = new LinkedHashMap<>();
        for (Role role : roles.subList(0, 6)) {
            boolean hearsBulk =
                    role.is(Role.Trait.QUICK) && cast.values().stream().noneMatch(heard -> heard.contains(Steps.BULK));
            cast.put(role, hearsBulk ? List.of(Steps.BULK, Steps.RARE, Steps.NOVEL) : List.of(Steps.RARE, Steps.NOVEL));
        }
        if (cast.keySet().stream().noneMatch(role -> role.is(Role.Trait.QUICK))) {
            roles.stream()
                    .filter(role -> role.is(Role.Trait.QUICK))
                    .findFirst()
                    .ifPresent(role -> cast.put(role, List.of(Steps.BULK, Steps.RARE, Steps.NOVEL)));
        }
        List<Turn> turns = calm ? List.of() : turns(random, List.copyOf(cast.keySet()), faults);
        cast.put(Role.WITNESS, List.of(Steps.RARE));
        Mode mode = random.nextBoolean() ? Mode.ARTEMIS : Mode.POSTGRESQL_ALONE;
        return new Story(seed, mode, cast, events, 4 << random.nextInt(4), calm, turns);
    }

    private static List<Turn> turns(Random random, List<Role> roles, int faults) {
        List<Action> actions = new ArrayList<>();
        Stream.of(Action.values()).filter(action -> !action.isFault()).forEach(actions::add);
        actions.addAll(List.of(Action.REPLAY, Action.REBUILD));
        // The faults that take seconds are rare, so that a story has time for many of the others.
        random.ints(faults, 0, 40)
                .mapToObj(dice -> switch (dice) {
                    case 0 -> Action.RESTART_DATABASE;
                    case 1 -> Action.RESTART_BROKER;
                    case 2, 3, 4, 5 -> Action.KILL_NODE;
                    case 6, 7, 8 -> Action.END_ALL_CONNECTIONS;
                    case 9, 10, 11, 12, 13, 14 -> Action.LOCK_TABLE;
                    default -> Action.END_ONE_CONNECTION;
                })
                .forEach(actions::add);
        Collections.shuffle(actions, random);
        List<Role> views =
                roles.stream().filter(role -> role.is(Role.Trait.READ_MODEL)).toList();
        List<Role> fair = roles.stream()
                .filter(role -> !role.is(Role.Trait.SERIAL) && !role.equals(Role.BRIDGE))
                .toList();
        return actions.stream()
                .map(action -> {
                    List<Role> fitting = action == Action.REBUILD && !views.isEmpty()
                            ? views
                            : action == Action.BURST && !fair.isEmpty() ? fair : roles;
                    return new Turn(action, fitting.get(random.nextInt(fitting.size())), worldOf(random));
                })
                .toList();
    }

    static Environment worldOf(Random random) {
        return random.nextInt(4) == 0 ? Environment.LIVE : Environment.SANDBOX;
    }

    String topicOf(Random random) {
        if (random.nextInt(events) >= FOR_THE_SLOW) {
            return Steps.BULK;
        }
        return random.nextInt(4) == 0 ? Steps.NOVEL : Steps.RARE;
    }

    Role role(String name) {
        return cast.keySet().stream()
                .filter(role -> role.name().equals(name))
                .findAny()
                .orElseThrow();
    }

    Trouble troubleOf(Role role, int n) {
        if (calm || role.equals(Role.WITNESS)) {
            return Trouble.NONE;
        }
        int heard = cast.get(role).contains(Steps.BULK) ? events : FOR_THE_SLOW;
        double dice = new SplittableRandom((seed << 40) + ((long) role.name().hashCode() << 20) + n).nextDouble(heard);
        for (Map.Entry<Trouble, Double> trouble : TROUBLES.entrySet()) {
            dice -= trouble.getValue();
            if (dice < 0) {
                return trouble.getKey();
            }
        }
        return Trouble.NONE;
    }
}
