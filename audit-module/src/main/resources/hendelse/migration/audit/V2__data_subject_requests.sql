alter table audit.records add column key text;
create index on audit.records (key);

-- Not append-only, since it holds the person until an erasure is done.
create table audit.requests (
    id           uuid primary key,
    seq          bigint generated always as identity unique,
    kind         text not null check (kind in ('EXPORT', 'ERASURE')),
    state        text not null check (state in ('SCHEDULED', 'RUNNING', 'COMPLETED', 'CANCELLED')),
    email        text not null,
    -- JSON: all that the modules know the person by, and an export's parts.
    subject      text,
    data         text,
    due_at       timestamptz not null,
    completed_at timestamptz,
    created_at   timestamptz not null
);

create index on audit.requests (lower(email));
