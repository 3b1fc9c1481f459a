package no.hendelse.it.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.admin.Deliveries;
import no.hendelse.bus.internal.admin.DeliveryFilter;
import no.hendelse.bus.internal.admin.DeliveryState;
import no.hendelse.bus.internal.admin.DeliveryStatus;
import no.hendelse.bus.internal.admin.EventFilter;
import no.hendelse.bus.internal.admin.Events;
import no.hendelse.bus.operations.Page;
import no.hendelse.bus.operations.Window;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The lists choose a statement by their filter. For seeded filters, their pages must add up to what one plain query finds. */
class FilteredListsTest extends ClusterTest {
    /** Events a minute apart, whose positions are not in the order of their {@code seq}, with deliveries in every state. */
    private static final String LOAD = """
            insert into eventbus.outbox_events (id, topic, version, key, tenant_id, correlation_id, created_at, payload, is_job)
            select 'e' || n, (array['work.inside', 'work.outside', 'work.shared'])[n % 3 + 1], 1, 'k' || n % 7,
                   (array['north', 'south', null, 'k1'])[n % 4 + 1], 'e' || n / 5 * 5,
                   timestamptz '2026-01-01Z' + n * interval '1 minute' - n % 3 * interval '90 seconds', '{}', false
            from generate_series(0, 119) n;
            insert into eventbus.outbox_deliveries (position, subscriber, event_seq, topic, state, generation, due_at, died_at, settled_at, discard_reason, last_error, cause)
            select seq * 37 % 127, name, seq, topic, state, 1,
                   case when state in ('pending', 'failing') then now() + interval '1 day' end, case state when 'dead' then now() end,
                   case when state in ('delivered', 'discarded') then now() end, case state when 'discarded' then 'why' end, cause, cause
            from eventbus.outbox_events, unnest('{pool, retired, worker}'::text[]) name,
                 lateral (select abs(hashtext(id || name)) as dice) drawn,
                 lateral (select (array['delivered', 'delivered', 'delivered', 'discarded', 'pending', 'failing', 'dead'])[dice % 7 + 1] as state,
                                 (array[null, 'a', 'b'])[dice % 3 + 1] as cause) made""";

    private final Random random = new Random(1);
    private Node node;

    @BeforeEach
    void load() {
        node = node(Mode.POSTGRESQL_ALONE, Builds.Usual.class).start();
        sql(LOAD);
    }

    @SafeVarargs
    private <T> @Nullable T often(T... values) {
        return random.nextInt(5) < 2 ? values[random.nextInt(values.length)] : null;
    }

    private static String where(String condition, @Nullable Object value) {
        return value == null ? "" : " and " + condition.replace("?", "'" + value + "'");
    }

    private <T> List<T> allPages(boolean descending, Function<Window, Page<T>> list) {
        int limit = 5 + random.nextInt(60);
        return Environment.SANDBOX.call(() -> Stream.iterate(
                        list.apply(new Window(limit, null, descending)),
                        Objects::nonNull,
                        page -> page.next() == null ? null : list.apply(new Window(limit, page.next(), descending)))
                .flatMap(page -> page.items().stream())
                .toList());
    }

    @Test
    void deliveries() {
        for (int round = 0; round < 150; round++) {
            DeliveryFilter filter = new DeliveryFilter(
                    often(DeliveryState.values()),
                    often("work.inside", "work.shared"),
                    often("pool", "worker"),
                    often("north", "south", "nobody"),
                    random.nextBoolean() ? often("a", "b") : null);
            boolean descending = random.nextBoolean();
            boolean inOrderOfEvents = filter.tenantId() != null
                    && filter.cause() == null
                    && (filter.state() == null || filter.state() == DeliveryState.DELIVERED);
            List<String> expected = sql("select position || '.' || subscriber from eventbus.delivery_status where true"
                    + where("state = lower(?)", filter.state()) + where("topic = ?", filter.topic())
                    + where("subscriber = ?", filter.subscriber())
                    + where("tenant_id = ?", filter.tenantId()) + where("cause = ?", filter.cause())
                    + " order by (" + (inOrderOfEvents ? "event_seq" : "position") + ", subscriber)"
                    + (descending ? " desc" : ""));

            assertThat(allPages(descending, window -> node.get(Deliveries.class).list(filter, window)))
                    .as("%s, descending: %s", filter, descending)
                    .map(DeliveryStatus::id)
                    .isEqualTo(expected);
        }
    }

    @Test
    void events() {
        Instant first = Instant.parse("2026-01-01T00:00:00Z");
        for (int round = 0; round < 150; round++) {
            EventFilter filter = new EventFilter(
                    often("k1", "north", "e10", "e11", "nothing"),
                    often("work.inside", "work.shared"),
                    random.nextBoolean() ? often("k1", "k2") : null,
                    often("north", "nobody"),
                    random.nextInt(3) == 0 ? often("e10") : null,
                    often(first.plusSeconds(random.nextInt(3600))),
                    often(first.plusSeconds(3600L + random.nextInt(4000))));
            boolean descending = random.nextBoolean();
            List<String> expected = sql("select id from eventbus.outbox_events where true"
                    + where("? in (id, key, tenant_id, correlation_id)", filter.search())
                    + where("topic = ?", filter.topic()) + where("key = ?", filter.key())
                    + where("tenant_id = ?", filter.tenantId()) + where("correlation_id = ?", filter.correlationId())
                    + where("created_at >= ?", filter.since()) + where("created_at < ?", filter.until())
                    + " order by seq" + (descending ? " desc" : ""));

            assertThat(allPages(descending, window -> node.get(Events.class).search(filter, window)))
                    .as("%s, descending: %s", filter, descending)
                    .map(Envelope::id)
                    .isEqualTo(expected);
        }
    }
}
