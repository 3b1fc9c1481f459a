alter table eventbus.outbox_events
    -- The W3C traceparent of the fire.
    add column trace text,
    -- The values of its @Reference components.
    add column refs text[];

create index outbox_events_position on eventbus.outbox_events (position) where position is not null;
create index outbox_events_time on eventbus.outbox_events (created_at);
create index outbox_events_tenant on eventbus.outbox_events (tenant_id, seq) where tenant_id is not null;
-- The first event of a chain is found by its id.
create index outbox_events_correlation on eventbus.outbox_events (correlation_id) where correlation_id <> id;
create index outbox_events_refs on eventbus.outbox_events using gin (refs) where refs is not null;

alter table eventbus.subscribers add column paused boolean not null default false;

-- A replay or a backfill. It is handed to its subscribers in small windows, and the cursor says how far that has come.
create table eventbus.runs (
    id                bigint generated always as identity primary key,
    kind              text not null check (kind in ('replay', 'backfill')),
    state             text not null default 'running' check (state in ('running', 'completed', 'cancelled')),
    description       text not null,
    topics            text[],
    subscriber        text collate "C" not null,
    event_id          text collate "C",
    cause             text,
    picked            text[],
    since             timestamptz,
    until             timestamptz,
    last_position     bigint not null,
    cursor_position   bigint not null default 0,
    total             bigint not null,
    fed               bigint not null default 0,
    exhausted         boolean not null default false,
    created_at        timestamptz not null default statement_timestamp(),
    ended_at          timestamptz,
    idempotency_key   text unique,
    request           text,
    check ((ended_at is null) = (state = 'running'))
);

create index runs_running on eventbus.runs (id) where state = 'running';

-- The same for errors that differ only in their ids and numbers: words with a digit, and ids such as cus_NffrFeUfNV.
create function eventbus.cause_of(subscriber text, error text) returns text language sql immutable strict as $$
    select left(md5(subscriber || ' ' || regexp_replace(
        regexp_replace(error, '[[:alnum:]_-]*[0-9][[:alnum:]_-]*|\m[a-z]+_\w*[A-Z]\w*', '#', 'g'),
        '#([.,:/+ ]+#)+', '#', 'g')), 12)
$$;

alter table eventbus.outbox_deliveries
    -- When its event became due, or a backfill made it. Its age and its latency count from here.
    add column since timestamptz not null default statement_timestamp(),
    add column cause text,
    -- The replay or backfill that last handed it over.
    add column run bigint;

update eventbus.outbox_deliveries d
set since = coalesce(e.due_at, e.created_at), cause = eventbus.cause_of(d.subscriber, d.last_error)
from eventbus.outbox_events e
where e.seq = d.event_seq and d.settled_at is null;

create index outbox_deliveries_run on eventbus.outbox_deliveries (run, state) where run is not null and settled_at is null;

create index outbox_deliveries_unalarmed on eventbus.outbox_deliveries (died_at)
    where died_at is not null and not alarmed and settled_at is null;

-- By subscriber, so that one with much to send again does not keep the others waiting.
drop index eventbus.outbox_deliveries_unsent;
create index outbox_deliveries_unsent on eventbus.outbox_deliveries (subscriber, position) where unsent;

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
            end as stopped
from eventbus.outbox_deliveries d
join eventbus.outbox_events e on e.seq = d.event_seq;

drop function eventbus.dead_letters;

-- The one filter behind listing, counting, replaying and discarding. A null matches any.
create function eventbus.dead_letters(
    topics text[], subscriber text, event_id text, cause text, picked text[], since timestamptz, until timestamptz)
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
$$;

-- The events that a backfill goes through. A job is work and not history, so it is never among them.
create function eventbus.history(topics text[], since timestamptz, until timestamptz)
returns setof eventbus.outbox_events language sql stable as $$
    select e.*
    from eventbus.outbox_events e
    where e.position is not null and not e.job and e.topic = any ($1)
      and ($2 is null or e.created_at >= $2)
      and ($3 is null or e.created_at < $3)
$$;

-- What the nodes have done in each minute of the last day, for the charts. The subscriber is empty for the relay's rows.
create table eventbus.activity (
    minute         timestamptz not null,
    topic          text collate "C" not null,
    subscriber     text collate "C" not null,
    done           bigint not null,
    failed         bigint not null,
    timed          bigint not null,
    latency_ms     bigint not null,
    max_latency_ms bigint not null,
    primary key (minute, topic, subscriber)
);

create table eventbus.operator_log (
    seq      bigint generated always as identity primary key,
    at       timestamptz not null default statement_timestamp(),
    operator text not null,
    action   text not null,
    summary  text not null,
    reason   text
);

create table eventbus.api_tokens (
    id         bigint generated always as identity primary key,
    name       text not null,
    hash       bytea not null unique,
    rights     text[] not null check (cardinality(rights) > 0),
    created_by text not null,
    created_at timestamptz not null default statement_timestamp(),
    revoked_at timestamptz
);

create unique index api_tokens_name on eventbus.api_tokens (lower(name)) where revoked_at is null;
