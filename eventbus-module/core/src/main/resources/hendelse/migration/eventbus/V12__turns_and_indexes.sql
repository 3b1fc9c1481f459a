create or replace function eventbus.schema_version() returns int language sql immutable as $$ select 12 $$;

-- A delivery that waits for its tenant's turn is due at 'infinity'. This column then has the tenant, or '' for none.
drop view eventbus.delivery_status;
alter table eventbus.outbox_deliveries add column turn text collate "C";
create index outbox_deliveries_deferred on eventbus.outbox_deliveries (subscriber, turn, position) where due_at = 'infinity';

-- The second column keeps held, dead and deferred deliveries out of the way of a lane's read.
drop index eventbus.outbox_deliveries_unsettled;
create index outbox_deliveries_unsettled on eventbus.outbox_deliveries (subscriber, coalesce(due_at < 'infinity', false), position, due_at)
    where settled_at is null;

create index outbox_deliveries_held on eventbus.outbox_deliveries (subscriber, coalesce(ordering_key, ''), position) where state = 'held';

-- For the operators' lists. Only the first of these costs a delivery that goes well, and none costs a producer.
create index outbox_deliveries_settled on eventbus.outbox_deliveries (subscriber, topic, position) where settled_at is not null;
create index outbox_deliveries_cause on eventbus.outbox_deliveries (cause, position, subscriber) where last_error is not null;
create index outbox_deliveries_discarded on eventbus.outbox_deliveries (position, subscriber) where discard_reason is not null;
create index subscriptions_subscriber on eventbus.subscriptions (subscriber, topic);

drop function eventbus.dead_letters(text[], text, text, text, text[], timestamptz, timestamptz);
create function eventbus.dead_letters(
    topics text[], subscriber text, event_id text, cause text, picked text[], since timestamptz, until timestamptz, tenant text)
returns setof eventbus.outbox_deliveries language sql stable as $$
    select d.*
    from eventbus.outbox_deliveries d
    where d.state = 'dead'
      and ($1 is null or d.topic = any ($1))
      and ($2 is null or d.subscriber = $2)
      and ($3 is null or d.event_seq = (select seq from eventbus.outbox_events where id = $3))
      and ($4 is null or d.cause = $4)
      and ($5 is null or d.position || '.' || d.subscriber = any ($5))
      and ($6 is null or d.died_at >= $6)
      and ($7 is null or d.died_at < $7)
      and ($8 is null or (select tenant_id from eventbus.outbox_events where seq = d.event_seq) = $8)
$$;

drop function eventbus.failing_deliveries(text[], text, text, text, text[], timestamptz, timestamptz);
create function eventbus.failing_deliveries(
    topics text[], subscriber text, event_id text, cause text, picked text[], since timestamptz, until timestamptz, tenant text)
returns setof eventbus.outbox_deliveries language sql stable as $$
    select d.*
    from eventbus.outbox_deliveries d
    where d.state = 'failing'
      and ($1 is null or d.topic = any ($1))
      and ($2 is null or d.subscriber = $2)
      and ($3 is null or d.event_seq = (select seq from eventbus.outbox_events where id = $3))
      and ($4 is null or d.cause = $4)
      and ($5 is null or d.position || '.' || d.subscriber = any ($5))
      and ($6 is null or coalesce(d.changed_at, d.since) >= $6)
      and ($7 is null or coalesce(d.changed_at, d.since) < $7)
      and ($8 is null or (select tenant_id from eventbus.outbox_events where seq = d.event_seq) = $8)
$$;

-- A delivery as an operator sees it.
create view eventbus.delivery_status as
select d.*, e.id as event_id, e.key, e.tenant_id,
       case when d.due_at in ('-infinity', 'epoch', 'infinity') then d.since else d.due_at end as next_attempt_at,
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
