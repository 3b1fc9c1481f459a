create table audit.records (
    event_id       text primary key,
    seq            bigint generated always as identity unique,
    topic          text not null,
    booking_id     uuid,
    tenant_id      text,
    correlation_id text not null,
    occurred_at    timestamptz not null,
    summary        text not null,
    created_at     timestamptz not null
);
create index on audit.records (booking_id);

create function audit.refuse_change() returns trigger language plpgsql as $$
begin
    raise exception 'The audit trail is append-only';
end $$;

create trigger append_only before update or delete or truncate on audit.records
    execute function audit.refuse_change();
