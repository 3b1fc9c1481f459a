package no.hendelse.bus.operations;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import no.hendelse.bus.internal.state.Scope;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.spi.Sql;

/** Counts the unsettled work. */
@ApplicationScoped
public class Workloads {
    /** One statement, so that an event counts once even while the relay moves it. */
    private static final String COUNT = """
            with unrelayed as (
                select topic, is_job as job, tenant_id, came_by, case when due_at > statement_timestamp() then 'scheduled' else 'pending' end as state,
                       count(*) as n, min(since) as oldest
                from eventbus.unrelayed group by 1, 2, 3, 4, 5
            ), work as (
                select topic, subscriber, case when state = 'dead' and %s then 'queued' else state end as state,
                       count(*) as n, min(since) as oldest, min(coalesce(case when state <> 'pending' then first_died_at end, died_at, changed_at, since)) as changed
                from eventbus.outbox_deliveries where settled_at is null group by 1, 2, 3
                union all
                select topic, subscriber, state, n, oldest, oldest
                from unrelayed u join eventbus.recipients using (topic) join eventbus.subscribers s on s.name = subscriber
                where case when job then coalesce(came_by = subscriber, takes_jobs) else came_by is distinct from subscriber end
                  and (s.tenant_id is null or s.tenant_id = u.tenant_id)
                union all
                select topic, subscriber, 'subscribed', 0, null, null from eventbus.subscriptions
            )
            select topic, subscriber, bool_or(state = 'subscribed') as subscribed,
                   coalesce(sum(n) filter (where state = 'scheduled'), 0) as scheduled,
                   coalesce(sum(n) filter (where state = 'pending'), 0) as pending,
                   coalesce(sum(n) filter (where state = 'failing'), 0) as failing,
                   coalesce(sum(n) filter (where state = 'held'), 0) as held,
                   coalesce(sum(n) filter (where state in ('dead', 'queued')), 0) as dead,
                   coalesce(sum(n) filter (where state = 'queued'), 0) as queued,
                   min(oldest) filter (where state <> 'scheduled') as oldest,
                   min(changed) filter (where state = 'pending') as oldest_pending,
                   min(changed) filter (where state = 'failing') as oldest_failing,
                   min(changed) filter (where state = 'dead') as oldest_dead
            from work group by 1, 2 order by 1, 2""".formatted(Scope.IS_QUEUED);

    @Inject
    Databases databases;

    public Workload now() {
        return new Workload(databases.call(database -> database.sql(COUNT)
                .list(row -> new Workload.Load(
                        row.getString("topic"),
                        row.getString("subscriber"),
                        row.getBoolean("subscribed"),
                        new Counts(
                                row.getLong("scheduled"),
                                row.getLong("pending"),
                                row.getLong("failing"),
                                row.getLong("held"),
                                row.getLong("dead"),
                                row.getLong("queued"),
                                Sql.instantOrNull(row, "oldest"),
                                Sql.instantOrNull(row, "oldest_pending"),
                                Sql.instantOrNull(row, "oldest_failing"),
                                Sql.instantOrNull(row, "oldest_dead"))))));
    }
}
