create or replace function eventbus.schema_version() returns int language sql immutable as $$ select 9 $$;

-- The subscriber of the bridge that imported it. An event never goes back to that subscriber, and a job goes to no other.
alter table eventbus.outbox_events add column came_by text collate "C";
alter table eventbus.unrelayed add column came_by text collate "C";

-- A bridge that imports.
create table eventbus.bridges (
    subscriber  text collate "C" primary key,
    -- The node whose turn it is to read from the broker.
    reader      text,
    -- The messages that wait at the broker, as that node last heard.
    lag         bigint,
    imported    bigint not null default 0,
    repeated    bigint not null default 0,
    passed_over bigint not null default 0,
    unreadable  bigint not null default 0
);

-- How each node's connection to a bridge's broker fares.
create table eventbus.bridge_links (
    subscriber text collate "C" not null,
    direction  text not null check (direction in ('export', 'import')),
    node       text not null,
    state      text not null,
    since      timestamptz not null,
    error      text,
    error_at   timestamptz,
    primary key (subscriber, direction, node)
);
