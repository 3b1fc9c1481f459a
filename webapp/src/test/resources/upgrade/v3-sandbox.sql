-- pg_dump --inserts of a sandbox database in the third format. It has a paid booking, one that the paused ledger has yet to book,
-- and one whose booker was erased after its events had been deleted. That erasure has missed the booking's webhook.
SET check_function_bodies = false;
CREATE SCHEMA application;
CREATE SCHEMA audit;
CREATE SCHEMA booking;
CREATE SCHEMA eventbus;
CREATE SCHEMA jbatch;
CREATE SCHEMA ledger;
CREATE SCHEMA login;
CREATE SCHEMA notifications;
CREATE SCHEMA payments;
CREATE SCHEMA platform;
CREATE EXTENSION IF NOT EXISTS btree_gist WITH SCHEMA booking;
CREATE FUNCTION audit.refuse_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    raise exception 'The audit trail is append-only';
end $$;
CREATE FUNCTION booking.resource_key(tenant_id text, resource_id text) RETURNS uuid
    LANGUAGE sql IMMUTABLE STRICT
    AS $$ select md5(md5(tenant_id) || resource_id)::uuid $$;
CREATE FUNCTION eventbus.cause_of(subscriber text, error text) RETURNS text
    LANGUAGE sql IMMUTABLE STRICT
    AS $$
    select left(md5(subscriber || ' ' || regexp_replace(
        regexp_replace(error, '[[:alnum:]_-]*[0-9][[:alnum:]_-]*|\m[a-z]+_\w*[A-Z]\w*', '#', 'g'),
        '#([.,:/+ ]+#)+', '#', 'g')), 12)
$$;
CREATE TABLE eventbus.outbox_deliveries (
    "position" bigint NOT NULL,
    subscriber text NOT NULL COLLATE pg_catalog."C",
    event_seq bigint NOT NULL,
    topic text NOT NULL COLLATE pg_catalog."C",
    ordering_key text COLLATE pg_catalog."C",
    state text DEFAULT 'pending'::text NOT NULL,
    generation integer DEFAULT 0 NOT NULL,
    started boolean DEFAULT false NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    replayed_after integer DEFAULT 0 NOT NULL,
    due_at timestamp with time zone,
    alarmed boolean DEFAULT false NOT NULL,
    last_error text,
    died_at timestamp with time zone,
    settled_at timestamp with time zone,
    discard_reason text,
    unfinished_starts text[],
    since timestamp with time zone DEFAULT statement_timestamp() NOT NULL,
    cause text,
    run bigint,
    changed_at timestamp with time zone,
    queued_in bigint,
    leased_to text,
    event_position bigint,
    throttled_ms integer DEFAULT 0 NOT NULL,
    probed boolean DEFAULT false NOT NULL,
    parked boolean DEFAULT false NOT NULL
);
CREATE FUNCTION eventbus.dead_letters(topics text[], subscriber text, event_id text, cause text, picked text[], since timestamp with time zone, until timestamp with time zone) RETURNS SETOF eventbus.outbox_deliveries
    LANGUAGE sql STABLE
    AS $_$
    select d.*
    from eventbus.outbox_deliveries d
    where d.state = 'dead'
      and ($1 is null or d.topic = any ($1))
      and ($2 is null or d.subscriber = $2)
      and ($3 is null or d.event_seq = (select seq from eventbus.outbox_events where id = $3))
      and ($4 is null or d.cause = $4)
      and ($5 is null or d.position || '.' || d.subscriber = any ($5))
      and ($6 is null or d.died_at >= $6)
      and ($7 is null or d.died_at < $7)
$_$;
CREATE FUNCTION eventbus.delete_what_follows_event() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    delete from eventbus.unrelayed where seq = old.seq;
    delete from eventbus.outbox_deliveries where event_seq = old.seq;
    return null;
end $$;
CREATE FUNCTION eventbus.failing_deliveries(topics text[], subscriber text, event_id text, cause text, picked text[], since timestamp with time zone, until timestamp with time zone) RETURNS SETOF eventbus.outbox_deliveries
    LANGUAGE sql STABLE
    AS $_$
    select d.*
    from eventbus.outbox_deliveries d
    where d.state = 'failing'
      and ($1 is null or d.topic = any ($1))
      and ($2 is null or d.subscriber = $2)
      and ($3 is null or d.event_seq = (select seq from eventbus.outbox_events where id = $3))
      and ($4 is null or d.cause = $4)
      and ($5 is null or d.position || '.' || d.subscriber = any ($5))
      and ($6 is null or coalesce(d.changed_at, d.since) >= $6)
      and ($7 is null or coalesce(d.changed_at, d.since) < $7)
$_$;
CREATE TABLE eventbus.outbox_events (
    seq bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    topic text NOT NULL COLLATE pg_catalog."C",
    version integer NOT NULL,
    key text COLLATE pg_catalog."C",
    tenant_id text,
    correlation_id text NOT NULL COLLATE pg_catalog."C",
    causation_id text COLLATE pg_catalog."C",
    created_at timestamp with time zone DEFAULT statement_timestamp() NOT NULL,
    payload text NOT NULL,
    is_job boolean NOT NULL,
    due_at timestamp with time zone,
    unique_key text COLLATE pg_catalog."C",
    trace text,
    refs text[],
    context text,
    came_by text COLLATE pg_catalog."C"
);
CREATE FUNCTION eventbus.history(topics text[], tenant text, key text, since timestamp with time zone, until timestamp with time zone) RETURNS SETOF eventbus.outbox_events
    LANGUAGE sql STABLE
    AS $_$
    select e.*
    from eventbus.outbox_events e
    where not e.is_job and e.topic = any ($1)
      and ($2 is null or e.tenant_id = $2)
      and ($3 is null or e.key = $3)
      and ($4 is null or e.created_at >= $4)
      and ($5 is null or e.created_at < $5)
      and not exists (select from eventbus.unrelayed u where u.seq = e.seq)
$_$;
CREATE FUNCTION eventbus.is_live(seen_at timestamp with time zone) RETURNS boolean
    LANGUAGE sql STABLE
    AS $$ select seen_at > statement_timestamp() - interval '30 seconds' $$;
CREATE FUNCTION eventbus.schema_version() RETURNS integer
    LANGUAGE sql IMMUTABLE
    AS $$ select 9 $$;
CREATE FUNCTION ledger.check_balance() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
declare
    entry uuid := to_jsonb(new) ->> tg_argv[0];
begin
    if not exists (select from ledger.entries e join ledger.lines l on l.entry_id = e.id
                   where e.id = entry
                   group by e.id
                   having sum(l.debit) = e.amount and sum(l.credit) = e.amount) then
        raise exception 'The ledger entry % does not balance', entry using errcode = 'check_violation';
    end if;
    return null;
end $$;
CREATE FUNCTION ledger.refuse_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    raise exception 'The ledger is append-only. Post a correcting entry instead';
end $$;
CREATE TABLE application.flyway_schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);
CREATE TABLE audit.export_parts (
    request_id uuid NOT NULL,
    name text NOT NULL,
    json text NOT NULL
);
CREATE TABLE audit.flyway_schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);
CREATE TABLE audit.records (
    event_id text NOT NULL,
    seq bigint NOT NULL,
    topic text NOT NULL,
    booking_id uuid,
    tenant_id text,
    correlation_id text NOT NULL,
    occurred_at timestamp with time zone NOT NULL,
    summary text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    key text
);
ALTER TABLE audit.records ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME audit.records_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE audit.requests (
    id uuid NOT NULL,
    seq bigint NOT NULL,
    kind text NOT NULL,
    state text NOT NULL,
    email text NOT NULL,
    subject text,
    due_at timestamp with time zone NOT NULL,
    completed_at timestamp with time zone,
    created_at timestamp with time zone NOT NULL,
    CONSTRAINT requests_kind_check CHECK ((kind = ANY (ARRAY['EXPORT'::text, 'ERASURE'::text]))),
    CONSTRAINT requests_state_check CHECK ((state = ANY (ARRAY['SCHEDULED'::text, 'RUNNING'::text, 'COMPLETED'::text, 'CANCELLED'::text])))
);
ALTER TABLE audit.requests ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME audit.requests_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE booking.allocations (
    event_id text NOT NULL
);
CREATE TABLE booking.bookings (
    id uuid NOT NULL,
    seq bigint NOT NULL,
    tenant_id text NOT NULL,
    resource_id text NOT NULL,
    email text NOT NULL,
    starts_at timestamp with time zone NOT NULL,
    ends_at timestamp with time zone NOT NULL,
    amount bigint NOT NULL,
    currency text,
    provider text,
    state text NOT NULL,
    payment_state text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    season_id text,
    remaining bigint,
    refund_sequence integer DEFAULT 0 NOT NULL,
    payment_attempt integer DEFAULT 1 NOT NULL,
    payment_ended boolean DEFAULT false NOT NULL,
    CONSTRAINT bookings_check CHECK ((ends_at > starts_at)),
    CONSTRAINT bookings_check1 CHECK (((state <> 'PAID'::text) OR (payment_state = 'CAPTURED'::text))),
    CONSTRAINT bookings_check2 CHECK (
CASE
    WHEN (season_id IS NULL) THEN ((amount > 0) AND (currency IS NOT NULL) AND (provider IS NOT NULL))
    ELSE (amount = 0)
END),
    CONSTRAINT bookings_state_check CHECK ((state = ANY (ARRAY['PENDING_APPROVAL'::text, 'APPROVED'::text, 'PAID'::text, 'REJECTED'::text, 'CANCELLED'::text])))
);
ALTER TABLE booking.bookings ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME booking.bookings_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE booking.calendar_entries (
    booking_id uuid NOT NULL,
    tenant_id text NOT NULL,
    resource_id text,
    starts_at timestamp with time zone,
    ends_at timestamp with time zone,
    cancelled boolean NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE booking.calendar_feeds (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    tenant_id text NOT NULL,
    resource_id text NOT NULL
);
CREATE TABLE booking.flyway_schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);
CREATE TABLE eventbus.activity (
    minute timestamp with time zone NOT NULL,
    topic text NOT NULL COLLATE pg_catalog."C",
    subscriber text NOT NULL COLLATE pg_catalog."C",
    done bigint NOT NULL,
    failed bigint NOT NULL,
    timed bigint NOT NULL,
    latency_ms bigint NOT NULL,
    max_latency_ms bigint NOT NULL
);
CREATE TABLE eventbus.api_tokens (
    id bigint NOT NULL,
    name text NOT NULL,
    hash bytea NOT NULL,
    rights text[] NOT NULL,
    created_by text NOT NULL,
    created_at timestamp with time zone DEFAULT statement_timestamp() NOT NULL,
    revoked_at timestamp with time zone,
    CONSTRAINT api_tokens_rights_check CHECK ((cardinality(rights) > 0))
);
ALTER TABLE eventbus.api_tokens ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME eventbus.api_tokens_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE eventbus.bridge_links (
    subscriber text NOT NULL COLLATE pg_catalog."C",
    direction text NOT NULL,
    node text NOT NULL,
    state text NOT NULL,
    since timestamp with time zone NOT NULL,
    error text,
    error_at timestamp with time zone,
    CONSTRAINT bridge_links_direction_check CHECK ((direction = ANY (ARRAY['export'::text, 'import'::text])))
);
CREATE TABLE eventbus.bridges (
    subscriber text NOT NULL COLLATE pg_catalog."C",
    reader text,
    lag bigint,
    imported bigint DEFAULT 0 NOT NULL,
    repeated bigint DEFAULT 0 NOT NULL,
    passed_over bigint DEFAULT 0 NOT NULL,
    unreadable bigint DEFAULT 0 NOT NULL
);
CREATE TABLE eventbus.deduplication_keys (
    source text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone DEFAULT statement_timestamp() NOT NULL
);
CREATE TABLE eventbus.runs (
    id bigint NOT NULL,
    kind text NOT NULL,
    state text DEFAULT 'running'::text NOT NULL,
    description text NOT NULL,
    topics text[],
    subscriber text NOT NULL COLLATE pg_catalog."C",
    event_id text COLLATE pg_catalog."C",
    cause text,
    picked text[],
    since timestamp with time zone,
    until timestamp with time zone,
    last_position bigint NOT NULL,
    cursor_position bigint DEFAULT 0 NOT NULL,
    total bigint NOT NULL,
    fed bigint DEFAULT 0 NOT NULL,
    exhausted boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone DEFAULT statement_timestamp() NOT NULL,
    ended_at timestamp with time zone,
    idempotency_key text,
    request text,
    tenant_id text,
    skipped bigint DEFAULT 0 NOT NULL,
    key text COLLATE pg_catalog."C",
    CONSTRAINT runs_check CHECK (((ended_at IS NULL) = (state = 'running'::text))),
    CONSTRAINT runs_kind_check CHECK ((kind = ANY (ARRAY['replay'::text, 'backfill'::text, 'rebuild'::text]))),
    CONSTRAINT runs_state_check CHECK ((state = ANY (ARRAY['running'::text, 'completed'::text, 'cancelled'::text])))
);
CREATE TABLE eventbus.subscribers (
    name text NOT NULL COLLATE pg_catalog."C",
    order_per_topic boolean NOT NULL,
    seen_at timestamp with time zone NOT NULL,
    paused boolean DEFAULT false NOT NULL,
    tenant_id text,
    paused_because text,
    paused_at timestamp with time zone,
    kind text NOT NULL,
    resting_until timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    made_after bigint DEFAULT 0 NOT NULL,
    next_start timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    failed_keys text[] DEFAULT '{}'::text[] NOT NULL,
    breaker_opened_at timestamp with time zone,
    rebuild_from bigint,
    rebuild_to bigint,
    CONSTRAINT subscribers_kind_check CHECK ((kind = ANY (ARRAY['declared'::text, 'temporary'::text, 'stored'::text])))
);
CREATE VIEW eventbus.delivery_status AS
 SELECT d."position",
    d.subscriber,
    d.event_seq,
    d.topic,
    d.ordering_key,
    d.state,
    d.generation,
    d.started,
    d.attempts,
    d.replayed_after,
    d.due_at,
    d.alarmed,
    d.last_error,
    d.died_at,
    d.settled_at,
    d.discard_reason,
    d.unfinished_starts,
    d.since,
    d.cause,
    d.run,
    d.changed_at,
    d.queued_in,
    d.leased_to,
    d.event_position,
    d.throttled_ms,
    d.probed,
    d.parked,
    e.id AS event_id,
    e.key,
        CASE
            WHEN (d.due_at = '-infinity'::timestamp with time zone) THEN d.since
            ELSE d.due_at
        END AS next_attempt_at,
        CASE
            WHEN (d.state = ANY (ARRAY['failing'::text, 'dead'::text])) THEN ( SELECT count(*) AS count
               FROM eventbus.outbox_deliveries later
              WHERE ((later.subscriber = d.subscriber) AND (later.ordering_key = d.ordering_key) AND (later."position" > d."position") AND (later.settled_at IS NULL) AND (later.generation > 0)))
            ELSE (0)::bigint
        END AS holds,
        CASE
            WHEN (d.state = 'held'::text) THEN ( SELECT blocker.id
               FROM (eventbus.outbox_deliveries earlier
                 JOIN eventbus.outbox_events blocker ON ((blocker.seq = earlier.event_seq)))
              WHERE ((earlier.subscriber = d.subscriber) AND (earlier.ordering_key = d.ordering_key) AND (earlier."position" < d."position") AND (earlier.settled_at IS NULL) AND (earlier.generation > 0))
              ORDER BY earlier."position"
             LIMIT 1)
            ELSE NULL::text
        END AS held_by,
        CASE
            WHEN (d.settled_at IS NULL) THEN ( SELECT
                    CASE
                        WHEN s.paused THEN 'paused'::text
                        WHEN (NOT eventbus.is_live(s.seen_at)) THEN 'removed'::text
                        WHEN (s.breaker_opened_at IS NOT NULL) THEN 'stopped by its breaker'::text
                        ELSE NULL::text
                    END AS "case"
               FROM eventbus.subscribers s
              WHERE (s.name = d.subscriber))
            ELSE NULL::text
        END AS stopped,
    (EXISTS ( SELECT
           FROM eventbus.runs r
          WHERE ((r.id = d.queued_in) AND (r.state = 'running'::text)))) AS queued
   FROM (eventbus.outbox_deliveries d
     JOIN eventbus.outbox_events e ON ((e.seq = d.event_seq)));
