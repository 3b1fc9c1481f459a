-- The events that a module never handled, since an operator discarded them, and that leave money wrong until someone acts.
create table platform.discarded_events (
    subscriber text not null,
    event_id   text not null,
    topic      text not null,
    key        text,
    tenant_id  text,
    since      timestamptz not null default now(),
    primary key (subscriber, event_id)
);

-- One row: the database that the books were last known to be whole in, and when another was first noticed.
create table platform.known_database (
    identity   text not null,
    changed_at timestamptz
);

-- A new server has another system identifier, and a failover or a recovery to a point in time starts another timeline. The
-- checkpoint's timeline lags behind a promotion, and the recovery's does not. A restored dump has a new database or new tables.
create function platform.database_identity() returns text language sql stable as $$
    select concat_ws('/',
        (select system_identifier from pg_control_system()),
        greatest((select timeline_id from pg_control_checkpoint()), (select min_recovery_end_timeline from pg_control_recovery())),
        (select oid from pg_database where datname = current_database()),
        'platform.known_database'::regclass::oid)
$$;

insert into platform.known_database (identity) values (platform.database_identity());
