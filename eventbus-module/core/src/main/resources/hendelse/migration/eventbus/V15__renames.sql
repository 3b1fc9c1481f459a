-- A subscriber that has taken over another name's work. No node registers the former name while this row exists.
create table eventbus.renames (
    former    text collate "C" primary key,
    successor text collate "C" not null
);

-- Deliveries' ids are idempotency keys at other systems, so the ids keep the name that the subscriber had first.
alter table eventbus.subscribers add first_name text;

alter table eventbus.failed_attempts
    drop constraint failed_attempts_position_subscriber_fkey,
    add foreign key (position, subscriber) references eventbus.outbox_deliveries on delete cascade on update cascade;

alter table eventbus.interventions
    drop constraint interventions_position_subscriber_fkey,
    add foreign key (position, subscriber) references eventbus.outbox_deliveries on delete cascade on update cascade;

-- Tells a field that the last build had from one that was dropped earlier.
alter table eventbus.outlines add started_at timestamptz not null default statement_timestamp();

create or replace function eventbus.schema_version() returns int language sql immutable as $$ select 15 $$;
