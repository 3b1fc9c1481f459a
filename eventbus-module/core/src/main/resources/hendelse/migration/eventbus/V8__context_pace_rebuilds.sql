-- The number of the last migration. A bus whose own migrations are off checks it, so each new migration replaces it.
create function eventbus.schema_version() returns int language sql immutable as $$ select 8 $$;

-- The host's record of who was asking, as JSON.
alter table eventbus.outbox_events add column context text;

alter table eventbus.subscribers
    -- Its rate or its breaker lets no attempt begin before this time.
    add column next_start timestamptz not null default 'epoch',
    -- The keys that have failed since its last success, if it has a breaker.
    add column failed_keys text[] not null default '{}',
    add column breaker_opened_at timestamptz,
    -- While a rebuild runs, lanes read from the first of these positions, and no further than the second.
    add column rebuild_from bigint,
    add column rebuild_to bigint;

alter table eventbus.outbox_deliveries
    -- Set by a backfill or a rebuild, to the position that the event has in event_log.
    add column event_position bigint,
    -- How long it has been told to wait since its last counted attempt.
    add column throttled_ms int not null default 0,
    -- Whether it has ever failed as an open breaker's probe, and whether it now waits for the other deliveries to be tried.
    add column probed boolean not null default false,
    add column parked boolean not null default false;

create index outbox_deliveries_parked on eventbus.outbox_deliveries (subscriber) where parked and settled_at is null;

update eventbus.outbox_deliveries d set event_position = l.position
from eventbus.event_log l
where d.settled_at is null and d.run is not null and l.event_seq = d.event_seq and l.position <> d.position;

alter table eventbus.runs
    add column key text collate "C",
    drop constraint runs_kind_check,
    add constraint runs_kind_check check (kind in ('replay', 'backfill', 'rebuild'));

-- The topics that retention has removed events from, so that no rebuild can have all their history.
create table eventbus.trimmed_topics (
    topic text collate "C" primary key
);

-- Earlier builds kept no such record. Their retention began with the oldest events, so a gap there stands for every topic.
insert into eventbus.trimmed_topics
select '*' from eventbus.positions
where is_called and exists (select from generate_series(1, least(last_value, 10)) first (position)
                            where not exists (select from eventbus.event_log l where l.position = first.position)
                              and not exists (select from eventbus.outbox_deliveries d where d.position = first.position));

drop function eventbus.history;

-- The events that a backfill goes through. A job is work and not history, so it is never among them.
create function eventbus.history(topics text[], tenant text, key text, since timestamptz, until timestamptz)
returns setof eventbus.outbox_events language sql stable as $$
    select e.*
    from eventbus.outbox_events e
    where not e.is_job and e.topic = any ($1)
      and ($2 is null or e.tenant_id = $2)
      and ($3 is null or e.key = $3)
      and ($4 is null or e.created_at >= $4)
      and ($5 is null or e.created_at < $5)
      and not exists (select from eventbus.unrelayed u where u.seq = e.seq)
$$;

drop view eventbus.delivery_status;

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
