package no.hendelse.it.story;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import no.hendelse.bus.Environment;
import no.hendelse.it.bus.fixture.Rows;

/** Compares what the producers committed with what the subscribers stored, and notes each breach of a guarantee. */
final class Checker {
    private static final String ATTEMPTS =
            "eventbus.failed_attempts a join eventbus.outbox_deliveries d using (position, subscriber)";

    /** The effects of one subscriber, with the business row of each. A read model's come from its last rebuild alone. */
    private static final String EFFECTS = """
            with effects as (
                select e.seq, e.position, e.tenant as ran_as, n, f.topic, f.key, f.tenant
                from story_effects e left join story_fired f using (n) where who = '%s' and (%s or not backfill)
            )
            """;

    private final Witnessed seen;
    private final Set<Role> retriedByHand = new HashSet<>();

    Checker(Witnessed seen) {
        this.seen = seen;
    }

    void retriedByHand(Role role) {
        retriedByHand.add(role);
    }

    /** Call it when the work has come to rest, and before the dead letters are replayed for the last time. */
    void checkAttempts() {
        String byHand = retriedByHand.stream().map(Role::name).collect(Collectors.joining(","));
        for (Environment world : Environment.values()) {
            expectNone(world, "retried on schedule: an outage or a throttle used an attempt", """
                    select subscriber || ' ' || error from eventbus.failed_attempts
                    where error !~ 'scripted|timeout|was erased|server stopped'""");
            expectNone(world, "retried on schedule: too early", """
                    select concat_ws(' ', subscriber, position, attempt) from (
                        select subscriber, position, attempt, run, subscriber ~ 'guarded|fuse' as has_breaker,
                               failed_at - lag(failed_at) over (partition by position, subscriber order by attempt) as waited
                        from %s) each_attempt
                    where waited < case when subscriber like '%%.%%' then interval '20ms' else '50ms' end
                      and not has_breaker and run is null and subscriber <> all ('{%s}')""".formatted(ATTEMPTS, byHand));
            expectNone(world, "retried on schedule: dead after another number of attempts", """
                    select concat_ws(' ', subscriber, position, attempts, last_error) from eventbus.outbox_deliveries
                    where state = 'dead' and last_error ~ 'scripted for'
                      and attempts - replayed_after <> case when subscriber like '%.%' then 6 else 3 end""");
            expectNone(
                    world,
                    "masking: an error has an address",
                    "select error from eventbus.failed_attempts where error ~ '@example'");
            expectNone(world, "a delivery's columns disagree", Rows.DISAGREEING);
        }
    }

    /** Call it when the handlers have been mended, and the replayed work has come to rest. */
    void checkEffects() {
        for (Environment world : Environment.values()) {
            expectNone(world, "settled or dead: unsettled after the last replay", """
                    select concat_ws(' ', subscriber, position, state, last_error) from eventbus.outbox_deliveries where settled_at is null""");
            expectNone(world, "atomic: an event has no business row", """
                    select id from eventbus.outbox_events where (payload::json ->> 'n')::int not in (select n from story_fired)""");
            seen.story.cast().forEach((role, topics) -> {
                if (role.equals(Role.BRIDGE)) {
                    copyMessagesToEffects(world);
                }
                checkEffects(world, role, topics);
            });
        }
    }

    /** A broker gets a message at least once, so only the first copy counts. */
    private void copyMessagesToEffects(Environment world) {
        String numbers =
                seen.sent.get(world).stream().distinct().map(String::valueOf).collect(Collectors.joining(","));
        Play.sql(world, """
                insert into story_effects (who, n, backfill) select '%s', unnest('{%s}'::int[]), false""".formatted(Role.BRIDGE, numbers));
    }

    private void checkEffects(Environment world, Role role, List<String> topics) {
        String effects = EFFECTS.formatted(role, role.is(Role.Trait.READ_MODEL));
        String inOrderOf = effects + """
                select n from (select n, %s < lag(%1$s) over (partition by %s order by seq) as late from effects) each_effect where late""";
        expectNone(
                world,
                "atomic: " + role + " got what was rolled back",
                effects + "select n from effects where topic is null");
        expectNone(world, "never lost: " + role + " missed", effects + """
                select n from story_fired where topic = any ('{%s}')
                except select n from effects except select n from story_discards where who = '%s'""".formatted(String.join(",", topics), role));
        expectNone(
                world,
                "once: " + role + " stored twice",
                effects + "select n from effects group by n having count(*) > 1");
        if (role.is(Role.Trait.PER_TOPIC)) {
            expectNone(world, "in order: " + role + " on a topic", inOrderOf.formatted("position", "topic"));
        } else {
            expectNone(world, "in order: " + role + " on a key", inOrderOf.formatted("n", "key"));
        }
        if (seen.story.calm() && role.is(Role.Trait.SERIAL)) {
            expectNone(world, "in order: " + role + " across keys", inOrderOf.formatted("position", "true"));
        }
        if (!role.is(Role.Trait.EXTERNAL)) {
            expectNone(
                    world,
                    "context: " + role + " ran as another tenant",
                    effects + "select n from effects where ran_as <> tenant");
        }
    }

    private void expectNone(Environment world, String breach, String query) {
        List<String> found = Play.sql(world, query);
        if (!found.isEmpty()) {
            seen.breaches.add("%s, in %s (%d): %s"
                    .formatted(
                            breach,
                            world.id(),
                            found.size(),
                            found.stream().limit(5).toList()));
        }
    }
}
