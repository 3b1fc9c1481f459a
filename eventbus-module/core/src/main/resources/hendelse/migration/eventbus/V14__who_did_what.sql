create or replace function eventbus.schema_version() returns int language sql immutable as $$ select 14 $$;

-- Names the current transaction. An action's log entry, its runs and its changes share one, which links them.
create function eventbus.current_act() returns uuid language sql volatile as $$
    select md5(pg_current_xact_id()::text || ' ' || extract(epoch from now()))::uuid
$$;

-- The defaults come afterwards, so that the rows from before have none.
alter table eventbus.operator_log add column act uuid;
alter table eventbus.operator_log alter act set default eventbus.current_act();
create index operator_log_act on eventbus.operator_log (act);

alter table eventbus.runs add column act uuid;
alter table eventbus.runs alter act set default eventbus.current_act();

alter table eventbus.outbox_deliveries
    -- When it first died, once it has been replayed.
    add column first_died_at timestamptz,
    -- When an operator last had it tried at once.
    add column retried_at timestamptz;

-- What operators have done to a delivery.
create table eventbus.interventions (
    position   bigint not null,
    subscriber text collate "C" not null,
    kind       text not null check (kind in ('replayed', 'retried', 'discarded', 'restored')),
    act        uuid not null,
    foreign key (position, subscriber) references eventbus.outbox_deliveries on delete cascade
);
create index interventions_delivery on eventbus.interventions (position, subscriber);

-- A row for each delivery that has left its run unhandled: it was discarded, or another run took it over. The rows outlive
-- retention, so that an old run never comes to look like a success.
create table eventbus.run_losses (run bigint not null);
create index run_losses_run on eventbus.run_losses (run);

insert into eventbus.run_losses select run from eventbus.outbox_deliveries where discard_reason is not null and run is not null;

create function eventbus.note_intervention() returns trigger language plpgsql as $$
begin
    if old.run is not null and old.settled_at is null and (new.state = 'discarded' or new.run is distinct from old.run) then
        insert into eventbus.run_losses values (old.run);
    end if;
    if new.run is distinct from old.run and new.run is not null then
        insert into eventbus.interventions
        select new.position, new.subscriber, 'replayed', act from eventbus.runs where id = new.run and kind = 'replay' and act is not null;
    else
        insert into eventbus.interventions
        values (new.position, new.subscriber,
                case when new.state = 'discarded' then 'discarded' when old.state = 'discarded' then 'restored' else 'retried' end,
                eventbus.current_act());
    end if;
    return null;
end $$;

-- A claim sets none of these columns, so it does not pay for the trigger. An erasure rewrites a discard's reason.
create trigger note_intervention after update of run, discard_reason, retried_at on eventbus.outbox_deliveries
    for each row when (old.state <> 'delivered' and (old.state, new.state) <> ('discarded', 'discarded'))
    execute function eventbus.note_intervention();

-- How many of a subscriber's deliveries in a minute took at most up_to_ms, and more than the step before.
create table eventbus.latencies (
    minute     timestamptz not null,
    subscriber text not null,
    up_to_ms   bigint not null,
    slowest_ms bigint not null,
    deliveries bigint not null,
    primary key (minute, subscriber, up_to_ms)
);
