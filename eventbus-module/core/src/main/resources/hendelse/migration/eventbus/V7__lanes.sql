-- A node of an earlier build cannot work on these tables. Such a node writes a heartbeat at least every five seconds.
do $$
declare
    last_beat constant text := 'select greatest((select max(seen_at) from eventbus.nodes),
                                                (select max(seen_at) from eventbus.subscribers where isfinite(seen_at)))';
    before timestamptz;
    after timestamptz;
begin
    execute last_beat into before;
    perform pg_sleep(least(8, extract(epoch from before + interval '8 seconds' - clock_timestamp()))) where before is not null;
    execute last_beat into after;
    if after > before then
        raise exception 'A node of an earlier build still runs on this database. Stop all of those, and start this one again';
    end if;
end $$;

-- Both are locked first, so that a transaction of an earlier build either has committed or fails.
lock eventbus.outbox_events, eventbus.outbox_deliveries;

-- The events that have no deliveries yet. A high-water mark on seq would skip a transaction that commits late.
create table eventbus.unrelayed (
    seq       bigint primary key,
    topic     text collate "C" not null,
    key       text collate "C",
    tenant_id text,
    is_job    boolean not null,
    -- Set for a job that was enqueued for later.
    due_at    timestamptz,
    -- When the event was stored, or when its job is due.
    since     timestamptz not null
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);
create index unrelayed_next on eventbus.unrelayed (due_at, seq);

insert into eventbus.unrelayed
select seq, topic, key, tenant_id, job, due_at, coalesce(due_at, created_at) from eventbus.outbox_events where position is null;

-- The order of the relayed events. A row can outlive its event, until retention passes it.
create table eventbus.event_log as
select position, seq as event_seq from eventbus.outbox_events where position is not null order by position;
alter table eventbus.event_log add primary key (position), alter column event_seq set not null;

drop function eventbus.history;
drop view eventbus.delivery_status;

alter table eventbus.outbox_events drop column position;
-- With this name and no default, an earlier build's insert fails. It would store an event that is never relayed.
alter table eventbus.outbox_events rename column job to is_job;
alter table eventbus.outbox_events alter column is_job drop default;

-- A foreign key would lock the event for each new delivery.
alter table eventbus.outbox_deliveries drop constraint outbox_deliveries_event_seq_fkey;
create function eventbus.delete_what_follows_event() returns trigger language plpgsql as $$
begin
    delete from eventbus.unrelayed where seq = old.seq;
    delete from eventbus.outbox_deliveries where event_seq = old.seq;
    return null;
end $$;
create trigger delete_what_follows after delete on eventbus.outbox_events
    for each row execute function eventbus.delete_what_follows_event();

drop index eventbus.outbox_deliveries_gate, eventbus.outbox_deliveries_due, eventbus.outbox_deliveries_temporary;

-- PostgreSQL parses each check anew for every update, which took a twelfth of a delivery's time. The tests put them back.
alter table eventbus.outbox_deliveries
    drop constraint outbox_deliveries_state_check,
    drop constraint outbox_deliveries_check,
    drop constraint outbox_deliveries_check1,
    drop constraint outbox_deliveries_check2,
    drop constraint outbox_deliveries_check3;

alter table eventbus.outbox_deliveries
    drop column unsent,
    -- The node that has begun an attempt outside the delivery's transaction. The lease ends at due_at.
    add column leased_to text;

-- A delivery is touched once its generation is above 0. One that is untouched is pending, and due at once.
update eventbus.outbox_deliveries set generation = 1
where settled_at is null and generation = 0 and (state <> 'pending' or due_at > now());

-- A statement about one delivery must not repeat the conditions of these partial indexes. They are nearly empty when
-- all is well, so the planner would prefer them to the primary key, and keep that plan when a backlog fills them.
create index outbox_deliveries_unsettled on eventbus.outbox_deliveries (subscriber, position, due_at) where settled_at is null;
create index outbox_deliveries_gate on eventbus.outbox_deliveries (subscriber, ordering_key, position)
    where settled_at is null and generation > 0;
create index outbox_deliveries_leased on eventbus.outbox_deliveries (subscriber) where leased_to is not null;

alter table eventbus.subscribers
    drop column concurrent,
    -- A class, a subscription made at run time, or a row that an add-on keeps, such as an endpoint.
    add column kind text check (kind in ('declared', 'temporary', 'stored')),
    -- No attempt begins before this time, since its receiver has asked for a rest.
    add column resting_until timestamptz not null default '-infinity',
    -- All its deliveries come after this position.
    add column made_after bigint not null default 0;
update eventbus.subscribers
set kind = case split_part(name, '.', 1) when name then 'declared' when 'temporary' then 'temporary' else 'stored' end;
alter table eventbus.subscribers alter column kind set not null;

-- Null on a node that has no broker.
alter table eventbus.nodes alter column broker_up drop not null;

-- No moment up to this time is fired any more. Each node finds the next one by its own expression.
alter table eventbus.schedules rename column due_at to fired_until;
update eventbus.schedules set fired_until = least(fired_until - interval '1 second', now());

-- The events that a backfill goes through. A job is work and not history, so it is never among them.
create function eventbus.history(topics text[], tenant text, since timestamptz, until timestamptz)
returns setof eventbus.outbox_events language sql stable as $$
    select e.*
    from eventbus.outbox_events e
    where not e.is_job and e.topic = any ($1)
      and ($2 is null or e.tenant_id = $2)
      and ($3 is null or e.created_at >= $3)
      and ($4 is null or e.created_at < $4)
      and not exists (select from eventbus.unrelayed u where u.seq = e.seq)
$$;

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
            then (select case when s.paused then 'paused' when not eventbus.is_live(s.seen_at) then 'removed' end
                  from eventbus.subscribers s where s.name = d.subscriber)
            end as stopped,
       exists (select from eventbus.runs r where r.id = d.queued_in and r.state = 'running') as queued
from eventbus.outbox_deliveries d
join eventbus.outbox_events e on e.seq = d.event_seq;

analyze eventbus.event_log;
