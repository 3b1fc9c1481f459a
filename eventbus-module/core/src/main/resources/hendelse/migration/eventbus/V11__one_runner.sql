-- A node of an earlier build takes other locks, so it must not run beside this one. Such a node has a pulse every second.
do $$
declare
    before constant timestamptz := (select max(seen_at) from eventbus.nodes);
begin
    perform pg_sleep(least(4, extract(epoch from before + interval '4 seconds' - clock_timestamp()))) where before is not null;
    -- The lock makes the check fail also at an isolation level at which it would read the old pulse again.
    if (select max(seen_at) from (select seen_at from eventbus.nodes for share) locked) > before then
        raise exception 'A node of an earlier build still runs on this database. Stop all of those, and start this one again';
    end if;
end $$;

-- Earlier builds read this column before each delivery. So a node that was frozen, or is started again by mistake, runs none.
alter table eventbus.subscribers rename resting_until to throttled_until;

create or replace function eventbus.schema_version() returns int language sql immutable as $$ select 11 $$;

-- What a failing delivery holds later deliveries by. The jobs that keep a bridge's incoming messages have keys of their
-- own, so that such a job holds none of the bridge's exports.
create function eventbus.ordering_key(subscriber text, per_topic boolean, topic text, key text, came_by text)
returns text language sql immutable as $$
    select case when subscriber = came_by then 'import ' || key when per_topic then topic else key end
$$;

-- Earlier builds could drop such a job's key, or give it back without the prefix.
update eventbus.outbox_deliveries d
set ordering_key = eventbus.ordering_key(d.subscriber, false, e.topic, e.key, e.came_by), generation = generation + 1
from eventbus.outbox_events e
where d.settled_at is null and e.seq = d.event_seq and e.came_by = d.subscriber;

-- Whether a topic's events are a provider's raw bodies. No field of theirs says whose they are: only another event that
-- refers to their key does.
create function eventbus.is_raw(topic text) returns boolean language sql immutable as $$ select topic like 'webhook.%' $$;

-- For an erasure: removes what the endpoints' tables have copied from these events.
create function eventbus.forget_copies(seqs bigint[]) returns void language sql as $$
    with events as (
        select array(select id from eventbus.outbox_events where seq = any (seqs)) as ids
    ), bodies as (
        delete from eventbus.endpoint_bodies where event_id = any ((select ids from events)::text[])
    )
    update eventbus.endpoint_attempts set reply = '' where event_id = any ((select ids from events)::text[]) and reply <> ''
$$;

-- For an erasure: the columns of free text, each as TABLE.COLUMN.
create function eventbus.text_columns() returns setof text language sql immutable as $$
    values ('outbox_deliveries.last_error'), ('outbox_deliveries.discard_reason'), ('failed_attempts.error'),
           ('failed_attempts.stack_trace'), ('endpoint_attempts.reply'), ('operator_log.reason')
$$;

-- Ends a node's transactions that began by a time, or only that of one process. It runs as the role that logged in, since
-- a role that the session has changed to may neither see nor end that role's sessions.
create function eventbus.end_transactions(node text, process int, began_by timestamptz)
returns bigint language sql set role = 'none' as $$
    select count(pg_terminate_backend(pid)) from pg_stat_activity
    where application_name = node and usename = session_user and datname = current_database()
      and pid = coalesce(process, pid) and xact_start <= began_by
$$;

-- A breaker's failed probes no longer wait for their turn in the table: the read picks the untried deliveries first.
update eventbus.outbox_deliveries set due_at = now(), generation = generation + 1
where parked and due_at > now() and leased_to is null;

drop view eventbus.delivery_status;
alter table eventbus.outbox_deliveries drop column parked;

-- A delivery as an operator sees it.
create view eventbus.delivery_status as
select d.*, e.id as event_id, e.key,
       case when d.due_at = '-infinity' then d.since else d.due_at end as next_attempt_at,
       case when d.state in ('failing', 'dead')
            then (select count(*) from eventbus.outbox_deliveries later
                  where later.subscriber = d.subscriber and later.ordering_key = d.ordering_key
                    and later.position > d.position and later.settled_at is null and later.generation > 0)
            else 0 end as holds,
       case when d.state = 'held'
            then (select blocker.id from eventbus.outbox_deliveries earlier
                  join eventbus.outbox_events blocker on blocker.seq = earlier.event_seq
                  where earlier.subscriber = d.subscriber and earlier.ordering_key = d.ordering_key
                    and earlier.position < d.position and earlier.settled_at is null and earlier.generation > 0
                  order by earlier.position limit 1)
            end as held_by,
       case when d.settled_at is null
            then (select case when s.paused then 'paused' when not eventbus.is_live(s.seen_at) then 'removed'
                              when s.breaker_opened_at is not null then 'stopped by its breaker' end
                  from eventbus.subscribers s where s.name = d.subscriber)
            end as stopped,
       exists (select from eventbus.runs r where r.id = d.queued_in and r.state = 'running') as queued
from eventbus.outbox_deliveries d
join eventbus.outbox_events e on e.seq = d.event_seq;
