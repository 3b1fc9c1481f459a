create table platform.idempotency_keys (
    key          text primary key,
    request_hash bytea not null,
    created_id   uuid not null,
    created_at   timestamptz not null default now()
);