CREATE TABLE eventbus.endpoint_attempts (
    id bigint NOT NULL,
    endpoint bigint NOT NULL,
    event_id text COLLATE pg_catalog."C",
    at timestamp with time zone DEFAULT statement_timestamp() NOT NULL,
    status integer,
    millis bigint NOT NULL,
    reply text NOT NULL
);
ALTER TABLE eventbus.endpoint_attempts ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME eventbus.endpoint_attempts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE eventbus.endpoint_bodies (
    event_id text NOT NULL COLLATE pg_catalog."C",
    endpoint bigint NOT NULL,
    body text NOT NULL
);
CREATE TABLE eventbus.endpoint_secrets (
    id bigint NOT NULL,
    endpoint bigint NOT NULL,
    encrypted bytea NOT NULL,
    expires_at timestamp with time zone DEFAULT 'infinity'::timestamp with time zone NOT NULL
);
ALTER TABLE eventbus.endpoint_secrets ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME eventbus.endpoint_secrets_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE eventbus.endpoints (
    id bigint NOT NULL,
    url text NOT NULL,
    patterns text[] NOT NULL,
    cloud_events boolean NOT NULL,
    personal_data boolean NOT NULL,
    provider_events boolean NOT NULL,
    failing_since timestamp with time zone,
    created_at timestamp with time zone DEFAULT statement_timestamp() NOT NULL,
    idempotency_key text,
    request text
);
ALTER TABLE eventbus.endpoints ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME eventbus.endpoints_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE eventbus.erased_keys (
    key text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE eventbus.event_log (
    "position" bigint NOT NULL,
    event_seq bigint NOT NULL
);
CREATE TABLE eventbus.failed_attempts (
    "position" bigint NOT NULL,
    subscriber text NOT NULL COLLATE pg_catalog."C",
    attempt integer NOT NULL,
    failed_at timestamp with time zone DEFAULT statement_timestamp() NOT NULL,
    error text NOT NULL,
    stack_trace text NOT NULL
);
CREATE TABLE eventbus.flyway_schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);
CREATE TABLE eventbus.installation (
    only_row boolean DEFAULT true NOT NULL,
    id text DEFAULT "left"(replace((gen_random_uuid())::text, '-'::text, ''::text), 12) NOT NULL,
    environment text NOT NULL,
    CONSTRAINT installation_environment_check CHECK ((environment = ANY (ARRAY['live'::text, 'sandbox'::text]))),
    CONSTRAINT installation_only_row_check CHECK (only_row)
);
CREATE TABLE eventbus.nodes (
    id text NOT NULL,
    name text NOT NULL,
    broker_up boolean,
    seen_at timestamp with time zone NOT NULL,
    broker_changed_at timestamp with time zone DEFAULT statement_timestamp() NOT NULL
);
CREATE TABLE eventbus.operator_log (
    seq bigint NOT NULL,
    at timestamp with time zone DEFAULT statement_timestamp() NOT NULL,
    operator text NOT NULL,
    action text NOT NULL,
    summary text NOT NULL,
    reason text,
    about text[] DEFAULT '{}'::text[] NOT NULL,
    ticket text
);
ALTER TABLE eventbus.operator_log ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME eventbus.operator_log_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
ALTER TABLE eventbus.outbox_events ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME eventbus.outbox_events_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE SEQUENCE eventbus.positions
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE eventbus.subscriptions (
    topic text NOT NULL COLLATE pg_catalog."C",
    subscriber text NOT NULL COLLATE pg_catalog."C",
    version integer NOT NULL,
    seen_at timestamp with time zone NOT NULL
);
CREATE VIEW eventbus.recipients AS
 SELECT subscriptions.topic,
    subscriptions.subscriber,
    (row_number() OVER (PARTITION BY subscriptions.topic ORDER BY subscriptions.seen_at DESC, subscriptions.subscriber) = 1) AS takes_jobs
   FROM eventbus.subscriptions;
