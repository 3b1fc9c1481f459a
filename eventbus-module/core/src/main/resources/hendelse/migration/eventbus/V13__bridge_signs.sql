create or replace function eventbus.schema_version() returns int language sql immutable as $$ select 13 $$;

-- The installations that an imported event has passed through, separated by spaces.
alter table eventbus.outbox_events add column via text;

alter table eventbus.bridges
    -- The messages that the broker removed before the bridge had read them, and when the bridge last found such a gap.
    add column missed bigint not null default 0,
    add column missed_at timestamptz,
    -- Those of them that the broker may report again, since it has not yet confirmed that the bridge is past them.
    add column missed_unconfirmed bigint not null default 0,
    -- How far the bridge has read, for a broker that does not remember that through a purge.
    add column bookmark text not null default '',
    -- An object with a count for each of the most common types that were passed over.
    add column passed_over_types jsonb not null default '{}';

-- The last message that a destination has refused, or taken no more of. All nodes show it, also after a restart.
create table eventbus.bridge_obstacles (
    subscriber  text collate "C" not null,
    destination text not null,
    state       text not null check (state in ('REFUSED', 'AWAY')),
    -- The message's delivery.
    position    bigint not null,
    error       text not null,
    error_at    timestamptz not null,
    primary key (subscriber, destination, state)
);
