alter table eventbus.outbox_deliveries
    -- When it began to fail, or became pending again after being dead or held. Null until then. Lag counts from here.
    add column changed_at timestamptz,
    -- The replay that has taken this dead letter and not handed it over yet. It counts only while that replay runs.
    add column queued_in bigint;

update eventbus.outbox_deliveries d
set queued_in = r.id
from eventbus.runs r,
     lateral eventbus.dead_letters(r.topics, r.subscriber, r.event_id, r.cause, r.picked, r.since, r.until) waiting
where r.kind = 'replay' and r.state = 'running' and not r.exhausted and waiting.position > r.cursor_position
  and (d.position, d.subscriber) = (waiting.position, waiting.subscriber);

drop view eventbus.delivery_status;

-- A delivery as an operator sees it.
create view eventbus.delivery_status as
select d.*, e.id as event_id, e.key,
       case when d.state in ('failing', 'dead')
            then (select count(*) from eventbus.outbox_deliveries later
                  where later.subscriber = d.subscriber and later.ordering_key = d.ordering_key
                    and later.position > d.position and later.settled_at is null)
            else 0 end as holds,
       case when d.state = 'held'
            then (select blocker.id from eventbus.outbox_deliveries earlier
                  join eventbus.outbox_events blocker on blocker.seq = earlier.event_seq
                  where earlier.subscriber = d.subscriber and earlier.ordering_key = d.ordering_key
                    and earlier.position < d.position and earlier.settled_at is null
                  order by earlier.position limit 1)
            end as held_by,
       case when d.settled_at is null
            then (select case when s.paused then 'paused' when not eventbus.is_live(s.seen_at) then 'removed' end
                  from eventbus.subscribers s where s.name = d.subscriber)
            end as stopped,
       exists (select from eventbus.runs r where r.id = d.queued_in and r.state = 'running') as queued
from eventbus.outbox_deliveries d
join eventbus.outbox_events e on e.seq = d.event_seq;

-- The one filter behind counting and retrying failing deliveries. A null matches any.
create function eventbus.failing_deliveries(
    topics text[], subscriber text, event_id text, cause text, picked text[], since timestamptz, until timestamptz)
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
$$;

-- How many of those that it has gone through got no delivery from it.
alter table eventbus.runs add column skipped bigint not null default 0;

alter table eventbus.subscribers add column paused_at timestamptz;

alter table eventbus.nodes add column broker_changed_at timestamptz not null default statement_timestamp();

alter table eventbus.operator_log
    -- What it was about, each as KIND:ID, such as subscriber:ledger.
    add column about text[] not null default '{}',
    -- The confirmed form that it came from. Posting that form again does nothing.
    add column ticket text unique;

update eventbus.operator_log l
set about = array(
    select 'subscriber:' || name from eventbus.subscribers
    where name = any (regexp_split_to_array(l.summary, '[ ,]+')) and l.action <> 'token'
    union all
    select 'event:' || id[1] from regexp_matches(l.summary, 'evt_(?:live|sandbox)_\w+', 'g') id);

update eventbus.operator_log
set action = case left(summary, 1) when 'R' then 'rotate' when 'T' then 'test' else 'move' end
where action = 'endpoint' and summary not like 'Made %';

update eventbus.subscribers s
set paused_at = (select max(at) from eventbus.operator_log
                 where action in ('pause', 'disable') and 'subscriber:' || s.name = any (about))
where paused;

-- What an action shows once, such as a new token, for the second click of a double click. Only the form has the key.
create table eventbus.shown_once (
    ticket    text primary key,
    encrypted bytea not null,
    at        timestamptz not null default statement_timestamp()
);

-- A reply may repeat its request's URL, whose query is a secret.
update eventbus.endpoint_attempts set reply = regexp_replace(reply, '\?[^\s"<]+', '?…', 'g') where reply like '%?%';
do $$
declare
    secret record;
begin
    for secret in
        select id, value
        from eventbus.endpoints, regexp_split_to_table(substring(url from '\?(.*)'), '(^|&)[^&=]*=|&') value
        where length(value) >= 4 order by length(value) desc
    loop
        update eventbus.endpoint_attempts set reply = replace(reply, secret.value, '***')
        where endpoint = secret.id and strpos(reply, secret.value) > 0;
    end loop;
end $$;
