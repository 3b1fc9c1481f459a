alter table eventbus.subscribers
    -- If set, it gets only this tenant's events.
    add column tenant_id text,
    -- Set when it was not an operator who paused it.
    add column paused_because text;

alter table eventbus.runs add column tenant_id text;

drop function eventbus.history;

-- The events that a backfill goes through. A job is work and not history, so it is never among them.
create function eventbus.history(topics text[], tenant text, since timestamptz, until timestamptz)
returns setof eventbus.outbox_events language sql stable as $$
    select e.*
    from eventbus.outbox_events e
    where e.position is not null and not e.job and e.topic = any ($1)
      and ($2 is null or e.tenant_id = $2)
      and ($3 is null or e.created_at >= $3)
      and ($4 is null or e.created_at < $4)
$$;

-- An endpoint is the subscriber endpoint.ID. No node keeps it alive, so it and its subscriptions were seen at infinity.
create table eventbus.endpoints (
    id              bigint generated always as identity primary key,
    url             text not null,
    patterns        text[] not null,
    cloud_events    boolean not null,
    personal_data   boolean not null,
    provider_events boolean not null,
    failing_since   timestamptz,
    created_at      timestamptz not null default statement_timestamp(),
    idempotency_key text unique,
    request         text
);

create table eventbus.endpoint_secrets (
    id         bigint generated always as identity primary key,
    endpoint   bigint not null references eventbus.endpoints on delete cascade,
    encrypted  bytea not null,
    -- Infinity for the current one.
    expires_at timestamptz not null default 'infinity'
);
create index on eventbus.endpoint_secrets (endpoint);

-- What the first attempt sent, until one has succeeded.
create table eventbus.endpoint_bodies (
    event_id text collate "C" not null references eventbus.outbox_events (id) on delete cascade,
    endpoint bigint not null references eventbus.endpoints on delete cascade,
    body     text not null,
    primary key (event_id, endpoint)
);

create table eventbus.endpoint_attempts (
    id       bigint generated always as identity primary key,
    endpoint bigint not null references eventbus.endpoints on delete cascade,
    -- Null for a test.
    event_id text collate "C" references eventbus.outbox_events (id) on delete cascade,
    at       timestamptz not null default statement_timestamp(),
    -- Null if there was no answer. The reply then says why.
    status   int,
    millis   bigint not null,
    reply    text not null
);
create index on eventbus.endpoint_attempts (endpoint, id);
create index on eventbus.endpoint_attempts (event_id);
