-- The logins that were ended with "Log out". A row is of no use once its cookie has expired.
create table login.ended (
    id         text primary key,
    expires_at timestamptz not null
);