ALTER TABLE eventbus.runs ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME eventbus.runs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE eventbus.schedules (
    topic text NOT NULL COLLATE pg_catalog."C",
    cron text NOT NULL,
    fired_until timestamp with time zone NOT NULL
);
CREATE TABLE eventbus.shown_once (
    ticket text NOT NULL,
    encrypted bytea NOT NULL,
    at timestamp with time zone DEFAULT statement_timestamp() NOT NULL
);
CREATE TABLE eventbus.trimmed_topics (
    topic text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE eventbus.unrelayed (
    seq bigint NOT NULL,
    topic text NOT NULL COLLATE pg_catalog."C",
    key text COLLATE pg_catalog."C",
    tenant_id text,
    is_job boolean NOT NULL,
    due_at timestamp with time zone,
    since timestamp with time zone NOT NULL,
    came_by text COLLATE pg_catalog."C"
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='1000');
CREATE TABLE ledger.cancelled_bookings (
    booking_id uuid NOT NULL
);
CREATE TABLE ledger.entries (
    id uuid NOT NULL,
    seq bigint NOT NULL,
    kind text NOT NULL,
    reference text NOT NULL,
    booking_id uuid,
    tenant_id text NOT NULL,
    event_id text,
    amount bigint NOT NULL,
    currency text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    CONSTRAINT entries_amount_check CHECK ((amount > 0))
);
ALTER TABLE ledger.entries ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME ledger.entries_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE ledger.flyway_schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);
CREATE TABLE ledger.journal_entries (
    entry_id uuid NOT NULL,
    day date NOT NULL
);
CREATE TABLE ledger.journals (
    day date NOT NULL,
    seq bigint NOT NULL,
    entries integer NOT NULL,
    created_at timestamp with time zone NOT NULL
);
ALTER TABLE ledger.journals ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME ledger.journals_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE ledger.left_out (
    tenant_id text NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE ledger.lines (
    entry_id uuid NOT NULL,
    account text NOT NULL,
    debit bigint NOT NULL,
    credit bigint NOT NULL,
    CONSTRAINT lines_check CHECK (((debit = 0) <> (credit = 0))),
    CONSTRAINT lines_credit_check CHECK ((credit >= 0)),
    CONSTRAINT lines_debit_check CHECK ((debit >= 0))
);
CREATE TABLE ledger.payouts (
    id uuid NOT NULL,
    seq bigint NOT NULL,
    tenant_id text NOT NULL,
    amount bigint NOT NULL,
    currency text NOT NULL,
    bank_reference text,
    completed_at timestamp with time zone,
    created_at timestamp with time zone NOT NULL,
    state text DEFAULT 'PREPARED'::text NOT NULL,
    withdrawn_because text,
    CONSTRAINT payouts_amount_check CHECK ((amount > 0)),
    CONSTRAINT payouts_check CHECK (((bank_reference IS NULL) = (completed_at IS NULL))),
    CONSTRAINT payouts_check1 CHECK (((state = 'COMPLETED'::text) = (completed_at IS NOT NULL))),
    CONSTRAINT payouts_check2 CHECK (((state = 'WITHDRAWN'::text) = (withdrawn_because IS NOT NULL))),
    CONSTRAINT payouts_state_check CHECK ((state = ANY (ARRAY['PREPARED'::text, 'UNCOVERED'::text, 'WITHDRAWN'::text, 'COMPLETED'::text])))
);
ALTER TABLE ledger.payouts ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME ledger.payouts_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE ledger.reservations (
    payment_id uuid NOT NULL,
    booking_id uuid NOT NULL,
    amount bigint NOT NULL,
    sequence integer NOT NULL,
    CONSTRAINT reservations_amount_check CHECK ((amount >= 0))
);
CREATE TABLE ledger.statement_lines (
    reference text NOT NULL,
    seq bigint NOT NULL,
    tenant_id text NOT NULL,
    kind text NOT NULL,
    description text NOT NULL,
    amount bigint NOT NULL,
    currency text NOT NULL,
    created_at timestamp with time zone NOT NULL
);
ALTER TABLE ledger.statement_lines ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME ledger.statement_lines_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE login.ended (
    id text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE login.flyway_schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);
CREATE TABLE notifications.bookers (
    booking_id uuid NOT NULL,
    email text NOT NULL,
    resource_id text NOT NULL
);
CREATE TABLE notifications.contacts (
    id text NOT NULL,
    email text NOT NULL,
    name text,
    as_of timestamp with time zone NOT NULL
);
CREATE TABLE notifications.flyway_schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);
CREATE TABLE notifications.notifications (
    event_id text NOT NULL,
    seq bigint NOT NULL,
    topic text NOT NULL,
    booking_id uuid,
    recipient text NOT NULL,
    subject text NOT NULL,
    body text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    id text NOT NULL,
    mailed_at timestamp with time zone
);
ALTER TABLE notifications.notifications ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME notifications.notifications_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE payments.disputes (
    id uuid NOT NULL,
    seq bigint NOT NULL,
    payment_id uuid NOT NULL,
    provider_id text NOT NULL,
    state text NOT NULL,
    amount bigint NOT NULL,
    currency text NOT NULL,
    reason text NOT NULL,
    respond_by timestamp with time zone,
    returned bigint NOT NULL,
    told text NOT NULL,
    told_returned bigint NOT NULL,
    created_at timestamp with time zone NOT NULL,
    CONSTRAINT disputes_amount_check CHECK ((amount > 0)),
    CONSTRAINT disputes_check CHECK (((returned >= 0) AND (returned <= amount))),
    CONSTRAINT disputes_state_check CHECK ((state = ANY (ARRAY['INQUIRY'::text, 'DROPPED'::text, 'OPEN'::text, 'LOST'::text, 'WON'::text])))
);
ALTER TABLE payments.disputes ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME payments.disputes_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE payments.failed_tries (
    payment_id uuid NOT NULL,
    try_id text NOT NULL
);
CREATE TABLE payments.flyway_schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);
CREATE TABLE payments.operations (
    payment_id uuid NOT NULL,
    operation_id text NOT NULL,
    amount bigint NOT NULL
);
CREATE TABLE payments.payments (
    id uuid NOT NULL,
    seq bigint NOT NULL,
    booking_id uuid NOT NULL,
    tenant_id text NOT NULL,
    provider text NOT NULL,
    state text NOT NULL,
    amount bigint NOT NULL,
    currency text NOT NULL,
    intent_id text,
    client_secret text,
    captured bigint NOT NULL,
    captured_currency text,
    refunded bigint NOT NULL,
    created_at timestamp with time zone NOT NULL,
    redirect_url text,
    booking_cancelled boolean DEFAULT false NOT NULL,
    refund_events integer DEFAULT 0 NOT NULL,
    attempt integer DEFAULT 1 NOT NULL,
    superseded boolean DEFAULT false NOT NULL,
    disputed bigint DEFAULT 0 NOT NULL,
    reserved bigint DEFAULT 0 NOT NULL,
    reserved_events integer DEFAULT 0 NOT NULL,
    refusal text,
    refused_at timestamp with time zone,
    CONSTRAINT has_intent CHECK (((state = 'CANCELLED'::text) OR ((intent_id IS NULL) = (state = 'CREATED'::text)))),
    CONSTRAINT has_money CHECK (((captured > 0) = (state = ANY (ARRAY['MISMATCHED'::text, 'CAPTURED'::text, 'UNCLAIMED'::text])))),
    CONSTRAINT payments_amount_check CHECK ((amount > 0)),
    CONSTRAINT payments_check CHECK (((refunded >= 0) AND (refunded <= captured))),
    CONSTRAINT payments_check3 CHECK (((state <> 'CAPTURED'::text) OR ((captured = amount) AND (captured_currency = currency)))),
    CONSTRAINT payments_state_check CHECK ((state = ANY (ARRAY['CREATED'::text, 'PENDING'::text, 'FAILED'::text, 'AUTHORIZED'::text, 'CANCELLED'::text, 'MISMATCHED'::text, 'CAPTURED'::text, 'UNCLAIMED'::text])))
);
ALTER TABLE payments.payments ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME payments.payments_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE payments.refunds (
    id uuid NOT NULL,
    seq bigint NOT NULL,
    payment_id uuid NOT NULL,
    provider_id text,
    amount bigint NOT NULL,
    state text NOT NULL,
    booked boolean NOT NULL,
    for_cancellation boolean NOT NULL,
    failure text,
    failed_at timestamp with time zone,
    created_at timestamp with time zone NOT NULL,
    rejections integer DEFAULT 0 NOT NULL,
    CONSTRAINT refunds_amount_check CHECK ((amount > 0)),
    CONSTRAINT refunds_check CHECK (((NOT booked) OR (state = 'SUCCEEDED'::text))),
    CONSTRAINT refunds_check1 CHECK (((failed_at IS NOT NULL) = (state = 'FAILED'::text))),
    CONSTRAINT refunds_state_check CHECK ((state = ANY (ARRAY['REQUESTED'::text, 'SENT'::text, 'PENDING'::text, 'SUCCEEDED'::text, 'FAILED'::text])))
);
ALTER TABLE payments.refunds ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME payments.refunds_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE payments.unknown_money (
    intent_id text NOT NULL,
    operation_id text NOT NULL,
    provider text NOT NULL,
    amount bigint NOT NULL,
    currency text NOT NULL,
    reported_at timestamp with time zone NOT NULL
);
CREATE TABLE platform.flyway_schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);
CREATE TABLE platform.idempotency_keys (
    key text NOT NULL,
    request_hash bytea NOT NULL,
    created_id uuid NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
INSERT INTO application.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"application"', NULL, 'sandbox', '2027-01-01 06:21:16.528028', 0, true);
INSERT INTO application.flyway_schema_history VALUES (1, '1', 'books agree with payments', 'SQL', 'V1__books_agree_with_payments.sql', 969012888, 'sandbox', '2027-01-01 06:21:16.531241', 9, true);
INSERT INTO audit.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"audit"', NULL, 'sandbox', '2027-01-01 06:21:16.411517', 0, true);
INSERT INTO audit.flyway_schema_history VALUES (1, '1', 'trail', 'SQL', 'V1__trail.sql', -651184083, 'sandbox', '2027-01-01 06:21:16.414547', 4, true);
INSERT INTO audit.flyway_schema_history VALUES (2, '2', 'data subject requests', 'SQL', 'V2__data_subject_requests.sql', -176740197, 'sandbox', '2027-01-01 06:21:16.423791', 5, true);
INSERT INTO audit.flyway_schema_history VALUES (3, '3', 'export parts', 'SQL', 'V3__export_parts.sql', 1666498607, 'sandbox', '2027-01-01 06:21:16.433336', 4, true);
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_sandbox_01a2cfe8eebdc3be1c98f09b264dafee', 1, 'booking.created', 'f1efd652-fcc5-4e42-befd-66044119977d', 'north', 'evt_sandbox_01a2cfe8eebdc3be1c98f09b264dafee', '2027-01-01 06:21:18.946324+00', 'Booked erased from 2027-03-01T10:00:00Z to 2027-03-01T12:00:00Z for 450.00 NOK', '2027-01-01 06:21:19.057745+00', 'f1efd652-fcc5-4e42-befd-66044119977d');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_sandbox_01a2cfe8efe512a7457659f66ec65b9d', 2, 'payment.created', 'f1efd652-fcc5-4e42-befd-66044119977d', 'north', 'evt_sandbox_01a2cfe8ef414fea9c037bf2dbe33ac7', '2027-01-01 06:21:19.223692+00', 'Payment b509b101-b545-4ac2-abed-900fac848d4e of 450.00 NOK created', '2027-01-01 06:21:19.246162+00', 'f1efd652-fcc5-4e42-befd-66044119977d');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_sandbox_01a2cfe8efee7b27b850a16dea9bb0d9', 3, 'payment.intent.created', 'f1efd652-fcc5-4e42-befd-66044119977d', 'north', 'evt_sandbox_01a2cfe8ef414fea9c037bf2dbe33ac7', '2027-01-01 06:21:19.223997+00', 'Intent sim_b509b101-b545-4ac2-abed-900fac848d4e created at simulator', '2027-01-01 06:21:19.249687+00', 'f1efd652-fcc5-4e42-befd-66044119977d');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_sandbox_01a2cfe8fc1ee719e8b0e0e5ad76bdbd', 4, 'audit.gdpr.deletion_scheduled', NULL, NULL, 'evt_sandbox_01a2cfe8fc1ee719e8b0e0e5ad76bdbd', '2027-01-01 06:21:22.34352+00', 'An erasure was planned for 2027-01-01T06:21:23.332374Z', '2027-01-01 06:21:22.357021+00', 'a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_sandbox_01a2cfe8fc521ed858f98d8c30ac910e', 5, 'booking.created', '2eb6d023-236c-4fae-868a-69466cd0ff0a', 'north', 'evt_sandbox_01a2cfe8fc521ed858f98d8c30ac910e', '2027-01-01 06:21:22.391251+00', 'Booked paid from 2027-03-01T10:00:00Z to 2027-03-01T12:00:00Z for 450.00 NOK', '2027-01-01 06:21:22.404968+00', '2eb6d023-236c-4fae-868a-69466cd0ff0a');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_sandbox_01a2cfe8fc8d7841aa48329a92d1a7ea', 6, 'payment.created', '2eb6d023-236c-4fae-868a-69466cd0ff0a', 'north', 'evt_sandbox_01a2cfe8fc76d08671ae653b091e3107', '2027-01-01 06:21:22.45114+00', 'Payment 7446cac5-7789-4699-8621-71f946f4d9e5 of 450.00 NOK created', '2027-01-01 06:21:22.470059+00', '2eb6d023-236c-4fae-868a-69466cd0ff0a');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_sandbox_01a2cfe8fc8e6be94deea82a940a1214', 7, 'payment.intent.created', '2eb6d023-236c-4fae-868a-69466cd0ff0a', 'north', 'evt_sandbox_01a2cfe8fc76d08671ae653b091e3107', '2027-01-01 06:21:22.45129+00', 'Intent sim_7446cac5-7789-4699-8621-71f946f4d9e5 created at simulator', '2027-01-01 06:21:22.472849+00', '2eb6d023-236c-4fae-868a-69466cd0ff0a');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_sandbox_01a2cfe9052fd5a121dbc1b733c3714e', 8, 'audit.gdpr.deletion_completed', NULL, NULL, 'evt_sandbox_01a2cfe8fc1ee719e8b0e0e5ad76bdbd', '2027-01-01 06:21:24.657848+00', 'The erasure was carried out', '2027-01-01 06:21:24.666721+00', 'a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_sandbox_01a2cfe9187a47012badab359f9e24e9', 9, 'booking.created', '28c9fa29-a032-4689-9da3-9eda9a7863d5', 'north', 'evt_sandbox_01a2cfe9187a47012badab359f9e24e9', '2027-01-01 06:21:29.596648+00', 'Booked waiting from 2027-03-01T10:00:00Z to 2027-03-01T12:00:00Z for 450.00 NOK', '2027-01-01 06:21:29.613113+00', '28c9fa29-a032-4689-9da3-9eda9a7863d5');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_sandbox_01a2cfe918ad9366c011a90192e73166', 10, 'payment.created', '28c9fa29-a032-4689-9da3-9eda9a7863d5', 'north', 'evt_sandbox_01a2cfe9189fabe81edfe70241bfc899', '2027-01-01 06:21:29.648838+00', 'Payment 3a8eedc3-ca60-4d3c-a530-87a574617688 of 450.00 NOK created', '2027-01-01 06:21:29.658421+00', '28c9fa29-a032-4689-9da3-9eda9a7863d5');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_sandbox_01a2cfe918ae8fca5a4d578a468343a2', 11, 'payment.intent.created', '28c9fa29-a032-4689-9da3-9eda9a7863d5', 'north', 'evt_sandbox_01a2cfe9189fabe81edfe70241bfc899', '2027-01-01 06:21:29.648958+00', 'Intent sim_3a8eedc3-ca60-4d3c-a530-87a574617688 created at simulator', '2027-01-01 06:21:29.661006+00', '28c9fa29-a032-4689-9da3-9eda9a7863d5');
INSERT INTO audit.requests OVERRIDING SYSTEM VALUE VALUES ('a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2', 1, 'ERASURE', 'COMPLETED', '[erased]', NULL, '2027-01-01 06:21:23.332374+00', '2027-01-01 06:21:24.646664+00', '2027-01-01 06:21:22.332847+00');
INSERT INTO booking.bookings OVERRIDING SYSTEM VALUE VALUES ('2eb6d023-236c-4fae-868a-69466cd0ff0a', 2, 'north', 'paid', 'booker@example.com', '2027-03-01 10:00:00+00', '2027-03-01 12:00:00+00', 45000, 'NOK', 'SIMULATOR', 'PAID', 'CAPTURED', '2027-01-01 06:21:22.385825+00', NULL, NULL, 0, 1, false);
INSERT INTO booking.bookings OVERRIDING SYSTEM VALUE VALUES ('f1efd652-fcc5-4e42-befd-66044119977d', 1, 'north', 'erased', '[erased]', '2027-03-01 10:00:00+00', '2027-03-01 12:00:00+00', 45000, 'NOK', 'SIMULATOR', 'PAID', 'CAPTURED', '2027-01-01 06:21:18.895324+00', NULL, NULL, 0, 1, false);
INSERT INTO booking.bookings OVERRIDING SYSTEM VALUE VALUES ('28c9fa29-a032-4689-9da3-9eda9a7863d5', 3, 'north', 'waiting', 'booker@example.com', '2027-03-01 10:00:00+00', '2027-03-01 12:00:00+00', 45000, 'NOK', 'SIMULATOR', 'PAID', 'CAPTURED', '2027-01-01 06:21:29.593894+00', NULL, NULL, 0, 1, false);
INSERT INTO booking.calendar_entries VALUES ('f1efd652-fcc5-4e42-befd-66044119977d', 'north', 'erased', '2027-03-01 10:00:00+00', '2027-03-01 12:00:00+00', false, '2027-01-01 06:21:19.082488+00');
INSERT INTO booking.calendar_entries VALUES ('2eb6d023-236c-4fae-868a-69466cd0ff0a', 'north', 'paid', '2027-03-01 10:00:00+00', '2027-03-01 12:00:00+00', false, '2027-01-01 06:21:22.437047+00');
INSERT INTO booking.calendar_entries VALUES ('28c9fa29-a032-4689-9da3-9eda9a7863d5', 'north', 'waiting', '2027-03-01 10:00:00+00', '2027-03-01 12:00:00+00', false, '2027-01-01 06:21:29.640055+00');
INSERT INTO booking.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"booking"', NULL, 'sandbox', '2027-01-01 06:21:16.236223', 0, true);
INSERT INTO booking.flyway_schema_history VALUES (1, '1', 'bookings', 'SQL', 'V1__bookings.sql', -381553268, 'sandbox', '2027-01-01 06:21:16.239436', 24, true);
INSERT INTO booking.flyway_schema_history VALUES (2, '2', 'cancellations seasons and calendar', 'SQL', 'V2__cancellations_seasons_and_calendar.sql', 1391861106, 'sandbox', '2027-01-01 06:21:16.274757', 9, true);
INSERT INTO booking.flyway_schema_history VALUES (3, '3', 'new payments and short keys', 'SQL', 'V3__new_payments_and_short_keys.sql', 545729333, 'sandbox', '2027-01-01 06:21:16.288632', 8, true);
INSERT INTO eventbus.activity VALUES ('2027-01-01 06:21:00+00', 'audit.gdpr.begin', '', 1, 0, 0, 0, 0);
INSERT INTO eventbus.activity VALUES ('2027-01-01 06:21:00+00', 'audit.gdpr.begin', 'gdpr', 1, 0, 1, 1224, 1224);
INSERT INTO eventbus.activity VALUES ('2027-01-01 06:21:00+00', 'audit.gdpr.deletion_completed', '', 1, 0, 0, 0, 0);
INSERT INTO eventbus.activity VALUES ('2027-01-01 06:21:00+00', 'audit.gdpr.deletion_completed', 'audit', 1, 0, 1, 12, 12);
INSERT INTO eventbus.activity VALUES ('2027-01-01 06:21:00+00', 'audit.gdpr.deletion_scheduled', '', 1, 0, 0, 0, 0);
INSERT INTO eventbus.activity VALUES ('2027-01-01 06:21:00+00', 'audit.gdpr.deletion_scheduled', 'audit', 1, 0, 1, 27, 27);
INSERT INTO eventbus.activity VALUES ('2027-01-01 06:21:00+00', 'audit.gdpr.deletion_scheduled', 'notifications', 1, 0, 1, 17, 17);
INSERT INTO eventbus.activity VALUES ('2027-01-01 06:21:00+00', 'audit.gdpr.finish', '', 1, 0, 0, 0, 0);
INSERT INTO eventbus.activity VALUES ('2027-01-01 06:21:00+00', 'audit.gdpr.finish', 'gdpr', 1, 0, 1, 103, 103);
INSERT INTO eventbus.activity VALUES ('2027-01-01 06:21:00+00', 'audit.gdpr.part', '', 7, 0, 0, 0, 0);
INSERT INTO eventbus.activity VALUES ('2027-01-01 06:21:00+00', 'audit.gdpr.part', 'gdpr', 7, 0, 7, 501, 90);
INSERT INTO eventbus.activity VALUES ('2027-01-01 06:21:00+00', 'payment.captured', '', 2, 0, 0, 0, 0);
INSERT INTO eventbus.activity VALUES ('2027-01-01 06:21:00+00', 'payment.captured', 'accounting', 2, 0, 2, 77, 41);
INSERT INTO eventbus.activity VALUES ('2027-01-01 06:21:00+00', 'payment.captured', 'bookings', 2, 0, 2, 60, 33);
INSERT INTO eventbus.activity VALUES ('2027-01-01 06:21:00+00', 'payment.captured', 'ledger', 2, 0, 2, 96, 57);
INSERT INTO eventbus.activity VALUES ('2027-01-01 06:21:00+00', 'payment.captured', 'notifications', 2, 0, 2, 67, 37);
INSERT INTO eventbus.activity VALUES ('2027-01-01 06:21:00+00', 'webhook.stripe.received', '', 1, 0, 0, 0, 0);
INSERT INTO eventbus.activity VALUES ('2027-01-01 06:21:00+00', 'webhook.stripe.received', 'payments', 1, 0, 1, 17, 17);
INSERT INTO eventbus.activity VALUES ('2027-01-01 06:21:00+00', 'booking.approved', '', 3, 0, 0, 0, 0);
INSERT INTO eventbus.activity VALUES ('2027-01-01 06:21:00+00', 'booking.approved', 'calendar', 3, 0, 3, 77, 43);
INSERT INTO eventbus.activity VALUES ('2027-01-01 06:21:00+00', 'booking.approved', 'notifications', 3, 0, 3, 86, 47);
INSERT INTO eventbus.activity VALUES ('2027-01-01 06:21:00+00', 'booking.approved', 'payments', 3, 0, 3, 209, 166);
INSERT INTO eventbus.activity VALUES ('2027-01-01 06:21:00+00', 'booking.created', '', 3, 0, 0, 0, 0);
INSERT INTO eventbus.activity VALUES ('2027-01-01 06:21:00+00', 'booking.created', 'audit', 3, 0, 3, 160, 124);
INSERT INTO eventbus.activity VALUES ('2027-01-01 06:21:00+00', 'booking.created', 'notifications', 3, 0, 3, 172, 135);
INSERT INTO eventbus.activity VALUES ('2027-01-01 06:21:00+00', 'payment.created', '', 3, 0, 0, 0, 0);
INSERT INTO eventbus.activity VALUES ('2027-01-01 06:21:00+00', 'payment.created', 'audit', 3, 0, 3, 65, 27);
INSERT INTO eventbus.activity VALUES ('2027-01-01 06:21:00+00', 'payment.intent.created', '', 3, 0, 0, 0, 0);
INSERT INTO eventbus.activity VALUES ('2027-01-01 06:21:00+00', 'payment.intent.created', 'audit', 3, 0, 3, 62, 24);
INSERT INTO eventbus.activity VALUES ('2027-01-01 06:21:00+00', 'payment.intent.created', 'bookings', 3, 0, 3, 55, 23);
INSERT INTO eventbus.deduplication_keys VALUES ('webhook.stripe', 'evt_1', '2027-01-01 06:21:22.288893+00');
INSERT INTO eventbus.erased_keys VALUES ('9a44fdd06616bebe84746106f4fd29a2641956deb116db3c91e6d428966fede2');
INSERT INTO eventbus.erased_keys VALUES ('f1efd652-fcc5-4e42-befd-66044119977d');
INSERT INTO eventbus.event_log VALUES (1, 1);
INSERT INTO eventbus.event_log VALUES (2, 2);
INSERT INTO eventbus.event_log VALUES (3, 3);
INSERT INTO eventbus.event_log VALUES (4, 4);
INSERT INTO eventbus.event_log VALUES (5, 5);
INSERT INTO eventbus.event_log VALUES (6, 6);
INSERT INTO eventbus.event_log VALUES (7, 7);
INSERT INTO eventbus.event_log VALUES (8, 9);
INSERT INTO eventbus.event_log VALUES (9, 10);
INSERT INTO eventbus.event_log VALUES (10, 11);
INSERT INTO eventbus.event_log VALUES (11, 12);
INSERT INTO eventbus.event_log VALUES (12, 8);
INSERT INTO eventbus.event_log VALUES (13, 13);
INSERT INTO eventbus.event_log VALUES (14, 14);
INSERT INTO eventbus.event_log VALUES (15, 15);
INSERT INTO eventbus.event_log VALUES (16, 16);
INSERT INTO eventbus.event_log VALUES (17, 17);
INSERT INTO eventbus.event_log VALUES (18, 18);
INSERT INTO eventbus.event_log VALUES (19, 19);
INSERT INTO eventbus.event_log VALUES (20, 20);
INSERT INTO eventbus.event_log VALUES (21, 21);
INSERT INTO eventbus.event_log VALUES (22, 22);
INSERT INTO eventbus.event_log VALUES (23, 23);
INSERT INTO eventbus.event_log VALUES (24, 24);
INSERT INTO eventbus.event_log VALUES (25, 25);
INSERT INTO eventbus.event_log VALUES (26, 26);
INSERT INTO eventbus.event_log VALUES (27, 27);
INSERT INTO eventbus.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"eventbus"', NULL, 'sandbox', '2027-01-01 06:21:15.718611', 0, true);
INSERT INTO eventbus.flyway_schema_history VALUES (1, '1', 'outbox', 'SQL', 'V1__outbox.sql', 1546349960, 'sandbox', '2027-01-01 06:21:15.744082', 41, true);
INSERT INTO eventbus.flyway_schema_history VALUES (2, '2', 'nodes', 'SQL', 'V2__nodes.sql', -835119544, 'sandbox', '2027-01-01 06:21:15.810234', 4, true);
INSERT INTO eventbus.flyway_schema_history VALUES (3, '3', 'console', 'SQL', 'V3__console.sql', -1794514225, 'sandbox', '2027-01-01 06:21:15.822269', 118, true);
INSERT INTO eventbus.flyway_schema_history VALUES (4, '4', 'endpoints', 'SQL', 'V4__endpoints.sql', 947215787, 'sandbox', '2027-01-01 06:21:15.963728', 25, true);
INSERT INTO eventbus.flyway_schema_history VALUES (5, '5', 'operator actions', 'SQL', 'V5__operator_actions.sql', -366494945, 'sandbox', '2027-01-01 06:21:16.001145', 20, true);
INSERT INTO eventbus.flyway_schema_history VALUES (6, '6', 'erased people', 'SQL', 'V6__erased_people.sql', 1034785493, 'sandbox', '2027-01-01 06:21:16.029618', 5, true);
INSERT INTO eventbus.flyway_schema_history VALUES (7, '7', 'lanes', 'SQL', 'V7__lanes.sql', 1184166338, 'sandbox', '2027-01-01 06:21:16.047698', 27, true);
INSERT INTO eventbus.flyway_schema_history VALUES (8, '8', 'context pace rebuilds', 'SQL', 'V8__context_pace_rebuilds.sql', -377942376, 'sandbox', '2027-01-01 06:21:16.089974', 11, true);
INSERT INTO eventbus.flyway_schema_history VALUES (9, '9', 'bridges', 'SQL', 'V9__bridges.sql', 787441224, 'sandbox', '2027-01-01 06:21:16.105925', 6, true);
INSERT INTO eventbus.installation VALUES (true, 'ab82fec528af', 'sandbox');
INSERT INTO eventbus.operator_log OVERRIDING SYSTEM VALUE VALUES (1, '2027-01-01 06:21:29.547555+00', 'sandbox-token', 'pause', 'Paused ledger', NULL, '{subscriber:ledger}', NULL);
INSERT INTO eventbus.outbox_deliveries VALUES (6, 'payments', 6, 'webhook.stripe.received', 'sim_b509b101-b545-4ac2-abed-900fac848d4e', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 06:21:22.308445+00', NULL, NULL, '2027-01-01 06:21:22.297064+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (8, 'audit', 9, 'booking.created', '2eb6d023-236c-4fae-868a-69466cd0ff0a', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 06:21:22.40305+00', NULL, NULL, '2027-01-01 06:21:22.391251+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (8, 'notifications', 9, 'booking.created', '2eb6d023-236c-4fae-868a-69466cd0ff0a', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 06:21:22.403337+00', NULL, NULL, '2027-01-01 06:21:22.391251+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (9, 'notifications', 10, 'booking.approved', '2eb6d023-236c-4fae-868a-69466cd0ff0a', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 06:21:22.435579+00', NULL, NULL, '2027-01-01 06:21:22.427374+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (9, 'payments', 10, 'booking.approved', '2eb6d023-236c-4fae-868a-69466cd0ff0a', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 06:21:22.437159+00', NULL, NULL, '2027-01-01 06:21:22.427374+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (9, 'calendar', 10, 'booking.approved', '2eb6d023-236c-4fae-868a-69466cd0ff0a', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 06:21:22.438513+00', NULL, NULL, '2027-01-01 06:21:22.427374+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (10, 'audit', 11, 'payment.created', '2eb6d023-236c-4fae-868a-69466cd0ff0a', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 06:21:22.467275+00', NULL, NULL, '2027-01-01 06:21:22.45114+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (11, 'audit', 12, 'payment.intent.created', '2eb6d023-236c-4fae-868a-69466cd0ff0a', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 06:21:22.467275+00', NULL, NULL, '2027-01-01 06:21:22.45129+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (11, 'bookings', 12, 'payment.intent.created', '2eb6d023-236c-4fae-868a-69466cd0ff0a', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 06:21:22.467411+00', NULL, NULL, '2027-01-01 06:21:22.45129+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (12, 'gdpr', 8, 'audit.gdpr.begin', 'a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 06:21:24.486408+00', NULL, NULL, '2027-01-01 06:21:23.332374+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (13, 'ledger', 13, 'payment.captured', '2eb6d023-236c-4fae-868a-69466cd0ff0a', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 06:21:24.489022+00', NULL, NULL, '2027-01-01 06:21:24.47552+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (13, 'bookings', 13, 'payment.captured', '2eb6d023-236c-4fae-868a-69466cd0ff0a', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 06:21:24.491564+00', NULL, NULL, '2027-01-01 06:21:24.47552+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (13, 'notifications', 13, 'payment.captured', '2eb6d023-236c-4fae-868a-69466cd0ff0a', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 06:21:24.494859+00', NULL, NULL, '2027-01-01 06:21:24.47552+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (13, 'accounting', 13, 'payment.captured', '2eb6d023-236c-4fae-868a-69466cd0ff0a', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 06:21:24.495486+00', NULL, NULL, '2027-01-01 06:21:24.47552+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (14, 'gdpr', 14, 'audit.gdpr.part', 'a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 06:21:24.562853+00', NULL, NULL, '2027-01-01 06:21:24.548066+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (7, 'notifications', 7, 'audit.gdpr.deletion_scheduled', 'a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 06:21:22.353665+00', NULL, NULL, '2027-01-01 06:21:22.34352+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (7, 'audit', 7, 'audit.gdpr.deletion_scheduled', 'a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 06:21:22.354051+00', NULL, NULL, '2027-01-01 06:21:22.34352+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (15, 'gdpr', 15, 'audit.gdpr.part', 'a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 06:21:24.606118+00', NULL, NULL, '2027-01-01 06:21:24.54926+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (16, 'gdpr', 16, 'audit.gdpr.part', 'a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 06:21:24.611232+00', NULL, NULL, '2027-01-01 06:21:24.549906+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (17, 'gdpr', 17, 'audit.gdpr.part', 'a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 06:21:24.618515+00', NULL, NULL, '2027-01-01 06:21:24.551051+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (18, 'gdpr', 18, 'audit.gdpr.part', 'a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 06:21:24.622752+00', NULL, NULL, '2027-01-01 06:21:24.551567+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (19, 'gdpr', 19, 'audit.gdpr.part', 'a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 06:21:24.62706+00', NULL, NULL, '2027-01-01 06:21:24.55209+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (20, 'gdpr', 20, 'audit.gdpr.part', 'a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 06:21:24.637351+00', NULL, NULL, '2027-01-01 06:21:24.552815+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (21, 'gdpr', 21, 'audit.gdpr.finish', 'a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 06:21:24.644683+00', NULL, NULL, '2027-01-01 06:21:24.554873+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (22, 'audit', 22, 'audit.gdpr.deletion_completed', 'a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 06:21:24.664955+00', NULL, NULL, '2027-01-01 06:21:24.657848+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (23, 'notifications', 23, 'booking.created', '28c9fa29-a032-4689-9da3-9eda9a7863d5', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 06:21:29.606186+00', NULL, NULL, '2027-01-01 06:21:29.596648+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (23, 'audit', 23, 'booking.created', '28c9fa29-a032-4689-9da3-9eda9a7863d5', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 06:21:29.609567+00', NULL, NULL, '2027-01-01 06:21:29.596648+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (24, 'calendar', 24, 'booking.approved', '28c9fa29-a032-4689-9da3-9eda9a7863d5', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 06:21:29.640287+00', NULL, NULL, '2027-01-01 06:21:29.633688+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (24, 'payments', 24, 'booking.approved', '28c9fa29-a032-4689-9da3-9eda9a7863d5', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 06:21:29.642414+00', NULL, NULL, '2027-01-01 06:21:29.633688+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (24, 'notifications', 24, 'booking.approved', '28c9fa29-a032-4689-9da3-9eda9a7863d5', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 06:21:29.644405+00', NULL, NULL, '2027-01-01 06:21:29.633688+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (25, 'audit', 25, 'payment.created', '28c9fa29-a032-4689-9da3-9eda9a7863d5', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 06:21:29.656649+00', NULL, NULL, '2027-01-01 06:21:29.648838+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (26, 'audit', 26, 'payment.intent.created', '28c9fa29-a032-4689-9da3-9eda9a7863d5', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 06:21:29.656649+00', NULL, NULL, '2027-01-01 06:21:29.648958+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (26, 'bookings', 26, 'payment.intent.created', '28c9fa29-a032-4689-9da3-9eda9a7863d5', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 06:21:29.65753+00', NULL, NULL, '2027-01-01 06:21:29.648958+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (27, 'ledger', 27, 'payment.captured', '28c9fa29-a032-4689-9da3-9eda9a7863d5', 'pending', 0, false, 0, 0, '-infinity', false, NULL, NULL, NULL, NULL, NULL, '2027-01-01 06:21:31.681783+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (27, 'notifications', 27, 'payment.captured', '28c9fa29-a032-4689-9da3-9eda9a7863d5', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 06:21:31.690951+00', NULL, NULL, '2027-01-01 06:21:31.681783+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (27, 'accounting', 27, 'payment.captured', '28c9fa29-a032-4689-9da3-9eda9a7863d5', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 06:21:31.691465+00', NULL, NULL, '2027-01-01 06:21:31.681783+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (27, 'bookings', 27, 'payment.captured', '28c9fa29-a032-4689-9da3-9eda9a7863d5', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 06:21:31.701128+00', NULL, NULL, '2027-01-01 06:21:31.681783+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (6, 'evt_sandbox_01a2cfe8fbf3f3d844b3a03ea7ff9fb8', 'webhook.stripe.received', 1, 'sim_b509b101-b545-4ac2-abed-900fac848d4e', NULL, 'evt_sandbox_01a2cfe8fbf3f3d844b3a03ea7ff9fb8', NULL, '2027-01-01 06:21:22.297064+00', '{"stripeEventId":"evt_1","type":"payment_intent.processing","intentId":"sim_b509b101-b545-4ac2-abed-900fac848d4e","body":"{\"id\":\"evt_1\",\"type\":\"payment_intent.processing\",\"livemode\":false,\"data\":{\"object\":{\"id\":\"sim_b509b101-b545-4ac2-abed-900fac848d4e\",\"shipping\":{\"name\":\"Leaving Person\"}}}}"}', false, NULL, NULL, NULL, '{evt_1}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (8, 'evt_sandbox_01a2cfe8fc354d482b0ddb26c4da78ca', 'audit.gdpr.begin', 1, 'a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2', NULL, 'evt_sandbox_01a2cfe8fc1ee719e8b0e0e5ad76bdbd', 'evt_sandbox_01a2cfe8fc1ee719e8b0e0e5ad76bdbd', '2027-01-01 06:21:22.366915+00', '{"requestId":"a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2"}', true, '2027-01-01 06:21:23.332374+00', NULL, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (9, 'evt_sandbox_01a2cfe8fc521ed858f98d8c30ac910e', 'booking.created', 1, '2eb6d023-236c-4fae-868a-69466cd0ff0a', 'north', 'evt_sandbox_01a2cfe8fc521ed858f98d8c30ac910e', NULL, '2027-01-01 06:21:22.391251+00', '{"bookingId":"2eb6d023-236c-4fae-868a-69466cd0ff0a","tenantId":"north","resourceId":"paid","email":"booker@example.com","start":"2027-03-01T10:00:00Z","end":"2027-03-01T12:00:00Z","price":{"minor":45000,"currency":"NOK"}}', false, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (10, 'evt_sandbox_01a2cfe8fc76d08671ae653b091e3107', 'booking.approved', 1, '2eb6d023-236c-4fae-868a-69466cd0ff0a', 'north', 'evt_sandbox_01a2cfe8fc76d08671ae653b091e3107', NULL, '2027-01-01 06:21:22.427374+00', '{"bookingId":"2eb6d023-236c-4fae-868a-69466cd0ff0a","tenantId":"north","resourceId":"paid","start":"2027-03-01T10:00:00Z","end":"2027-03-01T12:00:00Z","price":{"minor":45000,"currency":"NOK"},"provider":"SIMULATOR"}', false, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (11, 'evt_sandbox_01a2cfe8fc8d7841aa48329a92d1a7ea', 'payment.created', 1, '2eb6d023-236c-4fae-868a-69466cd0ff0a', 'north', 'evt_sandbox_01a2cfe8fc76d08671ae653b091e3107', 'evt_sandbox_01a2cfe8fc76d08671ae653b091e3107', '2027-01-01 06:21:22.45114+00', '{"bookingId":"2eb6d023-236c-4fae-868a-69466cd0ff0a","tenantId":"north","paymentId":"7446cac5-7789-4699-8621-71f946f4d9e5","provider":"SIMULATOR","amount":{"minor":45000,"currency":"NOK"}}', false, NULL, NULL, NULL, '{7446cac5-7789-4699-8621-71f946f4d9e5}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (12, 'evt_sandbox_01a2cfe8fc8e6be94deea82a940a1214', 'payment.intent.created', 1, '2eb6d023-236c-4fae-868a-69466cd0ff0a', 'north', 'evt_sandbox_01a2cfe8fc76d08671ae653b091e3107', 'evt_sandbox_01a2cfe8fc76d08671ae653b091e3107', '2027-01-01 06:21:22.45129+00', '{"bookingId":"2eb6d023-236c-4fae-868a-69466cd0ff0a","tenantId":"north","paymentId":"7446cac5-7789-4699-8621-71f946f4d9e5","provider":"SIMULATOR","intentId":"sim_7446cac5-7789-4699-8621-71f946f4d9e5"}', false, NULL, NULL, NULL, '{7446cac5-7789-4699-8621-71f946f4d9e5,sim_7446cac5-7789-4699-8621-71f946f4d9e5}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (13, 'evt_sandbox_01a2cfe90478de5aabe160d606be4456', 'payment.captured', 1, '2eb6d023-236c-4fae-868a-69466cd0ff0a', 'north', 'evt_sandbox_01a2cfe90478de5aabe160d606be4456', NULL, '2027-01-01 06:21:24.47552+00', '{"bookingId":"2eb6d023-236c-4fae-868a-69466cd0ff0a","tenantId":"north","paymentId":"7446cac5-7789-4699-8621-71f946f4d9e5","provider":"SIMULATOR","intentId":"sim_7446cac5-7789-4699-8621-71f946f4d9e5","amount":{"minor":45000,"currency":"NOK"},"expected":{"minor":45000,"currency":"NOK"},"total":null,"suspense":"NONE"}', false, NULL, NULL, NULL, '{7446cac5-7789-4699-8621-71f946f4d9e5,sim_7446cac5-7789-4699-8621-71f946f4d9e5}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (14, 'evt_sandbox_01a2cfe904bfea45f309f395dbaaebbb', 'audit.gdpr.part', 1, 'a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2', NULL, 'evt_sandbox_01a2cfe8fc1ee719e8b0e0e5ad76bdbd', 'evt_sandbox_01a2cfe8fc354d482b0ddb26c4da78ca', '2027-01-01 06:21:24.548066+00', '{"requestId":"a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2","module":"events"}', true, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (15, 'evt_sandbox_01a2cfe904c46122fdd9e17e0f663a4a', 'audit.gdpr.part', 1, 'a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2', NULL, 'evt_sandbox_01a2cfe8fc1ee719e8b0e0e5ad76bdbd', 'evt_sandbox_01a2cfe8fc354d482b0ddb26c4da78ca', '2027-01-01 06:21:24.54926+00', '{"requestId":"a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2","module":"audit"}', true, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (16, 'evt_sandbox_01a2cfe904c548543a943912387becd7', 'audit.gdpr.part', 1, 'a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2', NULL, 'evt_sandbox_01a2cfe8fc1ee719e8b0e0e5ad76bdbd', 'evt_sandbox_01a2cfe8fc354d482b0ddb26c4da78ca', '2027-01-01 06:21:24.549906+00', '{"requestId":"a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2","module":"bookings"}', true, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (17, 'evt_sandbox_01a2cfe904c6bddc4abd1f78194c27c2', 'audit.gdpr.part', 1, 'a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2', NULL, 'evt_sandbox_01a2cfe8fc1ee719e8b0e0e5ad76bdbd', 'evt_sandbox_01a2cfe8fc354d482b0ddb26c4da78ca', '2027-01-01 06:21:24.551051+00', '{"requestId":"a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2","module":"idempotencyKeys"}', true, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (18, 'evt_sandbox_01a2cfe904c7ed80640b474f4d83cb96', 'audit.gdpr.part', 1, 'a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2', NULL, 'evt_sandbox_01a2cfe8fc1ee719e8b0e0e5ad76bdbd', 'evt_sandbox_01a2cfe8fc354d482b0ddb26c4da78ca', '2027-01-01 06:21:24.551567+00', '{"requestId":"a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2","module":"ledger"}', true, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (7, 'evt_sandbox_01a2cfe8fc1ee719e8b0e0e5ad76bdbd', 'audit.gdpr.deletion_scheduled', 1, 'a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2', NULL, 'evt_sandbox_01a2cfe8fc1ee719e8b0e0e5ad76bdbd', NULL, '2027-01-01 06:21:22.34352+00', '{"requestId":"a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2","email":"[erased]","dueAt":"2027-01-01T06:21:23.332374Z"}', false, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (22, 'evt_sandbox_01a2cfe9052fd5a121dbc1b733c3714e', 'audit.gdpr.deletion_completed', 1, 'a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2', NULL, 'evt_sandbox_01a2cfe8fc1ee719e8b0e0e5ad76bdbd', 'evt_sandbox_01a2cfe904c959e5d9e4edda92c3903f', '2027-01-01 06:21:24.657848+00', '{"requestId":"a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2"}', false, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (19, 'evt_sandbox_01a2cfe904c7c2480d844cfa2c93650a', 'audit.gdpr.part', 1, 'a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2', NULL, 'evt_sandbox_01a2cfe8fc1ee719e8b0e0e5ad76bdbd', 'evt_sandbox_01a2cfe8fc354d482b0ddb26c4da78ca', '2027-01-01 06:21:24.55209+00', '{"requestId":"a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2","module":"notifications"}', true, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (20, 'evt_sandbox_01a2cfe904c8d4360f41902473d38add', 'audit.gdpr.part', 1, 'a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2', NULL, 'evt_sandbox_01a2cfe8fc1ee719e8b0e0e5ad76bdbd', 'evt_sandbox_01a2cfe8fc354d482b0ddb26c4da78ca', '2027-01-01 06:21:24.552815+00', '{"requestId":"a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2","module":"payments"}', true, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (21, 'evt_sandbox_01a2cfe904c959e5d9e4edda92c3903f', 'audit.gdpr.finish', 1, 'a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2', NULL, 'evt_sandbox_01a2cfe8fc1ee719e8b0e0e5ad76bdbd', 'evt_sandbox_01a2cfe8fc354d482b0ddb26c4da78ca', '2027-01-01 06:21:24.554873+00', '{"requestId":"a284b0bd-50f3-4c3d-9aaf-e452bb34b3d2"}', true, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (23, 'evt_sandbox_01a2cfe9187a47012badab359f9e24e9', 'booking.created', 1, '28c9fa29-a032-4689-9da3-9eda9a7863d5', 'north', 'evt_sandbox_01a2cfe9187a47012badab359f9e24e9', NULL, '2027-01-01 06:21:29.596648+00', '{"bookingId":"28c9fa29-a032-4689-9da3-9eda9a7863d5","tenantId":"north","resourceId":"waiting","email":"booker@example.com","start":"2027-03-01T10:00:00Z","end":"2027-03-01T12:00:00Z","price":{"minor":45000,"currency":"NOK"}}', false, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (24, 'evt_sandbox_01a2cfe9189fabe81edfe70241bfc899', 'booking.approved', 1, '28c9fa29-a032-4689-9da3-9eda9a7863d5', 'north', 'evt_sandbox_01a2cfe9189fabe81edfe70241bfc899', NULL, '2027-01-01 06:21:29.633688+00', '{"bookingId":"28c9fa29-a032-4689-9da3-9eda9a7863d5","tenantId":"north","resourceId":"waiting","start":"2027-03-01T10:00:00Z","end":"2027-03-01T12:00:00Z","price":{"minor":45000,"currency":"NOK"},"provider":"SIMULATOR"}', false, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (25, 'evt_sandbox_01a2cfe918ad9366c011a90192e73166', 'payment.created', 1, '28c9fa29-a032-4689-9da3-9eda9a7863d5', 'north', 'evt_sandbox_01a2cfe9189fabe81edfe70241bfc899', 'evt_sandbox_01a2cfe9189fabe81edfe70241bfc899', '2027-01-01 06:21:29.648838+00', '{"bookingId":"28c9fa29-a032-4689-9da3-9eda9a7863d5","tenantId":"north","paymentId":"3a8eedc3-ca60-4d3c-a530-87a574617688","provider":"SIMULATOR","amount":{"minor":45000,"currency":"NOK"}}', false, NULL, NULL, NULL, '{3a8eedc3-ca60-4d3c-a530-87a574617688}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (26, 'evt_sandbox_01a2cfe918ae8fca5a4d578a468343a2', 'payment.intent.created', 1, '28c9fa29-a032-4689-9da3-9eda9a7863d5', 'north', 'evt_sandbox_01a2cfe9189fabe81edfe70241bfc899', 'evt_sandbox_01a2cfe9189fabe81edfe70241bfc899', '2027-01-01 06:21:29.648958+00', '{"bookingId":"28c9fa29-a032-4689-9da3-9eda9a7863d5","tenantId":"north","paymentId":"3a8eedc3-ca60-4d3c-a530-87a574617688","provider":"SIMULATOR","intentId":"sim_3a8eedc3-ca60-4d3c-a530-87a574617688"}', false, NULL, NULL, NULL, '{3a8eedc3-ca60-4d3c-a530-87a574617688,sim_3a8eedc3-ca60-4d3c-a530-87a574617688}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (27, 'evt_sandbox_01a2cfe9209f8bf6d3f9719d11511aff', 'payment.captured', 1, '28c9fa29-a032-4689-9da3-9eda9a7863d5', 'north', 'evt_sandbox_01a2cfe9209f8bf6d3f9719d11511aff', NULL, '2027-01-01 06:21:31.681783+00', '{"bookingId":"28c9fa29-a032-4689-9da3-9eda9a7863d5","tenantId":"north","paymentId":"3a8eedc3-ca60-4d3c-a530-87a574617688","provider":"SIMULATOR","intentId":"sim_3a8eedc3-ca60-4d3c-a530-87a574617688","amount":{"minor":45000,"currency":"NOK"},"expected":{"minor":45000,"currency":"NOK"},"total":null,"suspense":"NONE"}', false, NULL, NULL, NULL, '{3a8eedc3-ca60-4d3c-a530-87a574617688,sim_3a8eedc3-ca60-4d3c-a530-87a574617688}', NULL, NULL);
INSERT INTO eventbus.schedules VALUES ('cron.daily.06_00', '0 6 * * *', '2027-01-01 06:21:16.56096+00');
INSERT INTO eventbus.subscribers VALUES ('accounting', false, '2027-01-01 06:21:30.014373+00', false, NULL, NULL, NULL, 'declared', '-infinity', 0, '1970-01-01 00:00:00+00', '{}', NULL, NULL, NULL);
INSERT INTO eventbus.subscribers VALUES ('gdpr', false, '2027-01-01 06:21:30.014435+00', false, NULL, NULL, NULL, 'declared', '-infinity', 0, '1970-01-01 00:00:00+00', '{}', NULL, NULL, NULL);
INSERT INTO eventbus.subscribers VALUES ('vipps', false, '2027-01-01 06:21:30.014475+00', false, NULL, NULL, NULL, 'declared', '-infinity', 0, '1970-01-01 00:00:00+00', '{}', NULL, NULL, NULL);
INSERT INTO eventbus.subscribers VALUES ('audit', false, '2027-01-01 06:21:30.014518+00', false, NULL, NULL, NULL, 'declared', '-infinity', 0, '1970-01-01 00:00:00+00', '{}', NULL, NULL, NULL);
INSERT INTO eventbus.subscribers VALUES ('stripe', false, '2027-01-01 06:21:30.015633+00', false, NULL, NULL, NULL, 'declared', '-infinity', 0, '1970-01-01 00:00:00+00', '{}', NULL, NULL, NULL);
INSERT INTO eventbus.subscribers VALUES ('bookings', false, '2027-01-01 06:21:30.015701+00', false, NULL, NULL, NULL, 'declared', '-infinity', 0, '1970-01-01 00:00:00+00', '{}', NULL, NULL, NULL);
INSERT INTO eventbus.subscribers VALUES ('notifications', false, '2027-01-01 06:21:30.015893+00', false, NULL, NULL, NULL, 'declared', '-infinity', 0, '1970-01-01 00:00:00+00', '{}', NULL, NULL, NULL);
INSERT INTO eventbus.subscribers VALUES ('ledger', false, '2027-01-01 06:21:30.013638+00', true, NULL, NULL, '2027-01-01 06:21:29.545352+00', 'declared', '-infinity', 0, '1970-01-01 00:00:00+00', '{}', NULL, NULL, NULL);
INSERT INTO eventbus.subscribers VALUES ('calendar', false, '2027-01-01 06:21:30.013912+00', false, NULL, NULL, NULL, 'declared', '-infinity', 0, '1970-01-01 00:00:00+00', '{}', NULL, NULL, NULL);
INSERT INTO eventbus.subscribers VALUES ('mail', false, '2027-01-01 06:21:30.014034+00', false, NULL, NULL, NULL, 'declared', '-infinity', 0, '1970-01-01 00:00:00+00', '{}', NULL, NULL, NULL);
INSERT INTO eventbus.subscribers VALUES ('payments', false, '2027-01-01 06:21:30.01414+00', false, NULL, NULL, NULL, 'declared', '-infinity', 0, '1970-01-01 00:00:00+00', '{}', NULL, NULL, NULL);
INSERT INTO eventbus.subscribers VALUES ('batch', false, '2027-01-01 06:21:30.014271+00', false, NULL, NULL, NULL, 'declared', '-infinity', 0, '1970-01-01 00:00:00+00', '{}', NULL, NULL, NULL);
INSERT INTO eventbus.subscriptions VALUES ('booking.cancelled', 'ledger', 1, '2027-01-01 06:21:30.013638+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.captured', 'ledger', 1, '2027-01-01 06:21:30.013638+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.dispute.closed', 'ledger', 1, '2027-01-01 06:21:30.013638+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.disputed', 'ledger', 1, '2027-01-01 06:21:30.013638+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.refund.reserved', 'ledger', 1, '2027-01-01 06:21:30.013638+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.refund.reversed', 'ledger', 1, '2027-01-01 06:21:30.013638+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.refunded', 'ledger', 1, '2027-01-01 06:21:30.013638+00');
INSERT INTO eventbus.subscriptions VALUES ('booking.approved', 'calendar', 1, '2027-01-01 06:21:30.013912+00');
INSERT INTO eventbus.subscriptions VALUES ('booking.cancelled', 'calendar', 1, '2027-01-01 06:21:30.013912+00');
INSERT INTO eventbus.subscriptions VALUES ('booking.reserved', 'calendar', 1, '2027-01-01 06:21:30.013912+00');
INSERT INTO eventbus.subscriptions VALUES ('notification.mail', 'mail', 1, '2027-01-01 06:21:30.014034+00');
INSERT INTO eventbus.subscriptions VALUES ('booking.approved', 'payments', 1, '2027-01-01 06:21:30.01414+00');
INSERT INTO eventbus.subscriptions VALUES ('booking.cancelled', 'payments', 1, '2027-01-01 06:21:30.01414+00');
INSERT INTO eventbus.subscriptions VALUES ('booking.payment_requested', 'payments', 1, '2027-01-01 06:21:30.01414+00');
INSERT INTO eventbus.subscriptions VALUES ('webhook.stripe.received', 'payments', 1, '2027-01-01 06:21:30.01414+00');
INSERT INTO eventbus.subscriptions VALUES ('webhook.vipps.received', 'payments', 1, '2027-01-01 06:21:30.01414+00');
INSERT INTO eventbus.subscriptions VALUES ('accounting.day.close', 'batch', 1, '2027-01-01 06:21:30.014271+00');
INSERT INTO eventbus.subscriptions VALUES ('cron.daily.06_00', 'accounting', 1, '2027-01-01 06:21:30.014373+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.captured', 'accounting', 1, '2027-01-01 06:21:30.014373+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.dispute.closed', 'accounting', 1, '2027-01-01 06:21:30.014373+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.disputed', 'accounting', 1, '2027-01-01 06:21:30.014373+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.refund.reversed', 'accounting', 1, '2027-01-01 06:21:30.014373+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.refunded', 'accounting', 1, '2027-01-01 06:21:30.014373+00');
INSERT INTO eventbus.subscriptions VALUES ('payout.completed', 'accounting', 1, '2027-01-01 06:21:30.014373+00');
INSERT INTO eventbus.subscriptions VALUES ('subscription.upgraded', 'accounting', 1, '2027-01-01 06:21:30.014373+00');
INSERT INTO eventbus.subscriptions VALUES ('audit.gdpr.begin', 'gdpr', 1, '2027-01-01 06:21:30.014435+00');
INSERT INTO eventbus.subscriptions VALUES ('audit.gdpr.expire', 'gdpr', 1, '2027-01-01 06:21:30.014435+00');
INSERT INTO eventbus.subscriptions VALUES ('audit.gdpr.finish', 'gdpr', 1, '2027-01-01 06:21:30.014435+00');
INSERT INTO eventbus.subscriptions VALUES ('audit.gdpr.part', 'gdpr', 1, '2027-01-01 06:21:30.014435+00');
INSERT INTO eventbus.subscriptions VALUES ('vipps.payment.cancel', 'vipps', 1, '2027-01-01 06:21:30.014475+00');
INSERT INTO eventbus.subscriptions VALUES ('vipps.payment.capture', 'vipps', 1, '2027-01-01 06:21:30.014475+00');
INSERT INTO eventbus.subscriptions VALUES ('vipps.payment.check', 'vipps', 1, '2027-01-01 06:21:30.014475+00');
INSERT INTO eventbus.subscriptions VALUES ('vipps.payment.create', 'vipps', 1, '2027-01-01 06:21:30.014475+00');
INSERT INTO eventbus.subscriptions VALUES ('vipps.refund.create', 'vipps', 1, '2027-01-01 06:21:30.014475+00');
INSERT INTO eventbus.subscriptions VALUES ('audit.gdpr.deletion_cancelled', 'audit', 1, '2027-01-01 06:21:30.014518+00');
INSERT INTO eventbus.subscriptions VALUES ('audit.gdpr.deletion_completed', 'audit', 1, '2027-01-01 06:21:30.014518+00');
INSERT INTO eventbus.subscriptions VALUES ('audit.gdpr.deletion_scheduled', 'audit', 1, '2027-01-01 06:21:30.014518+00');
INSERT INTO eventbus.subscriptions VALUES ('audit.gdpr.export_requested', 'audit', 1, '2027-01-01 06:21:30.014518+00');
INSERT INTO eventbus.subscriptions VALUES ('booking.created', 'audit', 1, '2027-01-01 06:21:30.014518+00');
INSERT INTO eventbus.subscriptions VALUES ('booking.rejected', 'audit', 1, '2027-01-01 06:21:30.014518+00');
INSERT INTO eventbus.subscriptions VALUES ('booking.reserved', 'audit', 1, '2027-01-01 06:21:30.014518+00');
INSERT INTO eventbus.subscriptions VALUES ('message.posted', 'audit', 1, '2027-01-01 06:21:30.014518+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.created', 'audit', 1, '2027-01-01 06:21:30.014518+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.dispute.closed', 'audit', 1, '2027-01-01 06:21:30.014518+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.disputed', 'audit', 1, '2027-01-01 06:21:30.014518+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.failed', 'audit', 1, '2027-01-01 06:21:30.014518+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.intent.created', 'audit', 1, '2027-01-01 06:21:30.014518+00');
INSERT INTO eventbus.subscriptions VALUES ('resource.published', 'audit', 1, '2027-01-01 06:21:30.014518+00');
INSERT INTO eventbus.subscriptions VALUES ('stripe.intent.cancel', 'stripe', 1, '2027-01-01 06:21:30.015633+00');
INSERT INTO eventbus.subscriptions VALUES ('stripe.intent.check', 'stripe', 1, '2027-01-01 06:21:30.015633+00');
INSERT INTO eventbus.subscriptions VALUES ('stripe.intent.create', 'stripe', 1, '2027-01-01 06:21:30.015633+00');
INSERT INTO eventbus.subscriptions VALUES ('stripe.refund.create', 'stripe', 1, '2027-01-01 06:21:30.015633+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.captured', 'bookings', 1, '2027-01-01 06:21:30.015701+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.failed', 'bookings', 1, '2027-01-01 06:21:30.015701+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.intent.created', 'bookings', 1, '2027-01-01 06:21:30.015701+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.refund.reversed', 'bookings', 1, '2027-01-01 06:21:30.015701+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.refunded', 'bookings', 1, '2027-01-01 06:21:30.015701+00');
INSERT INTO eventbus.subscriptions VALUES ('season.allocation.computed', 'bookings', 1, '2027-01-01 06:21:30.015701+00');
INSERT INTO eventbus.subscriptions VALUES ('audit.gdpr.deletion_scheduled', 'notifications', 1, '2027-01-01 06:21:30.015893+00');
INSERT INTO eventbus.subscriptions VALUES ('audit.gdpr.export_requested', 'notifications', 1, '2027-01-01 06:21:30.015893+00');
INSERT INTO eventbus.subscriptions VALUES ('booking.approved', 'notifications', 1, '2027-01-01 06:21:30.015893+00');
INSERT INTO eventbus.subscriptions VALUES ('booking.cancelled', 'notifications', 1, '2027-01-01 06:21:30.015893+00');
INSERT INTO eventbus.subscriptions VALUES ('booking.created', 'notifications', 1, '2027-01-01 06:21:30.015893+00');
INSERT INTO eventbus.subscriptions VALUES ('booking.rejected', 'notifications', 1, '2027-01-01 06:21:30.015893+00');
INSERT INTO eventbus.subscriptions VALUES ('booking.reserved', 'notifications', 1, '2027-01-01 06:21:30.015893+00');
INSERT INTO eventbus.subscriptions VALUES ('message.posted', 'notifications', 1, '2027-01-01 06:21:30.015893+00');
INSERT INTO eventbus.subscriptions VALUES ('mfa.required', 'notifications', 1, '2027-01-01 06:21:30.015893+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.captured', 'notifications', 1, '2027-01-01 06:21:30.015893+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.dispute.closed', 'notifications', 1, '2027-01-01 06:21:30.015893+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.disputed', 'notifications', 1, '2027-01-01 06:21:30.015893+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.failed', 'notifications', 1, '2027-01-01 06:21:30.015893+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.refund.reversed', 'notifications', 1, '2027-01-01 06:21:30.015893+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.refunded', 'notifications', 1, '2027-01-01 06:21:30.015893+00');
INSERT INTO eventbus.subscriptions VALUES ('payout.completed', 'notifications', 1, '2027-01-01 06:21:30.015893+00');
INSERT INTO eventbus.subscriptions VALUES ('resource.published', 'notifications', 1, '2027-01-01 06:21:30.015893+00');
INSERT INTO eventbus.subscriptions VALUES ('season.allocation.computed', 'notifications', 1, '2027-01-01 06:21:30.015893+00');
INSERT INTO eventbus.subscriptions VALUES ('subscription.upgraded', 'notifications', 1, '2027-01-01 06:21:30.015893+00');
INSERT INTO eventbus.subscriptions VALUES ('user.signed_up', 'notifications', 1, '2027-01-01 06:21:30.015893+00');
INSERT INTO eventbus.subscriptions VALUES ('user.signed_in', 'audit', 1, '2027-01-01 06:21:30.014518+00');
INSERT INTO eventbus.subscriptions VALUES ('user.signed_up', 'audit', 1, '2027-01-01 06:21:30.014518+00');
INSERT INTO eventbus.subscriptions VALUES ('webhook.signicat.received', 'audit', 1, '2027-01-01 06:21:30.014518+00');
INSERT INTO ledger.entries OVERRIDING SYSTEM VALUE VALUES ('42ba939f-7554-4a42-82f8-59d12b69d0fb', 1, 'CAPTURE', 'simulator:sim_b509b101-b545-4ac2-abed-900fac848d4e', 'f1efd652-fcc5-4e42-befd-66044119977d', 'north', 'evt_sandbox_01a2cfe8f77e4c603a6010ee8efa954c', 45000, 'NOK', '2027-01-01 06:21:21.197323+00');
INSERT INTO ledger.entries OVERRIDING SYSTEM VALUE VALUES ('6ff139c2-a728-451d-9226-60327a83edf3', 2, 'CAPTURE', 'simulator:sim_7446cac5-7789-4699-8621-71f946f4d9e5', '2eb6d023-236c-4fae-868a-69466cd0ff0a', 'north', 'evt_sandbox_01a2cfe90478de5aabe160d606be4456', 45000, 'NOK', '2027-01-01 06:21:24.490499+00');
INSERT INTO ledger.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"ledger"', NULL, 'sandbox', '2027-01-01 06:21:16.319147', 0, true);
INSERT INTO ledger.flyway_schema_history VALUES (1, '1', 'ledger', 'SQL', 'V1__ledger.sql', -2071607645, 'sandbox', '2027-01-01 06:21:16.322155', 12, true);
INSERT INTO ledger.flyway_schema_history VALUES (2, '2', 'payouts and journals', 'SQL', 'V2__payouts_and_journals.sql', 40967631, 'sandbox', '2027-01-01 06:21:16.340367', 14, true);
INSERT INTO ledger.flyway_schema_history VALUES (3, '3', 'uncovered payouts', 'SQL', 'V3__uncovered_payouts.sql', 1877081927, 'sandbox', '2027-01-01 06:21:16.359857', 7, true);
INSERT INTO ledger.lines VALUES ('42ba939f-7554-4a42-82f8-59d12b69d0fb', 'receivable:simulator', 45000, 0);
INSERT INTO ledger.lines VALUES ('42ba939f-7554-4a42-82f8-59d12b69d0fb', 'payable:north', 0, 45000);
INSERT INTO ledger.lines VALUES ('6ff139c2-a728-451d-9226-60327a83edf3', 'receivable:simulator', 45000, 0);
INSERT INTO ledger.lines VALUES ('6ff139c2-a728-451d-9226-60327a83edf3', 'payable:north', 0, 45000);
INSERT INTO ledger.statement_lines OVERRIDING SYSTEM VALUE VALUES ('simulator:sim_b509b101-b545-4ac2-abed-900fac848d4e', 1, 'north', 'sale', 'Booking f1efd652-fcc5-4e42-befd-66044119977d', 45000, 'NOK', '2027-01-01 06:21:21.196411+00');
INSERT INTO ledger.statement_lines OVERRIDING SYSTEM VALUE VALUES ('simulator:sim_7446cac5-7789-4699-8621-71f946f4d9e5', 2, 'north', 'sale', 'Booking 2eb6d023-236c-4fae-868a-69466cd0ff0a', 45000, 'NOK', '2027-01-01 06:21:24.501269+00');
INSERT INTO ledger.statement_lines OVERRIDING SYSTEM VALUE VALUES ('simulator:sim_3a8eedc3-ca60-4d3c-a530-87a574617688', 3, 'north', 'sale', 'Booking 28c9fa29-a032-4689-9da3-9eda9a7863d5', 45000, 'NOK', '2027-01-01 06:21:31.693784+00');
INSERT INTO login.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"login"', NULL, 'sandbox', '2027-01-01 06:21:16.458541', 0, true);
INSERT INTO login.flyway_schema_history VALUES (1, '1', 'ended logins', 'SQL', 'V1__ended_logins.sql', 2140735234, 'sandbox', '2027-01-01 06:21:16.461733', 3, true);
INSERT INTO notifications.bookers VALUES ('2eb6d023-236c-4fae-868a-69466cd0ff0a', 'booker@example.com', 'paid');
INSERT INTO notifications.bookers VALUES ('f1efd652-fcc5-4e42-befd-66044119977d', '[erased]', 'erased');
INSERT INTO notifications.bookers VALUES ('28c9fa29-a032-4689-9da3-9eda9a7863d5', 'booker@example.com', 'waiting');
INSERT INTO notifications.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"notifications"', NULL, 'sandbox', '2027-01-01 06:21:16.487528', 0, true);
INSERT INTO notifications.flyway_schema_history VALUES (1, '1', 'notifications', 'SQL', 'V1__notifications.sql', -1968984713, 'sandbox', '2027-01-01 06:21:16.48984', 5, true);
INSERT INTO notifications.flyway_schema_history VALUES (2, '2', 'mail and contacts', 'SQL', 'V2__mail_and_contacts.sql', 1276382925, 'sandbox', '2027-01-01 06:21:16.499336', 6, true);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_sandbox_01a2cfe8fc521ed858f98d8c30ac910e', 5, 'booking.created', '2eb6d023-236c-4fae-868a-69466cd0ff0a', 'booker@example.com', 'We have received your booking', 'About your booking of paid: It awaits approval, and will cost 450.00 NOK.', '2027-01-01 06:21:22.407113+00', 'evt_sandbox_01a2cfe8fc521ed858f98d8c30ac910e', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_sandbox_01a2cfe8fc76d08671ae653b091e3107', 6, 'booking.approved', '2eb6d023-236c-4fae-868a-69466cd0ff0a', 'booker@example.com', 'Your booking is approved', 'About your booking of paid: Please pay 450.00 NOK to confirm it.', '2027-01-01 06:21:22.443783+00', 'evt_sandbox_01a2cfe8fc76d08671ae653b091e3107', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_sandbox_01a2cfe90478de5aabe160d606be4456', 7, 'payment.captured', '2eb6d023-236c-4fae-868a-69466cd0ff0a', 'booker@example.com', 'We have received your payment', 'About your booking of paid: We received 450.00 NOK. Thank you.', '2027-01-01 06:21:24.506545+00', 'evt_sandbox_01a2cfe90478de5aabe160d606be4456', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_sandbox_01a2cfe8eebdc3be1c98f09b264dafee', 1, 'booking.created', 'f1efd652-fcc5-4e42-befd-66044119977d', '[erased]', 'We have received your booking', '[erased]', '2027-01-01 06:21:19.064374+00', 'evt_sandbox_01a2cfe8eebdc3be1c98f09b264dafee', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_sandbox_01a2cfe8ef414fea9c037bf2dbe33ac7', 2, 'booking.approved', 'f1efd652-fcc5-4e42-befd-66044119977d', '[erased]', 'Your booking is approved', '[erased]', '2027-01-01 06:21:19.101493+00', 'evt_sandbox_01a2cfe8ef414fea9c037bf2dbe33ac7', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_sandbox_01a2cfe8f77e4c603a6010ee8efa954c', 3, 'payment.captured', 'f1efd652-fcc5-4e42-befd-66044119977d', '[erased]', 'We have received your payment', '[erased]', '2027-01-01 06:21:21.185927+00', 'evt_sandbox_01a2cfe8f77e4c603a6010ee8efa954c', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_sandbox_01a2cfe8fc1ee719e8b0e0e5ad76bdbd', 4, 'audit.gdpr.deletion_scheduled', NULL, '[erased]', 'Your data will be erased', '[erased]', '2027-01-01 06:21:22.355691+00', 'evt_sandbox_01a2cfe8fc1ee719e8b0e0e5ad76bdbd', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_sandbox_01a2cfe9187a47012badab359f9e24e9', 8, 'booking.created', '28c9fa29-a032-4689-9da3-9eda9a7863d5', 'booker@example.com', 'We have received your booking', 'About your booking of waiting: It awaits approval, and will cost 450.00 NOK.', '2027-01-01 06:21:29.611071+00', 'evt_sandbox_01a2cfe9187a47012badab359f9e24e9', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_sandbox_01a2cfe9189fabe81edfe70241bfc899', 9, 'booking.approved', '28c9fa29-a032-4689-9da3-9eda9a7863d5', 'booker@example.com', 'Your booking is approved', 'About your booking of waiting: Please pay 450.00 NOK to confirm it.', '2027-01-01 06:21:29.647777+00', 'evt_sandbox_01a2cfe9189fabe81edfe70241bfc899', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_sandbox_01a2cfe9209f8bf6d3f9719d11511aff', 10, 'payment.captured', '28c9fa29-a032-4689-9da3-9eda9a7863d5', 'booker@example.com', 'We have received your payment', 'About your booking of waiting: We received 450.00 NOK. Thank you.', '2027-01-01 06:21:31.694419+00', 'evt_sandbox_01a2cfe9209f8bf6d3f9719d11511aff', NULL);
INSERT INTO payments.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"payments"', NULL, 'sandbox', '2027-01-01 06:21:16.139267', 0, true);
INSERT INTO payments.flyway_schema_history VALUES (1, '1', 'payments', 'SQL', 'V1__payments.sql', 773676593, 'sandbox', '2027-01-01 06:21:16.14682', 9, true);
INSERT INTO payments.flyway_schema_history VALUES (2, '2', 'payments by state', 'SQL', 'V2__payments_by_state.sql', 247526281, 'sandbox', '2027-01-01 06:21:16.160748', 2, true);
INSERT INTO payments.flyway_schema_history VALUES (3, '3', 'vipps and refunds', 'SQL', 'V3__vipps_and_refunds.sql', -1667546129, 'sandbox', '2027-01-01 06:21:16.167258', 11, true);
INSERT INTO payments.flyway_schema_history VALUES (4, '4', 'disputes and new attempts', 'SQL', 'V4__disputes_and_new_attempts.sql', 819879264, 'sandbox', '2027-01-01 06:21:16.182324', 11, true);
INSERT INTO payments.payments OVERRIDING SYSTEM VALUE VALUES ('7446cac5-7789-4699-8621-71f946f4d9e5', 2, '2eb6d023-236c-4fae-868a-69466cd0ff0a', 'north', 'SIMULATOR', 'CAPTURED', 45000, 'NOK', 'sim_7446cac5-7789-4699-8621-71f946f4d9e5', NULL, 45000, 'NOK', 0, '2027-01-01 06:21:22.445113+00', NULL, false, 0, 1, false, 0, 0, 0, NULL, NULL);
INSERT INTO payments.payments OVERRIDING SYSTEM VALUE VALUES ('b509b101-b545-4ac2-abed-900fac848d4e', 1, 'f1efd652-fcc5-4e42-befd-66044119977d', 'north', 'SIMULATOR', 'CAPTURED', 45000, 'NOK', 'sim_b509b101-b545-4ac2-abed-900fac848d4e', NULL, 45000, 'NOK', 0, '2027-01-01 06:21:19.201909+00', NULL, false, 0, 1, false, 0, 0, 0, NULL, NULL);
INSERT INTO payments.payments OVERRIDING SYSTEM VALUE VALUES ('3a8eedc3-ca60-4d3c-a530-87a574617688', 3, '28c9fa29-a032-4689-9da3-9eda9a7863d5', 'north', 'SIMULATOR', 'CAPTURED', 45000, 'NOK', 'sim_3a8eedc3-ca60-4d3c-a530-87a574617688', NULL, 45000, 'NOK', 0, '2027-01-01 06:21:29.644371+00', NULL, false, 0, 1, false, 0, 0, 0, NULL, NULL);
INSERT INTO platform.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"platform"', NULL, 'sandbox', '2027-01-01 06:21:16.385875', 0, true);
INSERT INTO platform.flyway_schema_history VALUES (1, '1', 'idempotency keys', 'SQL', 'V1__idempotency_keys.sql', -991449067, 'sandbox', '2027-01-01 06:21:16.388821', 3, true);
SELECT pg_catalog.setval('audit.records_seq_seq', 11, true);
SELECT pg_catalog.setval('audit.requests_seq_seq', 1, true);
SELECT pg_catalog.setval('booking.bookings_seq_seq', 3, true);
SELECT pg_catalog.setval('eventbus.api_tokens_id_seq', 1, false);
SELECT pg_catalog.setval('eventbus.endpoint_attempts_id_seq', 1, false);
SELECT pg_catalog.setval('eventbus.endpoint_secrets_id_seq', 1, false);
SELECT pg_catalog.setval('eventbus.endpoints_id_seq', 1, false);
SELECT pg_catalog.setval('eventbus.operator_log_seq_seq', 1, true);
SELECT pg_catalog.setval('eventbus.outbox_events_seq_seq', 27, true);
SELECT pg_catalog.setval('eventbus.positions', 27, true);
SELECT pg_catalog.setval('eventbus.runs_id_seq', 1, false);
SELECT pg_catalog.setval('ledger.entries_seq_seq', 2, true);
SELECT pg_catalog.setval('ledger.journals_seq_seq', 1, false);
SELECT pg_catalog.setval('ledger.payouts_seq_seq', 1, false);
SELECT pg_catalog.setval('ledger.statement_lines_seq_seq', 3, true);
SELECT pg_catalog.setval('notifications.notifications_seq_seq', 10, true);
SELECT pg_catalog.setval('payments.disputes_seq_seq', 1, false);
SELECT pg_catalog.setval('payments.payments_seq_seq', 3, true);
SELECT pg_catalog.setval('payments.refunds_seq_seq', 1, false);
ALTER TABLE ONLY application.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY audit.export_parts
    ADD CONSTRAINT export_parts_pkey PRIMARY KEY (request_id, name);
ALTER TABLE ONLY audit.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY audit.records
    ADD CONSTRAINT records_pkey PRIMARY KEY (event_id);
ALTER TABLE ONLY audit.records
    ADD CONSTRAINT records_seq_key UNIQUE (seq);
ALTER TABLE ONLY audit.requests
    ADD CONSTRAINT requests_pkey PRIMARY KEY (id);
ALTER TABLE ONLY audit.requests
    ADD CONSTRAINT requests_seq_key UNIQUE (seq);
ALTER TABLE ONLY booking.allocations
    ADD CONSTRAINT allocations_pkey PRIMARY KEY (event_id);
ALTER TABLE ONLY booking.bookings
    ADD CONSTRAINT bookings_pkey PRIMARY KEY (id);
ALTER TABLE ONLY booking.bookings
    ADD CONSTRAINT bookings_seq_key UNIQUE (seq);
ALTER TABLE ONLY booking.calendar_entries
    ADD CONSTRAINT calendar_entries_pkey PRIMARY KEY (booking_id);
ALTER TABLE ONLY booking.calendar_feeds
    ADD CONSTRAINT calendar_feeds_pkey PRIMARY KEY (id);
ALTER TABLE ONLY booking.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY booking.bookings
    ADD CONSTRAINT no_double_booking EXCLUDE USING gist (booking.resource_key(tenant_id, resource_id) WITH =, tstzrange(starts_at, ends_at) WITH &&) WHERE ((state <> ALL (ARRAY['REJECTED'::text, 'CANCELLED'::text])));
ALTER TABLE ONLY eventbus.activity
    ADD CONSTRAINT activity_pkey PRIMARY KEY (minute, topic, subscriber);
ALTER TABLE ONLY eventbus.api_tokens
    ADD CONSTRAINT api_tokens_hash_key UNIQUE (hash);
ALTER TABLE ONLY eventbus.api_tokens
    ADD CONSTRAINT api_tokens_pkey PRIMARY KEY (id);
ALTER TABLE ONLY eventbus.bridge_links
    ADD CONSTRAINT bridge_links_pkey PRIMARY KEY (subscriber, direction, node);
ALTER TABLE ONLY eventbus.bridges
    ADD CONSTRAINT bridges_pkey PRIMARY KEY (subscriber);
ALTER TABLE ONLY eventbus.deduplication_keys
    ADD CONSTRAINT deduplication_keys_pkey PRIMARY KEY (source, key);
ALTER TABLE ONLY eventbus.endpoint_attempts
    ADD CONSTRAINT endpoint_attempts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY eventbus.endpoint_bodies
    ADD CONSTRAINT endpoint_bodies_pkey PRIMARY KEY (event_id, endpoint);
ALTER TABLE ONLY eventbus.endpoint_secrets
    ADD CONSTRAINT endpoint_secrets_pkey PRIMARY KEY (id);
ALTER TABLE ONLY eventbus.endpoints
    ADD CONSTRAINT endpoints_idempotency_key_key UNIQUE (idempotency_key);
ALTER TABLE ONLY eventbus.endpoints
    ADD CONSTRAINT endpoints_pkey PRIMARY KEY (id);
ALTER TABLE ONLY eventbus.erased_keys
    ADD CONSTRAINT erased_keys_pkey PRIMARY KEY (key);
ALTER TABLE ONLY eventbus.event_log
    ADD CONSTRAINT event_log_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY eventbus.failed_attempts
    ADD CONSTRAINT failed_attempts_pkey PRIMARY KEY ("position", subscriber, attempt);
ALTER TABLE ONLY eventbus.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY eventbus.installation
    ADD CONSTRAINT installation_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY eventbus.nodes
    ADD CONSTRAINT nodes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY eventbus.operator_log
    ADD CONSTRAINT operator_log_pkey PRIMARY KEY (seq);
ALTER TABLE ONLY eventbus.operator_log
    ADD CONSTRAINT operator_log_ticket_key UNIQUE (ticket);
ALTER TABLE ONLY eventbus.outbox_deliveries
    ADD CONSTRAINT outbox_deliveries_pkey PRIMARY KEY ("position", subscriber);
ALTER TABLE ONLY eventbus.outbox_events
    ADD CONSTRAINT outbox_events_id_key UNIQUE (id);
ALTER TABLE ONLY eventbus.outbox_events
    ADD CONSTRAINT outbox_events_pkey PRIMARY KEY (seq);
ALTER TABLE ONLY eventbus.runs
    ADD CONSTRAINT runs_idempotency_key_key UNIQUE (idempotency_key);
ALTER TABLE ONLY eventbus.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY eventbus.schedules
    ADD CONSTRAINT schedules_pkey PRIMARY KEY (topic);
ALTER TABLE ONLY eventbus.shown_once
    ADD CONSTRAINT shown_once_pkey PRIMARY KEY (ticket);
ALTER TABLE ONLY eventbus.subscribers
    ADD CONSTRAINT subscribers_pkey PRIMARY KEY (name);
ALTER TABLE ONLY eventbus.subscriptions
    ADD CONSTRAINT subscriptions_pkey PRIMARY KEY (topic, subscriber);
ALTER TABLE ONLY eventbus.trimmed_topics
    ADD CONSTRAINT trimmed_topics_pkey PRIMARY KEY (topic);
ALTER TABLE ONLY eventbus.unrelayed
    ADD CONSTRAINT unrelayed_pkey PRIMARY KEY (seq);
ALTER TABLE ONLY ledger.cancelled_bookings
    ADD CONSTRAINT cancelled_bookings_pkey PRIMARY KEY (booking_id);
ALTER TABLE ONLY ledger.entries
    ADD CONSTRAINT entries_kind_reference_key UNIQUE (kind, reference);
ALTER TABLE ONLY ledger.entries
    ADD CONSTRAINT entries_pkey PRIMARY KEY (id);
ALTER TABLE ONLY ledger.entries
    ADD CONSTRAINT entries_seq_key UNIQUE (seq);
ALTER TABLE ONLY ledger.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY ledger.journal_entries
    ADD CONSTRAINT journal_entries_pkey PRIMARY KEY (entry_id);
ALTER TABLE ONLY ledger.journals
    ADD CONSTRAINT journals_pkey PRIMARY KEY (day);
ALTER TABLE ONLY ledger.journals
    ADD CONSTRAINT journals_seq_key UNIQUE (seq);
ALTER TABLE ONLY ledger.left_out
    ADD CONSTRAINT left_out_pkey PRIMARY KEY (tenant_id);
ALTER TABLE ONLY ledger.lines
    ADD CONSTRAINT lines_pkey PRIMARY KEY (entry_id, account);
ALTER TABLE ONLY ledger.payouts
    ADD CONSTRAINT payouts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY ledger.payouts
    ADD CONSTRAINT payouts_seq_key UNIQUE (seq);
ALTER TABLE ONLY ledger.reservations
    ADD CONSTRAINT reservations_pkey PRIMARY KEY (payment_id);
ALTER TABLE ONLY ledger.statement_lines
    ADD CONSTRAINT statement_lines_pkey PRIMARY KEY (reference);
ALTER TABLE ONLY ledger.statement_lines
    ADD CONSTRAINT statement_lines_seq_key UNIQUE (seq);
ALTER TABLE ONLY login.ended
    ADD CONSTRAINT ended_pkey PRIMARY KEY (id);
ALTER TABLE ONLY login.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY notifications.bookers
    ADD CONSTRAINT bookers_pkey PRIMARY KEY (booking_id);
ALTER TABLE ONLY notifications.contacts
    ADD CONSTRAINT contacts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY notifications.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY notifications.notifications
    ADD CONSTRAINT notifications_pkey PRIMARY KEY (id);
ALTER TABLE ONLY notifications.notifications
    ADD CONSTRAINT notifications_seq_key UNIQUE (seq);
ALTER TABLE ONLY payments.disputes
    ADD CONSTRAINT disputes_payment_id_provider_id_key UNIQUE (payment_id, provider_id);
ALTER TABLE ONLY payments.disputes
    ADD CONSTRAINT disputes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY payments.disputes
    ADD CONSTRAINT disputes_seq_key UNIQUE (seq);
ALTER TABLE ONLY payments.failed_tries
    ADD CONSTRAINT failed_tries_pkey PRIMARY KEY (payment_id, try_id);
ALTER TABLE ONLY payments.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY payments.operations
    ADD CONSTRAINT operations_pkey PRIMARY KEY (payment_id, operation_id);
ALTER TABLE ONLY payments.payments
    ADD CONSTRAINT payments_pkey PRIMARY KEY (id);
ALTER TABLE ONLY payments.payments
    ADD CONSTRAINT payments_provider_intent_id_key UNIQUE (provider, intent_id);
ALTER TABLE ONLY payments.payments
    ADD CONSTRAINT payments_seq_key UNIQUE (seq);
ALTER TABLE ONLY payments.refunds
    ADD CONSTRAINT refunds_payment_id_provider_id_key UNIQUE (payment_id, provider_id);
ALTER TABLE ONLY payments.refunds
    ADD CONSTRAINT refunds_pkey PRIMARY KEY (id);
ALTER TABLE ONLY payments.refunds
    ADD CONSTRAINT refunds_seq_key UNIQUE (seq);
ALTER TABLE ONLY payments.unknown_money
    ADD CONSTRAINT unknown_money_pkey PRIMARY KEY (intent_id, operation_id);
ALTER TABLE ONLY platform.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY platform.idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (key);
CREATE INDEX flyway_schema_history_s_idx ON application.flyway_schema_history USING btree (success);
CREATE INDEX flyway_schema_history_s_idx ON audit.flyway_schema_history USING btree (success);
CREATE INDEX records_booking_id_idx ON audit.records USING btree (booking_id);
CREATE INDEX records_key_idx ON audit.records USING btree (key);
CREATE INDEX requests_lower_idx ON audit.requests USING btree (lower(email));
CREATE INDEX bookings_lower_idx ON booking.bookings USING btree (lower(email));
CREATE INDEX calendar_entries_resource_key_ends_at_idx ON booking.calendar_entries USING btree (booking.resource_key(tenant_id, resource_id), ends_at);
CREATE UNIQUE INDEX calendar_feeds_resource_key_idx ON booking.calendar_feeds USING btree (booking.resource_key(tenant_id, resource_id));
CREATE INDEX flyway_schema_history_s_idx ON booking.flyway_schema_history USING btree (success);
CREATE UNIQUE INDEX api_tokens_name ON eventbus.api_tokens USING btree (lower(name)) WHERE (revoked_at IS NULL);
CREATE INDEX deduplication_keys_age ON eventbus.deduplication_keys USING btree (created_at);
CREATE INDEX endpoint_attempts_endpoint_id_idx ON eventbus.endpoint_attempts USING btree (endpoint, id);
CREATE INDEX endpoint_attempts_event_id_idx ON eventbus.endpoint_attempts USING btree (event_id);
CREATE INDEX endpoint_secrets_endpoint_idx ON eventbus.endpoint_secrets USING btree (endpoint);
CREATE INDEX flyway_schema_history_s_idx ON eventbus.flyway_schema_history USING btree (success);
CREATE INDEX outbox_deliveries_event ON eventbus.outbox_deliveries USING btree (event_seq);
CREATE INDEX outbox_deliveries_gate ON eventbus.outbox_deliveries USING btree (subscriber, ordering_key, "position") WHERE ((settled_at IS NULL) AND (generation > 0));
CREATE INDEX outbox_deliveries_leased ON eventbus.outbox_deliveries USING btree (subscriber) WHERE (leased_to IS NOT NULL);
CREATE INDEX outbox_deliveries_parked ON eventbus.outbox_deliveries USING btree (subscriber) WHERE (parked AND (settled_at IS NULL));
CREATE INDEX outbox_deliveries_run ON eventbus.outbox_deliveries USING btree (run, state) WHERE ((run IS NOT NULL) AND (settled_at IS NULL));
CREATE INDEX outbox_deliveries_trouble ON eventbus.outbox_deliveries USING btree (state, "position", subscriber) WHERE (state = ANY (ARRAY['failing'::text, 'held'::text, 'dead'::text]));
CREATE INDEX outbox_deliveries_unalarmed ON eventbus.outbox_deliveries USING btree (died_at) WHERE ((died_at IS NOT NULL) AND (NOT alarmed) AND (settled_at IS NULL));
CREATE INDEX outbox_deliveries_unsettled ON eventbus.outbox_deliveries USING btree (subscriber, "position", due_at) WHERE (settled_at IS NULL);
CREATE INDEX outbox_events_correlation ON eventbus.outbox_events USING btree (correlation_id) WHERE (correlation_id <> id);
CREATE INDEX outbox_events_key ON eventbus.outbox_events USING btree (key, seq);
CREATE INDEX outbox_events_refs ON eventbus.outbox_events USING gin (refs) WHERE (refs IS NOT NULL);
CREATE INDEX outbox_events_tenant ON eventbus.outbox_events USING btree (tenant_id, seq) WHERE (tenant_id IS NOT NULL);
CREATE INDEX outbox_events_time ON eventbus.outbox_events USING btree (created_at);
CREATE INDEX outbox_events_topic ON eventbus.outbox_events USING btree (topic, seq);
CREATE UNIQUE INDEX outbox_events_unique_job ON eventbus.outbox_events USING btree (topic, unique_key) WHERE (unique_key IS NOT NULL);
CREATE INDEX runs_running ON eventbus.runs USING btree (id) WHERE (state = 'running'::text);
CREATE INDEX unrelayed_next ON eventbus.unrelayed USING btree (due_at, seq);
CREATE INDEX entries_booking_id_idx ON ledger.entries USING btree (booking_id);
CREATE INDEX entries_tenant_id_currency_idx ON ledger.entries USING btree (tenant_id, currency);
CREATE INDEX flyway_schema_history_s_idx ON ledger.flyway_schema_history USING btree (success);
CREATE INDEX journal_entries_day_idx ON ledger.journal_entries USING btree (day);
CREATE INDEX payouts_tenant_id_currency_idx ON ledger.payouts USING btree (tenant_id, currency);
CREATE INDEX payouts_tenant_id_seq_idx ON ledger.payouts USING btree (tenant_id, seq) WHERE (state = ANY (ARRAY['PREPARED'::text, 'UNCOVERED'::text]));
CREATE INDEX reservations_booking_id_idx ON ledger.reservations USING btree (booking_id) WHERE (amount > 0);
CREATE INDEX statement_lines_tenant_id_seq_idx ON ledger.statement_lines USING btree (tenant_id, seq);
CREATE INDEX flyway_schema_history_s_idx ON login.flyway_schema_history USING btree (success);
CREATE INDEX bookers_lower_idx ON notifications.bookers USING btree (lower(email));
CREATE INDEX contacts_lower_idx ON notifications.contacts USING btree (lower(email));
CREATE INDEX flyway_schema_history_s_idx ON notifications.flyway_schema_history USING btree (success);
CREATE INDEX notifications_booking_id_idx ON notifications.notifications USING btree (booking_id);
CREATE INDEX notifications_lower_idx ON notifications.notifications USING btree (lower(recipient));
CREATE INDEX disputes_respond_by_idx ON payments.disputes USING btree (respond_by) WHERE (state = ANY (ARRAY['INQUIRY'::text, 'OPEN'::text]));
CREATE INDEX flyway_schema_history_s_idx ON payments.flyway_schema_history USING btree (success);
CREATE UNIQUE INDEX payments_booking_id_attempt_idx ON payments.payments USING btree (booking_id, attempt) WHERE (attempt > 0);
CREATE INDEX payments_booking_id_idx ON payments.payments USING btree (booking_id);
CREATE INDEX payments_refused_at_idx ON payments.payments USING btree (refused_at) WHERE (refused_at IS NOT NULL);
CREATE INDEX payments_state_seq_idx ON payments.payments USING btree (state, seq);
CREATE INDEX refunds_failed_at_idx ON payments.refunds USING btree (failed_at) WHERE (failed_at IS NOT NULL);
CREATE INDEX flyway_schema_history_s_idx ON platform.flyway_schema_history USING btree (success);
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON audit.records FOR EACH STATEMENT EXECUTE FUNCTION audit.refuse_change();
CREATE TRIGGER delete_what_follows AFTER DELETE ON eventbus.outbox_events FOR EACH ROW EXECUTE FUNCTION eventbus.delete_what_follows_event();
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON ledger.entries FOR EACH STATEMENT EXECUTE FUNCTION ledger.refuse_change();
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON ledger.journal_entries FOR EACH STATEMENT EXECUTE FUNCTION ledger.refuse_change();
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON ledger.lines FOR EACH STATEMENT EXECUTE FUNCTION ledger.refuse_change();
CREATE CONSTRAINT TRIGGER balanced AFTER INSERT ON ledger.entries DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION ledger.check_balance('id');
CREATE CONSTRAINT TRIGGER balanced AFTER INSERT ON ledger.lines DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION ledger.check_balance('entry_id');
ALTER TABLE ONLY audit.export_parts
    ADD CONSTRAINT export_parts_request_id_fkey FOREIGN KEY (request_id) REFERENCES audit.requests(id) ON DELETE CASCADE;
ALTER TABLE ONLY eventbus.endpoint_attempts
    ADD CONSTRAINT endpoint_attempts_endpoint_fkey FOREIGN KEY (endpoint) REFERENCES eventbus.endpoints(id) ON DELETE CASCADE;
ALTER TABLE ONLY eventbus.endpoint_attempts
    ADD CONSTRAINT endpoint_attempts_event_id_fkey FOREIGN KEY (event_id) REFERENCES eventbus.outbox_events(id) ON DELETE CASCADE;
ALTER TABLE ONLY eventbus.endpoint_bodies
    ADD CONSTRAINT endpoint_bodies_endpoint_fkey FOREIGN KEY (endpoint) REFERENCES eventbus.endpoints(id) ON DELETE CASCADE;
ALTER TABLE ONLY eventbus.endpoint_bodies
    ADD CONSTRAINT endpoint_bodies_event_id_fkey FOREIGN KEY (event_id) REFERENCES eventbus.outbox_events(id) ON DELETE CASCADE;
ALTER TABLE ONLY eventbus.endpoint_secrets
    ADD CONSTRAINT endpoint_secrets_endpoint_fkey FOREIGN KEY (endpoint) REFERENCES eventbus.endpoints(id) ON DELETE CASCADE;
ALTER TABLE ONLY eventbus.failed_attempts
    ADD CONSTRAINT failed_attempts_position_subscriber_fkey FOREIGN KEY ("position", subscriber) REFERENCES eventbus.outbox_deliveries("position", subscriber) ON DELETE CASCADE;
ALTER TABLE ONLY eventbus.subscriptions
    ADD CONSTRAINT subscriptions_subscriber_fkey FOREIGN KEY (subscriber) REFERENCES eventbus.subscribers(name) ON DELETE CASCADE;
ALTER TABLE ONLY ledger.journal_entries
    ADD CONSTRAINT journal_entries_day_fkey FOREIGN KEY (day) REFERENCES ledger.journals(day) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY ledger.journal_entries
    ADD CONSTRAINT journal_entries_entry_id_fkey FOREIGN KEY (entry_id) REFERENCES ledger.entries(id);
ALTER TABLE ONLY ledger.lines
    ADD CONSTRAINT lines_entry_id_fkey FOREIGN KEY (entry_id) REFERENCES ledger.entries(id);
ALTER TABLE ONLY payments.disputes
    ADD CONSTRAINT disputes_payment_id_fkey FOREIGN KEY (payment_id) REFERENCES payments.payments(id) ON DELETE CASCADE;
ALTER TABLE ONLY payments.failed_tries
    ADD CONSTRAINT failed_tries_payment_id_fkey FOREIGN KEY (payment_id) REFERENCES payments.payments(id) ON DELETE CASCADE;
ALTER TABLE ONLY payments.operations
    ADD CONSTRAINT operations_payment_id_fkey FOREIGN KEY (payment_id) REFERENCES payments.payments(id) ON DELETE CASCADE;
ALTER TABLE ONLY payments.refunds
    ADD CONSTRAINT refunds_payment_id_fkey FOREIGN KEY (payment_id) REFERENCES payments.payments(id) ON DELETE CASCADE;
