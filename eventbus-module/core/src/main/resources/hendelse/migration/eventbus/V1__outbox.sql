create table eventbus.installation (
    only_row    boolean primary key default true check (only_row),
    id          text not null default left(replace(gen_random_uuid()::text, '-', ''), 12),
    environment text not null check (environment in ('live', 'sandbox'))
);

-- The one order that all subscribers see. The relay draws from it under a lock.
create sequence eventbus.positions;

create table eventbus.outbox_events (
    seq            bigint generated always as identity primary key,
    id             text collate "C" not null unique,
    topic          text collate "C" not null,
    version        int not null,
    key            text collate "C",
    tenant_id      text,
    correlation_id text collate "C" not null,
    causation_id   text collate "C",
    created_at     timestamptz not null default statement_timestamp(),
    -- JSON as text, since jsonb refuses U+0000.
    payload        text not null,
    job            boolean not null default false,
    -- Set for a job that was enqueued for later.
    due_at         timestamptz,
    unique_key     text collate "C",
    -- Null until relayed. A high-water mark on seq would skip a transaction that commits late.
    position       bigint
);
create index outbox_events_unrelayed on eventbus.outbox_events (seq) where position is null and due_at is null;
create index outbox_events_scheduled on eventbus.outbox_events (due_at, seq) where position is null and due_at is not null;
create unique index outbox_events_unique_job on eventbus.outbox_events (topic, unique_key) where unique_key is not null;
create index outbox_events_topic on eventbus.outbox_events (topic, seq);
create index outbox_events_key on eventbus.outbox_events (key, seq);

create table eventbus.schedules (
    topic  text collate "C" primary key,
    cron   text not null,
    due_at timestamptz not null
);

-- Whether a heartbeat is recent enough for its node to count as running. Nodes beat every five seconds.
create function eventbus.is_live(seen_at timestamptz) returns boolean language sql stable
    as $$ select seen_at > statement_timestamp() - interval '30 seconds' $$;

create table eventbus.subscribers (
    name            text collate "C" primary key,
    order_per_topic boolean not null,
    concurrent      boolean not null,
    seen_at         timestamptz not null
);

create table eventbus.subscriptions (
    topic      text collate "C" not null,
    subscriber text collate "C" not null references eventbus.subscribers on delete cascade,
    -- The highest version that a live node can handle, and that node's last heartbeat.
    version    int not null,
    seen_at    timestamptz not null,
    primary key (topic, subscriber)
);

-- A job whose handler has moved to another subscriber goes to the one that was seen last, and not to both.
create view eventbus.recipients as
select topic, subscriber, row_number() over (partition by topic order by seen_at desc, subscriber) = 1 as takes_jobs
from eventbus.subscriptions;

create table eventbus.outbox_deliveries (
    position       bigint not null,
    subscriber     text collate "C" not null,
    event_seq      bigint not null references eventbus.outbox_events on delete cascade,
    topic          text collate "C" not null,
    -- The event's key, or its topic for a subscriber that orders per topic.
    ordering_key   text collate "C",
    state          text not null default 'pending'
                   check (state in ('pending', 'failing', 'held', 'dead', 'delivered', 'discarded')),
    -- Rises with every change of state. A message or a worker that knows an older one changes nothing.
    generation     int not null default 0,
    started        boolean not null default false,
    attempts       int not null default 0,
    -- The attempts made before the last replay, which starts the retry schedule anew.
    replayed_after int not null default 0,
    -- When a message for it should arrive: at once, at its retry, or when an external handler's lease ends.
    due_at         timestamptz,
    -- Asks the relay for a message.
    unsent         boolean not null default false,
    alarmed        boolean not null default false,
    last_error     text,
    died_at        timestamptz,
    settled_at     timestamptz,
    discard_reason text,
    primary key (position, subscriber),
    check ((due_at is not null) = (state in ('pending', 'failing'))),
    check ((died_at is not null) = (state = 'dead') or state = 'discarded'),
    check ((settled_at is not null) = (state in ('delivered', 'discarded'))),
    check ((discard_reason is not null) = (state = 'discarded'))
);
create index outbox_deliveries_event on eventbus.outbox_deliveries (event_seq);
-- A statement about one delivery must not repeat the conditions of these partial indexes. They are nearly empty when
-- all is well, so the planner would prefer them to the primary key, and keep that plan when a backlog fills them.
create index outbox_deliveries_gate on eventbus.outbox_deliveries (subscriber, ordering_key, position)
    where settled_at is null;
create index outbox_deliveries_due on eventbus.outbox_deliveries (subscriber, due_at, position)
    where due_at is not null and not unsent;
create index outbox_deliveries_temporary on eventbus.outbox_deliveries (subscriber) where subscriber like 'temporary.%';
create index outbox_deliveries_unsent on eventbus.outbox_deliveries (position) where unsent;
create index outbox_deliveries_trouble on eventbus.outbox_deliveries (state, position, subscriber)
    where state in ('failing', 'held', 'dead');

create table eventbus.failed_attempts (
    position    bigint not null,
    subscriber  text collate "C" not null,
    attempt     int not null,
    failed_at   timestamptz not null default statement_timestamp(),
    error       text not null,
    stack_trace text not null,
    primary key (position, subscriber, attempt),
    foreign key (position, subscriber) references eventbus.outbox_deliveries on delete cascade
);

create table eventbus.deduplication_keys (
    source     text collate "C" not null,
    key        text collate "C" not null,
    created_at timestamptz not null default statement_timestamp(),
    primary key (source, key)
);
create index deduplication_keys_age on eventbus.deduplication_keys (created_at);

-- A delivery as an operator sees it.
create view eventbus.delivery_status as
select d.*, e.id as event_id, e.key,
       case when d.state in ('failing', 'dead') then
           (select count(*) from eventbus.outbox_deliveries later
            where later.subscriber = d.subscriber and later.ordering_key = d.ordering_key
              and later.position > d.position and later.settled_at is null)
       else 0 end as holds
from eventbus.outbox_deliveries d
join eventbus.outbox_events e on e.seq = d.event_seq;

-- The one filter behind counting, replaying and discarding. A null matches any.
create function eventbus.dead_letters(topic text, subscriber text, event_id text, since timestamptz, until timestamptz)
returns table ("position" bigint, subscriber text) language sql stable as $$
    select d.position, d.subscriber
    from eventbus.outbox_deliveries d
    where d.state = 'dead'
      and ($1 is null or d.topic = $1)
      and ($2 is null or d.subscriber = $2)
      and ($3 is null or d.event_seq = (select seq from eventbus.outbox_events where id = $3))
      and ($4 is null or d.died_at >= $4)
      and ($5 is null or d.died_at < $5)
$$;
