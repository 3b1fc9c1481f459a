package no.hendelse.bus.internal.admin;

import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.operations.Window;
import no.hendelse.bus.spi.Sql;

/**
 * The statements that read one page of deliveries. Each begins at an index that fits the filter, so that a filter which
 * matches few deliveries does not read them all. {@code = any (array[x])} keeps that column in the order, and so keeps the
 * planner on that index.
 */
final class DeliveryPages {
    /** {@code PAGE} has the page's keys. It is picked first, so that the view's subqueries run for its rows alone. */
    private static final String TEMPLATE = """
            with recursive matching as not materialized (
                select position, subscriber, event_seq, topic, settled_at from eventbus.outbox_deliveries
                where (:state::text is null or state = :state)
                  and (:state::text is distinct from 'discarded' or discard_reason is not null)
                  and (:topic::text is null or topic = :topic)
                  and (:subscriber::text is null or subscriber = :subscriber)
                  and (:cause::text is null or cause = :cause and last_error is not null)
                  and (:tenant::text is null or (select tenant_id from eventbus.outbox_events where seq = event_seq) = :tenant)
            ), PAGE
            select s.*, major || '.' || minor as cursor
            from (select * from page order by major %2$s, minor %2$s limit :limit) page,
                 lateral (select * from eventbus.delivery_status s where s.position = page.position and s.subscriber = page.subscriber offset 0) s
            order by major %2$s, minor %2$s""";

    private static final String BEYOND = """
            select position, subscriber, position as major, subscriber as minor from matching where (position, subscriber) %1$s (:bound, :tie_break)""";

    /** By the primary key, or by the small index of a cause or of a state that is rare. */
    private static final String IN_ORDER =
            page("page as (" + BEYOND + " order by position %2$s, subscriber %2$s limit :limit)");

    /** {@code + 0} keeps the planner from going through the settled deliveries to save a sort. */
    private static final String OF_UNSETTLED =
            "(" + BEYOND + " and settled_at is null order by position + 0 %2$s, subscriber %2$s limit :limit)";

    private static final String UNSETTLED = page("page as " + OF_UNSETTLED);

    /** Steps through the index from one subscriber or topic to the next, since history has some that no table lists any more. */
    private static final String BY_NAMES = page("""
            settled as not materialized (
                select position, subscriber, topic from eventbus.outbox_deliveries where settled_at is not null
            ), names (name) as (
                select coalesce(:subscriber::text, (select min(subscriber) from settled))
                union all
                select (select min(subscriber) from settled where subscriber > name) from names where :subscriber::text is null and name is not null
            ), pairs (name, heard) as (
                select name, coalesce(:topic::text, (select min(topic) from settled where subscriber = name)) from names where name is not null
                union all
                select name, (select min(topic) from settled where subscriber = name and topic > heard) from pairs where :topic::text is null and heard is not null
            ), page as (
                select next.* from pairs, lateral (
                    select position, subscriber, position as major, subscriber as minor from settled
                    where subscriber = any (array[name]) and topic = heard
                      and position %1$s= :bound and (position, subscriber) %1$s (:bound, :tie_break)
                      and (:state::text is null or exists (select from matching m where (m.position, m.subscriber) = (settled.position, settled.subscriber) offset 0))
                    order by subscriber %2$s, position %2$s limit :limit) next
                union all
            """ + OF_UNSETTLED + ")");

    /** Only an event has a tenant, so these come in the order in which their events were stored. */
    private static final String BY_TENANT = page("""
            page as (
                select position, subscriber, seq as major, minor
                from eventbus.outbox_events e,
                     lateral (select position, subscriber, lpad(position::text, 19, '0') || '.' || subscriber as minor
                              from (select * from matching where event_seq = seq offset 0) of_event) d
                where tenant_id = any (array[:of_tenant::text]) and (:topic::text is null or e.topic = :topic)
                  and seq %1$s= :bound and (seq, minor) %1$s (:bound, :tie_break)
                order by tenant_id %2$s, seq %2$s, minor %2$s limit :limit
            )""");

    private DeliveryPages() {}

    private static String page(String keys) {
        return TEMPLATE.replace("PAGE", keys);
    }

    /** The filter must have its names as they are stored. Each row has its {@code cursor}. */
    static Sql query(Database database, DeliveryFilter filter, Window window) {
        DeliveryState state = filter.state();
        boolean isCommon = filter.cause() == null && (state == null || state == DeliveryState.DELIVERED);
        boolean byTenant = isCommon && filter.tenantId() != null;
        String statement = IN_ORDER;
        if (byTenant) {
            statement = BY_TENANT;
        } else if (isCommon && (filter.topic() != null || filter.subscriber() != null)) {
            statement = BY_NAMES;
        } else if (state == DeliveryState.PENDING) {
            statement = UNSETTLED;
        }
        return window.query(database::sql, statement)
                .with("state", state == null ? null : state.id())
                .with("topic", filter.topic())
                .with("subscriber", filter.subscriber())
                .with("cause", filter.cause())
                .with("tenant", byTenant ? null : filter.tenantId())
                .with("of_tenant", filter.tenantId());
    }
}
