-- pg_dump --inserts of a live database in the third format, whose bookings are named for what happened to them.
-- An operator has discarded two refunds, an intent, a check, an approval at payments and a capture at the ledger.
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
INSERT INTO application.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"application"', NULL, 'live', '2027-01-01 08:43:58.017332', 0, true);
INSERT INTO application.flyway_schema_history VALUES (1, '1', 'books agree with payments', 'SQL', 'V1__books_agree_with_payments.sql', 969012888, 'live', '2027-01-01 08:43:58.022666', 17, true);
INSERT INTO audit.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"audit"', NULL, 'live', '2027-01-01 08:43:57.559041', 0, true);
INSERT INTO audit.flyway_schema_history VALUES (1, '1', 'trail', 'SQL', 'V1__trail.sql', -651184083, 'live', '2027-01-01 08:43:57.56355', 6, true);
INSERT INTO audit.flyway_schema_history VALUES (2, '2', 'data subject requests', 'SQL', 'V2__data_subject_requests.sql', -176740197, 'live', '2027-01-01 08:43:57.576395', 6, true);
INSERT INTO audit.flyway_schema_history VALUES (3, '3', 'export parts', 'SQL', 'V3__export_parts.sql', 1666498607, 'live', '2027-01-01 08:43:57.592982', 6, true);
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06b99289aea9e12a7fc7e5282f5', 1, 'booking.created', '66fe4147-18de-4624-a4f1-f022c4a10e1b', 'a', 'evt_live_01a2d06b99289aea9e12a7fc7e5282f5', '2027-01-01 08:44:02.267237+00', 'Booked sale from 2099-03-01T10:00:00Z to 2099-03-01T11:00:00Z for 1000.00 NOK', '2027-01-01 08:44:02.418944+00', '66fe4147-18de-4624-a4f1-f022c4a10e1b');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06b9d253c6e64638d0f7b84d2d8', 2, 'payment.created', '66fe4147-18de-4624-a4f1-f022c4a10e1b', 'a', 'evt_live_01a2d06b9c661036f8098c55b30381c5', '2027-01-01 08:44:03.253745+00', 'Payment 54e98218-508d-4a2f-8d86-55f2dd6043da of 1000.00 NOK created', '2027-01-01 08:44:03.280837+00', '66fe4147-18de-4624-a4f1-f022c4a10e1b');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06b9ee177529cdf14afc145abfb', 3, 'payment.intent.created', '66fe4147-18de-4624-a4f1-f022c4a10e1b', 'a', 'evt_live_01a2d06b9c661036f8098c55b30381c5', '2027-01-01 08:44:03.696294+00', 'Intent pi_66fe4147-18de-4624-a4f1-f022c4a10e1b created at stripe', '2027-01-01 08:44:03.715377+00', '66fe4147-18de-4624-a4f1-f022c4a10e1b');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06ba4ebfb6f4f6d01012a629a8d', 4, 'booking.created', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'a', 'evt_live_01a2d06ba4ebfb6f4f6d01012a629a8d', '2027-01-01 08:44:05.232174+00', 'Booked refunded-in-dashboard from 2099-03-01T10:00:00Z to 2099-03-01T11:00:00Z for 450.00 NOK', '2027-01-01 08:44:05.261685+00', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06ba7d7af9b0f3d0c56868e1b4c', 5, 'payment.created', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'a', 'evt_live_01a2d06ba7c1e1f6bdb97e0d20305c4c', '2027-01-01 08:44:05.97707+00', 'Payment 263f475b-86d6-4786-acc4-2b6e2f2b5e6b of 450.00 NOK created', '2027-01-01 08:44:06.000467+00', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06ba7fd34fd84e51e1be9f6c155', 6, 'payment.intent.created', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'a', 'evt_live_01a2d06ba7c1e1f6bdb97e0d20305c4c', '2027-01-01 08:44:06.014979+00', 'Intent pi_d08473c5-692b-40c4-b171-a4c3fb5bbeb2 created at stripe', '2027-01-01 08:44:06.02654+00', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06bb0134fd002fdeb7c2fdb9107', 7, 'booking.created', '37642ffb-7f6e-49f2-b229-cd0043940a07', 'a', 'evt_live_01a2d06bb0134fd002fdeb7c2fdb9107', '2027-01-01 08:44:08.086051+00', 'Booked never-refunded from 2099-03-01T10:00:00Z to 2099-03-01T11:00:00Z for 450.00 NOK', '2027-01-01 08:44:08.108476+00', '37642ffb-7f6e-49f2-b229-cd0043940a07');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06bb30033205d29e2d09552c110', 8, 'payment.created', '37642ffb-7f6e-49f2-b229-cd0043940a07', 'a', 'evt_live_01a2d06bb2e7347f6b482ea62c1aa6dc', '2027-01-01 08:44:08.836617+00', 'Payment 9b34ac77-c227-4a4e-8dd5-29a96a2018a2 of 450.00 NOK created', '2027-01-01 08:44:08.851778+00', '37642ffb-7f6e-49f2-b229-cd0043940a07');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06bb32765a2b25144c170a6cba1', 9, 'payment.intent.created', '37642ffb-7f6e-49f2-b229-cd0043940a07', 'a', 'evt_live_01a2d06bb2e7347f6b482ea62c1aa6dc', '2027-01-01 08:44:08.875823+00', 'Intent pi_37642ffb-7f6e-49f2-b229-cd0043940a07 created at stripe', '2027-01-01 08:44:08.885236+00', '37642ffb-7f6e-49f2-b229-cd0043940a07');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06bbb3a6a910042dd24844c8ca0', 10, 'booking.created', 'a311b3c4-8610-4279-8177-415bbc61a1cb', 'a', 'evt_live_01a2d06bbb3a6a910042dd24844c8ca0', '2027-01-01 08:44:10.941716+00', 'Booked returned from 2099-03-01T10:00:00Z to 2099-03-01T11:00:00Z for 450.00 NOK', '2027-01-01 08:44:10.960923+00', 'a311b3c4-8610-4279-8177-415bbc61a1cb');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06bbe1d756f9b46550c29cf74d1', 11, 'payment.created', 'a311b3c4-8610-4279-8177-415bbc61a1cb', 'a', 'evt_live_01a2d06bbe088eb414c7a8ee6ec832d8', '2027-01-01 08:44:11.678773+00', 'Payment d0321e6d-6fdc-46b3-90e9-d7e508c2d9a3 of 450.00 NOK created', '2027-01-01 08:44:11.700816+00', 'a311b3c4-8610-4279-8177-415bbc61a1cb');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06bbe4ef2e6a1524264498aa063', 12, 'payment.intent.created', 'a311b3c4-8610-4279-8177-415bbc61a1cb', 'a', 'evt_live_01a2d06bbe088eb414c7a8ee6ec832d8', '2027-01-01 08:44:11.728356+00', 'Intent pi_a311b3c4-8610-4279-8177-415bbc61a1cb created at stripe', '2027-01-01 08:44:11.743782+00', 'a311b3c4-8610-4279-8177-415bbc61a1cb');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06bc94eb649635f55acd798b904', 13, 'booking.created', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'a', 'evt_live_01a2d06bc94eb649635f55acd798b904', '2027-01-01 08:44:14.544762+00', 'Booked failed-late from 2099-03-01T10:00:00Z to 2099-03-01T11:00:00Z for 450.00 NOK', '2027-01-01 08:44:14.555934+00', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06bcc3635cf2290ab45da14ae15', 14, 'payment.created', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'a', 'evt_live_01a2d06bcc216f6b45a3d734ba3b1c2d', '2027-01-01 08:44:15.288369+00', 'Payment 8c009545-de43-4b71-90ac-5b4ed52a3eca of 450.00 NOK created', '2027-01-01 08:44:15.306235+00', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06bcc56f9ef7c531899372d006d', 15, 'payment.intent.created', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'a', 'evt_live_01a2d06bcc216f6b45a3d734ba3b1c2d', '2027-01-01 08:44:15.320919+00', 'Intent pi_2011caa6-2d46-42dc-a1ea-385ca5e3e23b created at stripe', '2027-01-01 08:44:15.333252+00', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06bdfcbcbc6d3c699544538b456', 16, 'booking.created', 'ac2b1b99-25b6-4d59-b12a-b5d8f80e183f', 'a', 'evt_live_01a2d06bdfcbcbc6d3c699544538b456', '2027-01-01 08:44:20.303742+00', 'Booked no-intent from 2099-03-01T10:00:00Z to 2099-03-01T11:00:00Z for 450.00 NOK', '2027-01-01 08:44:20.321929+00', 'ac2b1b99-25b6-4d59-b12a-b5d8f80e183f');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06be2b01b1034d8c1b673f904ef', 17, 'payment.created', 'ac2b1b99-25b6-4d59-b12a-b5d8f80e183f', 'a', 'evt_live_01a2d06be29d4ebfe51e1b6055c7c90b', '2027-01-01 08:44:21.044282+00', 'Payment 3271ca6e-18a2-4fcd-b6c3-a24221ad61a6 of 450.00 NOK created', '2027-01-01 08:44:21.058992+00', 'ac2b1b99-25b6-4d59-b12a-b5d8f80e183f');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06bf5aac4c23466e2bff3746b7e', 18, 'booking.created', '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'a', 'evt_live_01a2d06bf5aac4c23466e2bff3746b7e', '2027-01-01 08:44:25.901094+00', 'Booked charged-back from 2099-03-01T10:00:00Z to 2099-03-01T11:00:00Z for 450.00 NOK', '2027-01-01 08:44:25.917373+00', '00d60f1b-e759-42f4-b1d8-77e996d70d6b');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06bf88ce20ac0e09484e5c96c22', 19, 'payment.created', '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'a', 'evt_live_01a2d06bf87df96054b8c51d7a75c30b', '2027-01-01 08:44:26.639951+00', 'Payment 5aa731d2-2391-4fdb-bd59-4f91144ed754 of 450.00 NOK created', '2027-01-01 08:44:26.657387+00', '00d60f1b-e759-42f4-b1d8-77e996d70d6b');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06bf8aba064769e745e84db60f6', 20, 'payment.intent.created', '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'a', 'evt_live_01a2d06bf87df96054b8c51d7a75c30b', '2027-01-01 08:44:26.669348+00', 'Intent pi_00d60f1b-e759-42f4-b1d8-77e996d70d6b created at stripe', '2027-01-01 08:44:26.681307+00', '00d60f1b-e759-42f4-b1d8-77e996d70d6b');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06c00de7675ffa9b5533b87beb5', 21, 'payment.disputed', '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'a', 'evt_live_01a2d06c00c8057663e712ec2236aab1', '2027-01-01 08:44:28.780667+00', 'Dispute du_1 took 450.00 NOK back: fraudulent', '2027-01-01 08:44:28.800941+00', '00d60f1b-e759-42f4-b1d8-77e996d70d6b');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06c00e25077f523ea35e54aa120', 22, 'payment.dispute.closed', '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'a', 'evt_live_01a2d06c00c8057663e712ec2236aab1', '2027-01-01 08:44:28.780765+00', 'Dispute du_1 was lost, and 0.00 NOK came back', '2027-01-01 08:44:28.803703+00', '00d60f1b-e759-42f4-b1d8-77e996d70d6b');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06c0e5390973c60929560b85a39', 23, 'booking.created', '2941f9c9-71ea-4558-9c72-0ff63e84d9cf', 'a', 'evt_live_01a2d06c0e5390973c60929560b85a39', '2027-01-01 08:44:32.213491+00', 'Booked no-payment from 2099-03-01T10:00:00Z to 2099-03-01T11:00:00Z for 450.00 NOK', '2027-01-01 08:44:32.223808+00', '2941f9c9-71ea-4558-9c72-0ff63e84d9cf');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06c2184dd223e2e7afbb1618157', 24, 'booking.created', '4299e80e-e5d4-4cd4-8416-91c5f66f96d4', 'b', 'evt_live_01a2d06c2184dd223e2e7afbb1618157', '2027-01-01 08:44:37.126394+00', 'Booked unbooked from 2099-03-01T10:00:00Z to 2099-03-01T11:00:00Z for 450.00 NOK', '2027-01-01 08:44:37.134666+00', '4299e80e-e5d4-4cd4-8416-91c5f66f96d4');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06c2468672cf353a55eecef0521', 25, 'payment.created', '4299e80e-e5d4-4cd4-8416-91c5f66f96d4', 'b', 'evt_live_01a2d06c2459263daccf7cd6e98ab0c3', '2027-01-01 08:44:37.865824+00', 'Payment e8aed7ff-0fd4-4fc2-9bb1-7d9821983da6 of 450.00 NOK created', '2027-01-01 08:44:37.877293+00', '4299e80e-e5d4-4cd4-8416-91c5f66f96d4');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06c247fa1bb49daa65626e494a2', 26, 'payment.intent.created', '4299e80e-e5d4-4cd4-8416-91c5f66f96d4', 'b', 'evt_live_01a2d06c2459263daccf7cd6e98ab0c3', '2027-01-01 08:44:37.889822+00', 'Intent pi_4299e80e-e5d4-4cd4-8416-91c5f66f96d4 created at stripe', '2027-01-01 08:44:37.897229+00', '4299e80e-e5d4-4cd4-8416-91c5f66f96d4');
INSERT INTO booking.bookings OVERRIDING SYSTEM VALUE VALUES ('66fe4147-18de-4624-a4f1-f022c4a10e1b', 1, 'a', 'sale', 'booker@example.com', '2099-03-01 10:00:00+00', '2099-03-01 11:00:00+00', 100000, 'NOK', 'STRIPE', 'PAID', 'CAPTURED', '2027-01-01 08:44:02.197019+00', NULL, NULL, 0, 1, false);
INSERT INTO booking.bookings OVERRIDING SYSTEM VALUE VALUES ('a311b3c4-8610-4279-8177-415bbc61a1cb', 4, 'a', 'returned', 'booker@example.com', '2099-03-01 10:00:00+00', '2099-03-01 11:00:00+00', 45000, 'NOK', 'STRIPE', 'APPROVED', 'MISMATCHED', '2027-01-01 08:44:10.937971+00', NULL, 0, 1, 1, false);
INSERT INTO booking.bookings OVERRIDING SYSTEM VALUE VALUES ('2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 5, 'a', 'failed-late', 'booker@example.com', '2099-03-01 10:00:00+00', '2099-03-01 11:00:00+00', 45000, 'NOK', 'STRIPE', 'PAID', 'CAPTURED', '2027-01-01 08:44:14.542587+00', NULL, 45000, 2, 1, false);
INSERT INTO booking.bookings OVERRIDING SYSTEM VALUE VALUES ('37642ffb-7f6e-49f2-b229-cd0043940a07', 3, 'a', 'never-refunded', 'booker@example.com', '2099-03-01 10:00:00+00', '2099-03-01 11:00:00+00', 45000, 'NOK', 'STRIPE', 'CANCELLED', 'CAPTURED', '2027-01-01 08:44:08.083361+00', NULL, NULL, 0, 1, false);
INSERT INTO booking.bookings OVERRIDING SYSTEM VALUE VALUES ('ac2b1b99-25b6-4d59-b12a-b5d8f80e183f', 6, 'a', 'no-intent', 'booker@example.com', '2099-03-01 10:00:00+00', '2099-03-01 11:00:00+00', 45000, 'NOK', 'STRIPE', 'APPROVED', 'NONE', '2027-01-01 08:44:20.299707+00', NULL, NULL, 0, 1, false);
INSERT INTO booking.bookings OVERRIDING SYSTEM VALUE VALUES ('d08473c5-692b-40c4-b171-a4c3fb5bbeb2', 2, 'a', 'refunded-in-dashboard', 'booker@example.com', '2099-03-01 10:00:00+00', '2099-03-01 11:00:00+00', 45000, 'NOK', 'STRIPE', 'CANCELLED', 'CAPTURED', '2027-01-01 08:44:05.225803+00', NULL, 0, 1, 1, false);
INSERT INTO booking.bookings OVERRIDING SYSTEM VALUE VALUES ('00d60f1b-e759-42f4-b1d8-77e996d70d6b', 7, 'a', 'charged-back', 'booker@example.com', '2099-03-01 10:00:00+00', '2099-03-01 11:00:00+00', 45000, 'NOK', 'STRIPE', 'PAID', 'CAPTURED', '2027-01-01 08:44:25.898544+00', NULL, NULL, 0, 1, false);
INSERT INTO booking.bookings OVERRIDING SYSTEM VALUE VALUES ('2941f9c9-71ea-4558-9c72-0ff63e84d9cf', 8, 'a', 'no-payment', 'booker@example.com', '2099-03-01 10:00:00+00', '2099-03-01 11:00:00+00', 45000, 'NOK', 'STRIPE', 'APPROVED', 'NONE', '2027-01-01 08:44:32.211275+00', NULL, NULL, 0, 1, false);
INSERT INTO booking.bookings OVERRIDING SYSTEM VALUE VALUES ('4299e80e-e5d4-4cd4-8416-91c5f66f96d4', 9, 'b', 'unbooked', 'booker@example.com', '2099-03-01 10:00:00+00', '2099-03-01 11:00:00+00', 45000, 'NOK', 'STRIPE', 'PAID', 'CAPTURED', '2027-01-01 08:44:37.124021+00', NULL, NULL, 0, 1, false);
INSERT INTO booking.calendar_entries VALUES ('66fe4147-18de-4624-a4f1-f022c4a10e1b', 'a', 'sale', '2099-03-01 10:00:00+00', '2099-03-01 11:00:00+00', false, '2027-01-01 08:44:03.085317+00');
INSERT INTO booking.calendar_entries VALUES ('a311b3c4-8610-4279-8177-415bbc61a1cb', 'a', 'returned', '2099-03-01 10:00:00+00', '2099-03-01 11:00:00+00', false, '2027-01-01 08:44:11.674493+00');
INSERT INTO booking.calendar_entries VALUES ('2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'a', 'failed-late', '2099-03-01 10:00:00+00', '2099-03-01 11:00:00+00', false, '2027-01-01 08:44:15.274406+00');
INSERT INTO booking.calendar_entries VALUES ('d08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'a', 'refunded-in-dashboard', '2099-03-01 10:00:00+00', '2099-03-01 11:00:00+00', true, '2027-01-01 08:44:05.967837+00');
INSERT INTO booking.calendar_entries VALUES ('37642ffb-7f6e-49f2-b229-cd0043940a07', 'a', 'never-refunded', '2099-03-01 10:00:00+00', '2099-03-01 11:00:00+00', true, '2027-01-01 08:44:08.823827+00');
INSERT INTO booking.calendar_entries VALUES ('ac2b1b99-25b6-4d59-b12a-b5d8f80e183f', 'a', 'no-intent', '2099-03-01 10:00:00+00', '2099-03-01 11:00:00+00', false, '2027-01-01 08:44:21.034457+00');
INSERT INTO booking.calendar_entries VALUES ('00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'a', 'charged-back', '2099-03-01 10:00:00+00', '2099-03-01 11:00:00+00', false, '2027-01-01 08:44:26.630441+00');
INSERT INTO booking.calendar_entries VALUES ('2941f9c9-71ea-4558-9c72-0ff63e84d9cf', 'a', 'no-payment', '2099-03-01 10:00:00+00', '2099-03-01 11:00:00+00', false, '2027-01-01 08:44:32.94331+00');
INSERT INTO booking.calendar_entries VALUES ('4299e80e-e5d4-4cd4-8416-91c5f66f96d4', 'b', 'unbooked', '2099-03-01 10:00:00+00', '2099-03-01 11:00:00+00', false, '2027-01-01 08:44:37.862612+00');
INSERT INTO booking.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"booking"', NULL, 'live', '2027-01-01 08:43:57.296803', 0, true);
INSERT INTO booking.flyway_schema_history VALUES (1, '1', 'bookings', 'SQL', 'V1__bookings.sql', -381553268, 'live', '2027-01-01 08:43:57.303884', 32, true);
INSERT INTO booking.flyway_schema_history VALUES (2, '2', 'cancellations seasons and calendar', 'SQL', 'V2__cancellations_seasons_and_calendar.sql', 1391861106, 'live', '2027-01-01 08:43:57.343086', 9, true);
INSERT INTO booking.flyway_schema_history VALUES (3, '3', 'new payments and short keys', 'SQL', 'V3__new_payments_and_short_keys.sql', 545729333, 'live', '2027-01-01 08:43:57.359298', 7, true);
INSERT INTO eventbus.deduplication_keys VALUES ('webhook.stripe', 'evt_86fa1085f3454dce85832c7e671fa54d', '2027-01-01 08:44:04.495132+00');
INSERT INTO eventbus.deduplication_keys VALUES ('webhook.stripe', 'evt_699913b2b50449bc9e9860b293a7b5a4', '2027-01-01 08:44:07.365998+00');
INSERT INTO eventbus.deduplication_keys VALUES ('webhook.stripe', 'evt_139ae30a24904b6eba9b5e5711634a9c', '2027-01-01 08:44:10.220495+00');
INSERT INTO eventbus.deduplication_keys VALUES ('webhook.stripe', 'evt_258d5bd764bd43deadc919d5e3746cc5', '2027-01-01 08:44:13.069465+00');
INSERT INTO eventbus.deduplication_keys VALUES ('webhook.stripe', 'evt_a0155bdc13d74212aa2d954bcf0cf423', '2027-01-01 08:44:16.689576+00');
INSERT INTO eventbus.deduplication_keys VALUES ('webhook.stripe', 'evt_7973b33ef663450d8fc82552e3a262ec', '2027-01-01 08:44:18.150496+00');
INSERT INTO eventbus.deduplication_keys VALUES ('webhook.stripe', 'evt_a830ee931cd34b9ea62de7a0711eb540', '2027-01-01 08:44:22.434801+00');
INSERT INTO eventbus.deduplication_keys VALUES ('webhook.stripe', 'evt_d88f811ff1934ce7a92b07233bf1f299', '2027-01-01 08:44:28.032336+00');
INSERT INTO eventbus.deduplication_keys VALUES ('webhook.stripe', 'evt_57eb3e550c434446ba22b49b0fbddb0e', '2027-01-01 08:44:28.743571+00');
INSERT INTO eventbus.deduplication_keys VALUES ('webhook.stripe', 'evt_1391931801854b818ea06d99867e141a', '2027-01-01 08:44:39.260666+00');
INSERT INTO eventbus.event_log VALUES (1, 1);
INSERT INTO eventbus.event_log VALUES (2, 2);
INSERT INTO eventbus.event_log VALUES (3, 3);
INSERT INTO eventbus.event_log VALUES (4, 4);
INSERT INTO eventbus.event_log VALUES (5, 6);
INSERT INTO eventbus.event_log VALUES (6, 7);
INSERT INTO eventbus.event_log VALUES (7, 8);
INSERT INTO eventbus.event_log VALUES (8, 9);
INSERT INTO eventbus.event_log VALUES (9, 10);
INSERT INTO eventbus.event_log VALUES (10, 11);
INSERT INTO eventbus.event_log VALUES (11, 12);
INSERT INTO eventbus.event_log VALUES (12, 14);
INSERT INTO eventbus.event_log VALUES (13, 15);
INSERT INTO eventbus.event_log VALUES (14, 16);
INSERT INTO eventbus.event_log VALUES (15, 17);
INSERT INTO eventbus.event_log VALUES (16, 18);
INSERT INTO eventbus.event_log VALUES (17, 19);
INSERT INTO eventbus.event_log VALUES (18, 20);
INSERT INTO eventbus.event_log VALUES (19, 22);
INSERT INTO eventbus.event_log VALUES (20, 23);
INSERT INTO eventbus.event_log VALUES (21, 24);
INSERT INTO eventbus.event_log VALUES (22, 25);
INSERT INTO eventbus.event_log VALUES (23, 26);
INSERT INTO eventbus.event_log VALUES (24, 27);
INSERT INTO eventbus.event_log VALUES (25, 28);
INSERT INTO eventbus.event_log VALUES (26, 30);
INSERT INTO eventbus.event_log VALUES (27, 31);
INSERT INTO eventbus.event_log VALUES (28, 32);
INSERT INTO eventbus.event_log VALUES (29, 33);
INSERT INTO eventbus.event_log VALUES (30, 35);
INSERT INTO eventbus.event_log VALUES (31, 36);
INSERT INTO eventbus.event_log VALUES (32, 37);
INSERT INTO eventbus.event_log VALUES (33, 38);
INSERT INTO eventbus.event_log VALUES (34, 39);
INSERT INTO eventbus.event_log VALUES (35, 41);
INSERT INTO eventbus.event_log VALUES (36, 42);
INSERT INTO eventbus.event_log VALUES (37, 43);
INSERT INTO eventbus.event_log VALUES (38, 44);
INSERT INTO eventbus.event_log VALUES (39, 45);
INSERT INTO eventbus.event_log VALUES (40, 47);
INSERT INTO eventbus.event_log VALUES (41, 48);
INSERT INTO eventbus.event_log VALUES (42, 49);
INSERT INTO eventbus.event_log VALUES (43, 50);
INSERT INTO eventbus.event_log VALUES (44, 51);
INSERT INTO eventbus.event_log VALUES (45, 52);
INSERT INTO eventbus.event_log VALUES (46, 53);
INSERT INTO eventbus.event_log VALUES (47, 54);
INSERT INTO eventbus.event_log VALUES (48, 55);
INSERT INTO eventbus.event_log VALUES (49, 56);
INSERT INTO eventbus.event_log VALUES (50, 57);
INSERT INTO eventbus.event_log VALUES (51, 58);
INSERT INTO eventbus.event_log VALUES (52, 59);
INSERT INTO eventbus.event_log VALUES (53, 60);
INSERT INTO eventbus.event_log VALUES (54, 61);
INSERT INTO eventbus.event_log VALUES (55, 62);
INSERT INTO eventbus.event_log VALUES (56, 63);
INSERT INTO eventbus.event_log VALUES (57, 64);
INSERT INTO eventbus.event_log VALUES (58, 65);
INSERT INTO eventbus.event_log VALUES (59, 66);
INSERT INTO eventbus.event_log VALUES (60, 68);
INSERT INTO eventbus.event_log VALUES (61, 69);
INSERT INTO eventbus.event_log VALUES (62, 70);
INSERT INTO eventbus.event_log VALUES (63, 71);
INSERT INTO eventbus.event_log VALUES (64, 72);
INSERT INTO eventbus.event_log VALUES (65, 74);
INSERT INTO eventbus.event_log VALUES (66, 75);
INSERT INTO eventbus.event_log VALUES (67, 76);
INSERT INTO eventbus.event_log VALUES (68, 77);
INSERT INTO eventbus.event_log VALUES (69, 82);
INSERT INTO eventbus.event_log VALUES (70, 83);
INSERT INTO eventbus.event_log VALUES (71, 84);
INSERT INTO eventbus.event_log VALUES (72, 85);
INSERT INTO eventbus.event_log VALUES (73, 87);
INSERT INTO eventbus.event_log VALUES (74, 88);
INSERT INTO eventbus.event_log VALUES (75, 89);
INSERT INTO eventbus.failed_attempts VALUES (45, 'stripe', 1, '2027-01-01 08:44:18.958024+00', 'com.stripe.exception.ApiException: Outage', 'com.stripe.exception.ApiException: Outage
	at com.stripe.net.LiveStripeResponseGetter.handleV1ApiError(LiveStripeResponseGetter.java:373)
	at com.stripe.net.LiveStripeResponseGetter.handleError(LiveStripeResponseGetter.java:306)
	at com.stripe.net.LiveStripeResponseGetter.request(LiveStripeResponseGetter.java:139)
	at com.stripe.net.ApiService.request(ApiService.java:22)
	at com.stripe.service.RefundService.create(RefundService.java:141)
	at no.hendelse.payments.StripeSubscriber.refund(StripeSubscriber.java:144)
	at no.hendelse.payments.StripeSubscriber.on(StripeSubscriber.java:119)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at org.jboss.weld.bean.proxy.AbstractBeanInstance.invoke(AbstractBeanInstance.java:38)
	at org.jboss.weld.bean.proxy.ProxyMethodHandler.invoke(ProxyMethodHandler.java:106)
	at no.hendelse.payments.StripeSubscriber$Proxy$_$$_WeldClientProxy.on(Unknown Source)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at no.hendelse.bus.internal.catalog.SubscriberReader.call(SubscriberReader.java:182)
	at no.hendelse.bus.internal.catalog.SubscriberReader.lambda$handlers$5(SubscriberReader.java:129)
	at no.hendelse.bus.internal.catalog.Handler.call(Handler.java:27)
	at no.hendelse.bus.internal.delivery.Attempt.lambda$handle$9(Attempt.java:208)
	at no.hendelse.bus.internal.errors.AttemptFailed.unchecked(AttemptFailed.java:15)
	at no.hendelse.bus.internal.delivery.Watchdog.call(Watchdog.java:42)
	at no.hendelse.bus.internal.delivery.Attempt.watched(Attempt.java:213)
	… 35 more');
INSERT INTO eventbus.failed_attempts VALUES (45, 'stripe', 2, '2027-01-01 08:44:19.048894+00', 'com.stripe.exception.ApiException: Outage', 'com.stripe.exception.ApiException: Outage
	at com.stripe.net.LiveStripeResponseGetter.handleV1ApiError(LiveStripeResponseGetter.java:373)
	at com.stripe.net.LiveStripeResponseGetter.handleError(LiveStripeResponseGetter.java:306)
	at com.stripe.net.LiveStripeResponseGetter.request(LiveStripeResponseGetter.java:139)
	at com.stripe.net.ApiService.request(ApiService.java:22)
	at com.stripe.service.RefundService.list(RefundService.java:65)
	at com.stripe.service.RefundService.list(RefundService.java:32)
	at no.hendelse.payments.StripeSubscriber.refunds(StripeSubscriber.java:171)
	at no.hendelse.payments.StripeSubscriber.on(StripeSubscriber.java:114)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at org.jboss.weld.bean.proxy.AbstractBeanInstance.invoke(AbstractBeanInstance.java:38)
	at org.jboss.weld.bean.proxy.ProxyMethodHandler.invoke(ProxyMethodHandler.java:106)
	at no.hendelse.payments.StripeSubscriber$Proxy$_$$_WeldClientProxy.on(Unknown Source)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at no.hendelse.bus.internal.catalog.SubscriberReader.call(SubscriberReader.java:182)
	at no.hendelse.bus.internal.catalog.SubscriberReader.lambda$handlers$5(SubscriberReader.java:129)
	at no.hendelse.bus.internal.catalog.Handler.call(Handler.java:27)
	at no.hendelse.bus.internal.delivery.Attempt.lambda$handle$9(Attempt.java:208)
	at no.hendelse.bus.internal.errors.AttemptFailed.unchecked(AttemptFailed.java:15)
	at no.hendelse.bus.internal.delivery.Watchdog.call(Watchdog.java:42)
	… 36 more');
INSERT INTO eventbus.failed_attempts VALUES (48, 'stripe', 1, '2027-01-01 08:44:19.643238+00', 'com.stripe.exception.ApiException: Outage', 'com.stripe.exception.ApiException: Outage
	at com.stripe.net.LiveStripeResponseGetter.handleV1ApiError(LiveStripeResponseGetter.java:373)
	at com.stripe.net.LiveStripeResponseGetter.handleError(LiveStripeResponseGetter.java:306)
	at com.stripe.net.LiveStripeResponseGetter.request(LiveStripeResponseGetter.java:139)
	at com.stripe.net.ApiService.request(ApiService.java:22)
	at com.stripe.service.RefundService.create(RefundService.java:141)
	at no.hendelse.payments.StripeSubscriber.refund(StripeSubscriber.java:144)
	at no.hendelse.payments.StripeSubscriber.on(StripeSubscriber.java:119)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at org.jboss.weld.bean.proxy.AbstractBeanInstance.invoke(AbstractBeanInstance.java:38)
	at org.jboss.weld.bean.proxy.ProxyMethodHandler.invoke(ProxyMethodHandler.java:106)
	at no.hendelse.payments.StripeSubscriber$Proxy$_$$_WeldClientProxy.on(Unknown Source)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at no.hendelse.bus.internal.catalog.SubscriberReader.call(SubscriberReader.java:182)
	at no.hendelse.bus.internal.catalog.SubscriberReader.lambda$handlers$5(SubscriberReader.java:129)
	at no.hendelse.bus.internal.catalog.Handler.call(Handler.java:27)
	at no.hendelse.bus.internal.delivery.Attempt.lambda$handle$9(Attempt.java:208)
	at no.hendelse.bus.internal.errors.AttemptFailed.unchecked(AttemptFailed.java:15)
	at no.hendelse.bus.internal.delivery.Watchdog.call(Watchdog.java:42)
	at no.hendelse.bus.internal.delivery.Attempt.watched(Attempt.java:213)
	… 35 more');
INSERT INTO eventbus.failed_attempts VALUES (48, 'stripe', 2, '2027-01-01 08:44:19.717262+00', 'com.stripe.exception.ApiException: Outage', 'com.stripe.exception.ApiException: Outage
	at com.stripe.net.LiveStripeResponseGetter.handleV1ApiError(LiveStripeResponseGetter.java:373)
	at com.stripe.net.LiveStripeResponseGetter.handleError(LiveStripeResponseGetter.java:306)
	at com.stripe.net.LiveStripeResponseGetter.request(LiveStripeResponseGetter.java:139)
	at com.stripe.net.ApiService.request(ApiService.java:22)
	at com.stripe.service.RefundService.list(RefundService.java:65)
	at com.stripe.service.RefundService.list(RefundService.java:32)
	at no.hendelse.payments.StripeSubscriber.refunds(StripeSubscriber.java:171)
	at no.hendelse.payments.StripeSubscriber.on(StripeSubscriber.java:114)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at org.jboss.weld.bean.proxy.AbstractBeanInstance.invoke(AbstractBeanInstance.java:38)
	at org.jboss.weld.bean.proxy.ProxyMethodHandler.invoke(ProxyMethodHandler.java:106)
	at no.hendelse.payments.StripeSubscriber$Proxy$_$$_WeldClientProxy.on(Unknown Source)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at no.hendelse.bus.internal.catalog.SubscriberReader.call(SubscriberReader.java:182)
	at no.hendelse.bus.internal.catalog.SubscriberReader.lambda$handlers$5(SubscriberReader.java:129)
	at no.hendelse.bus.internal.catalog.Handler.call(Handler.java:27)
	at no.hendelse.bus.internal.delivery.Attempt.lambda$handle$9(Attempt.java:208)
	at no.hendelse.bus.internal.errors.AttemptFailed.unchecked(AttemptFailed.java:15)
	at no.hendelse.bus.internal.delivery.Watchdog.call(Watchdog.java:42)
	… 36 more');
INSERT INTO eventbus.failed_attempts VALUES (53, 'stripe', 1, '2027-01-01 08:44:21.076344+00', 'com.stripe.exception.ApiException: Outage', 'com.stripe.exception.ApiException: Outage
	at com.stripe.net.LiveStripeResponseGetter.handleV1ApiError(LiveStripeResponseGetter.java:373)
	at com.stripe.net.LiveStripeResponseGetter.handleError(LiveStripeResponseGetter.java:306)
	at com.stripe.net.LiveStripeResponseGetter.request(LiveStripeResponseGetter.java:139)
	at com.stripe.net.ApiService.request(ApiService.java:22)
	at com.stripe.service.PaymentIntentService.create(PaymentIntentService.java:98)
	at no.hendelse.payments.StripeSubscriber.on(StripeSubscriber.java:63)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at org.jboss.weld.bean.proxy.AbstractBeanInstance.invoke(AbstractBeanInstance.java:38)
	at org.jboss.weld.bean.proxy.ProxyMethodHandler.invoke(ProxyMethodHandler.java:106)
	at no.hendelse.payments.StripeSubscriber$Proxy$_$$_WeldClientProxy.on(Unknown Source)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at no.hendelse.bus.internal.catalog.SubscriberReader.call(SubscriberReader.java:182)
	at no.hendelse.bus.internal.catalog.SubscriberReader.lambda$handlers$5(SubscriberReader.java:129)
	at no.hendelse.bus.internal.catalog.Handler.call(Handler.java:27)
	at no.hendelse.bus.internal.delivery.Attempt.lambda$handle$9(Attempt.java:208)
	at no.hendelse.bus.internal.errors.AttemptFailed.unchecked(AttemptFailed.java:15)
	at no.hendelse.bus.internal.delivery.Watchdog.call(Watchdog.java:42)
	at no.hendelse.bus.internal.delivery.Attempt.watched(Attempt.java:213)
	at no.hendelse.bus.internal.delivery.Attempt.handle(Attempt.java:206)
	… 34 more');
INSERT INTO eventbus.failed_attempts VALUES (53, 'stripe', 2, '2027-01-01 08:44:21.143299+00', 'com.stripe.exception.ApiException: Outage', 'com.stripe.exception.ApiException: Outage
	at com.stripe.net.LiveStripeResponseGetter.handleV1ApiError(LiveStripeResponseGetter.java:373)
	at com.stripe.net.LiveStripeResponseGetter.handleError(LiveStripeResponseGetter.java:306)
	at com.stripe.net.LiveStripeResponseGetter.request(LiveStripeResponseGetter.java:139)
	at com.stripe.net.ApiService.request(ApiService.java:22)
	at com.stripe.service.PaymentIntentService.create(PaymentIntentService.java:98)
	at no.hendelse.payments.StripeSubscriber.on(StripeSubscriber.java:63)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at org.jboss.weld.bean.proxy.AbstractBeanInstance.invoke(AbstractBeanInstance.java:38)
	at org.jboss.weld.bean.proxy.ProxyMethodHandler.invoke(ProxyMethodHandler.java:106)
	at no.hendelse.payments.StripeSubscriber$Proxy$_$$_WeldClientProxy.on(Unknown Source)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at no.hendelse.bus.internal.catalog.SubscriberReader.call(SubscriberReader.java:182)
	at no.hendelse.bus.internal.catalog.SubscriberReader.lambda$handlers$5(SubscriberReader.java:129)
	at no.hendelse.bus.internal.catalog.Handler.call(Handler.java:27)
	at no.hendelse.bus.internal.delivery.Attempt.lambda$handle$9(Attempt.java:208)
	at no.hendelse.bus.internal.errors.AttemptFailed.unchecked(AttemptFailed.java:15)
	at no.hendelse.bus.internal.delivery.Watchdog.call(Watchdog.java:42)
	at no.hendelse.bus.internal.delivery.Attempt.watched(Attempt.java:213)
	at no.hendelse.bus.internal.delivery.Attempt.handle(Attempt.java:206)
	… 34 more');
INSERT INTO eventbus.failed_attempts VALUES (64, 'stripe', 1, '2027-01-01 08:44:28.828349+00', 'com.stripe.exception.ApiException: Outage', 'com.stripe.exception.ApiException: Outage
	at com.stripe.net.LiveStripeResponseGetter.handleV1ApiError(LiveStripeResponseGetter.java:373)
	at com.stripe.net.LiveStripeResponseGetter.handleError(LiveStripeResponseGetter.java:306)
	at com.stripe.net.LiveStripeResponseGetter.request(LiveStripeResponseGetter.java:139)
	at com.stripe.net.ApiService.request(ApiService.java:22)
	at com.stripe.service.PaymentIntentService.retrieve(PaymentIntentService.java:161)
	at com.stripe.service.PaymentIntentService.retrieve(PaymentIntentService.java:138)
	at no.hendelse.payments.StripeSubscriber.on(StripeSubscriber.java:150)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at org.jboss.weld.bean.proxy.AbstractBeanInstance.invoke(AbstractBeanInstance.java:38)
	at org.jboss.weld.bean.proxy.ProxyMethodHandler.invoke(ProxyMethodHandler.java:106)
	at no.hendelse.payments.StripeSubscriber$Proxy$_$$_WeldClientProxy.on(Unknown Source)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at no.hendelse.bus.internal.catalog.SubscriberReader.call(SubscriberReader.java:182)
	at no.hendelse.bus.internal.catalog.SubscriberReader.lambda$handlers$5(SubscriberReader.java:129)
	at no.hendelse.bus.internal.catalog.Handler.call(Handler.java:27)
	at no.hendelse.bus.internal.delivery.Attempt.lambda$handle$9(Attempt.java:208)
	at no.hendelse.bus.internal.errors.AttemptFailed.unchecked(AttemptFailed.java:15)
	at no.hendelse.bus.internal.delivery.Watchdog.call(Watchdog.java:42)
	at no.hendelse.bus.internal.delivery.Attempt.watched(Attempt.java:213)
	… 35 more');
INSERT INTO eventbus.failed_attempts VALUES (64, 'stripe', 2, '2027-01-01 08:44:28.940995+00', 'com.stripe.exception.ApiException: Outage', 'com.stripe.exception.ApiException: Outage
	at com.stripe.net.LiveStripeResponseGetter.handleV1ApiError(LiveStripeResponseGetter.java:373)
	at com.stripe.net.LiveStripeResponseGetter.handleError(LiveStripeResponseGetter.java:306)
	at com.stripe.net.LiveStripeResponseGetter.request(LiveStripeResponseGetter.java:139)
	at com.stripe.net.ApiService.request(ApiService.java:22)
	at com.stripe.service.PaymentIntentService.retrieve(PaymentIntentService.java:161)
	at com.stripe.service.PaymentIntentService.retrieve(PaymentIntentService.java:138)
	at no.hendelse.payments.StripeSubscriber.on(StripeSubscriber.java:150)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at org.jboss.weld.bean.proxy.AbstractBeanInstance.invoke(AbstractBeanInstance.java:38)
	at org.jboss.weld.bean.proxy.ProxyMethodHandler.invoke(ProxyMethodHandler.java:106)
	at no.hendelse.payments.StripeSubscriber$Proxy$_$$_WeldClientProxy.on(Unknown Source)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at no.hendelse.bus.internal.catalog.SubscriberReader.call(SubscriberReader.java:182)
	at no.hendelse.bus.internal.catalog.SubscriberReader.lambda$handlers$5(SubscriberReader.java:129)
	at no.hendelse.bus.internal.catalog.Handler.call(Handler.java:27)
	at no.hendelse.bus.internal.delivery.Attempt.lambda$handle$9(Attempt.java:208)
	at no.hendelse.bus.internal.errors.AttemptFailed.unchecked(AttemptFailed.java:15)
	at no.hendelse.bus.internal.delivery.Watchdog.call(Watchdog.java:42)
	at no.hendelse.bus.internal.delivery.Attempt.watched(Attempt.java:213)
	… 35 more');
INSERT INTO eventbus.failed_attempts VALUES (68, 'payments', 1, '2027-01-01 08:44:32.970758+00', 'org.postgresql.util.PSQLException: ERROR: No room', 'jakarta.persistence.PersistenceException: Exception [EclipseLink-4002] (Eclipse Persistence Services - 4.0.9.v202601021151-061974965b9a70b72fdcb96dae36a4d6ef5df9ce): org.eclipse.persistence.exceptions.DatabaseException
Internal Exception: org.postgresql.util.PSQLException: ERROR: No room
Error Code: 0
Call: INSERT INTO payments.payments (ID, AMOUNT, ATTEMPT, booking_cancelled, booking_id, CAPTURED, captured_currency, client_secret, created_at, CURRENCY, DISPUTED, intent_id, PROVIDER, redirect_url, refund_events, REFUNDED, REFUSAL, refused_at, RESERVED, reserved_events, STATE, SUPERSEDED, tenant_id) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
	bind => [23 parameters bound]
Query: InsertObjectQuery(no.hendelse.payments.Payment@6bb52dcf)
	at org.eclipse.persistence.internal.jpa.EntityManagerImpl.flush(EntityManagerImpl.java:967)
	at com.ibm.ws.jpa.management.JPATxEmInvocation.flush(JPATxEmInvocation.java:249)
	at com.ibm.ws.jpa.management.JPAEntityManager.flush(JPAEntityManager.java:235)
	at no.hendelse.bus.internal.delivery.PersistenceContexts$Jpa.lambda$flush$0(PersistenceContexts.java:105)
	at no.hendelse.bus.internal.delivery.PersistenceContexts.lambda$flush$0(PersistenceContexts.java:38)
	at java.base/java.util.concurrent.ConcurrentHashMap$ValuesView.forEach(ConcurrentHashMap.java:4780)
	at no.hendelse.bus.internal.delivery.PersistenceContexts.flush(PersistenceContexts.java:38)
	at jdk.internal.reflect.GeneratedMethodAccessor314.invoke(Unknown Source)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at org.jboss.weld.bean.proxy.AbstractBeanInstance.invoke(AbstractBeanInstance.java:38)
	at org.jboss.weld.bean.proxy.ProxyMethodHandler.invoke(ProxyMethodHandler.java:106)
	at no.hendelse.bus.internal.delivery.PersistenceContexts$Proxy$_$$_WeldClientProxy.flush(Unknown Source)
	at no.hendelse.bus.internal.delivery.Attempt.lambda$inTransaction$7(Attempt.java:183)
	at java.base/java.util.Optional.ifPresent(Optional.java:178)
	at no.hendelse.bus.internal.delivery.Attempt.lambda$inTransaction$8(Attempt.java:180)
	at no.hendelse.bus.internal.store.Database.commitOrRollBack(Database.java:187)
	at no.hendelse.bus.internal.store.Database.inNewTransaction(Database.java:170)
	at no.hendelse.bus.internal.delivery.Attempt.inTransaction(Attempt.java:178)
	at no.hendelse.bus.internal.delivery.Attempt.make(Attempt.java:99)
	at no.hendelse.bus.internal.delivery.RequestScope.call(RequestScope.java:12)
	at no.hendelse.bus.internal.delivery.RequestScope$Proxy$_$$_WeldSubclass.call$$super(Unknown Source)
	at jdk.internal.reflect.GeneratedMethodAccessor313.invoke(Unknown Source)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	… 27 more
Caused by: org.eclipse.persistence.exceptions.DatabaseException: 
Internal Exception: org.postgresql.util.PSQLException: ERROR: No room
Error Code: 0
Call: INSERT INTO payments.payments (ID, AMOUNT, ATTEMPT, booking_cancelled, booking_id, CAPTURED, captured_currency, client_secret, created_at, CURRENCY, DISPUTED, intent_id, PROVIDER, redirect_url, refund_events, REFUNDED, REFUSAL, refused_at, RESERVED, reserved_events, STATE, SUPERSEDED, tenant_id) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
	bind => [23 parameters bound]
Query: InsertObjectQuery(no.hendelse.payments.Payment@6bb52dcf)
	at org.eclipse.persistence.exceptions.DatabaseException.sqlException(DatabaseException.java:343)
	at org.eclipse.persistence.internal.databaseaccess.DatabaseAccessor.processExceptionForCommError(DatabaseAccessor.java:1805)
	at org.eclipse.persistence.internal.databaseaccess.DatabaseAccessor.executeDirectNoSelect(DatabaseAccessor.java:917)
	at org.eclipse.persistence.internal.databaseaccess.DatabaseAccessor.executeNoSelect(DatabaseAccessor.java:981)
	at org.eclipse.persistence.internal.databaseaccess.DatabaseAccessor.basicExecuteCall(DatabaseAccessor.java:642)
	at org.eclipse.persistence.internal.databaseaccess.DatabaseAccessor.executeCall(DatabaseAccessor.java:569)
	at org.eclipse.persistence.internal.sessions.AbstractSession.basicExecuteCall(AbstractSession.java:2067)
	at org.eclipse.persistence.sessions.server.ClientSession.executeCall(ClientSession.java:311)
	at org.eclipse.persistence.internal.queries.DatasourceCallQueryMechanism.executeCall(DatasourceCallQueryMechanism.java:280)
	at org.eclipse.persistence.internal.queries.DatasourceCallQueryMechanism.executeCall(DatasourceCallQueryMechanism.java:266)
	at org.eclipse.persistence.internal.queries.DatasourceCallQueryMechanism.insertObject(DatasourceCallQueryMechanism.java:436)
	at org.eclipse.persistence.internal.queries.StatementQueryMechanism.insertObject(StatementQueryMechanism.java:193)
	at org.eclipse.persistence.internal.queries.StatementQueryMechanism.insertObject(StatementQueryMechanism.java:209)
	at org.eclipse.persistence.internal.queries.DatabaseQueryMechanism.insertObjectForWrite(DatabaseQueryMechanism.java:514)
	at org.eclipse.persistence.queries.InsertObjectQuery.executeCommit(InsertObjectQuery.java:86)
	at org.eclipse.persistence.queries.InsertObjectQuery.executeCommitWithChangeSet(InsertObjectQuery.java:97)
	at org.eclipse.persistence.internal.queries.DatabaseQueryMechanism.executeWriteWithChangeSet(DatabaseQueryMechanism.java:326)
	at org.eclipse.persistence.queries.WriteObjectQuery.executeDatabaseQuery(WriteObjectQuery.java:61)
	at org.eclipse.persistence.queries.DatabaseQuery.execute(DatabaseQuery.java:913)
	at org.eclipse.persistence.queries.DatabaseQuery.executeInUnitOfWork(DatabaseQuery.java:812)
	at org.eclipse.persistence.queries.ObjectLevelModifyQuery.executeInUnitOfWorkObjectLevelModifyQuery(ObjectLevelModifyQuery.java:109)
	at org.eclipse.persistence.queries.ObjectLevelModifyQuery.executeInUnitOfWork(ObjectLevelModifyQuery.java:86)
	at org.eclipse.persistence.internal.sessions.UnitOfWorkImpl.internalExecuteQuery(UnitOfWorkImpl.java:3031)
	at org.eclipse.persistence.internal.sessions.AbstractSession.executeQuery(AbstractSession.java:1860)
	at org.eclipse.persistence.internal.sessions.AbstractSession.executeQuery(AbstractSession.java:1842)
	… 59 more
Caused by: org.postgresql.util.PSQLException: ERROR: No room
	at org.postgresql.core.v3.QueryExecutorImpl.receiveErrorResponse(QueryExecutorImpl.java:3050)
	at org.postgresql.core.v3.QueryExecutorImpl.processResults(QueryExecutorImpl.java:2709)
	at org.postgresql.core.v3.QueryExecutorImpl.execute(QueryExecutorImpl.java:467)
	at org.postgresql.jdbc.PgStatement.executeInternal(PgStatement.java:533)
	at org.postgresql.jdbc.PgStatement.execute(PgStatement.java:449)
	at org.postgresql.jdbc.PgPreparedStatement.executeWithFlags(PgPreparedStatement.java:197)
	at org.postgresql.jdbc.PgPreparedStatement.executeUpdate(PgPreparedStatement.java:158)
	at jdk.internal.reflect.GeneratedMethodAccessor281.invoke(Unknown Source)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at org.postgresql.ds.PGPooledConnection$StatementHandler.invoke(PGPooledConnection.java:448)
	at jdk.proxy26/jdk.proxy26.$Proxy139.executeUpdate(Unknown Source)
	at com.ibm.ws.rsadapter.jdbc.WSJdbcPreparedStatement.executeUpdate(WSJdbcPreparedStatement.java:522)
	at org.eclipse.persistence.internal.databaseaccess.DatabaseAccessor.executeDirectNoSelect(DatabaseAccessor.java:909)
	at org.eclipse.persistence.internal.databaseaccess.DatabaseAccessor.executeNoSelect(DatabaseAccessor.java:981)
	at org.eclipse.persistence.internal.databaseaccess.DatabaseAccessor.basicExecuteCall(DatabaseAccessor.java:642)
	at org.eclipse.persistence.internal.databaseaccess.DatabaseAccessor.executeCall(DatabaseAccessor.java:569)
	at org.eclipse.persistence.internal.sessions.AbstractSession.basicExecuteCall(AbstractSession.java:2067)
	at org.eclipse.persistence.sessions.server.ClientSession.executeCall(ClientSession.java:311)
	at org.eclipse.persistence.internal.queries.DatasourceCallQueryMechanism.executeCall(DatasourceCallQueryMechanism.java:280)
	at org.eclipse.persistence.internal.queries.DatasourceCallQueryMechanism.executeCall(DatasourceCallQueryMechanism.java:266)
	at org.eclipse.persistence.internal.queries.DatasourceCallQueryMechanism.insertObject(DatasourceCallQueryMechanism.java:436)
	at org.eclipse.persistence.internal.queries.StatementQueryMechanism.insertObject(StatementQueryMechanism.java:193)
	at org.eclipse.persistence.internal.queries.StatementQueryMechanism.insertObject(StatementQueryMechanism.java:209)
	at org.eclipse.persistence.internal.queries.DatabaseQueryMechanism.insertObjectForWrite(DatabaseQueryMechanism.java:514)
	… 70 more');
INSERT INTO eventbus.failed_attempts VALUES (68, 'payments', 2, '2027-01-01 08:44:33.041312+00', 'org.postgresql.util.PSQLException: ERROR: No room', 'jakarta.persistence.PersistenceException: Exception [EclipseLink-4002] (Eclipse Persistence Services - 4.0.9.v202601021151-061974965b9a70b72fdcb96dae36a4d6ef5df9ce): org.eclipse.persistence.exceptions.DatabaseException
Internal Exception: org.postgresql.util.PSQLException: ERROR: No room
Error Code: 0
Call: INSERT INTO payments.payments (ID, AMOUNT, ATTEMPT, booking_cancelled, booking_id, CAPTURED, captured_currency, client_secret, created_at, CURRENCY, DISPUTED, intent_id, PROVIDER, redirect_url, refund_events, REFUNDED, REFUSAL, refused_at, RESERVED, reserved_events, STATE, SUPERSEDED, tenant_id) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
	bind => [23 parameters bound]
Query: InsertObjectQuery(no.hendelse.payments.Payment@ec373f3)
	at org.eclipse.persistence.internal.jpa.EntityManagerImpl.flush(EntityManagerImpl.java:967)
	at com.ibm.ws.jpa.management.JPATxEmInvocation.flush(JPATxEmInvocation.java:249)
	at com.ibm.ws.jpa.management.JPAEntityManager.flush(JPAEntityManager.java:235)
	at no.hendelse.bus.internal.delivery.PersistenceContexts$Jpa.lambda$flush$0(PersistenceContexts.java:105)
	at no.hendelse.bus.internal.delivery.PersistenceContexts.lambda$flush$0(PersistenceContexts.java:38)
	at java.base/java.util.concurrent.ConcurrentHashMap$ValuesView.forEach(ConcurrentHashMap.java:4780)
	at no.hendelse.bus.internal.delivery.PersistenceContexts.flush(PersistenceContexts.java:38)
	at jdk.internal.reflect.GeneratedMethodAccessor314.invoke(Unknown Source)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at org.jboss.weld.bean.proxy.AbstractBeanInstance.invoke(AbstractBeanInstance.java:38)
	at org.jboss.weld.bean.proxy.ProxyMethodHandler.invoke(ProxyMethodHandler.java:106)
	at no.hendelse.bus.internal.delivery.PersistenceContexts$Proxy$_$$_WeldClientProxy.flush(Unknown Source)
	at no.hendelse.bus.internal.delivery.Attempt.lambda$inTransaction$7(Attempt.java:183)
	at java.base/java.util.Optional.ifPresent(Optional.java:178)
	at no.hendelse.bus.internal.delivery.Attempt.lambda$inTransaction$8(Attempt.java:180)
	at no.hendelse.bus.internal.store.Database.commitOrRollBack(Database.java:187)
	at no.hendelse.bus.internal.store.Database.inNewTransaction(Database.java:170)
	at no.hendelse.bus.internal.delivery.Attempt.inTransaction(Attempt.java:178)
	at no.hendelse.bus.internal.delivery.Attempt.make(Attempt.java:99)
	at no.hendelse.bus.internal.delivery.RequestScope.call(RequestScope.java:12)
	at no.hendelse.bus.internal.delivery.RequestScope$Proxy$_$$_WeldSubclass.call$$super(Unknown Source)
	at jdk.internal.reflect.GeneratedMethodAccessor313.invoke(Unknown Source)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	… 27 more
Caused by: org.eclipse.persistence.exceptions.DatabaseException: 
Internal Exception: org.postgresql.util.PSQLException: ERROR: No room
Error Code: 0
Call: INSERT INTO payments.payments (ID, AMOUNT, ATTEMPT, booking_cancelled, booking_id, CAPTURED, captured_currency, client_secret, created_at, CURRENCY, DISPUTED, intent_id, PROVIDER, redirect_url, refund_events, REFUNDED, REFUSAL, refused_at, RESERVED, reserved_events, STATE, SUPERSEDED, tenant_id) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
	bind => [23 parameters bound]
Query: InsertObjectQuery(no.hendelse.payments.Payment@ec373f3)
	at org.eclipse.persistence.exceptions.DatabaseException.sqlException(DatabaseException.java:343)
	at org.eclipse.persistence.internal.databaseaccess.DatabaseAccessor.processExceptionForCommError(DatabaseAccessor.java:1805)
	at org.eclipse.persistence.internal.databaseaccess.DatabaseAccessor.executeDirectNoSelect(DatabaseAccessor.java:917)
	at org.eclipse.persistence.internal.databaseaccess.DatabaseAccessor.executeNoSelect(DatabaseAccessor.java:981)
	at org.eclipse.persistence.internal.databaseaccess.DatabaseAccessor.basicExecuteCall(DatabaseAccessor.java:642)
	at org.eclipse.persistence.internal.databaseaccess.DatabaseAccessor.executeCall(DatabaseAccessor.java:569)
	at org.eclipse.persistence.internal.sessions.AbstractSession.basicExecuteCall(AbstractSession.java:2067)
	at org.eclipse.persistence.sessions.server.ClientSession.executeCall(ClientSession.java:311)
	at org.eclipse.persistence.internal.queries.DatasourceCallQueryMechanism.executeCall(DatasourceCallQueryMechanism.java:280)
	at org.eclipse.persistence.internal.queries.DatasourceCallQueryMechanism.executeCall(DatasourceCallQueryMechanism.java:266)
	at org.eclipse.persistence.internal.queries.DatasourceCallQueryMechanism.insertObject(DatasourceCallQueryMechanism.java:436)
	at org.eclipse.persistence.internal.queries.StatementQueryMechanism.insertObject(StatementQueryMechanism.java:193)
	at org.eclipse.persistence.internal.queries.StatementQueryMechanism.insertObject(StatementQueryMechanism.java:209)
	at org.eclipse.persistence.internal.queries.DatabaseQueryMechanism.insertObjectForWrite(DatabaseQueryMechanism.java:514)
	at org.eclipse.persistence.queries.InsertObjectQuery.executeCommit(InsertObjectQuery.java:86)
	at org.eclipse.persistence.queries.InsertObjectQuery.executeCommitWithChangeSet(InsertObjectQuery.java:97)
	at org.eclipse.persistence.internal.queries.DatabaseQueryMechanism.executeWriteWithChangeSet(DatabaseQueryMechanism.java:326)
	at org.eclipse.persistence.queries.WriteObjectQuery.executeDatabaseQuery(WriteObjectQuery.java:61)
	at org.eclipse.persistence.queries.DatabaseQuery.execute(DatabaseQuery.java:913)
	at org.eclipse.persistence.queries.DatabaseQuery.executeInUnitOfWork(DatabaseQuery.java:812)
	at org.eclipse.persistence.queries.ObjectLevelModifyQuery.executeInUnitOfWorkObjectLevelModifyQuery(ObjectLevelModifyQuery.java:109)
	at org.eclipse.persistence.queries.ObjectLevelModifyQuery.executeInUnitOfWork(ObjectLevelModifyQuery.java:86)
	at org.eclipse.persistence.internal.sessions.UnitOfWorkImpl.internalExecuteQuery(UnitOfWorkImpl.java:3031)
	at org.eclipse.persistence.internal.sessions.AbstractSession.executeQuery(AbstractSession.java:1860)
	at org.eclipse.persistence.internal.sessions.AbstractSession.executeQuery(AbstractSession.java:1842)
	… 59 more
Caused by: org.postgresql.util.PSQLException: ERROR: No room
	at org.postgresql.core.v3.QueryExecutorImpl.receiveErrorResponse(QueryExecutorImpl.java:3050)
	at org.postgresql.core.v3.QueryExecutorImpl.processResults(QueryExecutorImpl.java:2709)
	at org.postgresql.core.v3.QueryExecutorImpl.execute(QueryExecutorImpl.java:467)
	at org.postgresql.jdbc.PgStatement.executeInternal(PgStatement.java:533)
	at org.postgresql.jdbc.PgStatement.execute(PgStatement.java:449)
	at org.postgresql.jdbc.PgPreparedStatement.executeWithFlags(PgPreparedStatement.java:197)
	at org.postgresql.jdbc.PgPreparedStatement.executeUpdate(PgPreparedStatement.java:158)
	at jdk.internal.reflect.GeneratedMethodAccessor281.invoke(Unknown Source)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at org.postgresql.ds.PGPooledConnection$StatementHandler.invoke(PGPooledConnection.java:448)
	at jdk.proxy26/jdk.proxy26.$Proxy139.executeUpdate(Unknown Source)
	at com.ibm.ws.rsadapter.jdbc.WSJdbcPreparedStatement.executeUpdate(WSJdbcPreparedStatement.java:522)
	at org.eclipse.persistence.internal.databaseaccess.DatabaseAccessor.executeDirectNoSelect(DatabaseAccessor.java:909)
	at org.eclipse.persistence.internal.databaseaccess.DatabaseAccessor.executeNoSelect(DatabaseAccessor.java:981)
	at org.eclipse.persistence.internal.databaseaccess.DatabaseAccessor.basicExecuteCall(DatabaseAccessor.java:642)
	at org.eclipse.persistence.internal.databaseaccess.DatabaseAccessor.executeCall(DatabaseAccessor.java:569)
	at org.eclipse.persistence.internal.sessions.AbstractSession.basicExecuteCall(AbstractSession.java:2067)
	at org.eclipse.persistence.sessions.server.ClientSession.executeCall(ClientSession.java:311)
	at org.eclipse.persistence.internal.queries.DatasourceCallQueryMechanism.executeCall(DatasourceCallQueryMechanism.java:280)
	at org.eclipse.persistence.internal.queries.DatasourceCallQueryMechanism.executeCall(DatasourceCallQueryMechanism.java:266)
	at org.eclipse.persistence.internal.queries.DatasourceCallQueryMechanism.insertObject(DatasourceCallQueryMechanism.java:436)
	at org.eclipse.persistence.internal.queries.StatementQueryMechanism.insertObject(StatementQueryMechanism.java:193)
	at org.eclipse.persistence.internal.queries.StatementQueryMechanism.insertObject(StatementQueryMechanism.java:209)
	at org.eclipse.persistence.internal.queries.DatabaseQueryMechanism.insertObjectForWrite(DatabaseQueryMechanism.java:514)
	… 70 more');
INSERT INTO eventbus.failed_attempts VALUES (75, 'ledger', 1, '2027-01-01 08:44:39.343083+00', 'org.postgresql.util.PSQLException: ERROR: No room', 'jakarta.persistence.PersistenceException: Exception [EclipseLink-4002] (Eclipse Persistence Services - 4.0.9.v202601021151-061974965b9a70b72fdcb96dae36a4d6ef5df9ce): org.eclipse.persistence.exceptions.DatabaseException
Internal Exception: org.postgresql.util.PSQLException: ERROR: No room
Error Code: 0
Call: INSERT INTO ledger.entries (ID, AMOUNT, booking_id, created_at, CURRENCY, event_id, KIND, REFERENCE, tenant_id) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
	bind => [9 parameters bound]
Query: InsertObjectQuery(no.hendelse.ledger.LedgerEntry@d8b271e)
	at org.eclipse.persistence.internal.jpa.EntityManagerImpl.flush(EntityManagerImpl.java:967)
	at org.eclipse.persistence.internal.jpa.QueryImpl.performPreQueryFlush(QueryImpl.java:971)
	at org.eclipse.persistence.internal.jpa.QueryImpl.executeReadQuery(QueryImpl.java:212)
	at org.eclipse.persistence.internal.jpa.QueryImpl.getResultList(QueryImpl.java:483)
	at no.hendelse.ledger.Books.lock(Books.java:50)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at org.jboss.weld.bean.proxy.AbstractBeanInstance.invoke(AbstractBeanInstance.java:38)
	at org.jboss.weld.bean.proxy.ProxyMethodHandler.invoke(ProxyMethodHandler.java:106)
	at no.hendelse.ledger.Books$Proxy$_$$_WeldClientProxy.lock(Unknown Source)
	at no.hendelse.ledger.Payouts.review(Payouts.java:53)
	at no.hendelse.ledger.Payouts$Proxy$_$$_WeldSubclass.review(Unknown Source)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at org.jboss.weld.bean.proxy.AbstractBeanInstance.invoke(AbstractBeanInstance.java:38)
	at org.jboss.weld.bean.proxy.ProxyMethodHandler.invoke(ProxyMethodHandler.java:106)
	at no.hendelse.ledger.Payouts$Proxy$_$$_WeldClientProxy.review(Unknown Source)
	at no.hendelse.ledger.LedgerSubscriber.lambda$on$1(LedgerSubscriber.java:30)
	at java.base/java.util.Optional.ifPresent(Optional.java:178)
	at no.hendelse.ledger.LedgerSubscriber.on(LedgerSubscriber.java:30)
	at jdk.internal.reflect.GeneratedMethodAccessor340.invoke(Unknown Source)
	… 55 more
Caused by: org.eclipse.persistence.exceptions.DatabaseException: 
Internal Exception: org.postgresql.util.PSQLException: ERROR: No room
Error Code: 0
Call: INSERT INTO ledger.entries (ID, AMOUNT, booking_id, created_at, CURRENCY, event_id, KIND, REFERENCE, tenant_id) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
	bind => [9 parameters bound]
Query: InsertObjectQuery(no.hendelse.ledger.LedgerEntry@d8b271e)
	at org.eclipse.persistence.exceptions.DatabaseException.sqlException(DatabaseException.java:343)
	at org.eclipse.persistence.internal.databaseaccess.DatabaseAccessor.processExceptionForCommError(DatabaseAccessor.java:1805)
	at org.eclipse.persistence.internal.databaseaccess.DatabaseAccessor.executeDirectNoSelect(DatabaseAccessor.java:917)
	at org.eclipse.persistence.internal.databaseaccess.DatabaseAccessor.executeNoSelect(DatabaseAccessor.java:981)
	at org.eclipse.persistence.internal.databaseaccess.DatabaseAccessor.basicExecuteCall(DatabaseAccessor.java:642)
	at org.eclipse.persistence.internal.databaseaccess.DatabaseAccessor.executeCall(DatabaseAccessor.java:569)
	at org.eclipse.persistence.internal.sessions.AbstractSession.basicExecuteCall(AbstractSession.java:2067)
	at org.eclipse.persistence.sessions.server.ClientSession.executeCall(ClientSession.java:311)
	at org.eclipse.persistence.internal.queries.DatasourceCallQueryMechanism.executeCall(DatasourceCallQueryMechanism.java:280)
	at org.eclipse.persistence.internal.queries.DatasourceCallQueryMechanism.executeCall(DatasourceCallQueryMechanism.java:266)
	at org.eclipse.persistence.internal.queries.DatasourceCallQueryMechanism.insertObject(DatasourceCallQueryMechanism.java:436)
	at org.eclipse.persistence.internal.queries.StatementQueryMechanism.insertObject(StatementQueryMechanism.java:193)
	at org.eclipse.persistence.internal.queries.StatementQueryMechanism.insertObject(StatementQueryMechanism.java:209)
	at org.eclipse.persistence.internal.queries.DatabaseQueryMechanism.insertObjectForWrite(DatabaseQueryMechanism.java:514)
	at org.eclipse.persistence.queries.InsertObjectQuery.executeCommit(InsertObjectQuery.java:86)
	at org.eclipse.persistence.queries.InsertObjectQuery.executeCommitWithChangeSet(InsertObjectQuery.java:97)
	at org.eclipse.persistence.internal.queries.DatabaseQueryMechanism.executeWriteWithChangeSet(DatabaseQueryMechanism.java:326)
	at org.eclipse.persistence.queries.WriteObjectQuery.executeDatabaseQuery(WriteObjectQuery.java:61)
	at org.eclipse.persistence.queries.DatabaseQuery.execute(DatabaseQuery.java:913)
	at org.eclipse.persistence.queries.DatabaseQuery.executeInUnitOfWork(DatabaseQuery.java:812)
	at org.eclipse.persistence.queries.ObjectLevelModifyQuery.executeInUnitOfWorkObjectLevelModifyQuery(ObjectLevelModifyQuery.java:109)
	at org.eclipse.persistence.queries.ObjectLevelModifyQuery.executeInUnitOfWork(ObjectLevelModifyQuery.java:86)
	at org.eclipse.persistence.internal.sessions.UnitOfWorkImpl.internalExecuteQuery(UnitOfWorkImpl.java:3031)
	at org.eclipse.persistence.internal.sessions.AbstractSession.executeQuery(AbstractSession.java:1860)
	at org.eclipse.persistence.internal.sessions.AbstractSession.executeQuery(AbstractSession.java:1842)
	… 87 more
Caused by: org.postgresql.util.PSQLException: ERROR: No room
	at org.postgresql.core.v3.QueryExecutorImpl.receiveErrorResponse(QueryExecutorImpl.java:3050)
	at org.postgresql.core.v3.QueryExecutorImpl.processResults(QueryExecutorImpl.java:2709)
	at org.postgresql.core.v3.QueryExecutorImpl.execute(QueryExecutorImpl.java:467)
	at org.postgresql.jdbc.PgStatement.executeInternal(PgStatement.java:533)
	at org.postgresql.jdbc.PgStatement.execute(PgStatement.java:449)
	at org.postgresql.jdbc.PgPreparedStatement.executeWithFlags(PgPreparedStatement.java:197)
	at org.postgresql.jdbc.PgPreparedStatement.executeUpdate(PgPreparedStatement.java:158)
	at jdk.internal.reflect.GeneratedMethodAccessor281.invoke(Unknown Source)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at org.postgresql.ds.PGPooledConnection$StatementHandler.invoke(PGPooledConnection.java:448)
	at jdk.proxy26/jdk.proxy26.$Proxy139.executeUpdate(Unknown Source)
	at com.ibm.ws.rsadapter.jdbc.WSJdbcPreparedStatement.executeUpdate(WSJdbcPreparedStatement.java:522)
	at org.eclipse.persistence.internal.databaseaccess.DatabaseAccessor.executeDirectNoSelect(DatabaseAccessor.java:909)
	at org.eclipse.persistence.internal.databaseaccess.DatabaseAccessor.executeNoSelect(DatabaseAccessor.java:981)
	at org.eclipse.persistence.internal.databaseaccess.DatabaseAccessor.basicExecuteCall(DatabaseAccessor.java:642)
	at org.eclipse.persistence.internal.databaseaccess.DatabaseAccessor.executeCall(DatabaseAccessor.java:569)
	at org.eclipse.persistence.internal.sessions.AbstractSession.basicExecuteCall(AbstractSession.java:2067)
	at org.eclipse.persistence.sessions.server.ClientSession.executeCall(ClientSession.java:311)
	at org.eclipse.persistence.internal.queries.DatasourceCallQueryMechanism.executeCall(DatasourceCallQueryMechanism.java:280)
	at org.eclipse.persistence.internal.queries.DatasourceCallQueryMechanism.executeCall(DatasourceCallQueryMechanism.java:266)
	at org.eclipse.persistence.internal.queries.DatasourceCallQueryMechanism.insertObject(DatasourceCallQueryMechanism.java:436)
	at org.eclipse.persistence.internal.queries.StatementQueryMechanism.insertObject(StatementQueryMechanism.java:193)
	at org.eclipse.persistence.internal.queries.StatementQueryMechanism.insertObject(StatementQueryMechanism.java:209)
	at org.eclipse.persistence.internal.queries.DatabaseQueryMechanism.insertObjectForWrite(DatabaseQueryMechanism.java:514)
	… 98 more');
INSERT INTO eventbus.failed_attempts VALUES (75, 'ledger', 2, '2027-01-01 08:44:39.415094+00', 'org.postgresql.util.PSQLException: ERROR: No room', 'jakarta.persistence.PersistenceException: Exception [EclipseLink-4002] (Eclipse Persistence Services - 4.0.9.v202601021151-061974965b9a70b72fdcb96dae36a4d6ef5df9ce): org.eclipse.persistence.exceptions.DatabaseException
Internal Exception: org.postgresql.util.PSQLException: ERROR: No room
Error Code: 0
Call: INSERT INTO ledger.entries (ID, AMOUNT, booking_id, created_at, CURRENCY, event_id, KIND, REFERENCE, tenant_id) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
	bind => [9 parameters bound]
Query: InsertObjectQuery(no.hendelse.ledger.LedgerEntry@666fd548)
	at org.eclipse.persistence.internal.jpa.EntityManagerImpl.flush(EntityManagerImpl.java:967)
	at org.eclipse.persistence.internal.jpa.QueryImpl.performPreQueryFlush(QueryImpl.java:971)
	at org.eclipse.persistence.internal.jpa.QueryImpl.executeReadQuery(QueryImpl.java:212)
	at org.eclipse.persistence.internal.jpa.QueryImpl.getResultList(QueryImpl.java:483)
	at no.hendelse.ledger.Books.lock(Books.java:50)
	at jdk.internal.reflect.GeneratedMethodAccessor358.invoke(Unknown Source)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at org.jboss.weld.bean.proxy.AbstractBeanInstance.invoke(AbstractBeanInstance.java:38)
	at org.jboss.weld.bean.proxy.ProxyMethodHandler.invoke(ProxyMethodHandler.java:106)
	at no.hendelse.ledger.Books$Proxy$_$$_WeldClientProxy.lock(Unknown Source)
	at no.hendelse.ledger.Payouts.review(Payouts.java:53)
	at no.hendelse.ledger.Payouts$Proxy$_$$_WeldSubclass.review(Unknown Source)
	at jdk.internal.reflect.GeneratedMethodAccessor357.invoke(Unknown Source)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at org.jboss.weld.bean.proxy.AbstractBeanInstance.invoke(AbstractBeanInstance.java:38)
	at org.jboss.weld.bean.proxy.ProxyMethodHandler.invoke(ProxyMethodHandler.java:106)
	at no.hendelse.ledger.Payouts$Proxy$_$$_WeldClientProxy.review(Unknown Source)
	at no.hendelse.ledger.LedgerSubscriber.lambda$on$1(LedgerSubscriber.java:30)
	at java.base/java.util.Optional.ifPresent(Optional.java:178)
	at no.hendelse.ledger.LedgerSubscriber.on(LedgerSubscriber.java:30)
	at jdk.internal.reflect.GeneratedMethodAccessor340.invoke(Unknown Source)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	… 53 more
Caused by: org.eclipse.persistence.exceptions.DatabaseException: 
Internal Exception: org.postgresql.util.PSQLException: ERROR: No room
Error Code: 0
Call: INSERT INTO ledger.entries (ID, AMOUNT, booking_id, created_at, CURRENCY, event_id, KIND, REFERENCE, tenant_id) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
	bind => [9 parameters bound]
Query: InsertObjectQuery(no.hendelse.ledger.LedgerEntry@666fd548)
	at org.eclipse.persistence.exceptions.DatabaseException.sqlException(DatabaseException.java:343)
	at org.eclipse.persistence.internal.databaseaccess.DatabaseAccessor.processExceptionForCommError(DatabaseAccessor.java:1805)
	at org.eclipse.persistence.internal.databaseaccess.DatabaseAccessor.executeDirectNoSelect(DatabaseAccessor.java:917)
	at org.eclipse.persistence.internal.databaseaccess.DatabaseAccessor.executeNoSelect(DatabaseAccessor.java:981)
	at org.eclipse.persistence.internal.databaseaccess.DatabaseAccessor.basicExecuteCall(DatabaseAccessor.java:642)
	at org.eclipse.persistence.internal.databaseaccess.DatabaseAccessor.executeCall(DatabaseAccessor.java:569)
	at org.eclipse.persistence.internal.sessions.AbstractSession.basicExecuteCall(AbstractSession.java:2067)
	at org.eclipse.persistence.sessions.server.ClientSession.executeCall(ClientSession.java:311)
	at org.eclipse.persistence.internal.queries.DatasourceCallQueryMechanism.executeCall(DatasourceCallQueryMechanism.java:280)
	at org.eclipse.persistence.internal.queries.DatasourceCallQueryMechanism.executeCall(DatasourceCallQueryMechanism.java:266)
	at org.eclipse.persistence.internal.queries.DatasourceCallQueryMechanism.insertObject(DatasourceCallQueryMechanism.java:436)
	at org.eclipse.persistence.internal.queries.StatementQueryMechanism.insertObject(StatementQueryMechanism.java:193)
	at org.eclipse.persistence.internal.queries.StatementQueryMechanism.insertObject(StatementQueryMechanism.java:209)
	at org.eclipse.persistence.internal.queries.DatabaseQueryMechanism.insertObjectForWrite(DatabaseQueryMechanism.java:514)
	at org.eclipse.persistence.queries.InsertObjectQuery.executeCommit(InsertObjectQuery.java:86)
	at org.eclipse.persistence.queries.InsertObjectQuery.executeCommitWithChangeSet(InsertObjectQuery.java:97)
	at org.eclipse.persistence.internal.queries.DatabaseQueryMechanism.executeWriteWithChangeSet(DatabaseQueryMechanism.java:326)
	at org.eclipse.persistence.queries.WriteObjectQuery.executeDatabaseQuery(WriteObjectQuery.java:61)
	at org.eclipse.persistence.queries.DatabaseQuery.execute(DatabaseQuery.java:913)
	at org.eclipse.persistence.queries.DatabaseQuery.executeInUnitOfWork(DatabaseQuery.java:812)
	at org.eclipse.persistence.queries.ObjectLevelModifyQuery.executeInUnitOfWorkObjectLevelModifyQuery(ObjectLevelModifyQuery.java:109)
	at org.eclipse.persistence.queries.ObjectLevelModifyQuery.executeInUnitOfWork(ObjectLevelModifyQuery.java:86)
	at org.eclipse.persistence.internal.sessions.UnitOfWorkImpl.internalExecuteQuery(UnitOfWorkImpl.java:3031)
	at org.eclipse.persistence.internal.sessions.AbstractSession.executeQuery(AbstractSession.java:1860)
	at org.eclipse.persistence.internal.sessions.AbstractSession.executeQuery(AbstractSession.java:1842)
	… 85 more
Caused by: org.postgresql.util.PSQLException: ERROR: No room
	at org.postgresql.core.v3.QueryExecutorImpl.receiveErrorResponse(QueryExecutorImpl.java:3050)
	at org.postgresql.core.v3.QueryExecutorImpl.processResults(QueryExecutorImpl.java:2709)
	at org.postgresql.core.v3.QueryExecutorImpl.execute(QueryExecutorImpl.java:467)
	at org.postgresql.jdbc.PgStatement.executeInternal(PgStatement.java:533)
	at org.postgresql.jdbc.PgStatement.execute(PgStatement.java:449)
	at org.postgresql.jdbc.PgPreparedStatement.executeWithFlags(PgPreparedStatement.java:197)
	at org.postgresql.jdbc.PgPreparedStatement.executeUpdate(PgPreparedStatement.java:158)
	at jdk.internal.reflect.GeneratedMethodAccessor281.invoke(Unknown Source)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at org.postgresql.ds.PGPooledConnection$StatementHandler.invoke(PGPooledConnection.java:448)
	at jdk.proxy26/jdk.proxy26.$Proxy139.executeUpdate(Unknown Source)
	at com.ibm.ws.rsadapter.jdbc.WSJdbcPreparedStatement.executeUpdate(WSJdbcPreparedStatement.java:522)
	at org.eclipse.persistence.internal.databaseaccess.DatabaseAccessor.executeDirectNoSelect(DatabaseAccessor.java:909)
	at org.eclipse.persistence.internal.databaseaccess.DatabaseAccessor.executeNoSelect(DatabaseAccessor.java:981)
	at org.eclipse.persistence.internal.databaseaccess.DatabaseAccessor.basicExecuteCall(DatabaseAccessor.java:642)
	at org.eclipse.persistence.internal.databaseaccess.DatabaseAccessor.executeCall(DatabaseAccessor.java:569)
	at org.eclipse.persistence.internal.sessions.AbstractSession.basicExecuteCall(AbstractSession.java:2067)
	at org.eclipse.persistence.sessions.server.ClientSession.executeCall(ClientSession.java:311)
	at org.eclipse.persistence.internal.queries.DatasourceCallQueryMechanism.executeCall(DatasourceCallQueryMechanism.java:280)
	at org.eclipse.persistence.internal.queries.DatasourceCallQueryMechanism.executeCall(DatasourceCallQueryMechanism.java:266)
	at org.eclipse.persistence.internal.queries.DatasourceCallQueryMechanism.insertObject(DatasourceCallQueryMechanism.java:436)
	at org.eclipse.persistence.internal.queries.StatementQueryMechanism.insertObject(StatementQueryMechanism.java:193)
	at org.eclipse.persistence.internal.queries.StatementQueryMechanism.insertObject(StatementQueryMechanism.java:209)
	at org.eclipse.persistence.internal.queries.DatabaseQueryMechanism.insertObjectForWrite(DatabaseQueryMechanism.java:514)
	… 96 more');
INSERT INTO eventbus.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"eventbus"', NULL, 'live', '2027-01-01 08:43:56.651632', 0, true);
INSERT INTO eventbus.flyway_schema_history VALUES (1, '1', 'outbox', 'SQL', 'V1__outbox.sql', 1546349960, 'live', '2027-01-01 08:43:56.721795', 39, true);
INSERT INTO eventbus.flyway_schema_history VALUES (2, '2', 'nodes', 'SQL', 'V2__nodes.sql', -835119544, 'live', '2027-01-01 08:43:56.810354', 5, true);
INSERT INTO eventbus.flyway_schema_history VALUES (3, '3', 'console', 'SQL', 'V3__console.sql', -1794514225, 'live', '2027-01-01 08:43:56.821503', 41, true);
INSERT INTO eventbus.flyway_schema_history VALUES (4, '4', 'endpoints', 'SQL', 'V4__endpoints.sql', 947215787, 'live', '2027-01-01 08:43:56.877235', 20, true);
INSERT INTO eventbus.flyway_schema_history VALUES (5, '5', 'operator actions', 'SQL', 'V5__operator_actions.sql', -366494945, 'live', '2027-01-01 08:43:56.909546', 24, true);
INSERT INTO eventbus.flyway_schema_history VALUES (6, '6', 'erased people', 'SQL', 'V6__erased_people.sql', 1034785493, 'live', '2027-01-01 08:43:56.946935', 11, true);
INSERT INTO eventbus.flyway_schema_history VALUES (7, '7', 'lanes', 'SQL', 'V7__lanes.sql', 1184166338, 'live', '2027-01-01 08:43:56.965279', 30, true);
INSERT INTO eventbus.flyway_schema_history VALUES (8, '8', 'context pace rebuilds', 'SQL', 'V8__context_pace_rebuilds.sql', -377942376, 'live', '2027-01-01 08:43:57.011384', 19, true);
INSERT INTO eventbus.flyway_schema_history VALUES (9, '9', 'bridges', 'SQL', 'V9__bridges.sql', 787441224, 'live', '2027-01-01 08:43:57.049421', 11, true);
INSERT INTO eventbus.installation VALUES (true, '93b5980e63a8', 'live');
INSERT INTO eventbus.operator_log OVERRIDING SYSTEM VALUE VALUES (1, '2027-01-01 08:44:25.183749+00', 'live-token', 'discard', 'Discarded 3 dead letters for stripe on stripe.intent.create, stripe.refund.create (evt_live_01a2d06bda4ef88c7919f54706951924 and later ones)', 'done by hand', '{subscriber:stripe,event:evt_live_01a2d06bda4ef88c7919f54706951924}', NULL);
INSERT INTO eventbus.operator_log OVERRIDING SYSTEM VALUE VALUES (2, '2027-01-01 08:44:31.45778+00', 'live-token', 'discard', 'Discarded 1 dead letter for stripe on stripe.intent.check (evt_live_01a2d06c00dba9317e9f3e6bfe6cee4d)', 'done by hand', '{subscriber:stripe,event:evt_live_01a2d06c00dba9317e9f3e6bfe6cee4d}', NULL);
INSERT INTO eventbus.operator_log OVERRIDING SYSTEM VALUE VALUES (3, '2027-01-01 08:44:36.350472+00', 'live-token', 'discard', 'Discarded 1 dead letter for payments on booking.approved (evt_live_01a2d06c1122ebe353603f098e26afd6)', 'done by hand', '{subscriber:payments,event:evt_live_01a2d06c1122ebe353603f098e26afd6}', NULL);
INSERT INTO eventbus.operator_log OVERRIDING SYSTEM VALUE VALUES (4, '2027-01-01 08:44:41.975433+00', 'live-token', 'discard', 'Discarded 1 dead letter for ledger on payment.captured (evt_live_01a2d06c29ec26d41133eee4fee2c3ca)', 'done by hand', '{subscriber:ledger,event:evt_live_01a2d06c29ec26d41133eee4fee2c3ca}', NULL);
INSERT INTO eventbus.outbox_deliveries VALUES (1, 'audit', 1, 'booking.created', '66fe4147-18de-4624-a4f1-f022c4a10e1b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:02.387147+00', NULL, NULL, '2027-01-01 08:44:02.267237+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (1, 'notifications', 1, 'booking.created', '66fe4147-18de-4624-a4f1-f022c4a10e1b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:02.390929+00', NULL, NULL, '2027-01-01 08:44:02.267237+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (2, 'notifications', 2, 'booking.approved', '66fe4147-18de-4624-a4f1-f022c4a10e1b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:03.079202+00', NULL, NULL, '2027-01-01 08:44:03.064033+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (2, 'calendar', 2, 'booking.approved', '66fe4147-18de-4624-a4f1-f022c4a10e1b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:03.085654+00', NULL, NULL, '2027-01-01 08:44:03.064033+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (2, 'payments', 2, 'booking.approved', '66fe4147-18de-4624-a4f1-f022c4a10e1b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:03.086773+00', NULL, NULL, '2027-01-01 08:44:03.064033+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (3, 'audit', 3, 'payment.created', '66fe4147-18de-4624-a4f1-f022c4a10e1b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:03.277838+00', NULL, NULL, '2027-01-01 08:44:03.253745+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (4, 'stripe', 4, 'stripe.intent.create', '66fe4147-18de-4624-a4f1-f022c4a10e1b', 'delivered', 2, true, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:03.646305+00', NULL, NULL, '2027-01-01 08:44:03.256103+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (5, 'bookings', 6, 'payment.intent.created', '66fe4147-18de-4624-a4f1-f022c4a10e1b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:03.706491+00', NULL, NULL, '2027-01-01 08:44:03.696294+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (5, 'audit', 6, 'payment.intent.created', '66fe4147-18de-4624-a4f1-f022c4a10e1b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:03.7107+00', NULL, NULL, '2027-01-01 08:44:03.696294+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (6, 'payments', 7, 'webhook.stripe.received', 'pi_66fe4147-18de-4624-a4f1-f022c4a10e1b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:04.51824+00', NULL, NULL, '2027-01-01 08:44:04.504604+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (7, 'ledger', 8, 'payment.captured', '66fe4147-18de-4624-a4f1-f022c4a10e1b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:04.555071+00', NULL, NULL, '2027-01-01 08:44:04.541916+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (7, 'bookings', 8, 'payment.captured', '66fe4147-18de-4624-a4f1-f022c4a10e1b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:04.555814+00', NULL, NULL, '2027-01-01 08:44:04.541916+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (7, 'accounting', 8, 'payment.captured', '66fe4147-18de-4624-a4f1-f022c4a10e1b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:04.556427+00', NULL, NULL, '2027-01-01 08:44:04.541916+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (7, 'notifications', 8, 'payment.captured', '66fe4147-18de-4624-a4f1-f022c4a10e1b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:04.560238+00', NULL, NULL, '2027-01-01 08:44:04.541916+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (8, 'audit', 9, 'booking.created', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:05.252145+00', NULL, NULL, '2027-01-01 08:44:05.232174+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (8, 'notifications', 9, 'booking.created', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:05.259105+00', NULL, NULL, '2027-01-01 08:44:05.232174+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (9, 'payments', 10, 'booking.approved', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:05.96795+00', NULL, NULL, '2027-01-01 08:44:05.956767+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (9, 'calendar', 10, 'booking.approved', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:05.968101+00', NULL, NULL, '2027-01-01 08:44:05.956767+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (9, 'notifications', 10, 'booking.approved', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:05.968817+00', NULL, NULL, '2027-01-01 08:44:05.956767+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (10, 'audit', 11, 'payment.created', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:05.998044+00', NULL, NULL, '2027-01-01 08:44:05.97707+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (11, 'stripe', 12, 'stripe.intent.create', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'delivered', 2, true, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:06.007845+00', NULL, NULL, '2027-01-01 08:44:05.980824+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (12, 'bookings', 14, 'payment.intent.created', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:06.023567+00', NULL, NULL, '2027-01-01 08:44:06.014979+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (12, 'audit', 14, 'payment.intent.created', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:06.024182+00', NULL, NULL, '2027-01-01 08:44:06.014979+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (13, 'payments', 15, 'webhook.stripe.received', 'pi_d08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:07.378549+00', NULL, NULL, '2027-01-01 08:44:07.368759+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (14, 'ledger', 16, 'payment.captured', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:07.398261+00', NULL, NULL, '2027-01-01 08:44:07.388419+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (14, 'bookings', 16, 'payment.captured', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:07.400556+00', NULL, NULL, '2027-01-01 08:44:07.388419+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (14, 'accounting', 16, 'payment.captured', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:07.40071+00', NULL, NULL, '2027-01-01 08:44:07.388419+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (14, 'notifications', 16, 'payment.captured', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:07.401976+00', NULL, NULL, '2027-01-01 08:44:07.388419+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (15, 'audit', 17, 'booking.created', '37642ffb-7f6e-49f2-b229-cd0043940a07', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:08.103087+00', NULL, NULL, '2027-01-01 08:44:08.086051+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (15, 'notifications', 17, 'booking.created', '37642ffb-7f6e-49f2-b229-cd0043940a07', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:08.104321+00', NULL, NULL, '2027-01-01 08:44:08.086051+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (16, 'calendar', 18, 'booking.approved', '37642ffb-7f6e-49f2-b229-cd0043940a07', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:08.824169+00', NULL, NULL, '2027-01-01 08:44:08.81069+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (16, 'payments', 18, 'booking.approved', '37642ffb-7f6e-49f2-b229-cd0043940a07', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:08.825774+00', NULL, NULL, '2027-01-01 08:44:08.81069+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (16, 'notifications', 18, 'booking.approved', '37642ffb-7f6e-49f2-b229-cd0043940a07', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:08.826839+00', NULL, NULL, '2027-01-01 08:44:08.81069+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (17, 'audit', 19, 'payment.created', '37642ffb-7f6e-49f2-b229-cd0043940a07', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:08.849654+00', NULL, NULL, '2027-01-01 08:44:08.836617+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (18, 'stripe', 20, 'stripe.intent.create', '37642ffb-7f6e-49f2-b229-cd0043940a07', 'delivered', 2, true, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:08.862139+00', NULL, NULL, '2027-01-01 08:44:08.837835+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (19, 'audit', 22, 'payment.intent.created', '37642ffb-7f6e-49f2-b229-cd0043940a07', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:08.883477+00', NULL, NULL, '2027-01-01 08:44:08.875823+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (19, 'bookings', 22, 'payment.intent.created', '37642ffb-7f6e-49f2-b229-cd0043940a07', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:08.885359+00', NULL, NULL, '2027-01-01 08:44:08.875823+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (20, 'payments', 23, 'webhook.stripe.received', 'pi_37642ffb-7f6e-49f2-b229-cd0043940a07', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:10.235948+00', NULL, NULL, '2027-01-01 08:44:10.222129+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (21, 'ledger', 24, 'payment.captured', '37642ffb-7f6e-49f2-b229-cd0043940a07', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:10.26473+00', NULL, NULL, '2027-01-01 08:44:10.25377+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (21, 'accounting', 24, 'payment.captured', '37642ffb-7f6e-49f2-b229-cd0043940a07', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:10.267911+00', NULL, NULL, '2027-01-01 08:44:10.25377+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (21, 'bookings', 24, 'payment.captured', '37642ffb-7f6e-49f2-b229-cd0043940a07', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:10.269951+00', NULL, NULL, '2027-01-01 08:44:10.25377+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (21, 'notifications', 24, 'payment.captured', '37642ffb-7f6e-49f2-b229-cd0043940a07', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:10.267208+00', NULL, NULL, '2027-01-01 08:44:10.25377+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (22, 'audit', 25, 'booking.created', 'a311b3c4-8610-4279-8177-415bbc61a1cb', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:10.955661+00', NULL, NULL, '2027-01-01 08:44:10.941716+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (22, 'notifications', 25, 'booking.created', 'a311b3c4-8610-4279-8177-415bbc61a1cb', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:10.95687+00', NULL, NULL, '2027-01-01 08:44:10.941716+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (23, 'payments', 26, 'booking.approved', 'a311b3c4-8610-4279-8177-415bbc61a1cb', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:11.670795+00', NULL, NULL, '2027-01-01 08:44:11.658811+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (24, 'audit', 27, 'payment.created', 'a311b3c4-8610-4279-8177-415bbc61a1cb', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:11.699131+00', NULL, NULL, '2027-01-01 08:44:11.678773+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (25, 'stripe', 28, 'stripe.intent.create', 'a311b3c4-8610-4279-8177-415bbc61a1cb', 'delivered', 2, true, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:11.718526+00', NULL, NULL, '2027-01-01 08:44:11.683787+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (26, 'audit', 30, 'payment.intent.created', 'a311b3c4-8610-4279-8177-415bbc61a1cb', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:11.738157+00', NULL, NULL, '2027-01-01 08:44:11.728356+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (26, 'bookings', 30, 'payment.intent.created', 'a311b3c4-8610-4279-8177-415bbc61a1cb', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:11.743021+00', NULL, NULL, '2027-01-01 08:44:11.728356+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (28, 'notifications', 32, 'payment.captured', 'a311b3c4-8610-4279-8177-415bbc61a1cb', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:13.100751+00', NULL, NULL, '2027-01-01 08:44:13.091041+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (28, 'bookings', 32, 'payment.captured', 'a311b3c4-8610-4279-8177-415bbc61a1cb', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:13.101772+00', NULL, NULL, '2027-01-01 08:44:13.091041+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (28, 'accounting', 32, 'payment.captured', 'a311b3c4-8610-4279-8177-415bbc61a1cb', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:13.10203+00', NULL, NULL, '2027-01-01 08:44:13.091041+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (28, 'ledger', 32, 'payment.captured', 'a311b3c4-8610-4279-8177-415bbc61a1cb', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:13.108221+00', NULL, NULL, '2027-01-01 08:44:13.091041+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (33, 'audit', 38, 'payment.created', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:15.301875+00', NULL, NULL, '2027-01-01 08:44:15.288369+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (34, 'stripe', 39, 'stripe.intent.create', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'delivered', 2, true, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:15.310987+00', NULL, NULL, '2027-01-01 08:44:15.28996+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (36, 'payments', 42, 'webhook.stripe.received', 'pi_2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:16.697948+00', NULL, NULL, '2027-01-01 08:44:16.69151+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (39, 'ledger', 45, 'payment.refund.reserved', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:17.440292+00', NULL, NULL, '2027-01-01 08:44:17.429723+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (38, 'stripe', 44, 'stripe.refund.create', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'delivered', 2, true, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:17.471911+00', NULL, NULL, '2027-01-01 08:44:17.417942+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (40, 'ledger', 47, 'payment.refunded', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:17.500774+00', NULL, NULL, '2027-01-01 08:44:17.484422+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (47, 'notifications', 54, 'booking.cancelled', '37642ffb-7f6e-49f2-b229-cd0043940a07', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:19.594839+00', NULL, NULL, '2027-01-01 08:44:19.585824+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (47, 'payments', 54, 'booking.cancelled', '37642ffb-7f6e-49f2-b229-cd0043940a07', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:19.598894+00', NULL, NULL, '2027-01-01 08:44:19.585824+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (47, 'ledger', 54, 'booking.cancelled', '37642ffb-7f6e-49f2-b229-cd0043940a07', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:19.599468+00', NULL, NULL, '2027-01-01 08:44:19.585824+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (47, 'calendar', 54, 'booking.cancelled', '37642ffb-7f6e-49f2-b229-cd0043940a07', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:19.601672+00', NULL, NULL, '2027-01-01 08:44:19.585824+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (51, 'payments', 58, 'booking.approved', 'ac2b1b99-25b6-4d59-b12a-b5d8f80e183f', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:21.032507+00', NULL, NULL, '2027-01-01 08:44:21.024181+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (51, 'calendar', 58, 'booking.approved', 'ac2b1b99-25b6-4d59-b12a-b5d8f80e183f', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:21.034516+00', NULL, NULL, '2027-01-01 08:44:21.024181+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (51, 'notifications', 58, 'booking.approved', 'ac2b1b99-25b6-4d59-b12a-b5d8f80e183f', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:21.03831+00', NULL, NULL, '2027-01-01 08:44:21.024181+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (52, 'audit', 59, 'payment.created', 'ac2b1b99-25b6-4d59-b12a-b5d8f80e183f', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:21.057371+00', NULL, NULL, '2027-01-01 08:44:21.044282+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (54, 'payments', 61, 'webhook.stripe.received', 'pi_d08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:22.4438+00', NULL, NULL, '2027-01-01 08:44:22.436566+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (53, 'stripe', 60, 'stripe.intent.create', 'ac2b1b99-25b6-4d59-b12a-b5d8f80e183f', 'discarded', 5, true, 2, 0, NULL, true, 'com.stripe.exception.ApiException: Outage', '2027-01-01 08:44:21.143299+00', '2027-01-01 08:44:25.179182+00', 'done by hand', NULL, '2027-01-01 08:44:21.045324+00', '65f2dee24d58', NULL, '2027-01-01 08:44:21.076344+00', NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (57, 'calendar', 64, 'booking.approved', '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:26.630493+00', NULL, NULL, '2027-01-01 08:44:26.623415+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (57, 'payments', 64, 'booking.approved', '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:26.632437+00', NULL, NULL, '2027-01-01 08:44:26.623415+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (57, 'notifications', 64, 'booking.approved', '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:26.635048+00', NULL, NULL, '2027-01-01 08:44:26.623415+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (63, 'payments', 71, 'webhook.stripe.received', 'pi_00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:28.751106+00', NULL, NULL, '2027-01-01 08:44:28.745035+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (23, 'notifications', 26, 'booking.approved', 'a311b3c4-8610-4279-8177-415bbc61a1cb', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:11.671446+00', NULL, NULL, '2027-01-01 08:44:11.658811+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (27, 'payments', 31, 'webhook.stripe.received', 'pi_a311b3c4-8610-4279-8177-415bbc61a1cb', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:13.081373+00', NULL, NULL, '2027-01-01 08:44:13.071444+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (64, 'stripe', 72, 'stripe.intent.check', NULL, 'discarded', 5, true, 2, 0, NULL, true, 'com.stripe.exception.ApiException: Outage', '2027-01-01 08:44:28.940995+00', '2027-01-01 08:44:31.456505+00', 'done by hand', NULL, '2027-01-01 08:44:28.764837+00', '65f2dee24d58', NULL, '2027-01-01 08:44:28.828349+00', NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (23, 'calendar', 26, 'booking.approved', 'a311b3c4-8610-4279-8177-415bbc61a1cb', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:11.674742+00', NULL, NULL, '2027-01-01 08:44:11.658811+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (29, 'stripe', 33, 'stripe.refund.create', 'a311b3c4-8610-4279-8177-415bbc61a1cb', 'delivered', 2, true, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:13.954811+00', NULL, NULL, '2027-01-01 08:44:13.812499+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (30, 'bookings', 35, 'payment.refunded', 'a311b3c4-8610-4279-8177-415bbc61a1cb', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:13.979728+00', NULL, NULL, '2027-01-01 08:44:13.970785+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (30, 'accounting', 35, 'payment.refunded', 'a311b3c4-8610-4279-8177-415bbc61a1cb', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:13.980056+00', NULL, NULL, '2027-01-01 08:44:13.970785+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (30, 'notifications', 35, 'payment.refunded', 'a311b3c4-8610-4279-8177-415bbc61a1cb', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:13.982611+00', NULL, NULL, '2027-01-01 08:44:13.970785+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (30, 'ledger', 35, 'payment.refunded', 'a311b3c4-8610-4279-8177-415bbc61a1cb', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:13.986263+00', NULL, NULL, '2027-01-01 08:44:13.970785+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (31, 'audit', 36, 'booking.created', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:14.554215+00', NULL, NULL, '2027-01-01 08:44:14.544762+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (31, 'notifications', 36, 'booking.created', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:14.556329+00', NULL, NULL, '2027-01-01 08:44:14.544762+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (32, 'calendar', 37, 'booking.approved', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:15.27445+00', NULL, NULL, '2027-01-01 08:44:15.268803+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (32, 'payments', 37, 'booking.approved', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:15.279232+00', NULL, NULL, '2027-01-01 08:44:15.268803+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (32, 'notifications', 37, 'booking.approved', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:15.280885+00', NULL, NULL, '2027-01-01 08:44:15.268803+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (35, 'bookings', 41, 'payment.intent.created', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:15.327076+00', NULL, NULL, '2027-01-01 08:44:15.320919+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (35, 'audit', 41, 'payment.intent.created', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:15.331083+00', NULL, NULL, '2027-01-01 08:44:15.320919+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (37, 'accounting', 43, 'payment.captured', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:16.719678+00', NULL, NULL, '2027-01-01 08:44:16.707403+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (37, 'bookings', 43, 'payment.captured', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:16.720491+00', NULL, NULL, '2027-01-01 08:44:16.707403+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (37, 'ledger', 43, 'payment.captured', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:16.720646+00', NULL, NULL, '2027-01-01 08:44:16.707403+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (37, 'notifications', 43, 'payment.captured', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:16.721097+00', NULL, NULL, '2027-01-01 08:44:16.707403+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (40, 'accounting', 47, 'payment.refunded', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:17.495934+00', NULL, NULL, '2027-01-01 08:44:17.484422+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (42, 'payments', 49, 'webhook.stripe.received', 'pi_2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:18.159375+00', NULL, NULL, '2027-01-01 08:44:18.152272+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (44, 'calendar', 51, 'booking.cancelled', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:18.878263+00', NULL, NULL, '2027-01-01 08:44:18.868801+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (44, 'payments', 51, 'booking.cancelled', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:18.878864+00', NULL, NULL, '2027-01-01 08:44:18.868801+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (44, 'notifications', 51, 'booking.cancelled', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:18.878955+00', NULL, NULL, '2027-01-01 08:44:18.868801+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (44, 'ledger', 51, 'booking.cancelled', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:18.880258+00', NULL, NULL, '2027-01-01 08:44:18.868801+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (46, 'ledger', 53, 'payment.refund.reserved', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:18.92148+00', NULL, NULL, '2027-01-01 08:44:18.908587+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (49, 'ledger', 56, 'payment.refund.reserved', '37642ffb-7f6e-49f2-b229-cd0043940a07', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:19.631203+00', NULL, NULL, '2027-01-01 08:44:19.623831+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (45, 'stripe', 52, 'stripe.refund.create', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'discarded', 5, true, 2, 0, NULL, true, 'com.stripe.exception.ApiException: Outage', '2027-01-01 08:44:19.048894+00', '2027-01-01 08:44:25.179182+00', 'done by hand', NULL, '2027-01-01 08:44:18.895141+00', '65f2dee24d58', NULL, '2027-01-01 08:44:18.958024+00', NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (48, 'stripe', 55, 'stripe.refund.create', '37642ffb-7f6e-49f2-b229-cd0043940a07', 'discarded', 5, true, 2, 0, NULL, true, 'com.stripe.exception.ApiException: Outage', '2027-01-01 08:44:19.717262+00', '2027-01-01 08:44:25.179182+00', 'done by hand', NULL, '2027-01-01 08:44:19.617341+00', '65f2dee24d58', NULL, '2027-01-01 08:44:19.643238+00', NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (56, 'audit', 63, 'booking.created', '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:25.913168+00', NULL, NULL, '2027-01-01 08:44:25.901094+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (56, 'notifications', 63, 'booking.created', '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:25.914714+00', NULL, NULL, '2027-01-01 08:44:25.901094+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (58, 'audit', 65, 'payment.created', '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:26.653326+00', NULL, NULL, '2027-01-01 08:44:26.639951+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (59, 'stripe', 66, 'stripe.intent.create', '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'delivered', 2, true, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:26.662502+00', NULL, NULL, '2027-01-01 08:44:26.640407+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (60, 'bookings', 68, 'payment.intent.created', '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:26.675992+00', NULL, NULL, '2027-01-01 08:44:26.669348+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (60, 'audit', 68, 'payment.intent.created', '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:26.679313+00', NULL, NULL, '2027-01-01 08:44:26.669348+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (61, 'payments', 69, 'webhook.stripe.received', 'pi_00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:28.041726+00', NULL, NULL, '2027-01-01 08:44:28.034044+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (62, 'notifications', 70, 'payment.captured', '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:28.060005+00', NULL, NULL, '2027-01-01 08:44:28.053175+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (62, 'accounting', 70, 'payment.captured', '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:28.061887+00', NULL, NULL, '2027-01-01 08:44:28.053175+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (62, 'ledger', 70, 'payment.captured', '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:28.062047+00', NULL, NULL, '2027-01-01 08:44:28.053175+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (62, 'bookings', 70, 'payment.captured', '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:28.064206+00', NULL, NULL, '2027-01-01 08:44:28.053175+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (67, 'notifications', 76, 'booking.created', '2941f9c9-71ea-4558-9c72-0ff63e84d9cf', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:32.218326+00', NULL, NULL, '2027-01-01 08:44:32.213491+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (67, 'audit', 76, 'booking.created', '2941f9c9-71ea-4558-9c72-0ff63e84d9cf', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:32.220588+00', NULL, NULL, '2027-01-01 08:44:32.213491+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (69, 'notifications', 82, 'booking.created', '4299e80e-e5d4-4cd4-8416-91c5f66f96d4', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:37.131181+00', NULL, NULL, '2027-01-01 08:44:37.126394+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (40, 'bookings', 47, 'payment.refunded', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:17.494277+00', NULL, NULL, '2027-01-01 08:44:17.484422+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (40, 'notifications', 47, 'payment.refunded', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:17.496949+00', NULL, NULL, '2027-01-01 08:44:17.484422+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (41, 'ledger', 48, 'payment.refund.reserved', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:17.500774+00', NULL, NULL, '2027-01-01 08:44:17.484521+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (43, 'notifications', 50, 'payment.refund.reversed', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:18.188733+00', NULL, NULL, '2027-01-01 08:44:18.173478+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (43, 'bookings', 50, 'payment.refund.reversed', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:18.189107+00', NULL, NULL, '2027-01-01 08:44:18.173478+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (43, 'ledger', 50, 'payment.refund.reversed', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:18.18927+00', NULL, NULL, '2027-01-01 08:44:18.173478+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (43, 'accounting', 50, 'payment.refund.reversed', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:18.194434+00', NULL, NULL, '2027-01-01 08:44:18.173478+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (50, 'notifications', 57, 'booking.created', 'ac2b1b99-25b6-4d59-b12a-b5d8f80e183f', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:20.31672+00', NULL, NULL, '2027-01-01 08:44:20.303742+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (50, 'audit', 57, 'booking.created', 'ac2b1b99-25b6-4d59-b12a-b5d8f80e183f', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:20.319082+00', NULL, NULL, '2027-01-01 08:44:20.303742+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (55, 'bookings', 62, 'payment.refunded', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:22.463118+00', NULL, NULL, '2027-01-01 08:44:22.455819+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (55, 'accounting', 62, 'payment.refunded', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:22.463162+00', NULL, NULL, '2027-01-01 08:44:22.455819+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (55, 'notifications', 62, 'payment.refunded', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:22.463988+00', NULL, NULL, '2027-01-01 08:44:22.455819+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (55, 'ledger', 62, 'payment.refunded', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:22.466133+00', NULL, NULL, '2027-01-01 08:44:22.455819+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (65, 'audit', 74, 'payment.disputed', '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:28.793543+00', NULL, NULL, '2027-01-01 08:44:28.780667+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (68, 'calendar', 77, 'booking.approved', '2941f9c9-71ea-4558-9c72-0ff63e84d9cf', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:32.943359+00', NULL, NULL, '2027-01-01 08:44:32.932593+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (68, 'notifications', 77, 'booking.approved', '2941f9c9-71ea-4558-9c72-0ff63e84d9cf', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:32.953709+00', NULL, NULL, '2027-01-01 08:44:32.932593+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (68, 'payments', 77, 'booking.approved', '2941f9c9-71ea-4558-9c72-0ff63e84d9cf', 'discarded', 3, false, 2, 0, NULL, true, 'org.postgresql.util.PSQLException: ERROR: No room', '2027-01-01 08:44:33.041312+00', '2027-01-01 08:44:36.348953+00', 'done by hand', NULL, '2027-01-01 08:44:32.932593+00', 'e53e9f2a6447', NULL, '2027-01-01 08:44:32.970758+00', NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (75, 'notifications', 89, 'payment.captured', '4299e80e-e5d4-4cd4-8416-91c5f66f96d4', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:39.289307+00', NULL, NULL, '2027-01-01 08:44:39.280064+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (75, 'accounting', 89, 'payment.captured', '4299e80e-e5d4-4cd4-8416-91c5f66f96d4', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:39.291251+00', NULL, NULL, '2027-01-01 08:44:39.280064+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (75, 'bookings', 89, 'payment.captured', '4299e80e-e5d4-4cd4-8416-91c5f66f96d4', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:39.317418+00', NULL, NULL, '2027-01-01 08:44:39.280064+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (75, 'ledger', 89, 'payment.captured', '4299e80e-e5d4-4cd4-8416-91c5f66f96d4', 'discarded', 3, false, 2, 0, NULL, true, 'org.postgresql.util.PSQLException: ERROR: No room', '2027-01-01 08:44:39.415094+00', '2027-01-01 08:44:41.974088+00', 'done by hand', NULL, '2027-01-01 08:44:39.280064+00', 'e69a41499fb0', NULL, '2027-01-01 08:44:39.343083+00', NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (65, 'notifications', 74, 'payment.disputed', '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:28.787893+00', NULL, NULL, '2027-01-01 08:44:28.780667+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (66, 'notifications', 75, 'payment.dispute.closed', '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:28.787893+00', NULL, NULL, '2027-01-01 08:44:28.780765+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (65, 'ledger', 74, 'payment.disputed', '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:28.788555+00', NULL, NULL, '2027-01-01 08:44:28.780667+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (66, 'ledger', 75, 'payment.dispute.closed', '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:28.788555+00', NULL, NULL, '2027-01-01 08:44:28.780765+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (65, 'accounting', 74, 'payment.disputed', '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:28.789891+00', NULL, NULL, '2027-01-01 08:44:28.780667+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (66, 'accounting', 75, 'payment.dispute.closed', '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:28.789891+00', NULL, NULL, '2027-01-01 08:44:28.780765+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (66, 'audit', 75, 'payment.dispute.closed', '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:28.793543+00', NULL, NULL, '2027-01-01 08:44:28.780765+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (70, 'notifications', 83, 'booking.approved', '4299e80e-e5d4-4cd4-8416-91c5f66f96d4', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:37.8587+00', NULL, NULL, '2027-01-01 08:44:37.851527+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (70, 'payments', 83, 'booking.approved', '4299e80e-e5d4-4cd4-8416-91c5f66f96d4', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:37.860042+00', NULL, NULL, '2027-01-01 08:44:37.851527+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (70, 'calendar', 83, 'booking.approved', '4299e80e-e5d4-4cd4-8416-91c5f66f96d4', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:37.862651+00', NULL, NULL, '2027-01-01 08:44:37.851527+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (73, 'bookings', 87, 'payment.intent.created', '4299e80e-e5d4-4cd4-8416-91c5f66f96d4', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:37.894626+00', NULL, NULL, '2027-01-01 08:44:37.889822+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (73, 'audit', 87, 'payment.intent.created', '4299e80e-e5d4-4cd4-8416-91c5f66f96d4', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:37.896029+00', NULL, NULL, '2027-01-01 08:44:37.889822+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (69, 'audit', 82, 'booking.created', '4299e80e-e5d4-4cd4-8416-91c5f66f96d4', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:37.131967+00', NULL, NULL, '2027-01-01 08:44:37.126394+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (71, 'audit', 84, 'payment.created', '4299e80e-e5d4-4cd4-8416-91c5f66f96d4', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:37.875387+00', NULL, NULL, '2027-01-01 08:44:37.865824+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (72, 'stripe', 85, 'stripe.intent.create', '4299e80e-e5d4-4cd4-8416-91c5f66f96d4', 'delivered', 2, true, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:37.882164+00', NULL, NULL, '2027-01-01 08:44:37.866328+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_deliveries VALUES (74, 'payments', 88, 'webhook.stripe.received', 'pi_4299e80e-e5d4-4cd4-8416-91c5f66f96d4', 'delivered', 1, false, 1, 0, NULL, false, NULL, NULL, '2027-01-01 08:44:39.268453+00', NULL, NULL, '2027-01-01 08:44:39.262161+00', NULL, NULL, NULL, NULL, NULL, NULL, 0, false, false);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (1, 'evt_live_01a2d06b99289aea9e12a7fc7e5282f5', 'booking.created', 1, '66fe4147-18de-4624-a4f1-f022c4a10e1b', 'a', 'evt_live_01a2d06b99289aea9e12a7fc7e5282f5', NULL, '2027-01-01 08:44:02.267237+00', '{"bookingId":"66fe4147-18de-4624-a4f1-f022c4a10e1b","tenantId":"a","resourceId":"sale","email":"booker@example.com","start":"2099-03-01T10:00:00Z","end":"2099-03-01T11:00:00Z","price":{"minor":100000,"currency":"NOK"}}', false, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (2, 'evt_live_01a2d06b9c661036f8098c55b30381c5', 'booking.approved', 1, '66fe4147-18de-4624-a4f1-f022c4a10e1b', 'a', 'evt_live_01a2d06b9c661036f8098c55b30381c5', NULL, '2027-01-01 08:44:03.064033+00', '{"bookingId":"66fe4147-18de-4624-a4f1-f022c4a10e1b","tenantId":"a","resourceId":"sale","start":"2099-03-01T10:00:00Z","end":"2099-03-01T11:00:00Z","price":{"minor":100000,"currency":"NOK"},"provider":"STRIPE"}', false, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (3, 'evt_live_01a2d06b9d253c6e64638d0f7b84d2d8', 'payment.created', 1, '66fe4147-18de-4624-a4f1-f022c4a10e1b', 'a', 'evt_live_01a2d06b9c661036f8098c55b30381c5', 'evt_live_01a2d06b9c661036f8098c55b30381c5', '2027-01-01 08:44:03.253745+00', '{"bookingId":"66fe4147-18de-4624-a4f1-f022c4a10e1b","tenantId":"a","paymentId":"54e98218-508d-4a2f-8d86-55f2dd6043da","provider":"STRIPE","amount":{"minor":100000,"currency":"NOK"}}', false, NULL, NULL, NULL, '{54e98218-508d-4a2f-8d86-55f2dd6043da}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (4, 'evt_live_01a2d06b9d2f0a09ece74287dab4ef6b', 'stripe.intent.create', 1, '66fe4147-18de-4624-a4f1-f022c4a10e1b', 'a', 'evt_live_01a2d06b9c661036f8098c55b30381c5', 'evt_live_01a2d06b9c661036f8098c55b30381c5', '2027-01-01 08:44:03.256103+00', '{"bookingId":"66fe4147-18de-4624-a4f1-f022c4a10e1b","tenantId":"a","paymentId":"54e98218-508d-4a2f-8d86-55f2dd6043da","amount":{"minor":100000,"currency":"NOK"}}', true, NULL, NULL, NULL, '{54e98218-508d-4a2f-8d86-55f2dd6043da}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (5, 'evt_live_01a2d06b9ed1e9795a1c36821e1d40f5', 'stripe.intent.check', 1, NULL, 'a', 'evt_live_01a2d06b9c661036f8098c55b30381c5', 'evt_live_01a2d06b9d2f0a09ece74287dab4ef6b', '2027-01-01 08:44:03.671931+00', '{"bookingId":"66fe4147-18de-4624-a4f1-f022c4a10e1b","tenantId":"a","paymentId":"54e98218-508d-4a2f-8d86-55f2dd6043da","round":0}', true, '2027-01-01 08:59:03.664331+00', NULL, NULL, '{66fe4147-18de-4624-a4f1-f022c4a10e1b,54e98218-508d-4a2f-8d86-55f2dd6043da}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (6, 'evt_live_01a2d06b9ee177529cdf14afc145abfb', 'payment.intent.created', 1, '66fe4147-18de-4624-a4f1-f022c4a10e1b', 'a', 'evt_live_01a2d06b9c661036f8098c55b30381c5', 'evt_live_01a2d06b9d2f0a09ece74287dab4ef6b', '2027-01-01 08:44:03.696294+00', '{"bookingId":"66fe4147-18de-4624-a4f1-f022c4a10e1b","tenantId":"a","paymentId":"54e98218-508d-4a2f-8d86-55f2dd6043da","provider":"STRIPE","intentId":"pi_66fe4147-18de-4624-a4f1-f022c4a10e1b"}', false, NULL, NULL, NULL, '{54e98218-508d-4a2f-8d86-55f2dd6043da,pi_66fe4147-18de-4624-a4f1-f022c4a10e1b}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (7, 'evt_live_01a2d06ba21334f44196831de29ebe6b', 'webhook.stripe.received', 1, 'pi_66fe4147-18de-4624-a4f1-f022c4a10e1b', NULL, 'evt_live_01a2d06ba21334f44196831de29ebe6b', NULL, '2027-01-01 08:44:04.504604+00', '{"stripeEventId":"evt_86fa1085f3454dce85832c7e671fa54d","type":"payment_intent.succeeded","intentId":"pi_66fe4147-18de-4624-a4f1-f022c4a10e1b","body":"{\"id\": \"evt_86fa1085f3454dce85832c7e671fa54d\", \"type\": \"payment_intent.succeeded\", \"livemode\": true, \"data\": {\"object\": {\"id\": \"pi_66fe4147-18de-4624-a4f1-f022c4a10e1b\", \"amount_received\": 100000, \"currency\": \"nok\"}}}"}', false, NULL, NULL, NULL, '{evt_86fa1085f3454dce85832c7e671fa54d}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (8, 'evt_live_01a2d06ba2355f24a9fae066db610852', 'payment.captured', 1, '66fe4147-18de-4624-a4f1-f022c4a10e1b', 'a', 'evt_live_01a2d06ba21334f44196831de29ebe6b', 'evt_live_01a2d06ba21334f44196831de29ebe6b', '2027-01-01 08:44:04.541916+00', '{"bookingId":"66fe4147-18de-4624-a4f1-f022c4a10e1b","tenantId":"a","paymentId":"54e98218-508d-4a2f-8d86-55f2dd6043da","provider":"STRIPE","intentId":"pi_66fe4147-18de-4624-a4f1-f022c4a10e1b","amount":{"minor":100000,"currency":"NOK"},"expected":{"minor":100000,"currency":"NOK"},"total":null,"suspense":"NONE"}', false, NULL, NULL, NULL, '{54e98218-508d-4a2f-8d86-55f2dd6043da,pi_66fe4147-18de-4624-a4f1-f022c4a10e1b}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (9, 'evt_live_01a2d06ba4ebfb6f4f6d01012a629a8d', 'booking.created', 1, 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'a', 'evt_live_01a2d06ba4ebfb6f4f6d01012a629a8d', NULL, '2027-01-01 08:44:05.232174+00', '{"bookingId":"d08473c5-692b-40c4-b171-a4c3fb5bbeb2","tenantId":"a","resourceId":"refunded-in-dashboard","email":"booker@example.com","start":"2099-03-01T10:00:00Z","end":"2099-03-01T11:00:00Z","price":{"minor":45000,"currency":"NOK"}}', false, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (10, 'evt_live_01a2d06ba7c1e1f6bdb97e0d20305c4c', 'booking.approved', 1, 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'a', 'evt_live_01a2d06ba7c1e1f6bdb97e0d20305c4c', NULL, '2027-01-01 08:44:05.956767+00', '{"bookingId":"d08473c5-692b-40c4-b171-a4c3fb5bbeb2","tenantId":"a","resourceId":"refunded-in-dashboard","start":"2099-03-01T10:00:00Z","end":"2099-03-01T11:00:00Z","price":{"minor":45000,"currency":"NOK"},"provider":"STRIPE"}', false, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (11, 'evt_live_01a2d06ba7d7af9b0f3d0c56868e1b4c', 'payment.created', 1, 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'a', 'evt_live_01a2d06ba7c1e1f6bdb97e0d20305c4c', 'evt_live_01a2d06ba7c1e1f6bdb97e0d20305c4c', '2027-01-01 08:44:05.97707+00', '{"bookingId":"d08473c5-692b-40c4-b171-a4c3fb5bbeb2","tenantId":"a","paymentId":"263f475b-86d6-4786-acc4-2b6e2f2b5e6b","provider":"STRIPE","amount":{"minor":45000,"currency":"NOK"}}', false, NULL, NULL, NULL, '{263f475b-86d6-4786-acc4-2b6e2f2b5e6b}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (12, 'evt_live_01a2d06ba7d825d2fc5fb823b147f196', 'stripe.intent.create', 1, 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'a', 'evt_live_01a2d06ba7c1e1f6bdb97e0d20305c4c', 'evt_live_01a2d06ba7c1e1f6bdb97e0d20305c4c', '2027-01-01 08:44:05.980824+00', '{"bookingId":"d08473c5-692b-40c4-b171-a4c3fb5bbeb2","tenantId":"a","paymentId":"263f475b-86d6-4786-acc4-2b6e2f2b5e6b","amount":{"minor":45000,"currency":"NOK"}}', true, NULL, NULL, NULL, '{263f475b-86d6-4786-acc4-2b6e2f2b5e6b}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (13, 'evt_live_01a2d06ba7fab2eed674f09e877ee9c7', 'stripe.intent.check', 1, NULL, 'a', 'evt_live_01a2d06ba7c1e1f6bdb97e0d20305c4c', 'evt_live_01a2d06ba7d825d2fc5fb823b147f196', '2027-01-01 08:44:06.012086+00', '{"bookingId":"d08473c5-692b-40c4-b171-a4c3fb5bbeb2","tenantId":"a","paymentId":"263f475b-86d6-4786-acc4-2b6e2f2b5e6b","round":0}', true, '2027-01-01 08:59:06.010694+00', NULL, NULL, '{d08473c5-692b-40c4-b171-a4c3fb5bbeb2,263f475b-86d6-4786-acc4-2b6e2f2b5e6b}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (14, 'evt_live_01a2d06ba7fd34fd84e51e1be9f6c155', 'payment.intent.created', 1, 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'a', 'evt_live_01a2d06ba7c1e1f6bdb97e0d20305c4c', 'evt_live_01a2d06ba7d825d2fc5fb823b147f196', '2027-01-01 08:44:06.014979+00', '{"bookingId":"d08473c5-692b-40c4-b171-a4c3fb5bbeb2","tenantId":"a","paymentId":"263f475b-86d6-4786-acc4-2b6e2f2b5e6b","provider":"STRIPE","intentId":"pi_d08473c5-692b-40c4-b171-a4c3fb5bbeb2"}', false, NULL, NULL, NULL, '{263f475b-86d6-4786-acc4-2b6e2f2b5e6b,pi_d08473c5-692b-40c4-b171-a4c3fb5bbeb2}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (15, 'evt_live_01a2d06bad4754ebc582a801c5641fbb', 'webhook.stripe.received', 1, 'pi_d08473c5-692b-40c4-b171-a4c3fb5bbeb2', NULL, 'evt_live_01a2d06bad4754ebc582a801c5641fbb', NULL, '2027-01-01 08:44:07.368759+00', '{"stripeEventId":"evt_699913b2b50449bc9e9860b293a7b5a4","type":"payment_intent.succeeded","intentId":"pi_d08473c5-692b-40c4-b171-a4c3fb5bbeb2","body":"{\"id\": \"evt_699913b2b50449bc9e9860b293a7b5a4\", \"type\": \"payment_intent.succeeded\", \"livemode\": true, \"data\": {\"object\": {\"id\": \"pi_d08473c5-692b-40c4-b171-a4c3fb5bbeb2\", \"amount_received\": 45000, \"currency\": \"nok\"}}}"}', false, NULL, NULL, NULL, '{evt_699913b2b50449bc9e9860b293a7b5a4}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (17, 'evt_live_01a2d06bb0134fd002fdeb7c2fdb9107', 'booking.created', 1, '37642ffb-7f6e-49f2-b229-cd0043940a07', 'a', 'evt_live_01a2d06bb0134fd002fdeb7c2fdb9107', NULL, '2027-01-01 08:44:08.086051+00', '{"bookingId":"37642ffb-7f6e-49f2-b229-cd0043940a07","tenantId":"a","resourceId":"never-refunded","email":"booker@example.com","start":"2099-03-01T10:00:00Z","end":"2099-03-01T11:00:00Z","price":{"minor":45000,"currency":"NOK"}}', false, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (16, 'evt_live_01a2d06bad593b7583b6e68d4352365a', 'payment.captured', 1, 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'a', 'evt_live_01a2d06bad4754ebc582a801c5641fbb', 'evt_live_01a2d06bad4754ebc582a801c5641fbb', '2027-01-01 08:44:07.388419+00', '{"bookingId":"d08473c5-692b-40c4-b171-a4c3fb5bbeb2","tenantId":"a","paymentId":"263f475b-86d6-4786-acc4-2b6e2f2b5e6b","provider":"STRIPE","intentId":"pi_d08473c5-692b-40c4-b171-a4c3fb5bbeb2","amount":{"minor":45000,"currency":"NOK"},"expected":{"minor":45000,"currency":"NOK"},"total":null,"suspense":"NONE"}', false, NULL, NULL, NULL, '{263f475b-86d6-4786-acc4-2b6e2f2b5e6b,pi_d08473c5-692b-40c4-b171-a4c3fb5bbeb2}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (18, 'evt_live_01a2d06bb2e7347f6b482ea62c1aa6dc', 'booking.approved', 1, '37642ffb-7f6e-49f2-b229-cd0043940a07', 'a', 'evt_live_01a2d06bb2e7347f6b482ea62c1aa6dc', NULL, '2027-01-01 08:44:08.81069+00', '{"bookingId":"37642ffb-7f6e-49f2-b229-cd0043940a07","tenantId":"a","resourceId":"never-refunded","start":"2099-03-01T10:00:00Z","end":"2099-03-01T11:00:00Z","price":{"minor":45000,"currency":"NOK"},"provider":"STRIPE"}', false, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (21, 'evt_live_01a2d06bb3246ffe2c38bca8d8fdbcc2', 'stripe.intent.check', 1, NULL, 'a', 'evt_live_01a2d06bb2e7347f6b482ea62c1aa6dc', 'evt_live_01a2d06bb300a3ac3e326acaca123e8f', '2027-01-01 08:44:08.869626+00', '{"bookingId":"37642ffb-7f6e-49f2-b229-cd0043940a07","tenantId":"a","paymentId":"9b34ac77-c227-4a4e-8dd5-29a96a2018a2","round":0}', true, '2027-01-01 08:59:08.867757+00', NULL, NULL, '{37642ffb-7f6e-49f2-b229-cd0043940a07,9b34ac77-c227-4a4e-8dd5-29a96a2018a2}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (22, 'evt_live_01a2d06bb32765a2b25144c170a6cba1', 'payment.intent.created', 1, '37642ffb-7f6e-49f2-b229-cd0043940a07', 'a', 'evt_live_01a2d06bb2e7347f6b482ea62c1aa6dc', 'evt_live_01a2d06bb300a3ac3e326acaca123e8f', '2027-01-01 08:44:08.875823+00', '{"bookingId":"37642ffb-7f6e-49f2-b229-cd0043940a07","tenantId":"a","paymentId":"9b34ac77-c227-4a4e-8dd5-29a96a2018a2","provider":"STRIPE","intentId":"pi_37642ffb-7f6e-49f2-b229-cd0043940a07"}', false, NULL, NULL, NULL, '{9b34ac77-c227-4a4e-8dd5-29a96a2018a2,pi_37642ffb-7f6e-49f2-b229-cd0043940a07}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (26, 'evt_live_01a2d06bbe088eb414c7a8ee6ec832d8', 'booking.approved', 1, 'a311b3c4-8610-4279-8177-415bbc61a1cb', 'a', 'evt_live_01a2d06bbe088eb414c7a8ee6ec832d8', NULL, '2027-01-01 08:44:11.658811+00', '{"bookingId":"a311b3c4-8610-4279-8177-415bbc61a1cb","tenantId":"a","resourceId":"returned","start":"2099-03-01T10:00:00Z","end":"2099-03-01T11:00:00Z","price":{"minor":45000,"currency":"NOK"},"provider":"STRIPE"}', false, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (31, 'evt_live_01a2d06bc38ef42e32f36dbd526ac92b', 'webhook.stripe.received', 1, 'pi_a311b3c4-8610-4279-8177-415bbc61a1cb', NULL, 'evt_live_01a2d06bc38ef42e32f36dbd526ac92b', NULL, '2027-01-01 08:44:13.071444+00', '{"stripeEventId":"evt_258d5bd764bd43deadc919d5e3746cc5","type":"payment_intent.succeeded","intentId":"pi_a311b3c4-8610-4279-8177-415bbc61a1cb","body":"{\"id\": \"evt_258d5bd764bd43deadc919d5e3746cc5\", \"type\": \"payment_intent.succeeded\", \"livemode\": true, \"data\": {\"object\": {\"id\": \"pi_a311b3c4-8610-4279-8177-415bbc61a1cb\", \"amount_received\": 30000, \"currency\": \"nok\"}}}"}', false, NULL, NULL, NULL, '{evt_258d5bd764bd43deadc919d5e3746cc5}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (32, 'evt_live_01a2d06bc3a01d6a1e05461006357010', 'payment.captured', 1, 'a311b3c4-8610-4279-8177-415bbc61a1cb', 'a', 'evt_live_01a2d06bc38ef42e32f36dbd526ac92b', 'evt_live_01a2d06bc38ef42e32f36dbd526ac92b', '2027-01-01 08:44:13.091041+00', '{"bookingId":"a311b3c4-8610-4279-8177-415bbc61a1cb","tenantId":"a","paymentId":"d0321e6d-6fdc-46b3-90e9-d7e508c2d9a3","provider":"STRIPE","intentId":"pi_a311b3c4-8610-4279-8177-415bbc61a1cb","amount":{"minor":30000,"currency":"NOK"},"expected":{"minor":45000,"currency":"NOK"},"total":null,"suspense":"MISMATCHED"}', false, NULL, NULL, NULL, '{d0321e6d-6fdc-46b3-90e9-d7e508c2d9a3,pi_a311b3c4-8610-4279-8177-415bbc61a1cb}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (33, 'evt_live_01a2d06bc670762fdead5d14848d9d70', 'stripe.refund.create', 1, 'a311b3c4-8610-4279-8177-415bbc61a1cb', 'a', 'evt_live_01a2d06bc670762fdead5d14848d9d70', NULL, '2027-01-01 08:44:13.812499+00', '{"bookingId":"a311b3c4-8610-4279-8177-415bbc61a1cb","tenantId":"a","paymentId":"d0321e6d-6fdc-46b3-90e9-d7e508c2d9a3","refundId":"11425dc2-5e1c-43b5-add8-8cd64c9f15d6","amount":{"minor":30000,"currency":"NOK"}}', true, NULL, NULL, NULL, '{d0321e6d-6fdc-46b3-90e9-d7e508c2d9a3,11425dc2-5e1c-43b5-add8-8cd64c9f15d6}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (34, 'evt_live_01a2d06bc708542f4463f04411972bc0', 'stripe.intent.check', 1, NULL, 'a', 'evt_live_01a2d06bc670762fdead5d14848d9d70', 'evt_live_01a2d06bc670762fdead5d14848d9d70', '2027-01-01 08:44:13.961712+00', '{"bookingId":"a311b3c4-8610-4279-8177-415bbc61a1cb","tenantId":"a","paymentId":"d0321e6d-6fdc-46b3-90e9-d7e508c2d9a3","round":0}', true, '2027-01-01 08:59:13.96046+00', NULL, NULL, '{a311b3c4-8610-4279-8177-415bbc61a1cb,d0321e6d-6fdc-46b3-90e9-d7e508c2d9a3}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (35, 'evt_live_01a2d06bc70ab68c81162e015484ceb3', 'payment.refunded', 1, 'a311b3c4-8610-4279-8177-415bbc61a1cb', 'a', 'evt_live_01a2d06bc670762fdead5d14848d9d70', 'evt_live_01a2d06bc670762fdead5d14848d9d70', '2027-01-01 08:44:13.970785+00', '{"bookingId":"a311b3c4-8610-4279-8177-415bbc61a1cb","tenantId":"a","paymentId":"d0321e6d-6fdc-46b3-90e9-d7e508c2d9a3","provider":"STRIPE","refundId":"re_a311b3c4","amount":{"minor":30000,"currency":"NOK"},"remaining":{"minor":0,"currency":"NOK"},"sequence":1,"suspense":"MISMATCHED"}', false, NULL, NULL, NULL, '{d0321e6d-6fdc-46b3-90e9-d7e508c2d9a3,re_a311b3c4}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (40, 'evt_live_01a2d06bcc53f793d1814eb6387c766f', 'stripe.intent.check', 1, NULL, 'a', 'evt_live_01a2d06bcc216f6b45a3d734ba3b1c2d', 'evt_live_01a2d06bcc3718fb296a1d4bb4f30855', '2027-01-01 08:44:15.316097+00', '{"bookingId":"2011caa6-2d46-42dc-a1ea-385ca5e3e23b","tenantId":"a","paymentId":"8c009545-de43-4b71-90ac-5b4ed52a3eca","round":0}', true, '2027-01-01 08:59:15.314925+00', NULL, NULL, '{2011caa6-2d46-42dc-a1ea-385ca5e3e23b,8c009545-de43-4b71-90ac-5b4ed52a3eca}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (41, 'evt_live_01a2d06bcc56f9ef7c531899372d006d', 'payment.intent.created', 1, '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'a', 'evt_live_01a2d06bcc216f6b45a3d734ba3b1c2d', 'evt_live_01a2d06bcc3718fb296a1d4bb4f30855', '2027-01-01 08:44:15.320919+00', '{"bookingId":"2011caa6-2d46-42dc-a1ea-385ca5e3e23b","tenantId":"a","paymentId":"8c009545-de43-4b71-90ac-5b4ed52a3eca","provider":"STRIPE","intentId":"pi_2011caa6-2d46-42dc-a1ea-385ca5e3e23b"}', false, NULL, NULL, NULL, '{8c009545-de43-4b71-90ac-5b4ed52a3eca,pi_2011caa6-2d46-42dc-a1ea-385ca5e3e23b}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (50, 'evt_live_01a2d06bd77593672e461da54134e313', 'payment.refund.reversed', 1, '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'a', 'evt_live_01a2d06bd767cc70f3b9f21269ab44eb', 'evt_live_01a2d06bd767cc70f3b9f21269ab44eb', '2027-01-01 08:44:18.173478+00', '{"bookingId":"2011caa6-2d46-42dc-a1ea-385ca5e3e23b","tenantId":"a","paymentId":"8c009545-de43-4b71-90ac-5b4ed52a3eca","provider":"STRIPE","refundId":"re_2011caa6","amount":{"minor":20000,"currency":"NOK"},"remaining":{"minor":45000,"currency":"NOK"},"sequence":2,"suspense":"NONE"}', false, NULL, NULL, NULL, '{8c009545-de43-4b71-90ac-5b4ed52a3eca,re_2011caa6}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (51, 'evt_live_01a2d06bda301407447c8182c1eb9ef7', 'booking.cancelled', 1, 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'a', 'evt_live_01a2d06bda301407447c8182c1eb9ef7', NULL, '2027-01-01 08:44:18.868801+00', '{"bookingId":"d08473c5-692b-40c4-b171-a4c3fb5bbeb2","tenantId":"a"}', false, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (55, 'evt_live_01a2d06bdd2022d072bafb13eb68666f', 'stripe.refund.create', 1, '37642ffb-7f6e-49f2-b229-cd0043940a07', 'a', 'evt_live_01a2d06bdcff53c50d3bde5cfabbaca1', 'evt_live_01a2d06bdcff53c50d3bde5cfabbaca1', '2027-01-01 08:44:19.617341+00', '{"bookingId":"37642ffb-7f6e-49f2-b229-cd0043940a07","tenantId":"a","paymentId":"9b34ac77-c227-4a4e-8dd5-29a96a2018a2","refundId":"374a9488-10de-4824-8b68-129ccfbecc51","amount":{"minor":45000,"currency":"NOK"}}', true, NULL, NULL, NULL, '{9b34ac77-c227-4a4e-8dd5-29a96a2018a2,374a9488-10de-4824-8b68-129ccfbecc51}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (19, 'evt_live_01a2d06bb30033205d29e2d09552c110', 'payment.created', 1, '37642ffb-7f6e-49f2-b229-cd0043940a07', 'a', 'evt_live_01a2d06bb2e7347f6b482ea62c1aa6dc', 'evt_live_01a2d06bb2e7347f6b482ea62c1aa6dc', '2027-01-01 08:44:08.836617+00', '{"bookingId":"37642ffb-7f6e-49f2-b229-cd0043940a07","tenantId":"a","paymentId":"9b34ac77-c227-4a4e-8dd5-29a96a2018a2","provider":"STRIPE","amount":{"minor":45000,"currency":"NOK"}}', false, NULL, NULL, NULL, '{9b34ac77-c227-4a4e-8dd5-29a96a2018a2}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (20, 'evt_live_01a2d06bb300a3ac3e326acaca123e8f', 'stripe.intent.create', 1, '37642ffb-7f6e-49f2-b229-cd0043940a07', 'a', 'evt_live_01a2d06bb2e7347f6b482ea62c1aa6dc', 'evt_live_01a2d06bb2e7347f6b482ea62c1aa6dc', '2027-01-01 08:44:08.837835+00', '{"bookingId":"37642ffb-7f6e-49f2-b229-cd0043940a07","tenantId":"a","paymentId":"9b34ac77-c227-4a4e-8dd5-29a96a2018a2","amount":{"minor":45000,"currency":"NOK"}}', true, NULL, NULL, NULL, '{9b34ac77-c227-4a4e-8dd5-29a96a2018a2}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (23, 'evt_live_01a2d06bb86d206f925e79707aaee0a3', 'webhook.stripe.received', 1, 'pi_37642ffb-7f6e-49f2-b229-cd0043940a07', NULL, 'evt_live_01a2d06bb86d206f925e79707aaee0a3', NULL, '2027-01-01 08:44:10.222129+00', '{"stripeEventId":"evt_139ae30a24904b6eba9b5e5711634a9c","type":"payment_intent.succeeded","intentId":"pi_37642ffb-7f6e-49f2-b229-cd0043940a07","body":"{\"id\": \"evt_139ae30a24904b6eba9b5e5711634a9c\", \"type\": \"payment_intent.succeeded\", \"livemode\": true, \"data\": {\"object\": {\"id\": \"pi_37642ffb-7f6e-49f2-b229-cd0043940a07\", \"amount_received\": 45000, \"currency\": \"nok\"}}}"}', false, NULL, NULL, NULL, '{evt_139ae30a24904b6eba9b5e5711634a9c}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (36, 'evt_live_01a2d06bc94eb649635f55acd798b904', 'booking.created', 1, '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'a', 'evt_live_01a2d06bc94eb649635f55acd798b904', NULL, '2027-01-01 08:44:14.544762+00', '{"bookingId":"2011caa6-2d46-42dc-a1ea-385ca5e3e23b","tenantId":"a","resourceId":"failed-late","email":"booker@example.com","start":"2099-03-01T10:00:00Z","end":"2099-03-01T11:00:00Z","price":{"minor":45000,"currency":"NOK"}}', false, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (83, 'evt_live_01a2d06c2459263daccf7cd6e98ab0c3', 'booking.approved', 1, '4299e80e-e5d4-4cd4-8416-91c5f66f96d4', 'b', 'evt_live_01a2d06c2459263daccf7cd6e98ab0c3', NULL, '2027-01-01 08:44:37.851527+00', '{"bookingId":"4299e80e-e5d4-4cd4-8416-91c5f66f96d4","tenantId":"b","resourceId":"unbooked","start":"2099-03-01T10:00:00Z","end":"2099-03-01T11:00:00Z","price":{"minor":45000,"currency":"NOK"},"provider":"STRIPE"}', false, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (24, 'evt_live_01a2d06bb888eebdec18e472d8eca231', 'payment.captured', 1, '37642ffb-7f6e-49f2-b229-cd0043940a07', 'a', 'evt_live_01a2d06bb86d206f925e79707aaee0a3', 'evt_live_01a2d06bb86d206f925e79707aaee0a3', '2027-01-01 08:44:10.25377+00', '{"bookingId":"37642ffb-7f6e-49f2-b229-cd0043940a07","tenantId":"a","paymentId":"9b34ac77-c227-4a4e-8dd5-29a96a2018a2","provider":"STRIPE","intentId":"pi_37642ffb-7f6e-49f2-b229-cd0043940a07","amount":{"minor":45000,"currency":"NOK"},"expected":{"minor":45000,"currency":"NOK"},"total":null,"suspense":"NONE"}', false, NULL, NULL, NULL, '{9b34ac77-c227-4a4e-8dd5-29a96a2018a2,pi_37642ffb-7f6e-49f2-b229-cd0043940a07}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (25, 'evt_live_01a2d06bbb3a6a910042dd24844c8ca0', 'booking.created', 1, 'a311b3c4-8610-4279-8177-415bbc61a1cb', 'a', 'evt_live_01a2d06bbb3a6a910042dd24844c8ca0', NULL, '2027-01-01 08:44:10.941716+00', '{"bookingId":"a311b3c4-8610-4279-8177-415bbc61a1cb","tenantId":"a","resourceId":"returned","email":"booker@example.com","start":"2099-03-01T10:00:00Z","end":"2099-03-01T11:00:00Z","price":{"minor":45000,"currency":"NOK"}}', false, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (27, 'evt_live_01a2d06bbe1d756f9b46550c29cf74d1', 'payment.created', 1, 'a311b3c4-8610-4279-8177-415bbc61a1cb', 'a', 'evt_live_01a2d06bbe088eb414c7a8ee6ec832d8', 'evt_live_01a2d06bbe088eb414c7a8ee6ec832d8', '2027-01-01 08:44:11.678773+00', '{"bookingId":"a311b3c4-8610-4279-8177-415bbc61a1cb","tenantId":"a","paymentId":"d0321e6d-6fdc-46b3-90e9-d7e508c2d9a3","provider":"STRIPE","amount":{"minor":45000,"currency":"NOK"}}', false, NULL, NULL, NULL, '{d0321e6d-6fdc-46b3-90e9-d7e508c2d9a3}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (28, 'evt_live_01a2d06bbe1d495af47ecb3b86d1c69d', 'stripe.intent.create', 1, 'a311b3c4-8610-4279-8177-415bbc61a1cb', 'a', 'evt_live_01a2d06bbe088eb414c7a8ee6ec832d8', 'evt_live_01a2d06bbe088eb414c7a8ee6ec832d8', '2027-01-01 08:44:11.683787+00', '{"bookingId":"a311b3c4-8610-4279-8177-415bbc61a1cb","tenantId":"a","paymentId":"d0321e6d-6fdc-46b3-90e9-d7e508c2d9a3","amount":{"minor":45000,"currency":"NOK"}}', true, NULL, NULL, NULL, '{d0321e6d-6fdc-46b3-90e9-d7e508c2d9a3}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (29, 'evt_live_01a2d06bbe4c74880dd3a5fe33aaba10', 'stripe.intent.check', 1, NULL, 'a', 'evt_live_01a2d06bbe088eb414c7a8ee6ec832d8', 'evt_live_01a2d06bbe1d495af47ecb3b86d1c69d', '2027-01-01 08:44:11.725043+00', '{"bookingId":"a311b3c4-8610-4279-8177-415bbc61a1cb","tenantId":"a","paymentId":"d0321e6d-6fdc-46b3-90e9-d7e508c2d9a3","round":0}', true, '2027-01-01 08:59:11.723959+00', NULL, NULL, '{a311b3c4-8610-4279-8177-415bbc61a1cb,d0321e6d-6fdc-46b3-90e9-d7e508c2d9a3}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (30, 'evt_live_01a2d06bbe4ef2e6a1524264498aa063', 'payment.intent.created', 1, 'a311b3c4-8610-4279-8177-415bbc61a1cb', 'a', 'evt_live_01a2d06bbe088eb414c7a8ee6ec832d8', 'evt_live_01a2d06bbe1d495af47ecb3b86d1c69d', '2027-01-01 08:44:11.728356+00', '{"bookingId":"a311b3c4-8610-4279-8177-415bbc61a1cb","tenantId":"a","paymentId":"d0321e6d-6fdc-46b3-90e9-d7e508c2d9a3","provider":"STRIPE","intentId":"pi_a311b3c4-8610-4279-8177-415bbc61a1cb"}', false, NULL, NULL, NULL, '{d0321e6d-6fdc-46b3-90e9-d7e508c2d9a3,pi_a311b3c4-8610-4279-8177-415bbc61a1cb}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (37, 'evt_live_01a2d06bcc216f6b45a3d734ba3b1c2d', 'booking.approved', 1, '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'a', 'evt_live_01a2d06bcc216f6b45a3d734ba3b1c2d', NULL, '2027-01-01 08:44:15.268803+00', '{"bookingId":"2011caa6-2d46-42dc-a1ea-385ca5e3e23b","tenantId":"a","resourceId":"failed-late","start":"2099-03-01T10:00:00Z","end":"2099-03-01T11:00:00Z","price":{"minor":45000,"currency":"NOK"},"provider":"STRIPE"}', false, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (38, 'evt_live_01a2d06bcc3635cf2290ab45da14ae15', 'payment.created', 1, '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'a', 'evt_live_01a2d06bcc216f6b45a3d734ba3b1c2d', 'evt_live_01a2d06bcc216f6b45a3d734ba3b1c2d', '2027-01-01 08:44:15.288369+00', '{"bookingId":"2011caa6-2d46-42dc-a1ea-385ca5e3e23b","tenantId":"a","paymentId":"8c009545-de43-4b71-90ac-5b4ed52a3eca","provider":"STRIPE","amount":{"minor":45000,"currency":"NOK"}}', false, NULL, NULL, NULL, '{8c009545-de43-4b71-90ac-5b4ed52a3eca}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (39, 'evt_live_01a2d06bcc3718fb296a1d4bb4f30855', 'stripe.intent.create', 1, '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'a', 'evt_live_01a2d06bcc216f6b45a3d734ba3b1c2d', 'evt_live_01a2d06bcc216f6b45a3d734ba3b1c2d', '2027-01-01 08:44:15.28996+00', '{"bookingId":"2011caa6-2d46-42dc-a1ea-385ca5e3e23b","tenantId":"a","paymentId":"8c009545-de43-4b71-90ac-5b4ed52a3eca","amount":{"minor":45000,"currency":"NOK"}}', true, NULL, NULL, NULL, '{8c009545-de43-4b71-90ac-5b4ed52a3eca}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (42, 'evt_live_01a2d06bd1b2174afa1451b549a447e3', 'webhook.stripe.received', 1, 'pi_2011caa6-2d46-42dc-a1ea-385ca5e3e23b', NULL, 'evt_live_01a2d06bd1b2174afa1451b549a447e3', NULL, '2027-01-01 08:44:16.69151+00', '{"stripeEventId":"evt_a0155bdc13d74212aa2d954bcf0cf423","type":"payment_intent.succeeded","intentId":"pi_2011caa6-2d46-42dc-a1ea-385ca5e3e23b","body":"{\"id\": \"evt_a0155bdc13d74212aa2d954bcf0cf423\", \"type\": \"payment_intent.succeeded\", \"livemode\": true, \"data\": {\"object\": {\"id\": \"pi_2011caa6-2d46-42dc-a1ea-385ca5e3e23b\", \"amount_received\": 45000, \"currency\": \"nok\"}}}"}', false, NULL, NULL, NULL, '{evt_a0155bdc13d74212aa2d954bcf0cf423}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (43, 'evt_live_01a2d06bd1bff3f92e0e8e4c2cc61cc5', 'payment.captured', 1, '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'a', 'evt_live_01a2d06bd1b2174afa1451b549a447e3', 'evt_live_01a2d06bd1b2174afa1451b549a447e3', '2027-01-01 08:44:16.707403+00', '{"bookingId":"2011caa6-2d46-42dc-a1ea-385ca5e3e23b","tenantId":"a","paymentId":"8c009545-de43-4b71-90ac-5b4ed52a3eca","provider":"STRIPE","intentId":"pi_2011caa6-2d46-42dc-a1ea-385ca5e3e23b","amount":{"minor":45000,"currency":"NOK"},"expected":{"minor":45000,"currency":"NOK"},"total":null,"suspense":"NONE"}', false, NULL, NULL, NULL, '{8c009545-de43-4b71-90ac-5b4ed52a3eca,pi_2011caa6-2d46-42dc-a1ea-385ca5e3e23b}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (44, 'evt_live_01a2d06bd489d25fb27bb8d95b57af0f', 'stripe.refund.create', 1, '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'a', 'evt_live_01a2d06bd489d25fb27bb8d95b57af0f', NULL, '2027-01-01 08:44:17.417942+00', '{"bookingId":"2011caa6-2d46-42dc-a1ea-385ca5e3e23b","tenantId":"a","paymentId":"8c009545-de43-4b71-90ac-5b4ed52a3eca","refundId":"2559af80-98e6-4ea9-a5ee-2049c9753746","amount":{"minor":20000,"currency":"NOK"}}', true, NULL, NULL, NULL, '{8c009545-de43-4b71-90ac-5b4ed52a3eca,2559af80-98e6-4ea9-a5ee-2049c9753746}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (45, 'evt_live_01a2d06bd48ace4d7052aa5bd8cea256', 'payment.refund.reserved', 1, '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'a', 'evt_live_01a2d06bd489d25fb27bb8d95b57af0f', NULL, '2027-01-01 08:44:17.429723+00', '{"bookingId":"2011caa6-2d46-42dc-a1ea-385ca5e3e23b","tenantId":"a","paymentId":"8c009545-de43-4b71-90ac-5b4ed52a3eca","amount":{"minor":20000,"currency":"NOK"},"sequence":1}', false, NULL, NULL, NULL, '{8c009545-de43-4b71-90ac-5b4ed52a3eca}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (46, 'evt_live_01a2d06bd4c65c455c05f3cf87a21a21', 'stripe.intent.check', 1, NULL, 'a', 'evt_live_01a2d06bd489d25fb27bb8d95b57af0f', 'evt_live_01a2d06bd489d25fb27bb8d95b57af0f', '2027-01-01 08:44:17.479806+00', '{"bookingId":"2011caa6-2d46-42dc-a1ea-385ca5e3e23b","tenantId":"a","paymentId":"8c009545-de43-4b71-90ac-5b4ed52a3eca","round":0}', true, '2027-01-01 08:59:17.478325+00', NULL, NULL, '{2011caa6-2d46-42dc-a1ea-385ca5e3e23b,8c009545-de43-4b71-90ac-5b4ed52a3eca}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (47, 'evt_live_01a2d06bd4c9fb6308476cf49e3ab2b9', 'payment.refunded', 1, '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'a', 'evt_live_01a2d06bd489d25fb27bb8d95b57af0f', 'evt_live_01a2d06bd489d25fb27bb8d95b57af0f', '2027-01-01 08:44:17.484422+00', '{"bookingId":"2011caa6-2d46-42dc-a1ea-385ca5e3e23b","tenantId":"a","paymentId":"8c009545-de43-4b71-90ac-5b4ed52a3eca","provider":"STRIPE","refundId":"re_2011caa6","amount":{"minor":20000,"currency":"NOK"},"remaining":{"minor":25000,"currency":"NOK"},"sequence":1,"suspense":"NONE"}', false, NULL, NULL, NULL, '{8c009545-de43-4b71-90ac-5b4ed52a3eca,re_2011caa6}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (48, 'evt_live_01a2d06bd4c9faf22648205fbc8d6c07', 'payment.refund.reserved', 1, '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'a', 'evt_live_01a2d06bd489d25fb27bb8d95b57af0f', 'evt_live_01a2d06bd489d25fb27bb8d95b57af0f', '2027-01-01 08:44:17.484521+00', '{"bookingId":"2011caa6-2d46-42dc-a1ea-385ca5e3e23b","tenantId":"a","paymentId":"8c009545-de43-4b71-90ac-5b4ed52a3eca","amount":{"minor":0,"currency":"NOK"},"sequence":2}', false, NULL, NULL, NULL, '{8c009545-de43-4b71-90ac-5b4ed52a3eca}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (49, 'evt_live_01a2d06bd767cc70f3b9f21269ab44eb', 'webhook.stripe.received', 1, 'pi_2011caa6-2d46-42dc-a1ea-385ca5e3e23b', NULL, 'evt_live_01a2d06bd767cc70f3b9f21269ab44eb', NULL, '2027-01-01 08:44:18.152272+00', '{"stripeEventId":"evt_7973b33ef663450d8fc82552e3a262ec","type":"refund.failed","intentId":"pi_2011caa6-2d46-42dc-a1ea-385ca5e3e23b","body":"{\"id\": \"evt_7973b33ef663450d8fc82552e3a262ec\", \"type\": \"refund.failed\", \"livemode\": true, \"data\": {\"object\": {\"id\": \"re_2011caa6\", \"payment_intent\": \"pi_2011caa6-2d46-42dc-a1ea-385ca5e3e23b\", \"amount\": 20000, \"currency\": \"nok\", \"status\": \"failed\", \"failure_reason\": \"lost_or_stolen_card\"}}}"}', false, NULL, NULL, NULL, '{evt_7973b33ef663450d8fc82552e3a262ec}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (58, 'evt_live_01a2d06be29d4ebfe51e1b6055c7c90b', 'booking.approved', 1, 'ac2b1b99-25b6-4d59-b12a-b5d8f80e183f', 'a', 'evt_live_01a2d06be29d4ebfe51e1b6055c7c90b', NULL, '2027-01-01 08:44:21.024181+00', '{"bookingId":"ac2b1b99-25b6-4d59-b12a-b5d8f80e183f","tenantId":"a","resourceId":"no-intent","start":"2099-03-01T10:00:00Z","end":"2099-03-01T11:00:00Z","price":{"minor":45000,"currency":"NOK"},"provider":"STRIPE"}', false, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (61, 'evt_live_01a2d06be823bec0c30e2b8fc8d6290e', 'webhook.stripe.received', 1, 'pi_d08473c5-692b-40c4-b171-a4c3fb5bbeb2', NULL, 'evt_live_01a2d06be823bec0c30e2b8fc8d6290e', NULL, '2027-01-01 08:44:22.436566+00', '{"stripeEventId":"evt_a830ee931cd34b9ea62de7a0711eb540","type":"refund.created","intentId":"pi_d08473c5-692b-40c4-b171-a4c3fb5bbeb2","body":"{\"id\": \"evt_a830ee931cd34b9ea62de7a0711eb540\", \"type\": \"refund.created\", \"livemode\": true, \"data\": {\"object\": {\"id\": \"re_dashboard\", \"payment_intent\": \"pi_d08473c5-692b-40c4-b171-a4c3fb5bbeb2\", \"amount\": 45000, \"currency\": \"nok\", \"status\": \"succeeded\"}}}"}', false, NULL, NULL, NULL, '{evt_a830ee931cd34b9ea62de7a0711eb540}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (82, 'evt_live_01a2d06c2184dd223e2e7afbb1618157', 'booking.created', 1, '4299e80e-e5d4-4cd4-8416-91c5f66f96d4', 'b', 'evt_live_01a2d06c2184dd223e2e7afbb1618157', NULL, '2027-01-01 08:44:37.126394+00', '{"bookingId":"4299e80e-e5d4-4cd4-8416-91c5f66f96d4","tenantId":"b","resourceId":"unbooked","email":"booker@example.com","start":"2099-03-01T10:00:00Z","end":"2099-03-01T11:00:00Z","price":{"minor":45000,"currency":"NOK"}}', false, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (86, 'evt_live_01a2d06c247d00c37f9b73dec796ebde', 'stripe.intent.check', 1, NULL, 'b', 'evt_live_01a2d06c2459263daccf7cd6e98ab0c3', 'evt_live_01a2d06c2469af6ea1568953a352f01b', '2027-01-01 08:44:37.886478+00', '{"bookingId":"4299e80e-e5d4-4cd4-8416-91c5f66f96d4","tenantId":"b","paymentId":"e8aed7ff-0fd4-4fc2-9bb1-7d9821983da6","round":0}', true, '2027-01-01 08:59:37.885173+00', NULL, NULL, '{4299e80e-e5d4-4cd4-8416-91c5f66f96d4,e8aed7ff-0fd4-4fc2-9bb1-7d9821983da6}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (87, 'evt_live_01a2d06c247fa1bb49daa65626e494a2', 'payment.intent.created', 1, '4299e80e-e5d4-4cd4-8416-91c5f66f96d4', 'b', 'evt_live_01a2d06c2459263daccf7cd6e98ab0c3', 'evt_live_01a2d06c2469af6ea1568953a352f01b', '2027-01-01 08:44:37.889822+00', '{"bookingId":"4299e80e-e5d4-4cd4-8416-91c5f66f96d4","tenantId":"b","paymentId":"e8aed7ff-0fd4-4fc2-9bb1-7d9821983da6","provider":"STRIPE","intentId":"pi_4299e80e-e5d4-4cd4-8416-91c5f66f96d4"}', false, NULL, NULL, NULL, '{e8aed7ff-0fd4-4fc2-9bb1-7d9821983da6,pi_4299e80e-e5d4-4cd4-8416-91c5f66f96d4}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (52, 'evt_live_01a2d06bda4ef88c7919f54706951924', 'stripe.refund.create', 1, 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'a', 'evt_live_01a2d06bda301407447c8182c1eb9ef7', 'evt_live_01a2d06bda301407447c8182c1eb9ef7', '2027-01-01 08:44:18.895141+00', '{"bookingId":"d08473c5-692b-40c4-b171-a4c3fb5bbeb2","tenantId":"a","paymentId":"263f475b-86d6-4786-acc4-2b6e2f2b5e6b","refundId":"2b695c02-8b32-445f-ae09-68c51ab69821","amount":{"minor":45000,"currency":"NOK"}}', true, NULL, NULL, NULL, '{263f475b-86d6-4786-acc4-2b6e2f2b5e6b,2b695c02-8b32-445f-ae09-68c51ab69821}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (53, 'evt_live_01a2d06bda51c310a4cb44529092d092', 'payment.refund.reserved', 1, 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'a', 'evt_live_01a2d06bda301407447c8182c1eb9ef7', 'evt_live_01a2d06bda301407447c8182c1eb9ef7', '2027-01-01 08:44:18.908587+00', '{"bookingId":"d08473c5-692b-40c4-b171-a4c3fb5bbeb2","tenantId":"a","paymentId":"263f475b-86d6-4786-acc4-2b6e2f2b5e6b","amount":{"minor":45000,"currency":"NOK"},"sequence":1}', false, NULL, NULL, NULL, '{263f475b-86d6-4786-acc4-2b6e2f2b5e6b}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (54, 'evt_live_01a2d06bdcff53c50d3bde5cfabbaca1', 'booking.cancelled', 1, '37642ffb-7f6e-49f2-b229-cd0043940a07', 'a', 'evt_live_01a2d06bdcff53c50d3bde5cfabbaca1', NULL, '2027-01-01 08:44:19.585824+00', '{"bookingId":"37642ffb-7f6e-49f2-b229-cd0043940a07","tenantId":"a"}', false, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (62, 'evt_live_01a2d06be834031f1a0cc2ea9fedb35c', 'payment.refunded', 1, 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'a', 'evt_live_01a2d06be823bec0c30e2b8fc8d6290e', 'evt_live_01a2d06be823bec0c30e2b8fc8d6290e', '2027-01-01 08:44:22.455819+00', '{"bookingId":"d08473c5-692b-40c4-b171-a4c3fb5bbeb2","tenantId":"a","paymentId":"263f475b-86d6-4786-acc4-2b6e2f2b5e6b","provider":"STRIPE","refundId":"re_dashboard","amount":{"minor":45000,"currency":"NOK"},"remaining":{"minor":0,"currency":"NOK"},"sequence":1,"suspense":"NONE"}', false, NULL, NULL, NULL, '{263f475b-86d6-4786-acc4-2b6e2f2b5e6b,re_dashboard}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (64, 'evt_live_01a2d06bf87df96054b8c51d7a75c30b', 'booking.approved', 1, '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'a', 'evt_live_01a2d06bf87df96054b8c51d7a75c30b', NULL, '2027-01-01 08:44:26.623415+00', '{"bookingId":"00d60f1b-e759-42f4-b1d8-77e996d70d6b","tenantId":"a","resourceId":"charged-back","start":"2099-03-01T10:00:00Z","end":"2099-03-01T11:00:00Z","price":{"minor":45000,"currency":"NOK"},"provider":"STRIPE"}', false, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (67, 'evt_live_01a2d06bf8a9649894d4174931f7a987', 'stripe.intent.check', 1, NULL, 'a', 'evt_live_01a2d06bf87df96054b8c51d7a75c30b', 'evt_live_01a2d06bf88c9ebb2587d8fc8325b7d9', '2027-01-01 08:44:26.666215+00', '{"bookingId":"00d60f1b-e759-42f4-b1d8-77e996d70d6b","tenantId":"a","paymentId":"5aa731d2-2391-4fdb-bd59-4f91144ed754","round":0}', true, '2027-01-01 08:59:26.664931+00', NULL, NULL, '{00d60f1b-e759-42f4-b1d8-77e996d70d6b,5aa731d2-2391-4fdb-bd59-4f91144ed754}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (68, 'evt_live_01a2d06bf8aba064769e745e84db60f6', 'payment.intent.created', 1, '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'a', 'evt_live_01a2d06bf87df96054b8c51d7a75c30b', 'evt_live_01a2d06bf88c9ebb2587d8fc8325b7d9', '2027-01-01 08:44:26.669348+00', '{"bookingId":"00d60f1b-e759-42f4-b1d8-77e996d70d6b","tenantId":"a","paymentId":"5aa731d2-2391-4fdb-bd59-4f91144ed754","provider":"STRIPE","intentId":"pi_00d60f1b-e759-42f4-b1d8-77e996d70d6b"}', false, NULL, NULL, NULL, '{5aa731d2-2391-4fdb-bd59-4f91144ed754,pi_00d60f1b-e759-42f4-b1d8-77e996d70d6b}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (71, 'evt_live_01a2d06c00c8057663e712ec2236aab1', 'webhook.stripe.received', 1, 'pi_00d60f1b-e759-42f4-b1d8-77e996d70d6b', NULL, 'evt_live_01a2d06c00c8057663e712ec2236aab1', NULL, '2027-01-01 08:44:28.745035+00', '{"stripeEventId":"evt_57eb3e550c434446ba22b49b0fbddb0e","type":"charge.dispute.closed","intentId":"pi_00d60f1b-e759-42f4-b1d8-77e996d70d6b","body":"{\"id\": \"evt_57eb3e550c434446ba22b49b0fbddb0e\", \"type\": \"charge.dispute.closed\", \"livemode\": true, \"data\": {\"object\": {\"id\": \"du_1\", \"payment_intent\": \"pi_00d60f1b-e759-42f4-b1d8-77e996d70d6b\", \"amount\": 45000, \"currency\": \"nok\", \"status\": \"lost\", \"reason\": \"fraudulent\"}}}"}', false, NULL, NULL, NULL, '{evt_57eb3e550c434446ba22b49b0fbddb0e}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (72, 'evt_live_01a2d06c00dba9317e9f3e6bfe6cee4d', 'stripe.intent.check', 1, NULL, 'a', 'evt_live_01a2d06c00c8057663e712ec2236aab1', 'evt_live_01a2d06c00c8057663e712ec2236aab1', '2027-01-01 08:44:28.764837+00', '{"bookingId":"00d60f1b-e759-42f4-b1d8-77e996d70d6b","tenantId":"a","paymentId":"5aa731d2-2391-4fdb-bd59-4f91144ed754","round":-1}', true, NULL, NULL, NULL, '{00d60f1b-e759-42f4-b1d8-77e996d70d6b,5aa731d2-2391-4fdb-bd59-4f91144ed754}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (73, 'evt_live_01a2d06c00dd81da9a74e03228d54e8c', 'stripe.intent.check', 1, NULL, 'a', 'evt_live_01a2d06c00c8057663e712ec2236aab1', 'evt_live_01a2d06c00c8057663e712ec2236aab1', '2027-01-01 08:44:28.765674+00', '{"bookingId":"00d60f1b-e759-42f4-b1d8-77e996d70d6b","tenantId":"a","paymentId":"5aa731d2-2391-4fdb-bd59-4f91144ed754","round":0}', true, '2027-01-01 08:59:28.765072+00', NULL, NULL, '{00d60f1b-e759-42f4-b1d8-77e996d70d6b,5aa731d2-2391-4fdb-bd59-4f91144ed754}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (74, 'evt_live_01a2d06c00de7675ffa9b5533b87beb5', 'payment.disputed', 1, '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'a', 'evt_live_01a2d06c00c8057663e712ec2236aab1', 'evt_live_01a2d06c00c8057663e712ec2236aab1', '2027-01-01 08:44:28.780667+00', '{"bookingId":"00d60f1b-e759-42f4-b1d8-77e996d70d6b","tenantId":"a","paymentId":"5aa731d2-2391-4fdb-bd59-4f91144ed754","provider":"STRIPE","disputeId":"du_1","amount":{"minor":45000,"currency":"NOK"},"reason":"fraudulent","respondBy":null,"suspense":"NONE"}', false, NULL, NULL, NULL, '{5aa731d2-2391-4fdb-bd59-4f91144ed754,du_1}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (75, 'evt_live_01a2d06c00e25077f523ea35e54aa120', 'payment.dispute.closed', 1, '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'a', 'evt_live_01a2d06c00c8057663e712ec2236aab1', 'evt_live_01a2d06c00c8057663e712ec2236aab1', '2027-01-01 08:44:28.780765+00', '{"bookingId":"00d60f1b-e759-42f4-b1d8-77e996d70d6b","tenantId":"a","paymentId":"5aa731d2-2391-4fdb-bd59-4f91144ed754","provider":"STRIPE","disputeId":"du_1","amount":{"minor":45000,"currency":"NOK"},"won":false,"returned":{"minor":0,"currency":"NOK"},"returnedInAll":0,"suspense":"NONE"}', false, NULL, NULL, NULL, '{5aa731d2-2391-4fdb-bd59-4f91144ed754,du_1}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (56, 'evt_live_01a2d06bdd240d86af16d23864a067ed', 'payment.refund.reserved', 1, '37642ffb-7f6e-49f2-b229-cd0043940a07', 'a', 'evt_live_01a2d06bdcff53c50d3bde5cfabbaca1', 'evt_live_01a2d06bdcff53c50d3bde5cfabbaca1', '2027-01-01 08:44:19.623831+00', '{"bookingId":"37642ffb-7f6e-49f2-b229-cd0043940a07","tenantId":"a","paymentId":"9b34ac77-c227-4a4e-8dd5-29a96a2018a2","amount":{"minor":45000,"currency":"NOK"},"sequence":1}', false, NULL, NULL, NULL, '{9b34ac77-c227-4a4e-8dd5-29a96a2018a2}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (63, 'evt_live_01a2d06bf5aac4c23466e2bff3746b7e', 'booking.created', 1, '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'a', 'evt_live_01a2d06bf5aac4c23466e2bff3746b7e', NULL, '2027-01-01 08:44:25.901094+00', '{"bookingId":"00d60f1b-e759-42f4-b1d8-77e996d70d6b","tenantId":"a","resourceId":"charged-back","email":"booker@example.com","start":"2099-03-01T10:00:00Z","end":"2099-03-01T11:00:00Z","price":{"minor":45000,"currency":"NOK"}}', false, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (84, 'evt_live_01a2d06c2468672cf353a55eecef0521', 'payment.created', 1, '4299e80e-e5d4-4cd4-8416-91c5f66f96d4', 'b', 'evt_live_01a2d06c2459263daccf7cd6e98ab0c3', 'evt_live_01a2d06c2459263daccf7cd6e98ab0c3', '2027-01-01 08:44:37.865824+00', '{"bookingId":"4299e80e-e5d4-4cd4-8416-91c5f66f96d4","tenantId":"b","paymentId":"e8aed7ff-0fd4-4fc2-9bb1-7d9821983da6","provider":"STRIPE","amount":{"minor":45000,"currency":"NOK"}}', false, NULL, NULL, NULL, '{e8aed7ff-0fd4-4fc2-9bb1-7d9821983da6}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (85, 'evt_live_01a2d06c2469af6ea1568953a352f01b', 'stripe.intent.create', 1, '4299e80e-e5d4-4cd4-8416-91c5f66f96d4', 'b', 'evt_live_01a2d06c2459263daccf7cd6e98ab0c3', 'evt_live_01a2d06c2459263daccf7cd6e98ab0c3', '2027-01-01 08:44:37.866328+00', '{"bookingId":"4299e80e-e5d4-4cd4-8416-91c5f66f96d4","tenantId":"b","paymentId":"e8aed7ff-0fd4-4fc2-9bb1-7d9821983da6","amount":{"minor":45000,"currency":"NOK"}}', true, NULL, NULL, NULL, '{e8aed7ff-0fd4-4fc2-9bb1-7d9821983da6}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (88, 'evt_live_01a2d06c29dd8e0d96d6b2117c0ac1f6', 'webhook.stripe.received', 1, 'pi_4299e80e-e5d4-4cd4-8416-91c5f66f96d4', NULL, 'evt_live_01a2d06c29dd8e0d96d6b2117c0ac1f6', NULL, '2027-01-01 08:44:39.262161+00', '{"stripeEventId":"evt_1391931801854b818ea06d99867e141a","type":"payment_intent.succeeded","intentId":"pi_4299e80e-e5d4-4cd4-8416-91c5f66f96d4","body":"{\"id\": \"evt_1391931801854b818ea06d99867e141a\", \"type\": \"payment_intent.succeeded\", \"livemode\": true, \"data\": {\"object\": {\"id\": \"pi_4299e80e-e5d4-4cd4-8416-91c5f66f96d4\", \"amount_received\": 45000, \"currency\": \"nok\"}}}"}', false, NULL, NULL, NULL, '{evt_1391931801854b818ea06d99867e141a}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (89, 'evt_live_01a2d06c29ec26d41133eee4fee2c3ca', 'payment.captured', 1, '4299e80e-e5d4-4cd4-8416-91c5f66f96d4', 'b', 'evt_live_01a2d06c29dd8e0d96d6b2117c0ac1f6', 'evt_live_01a2d06c29dd8e0d96d6b2117c0ac1f6', '2027-01-01 08:44:39.280064+00', '{"bookingId":"4299e80e-e5d4-4cd4-8416-91c5f66f96d4","tenantId":"b","paymentId":"e8aed7ff-0fd4-4fc2-9bb1-7d9821983da6","provider":"STRIPE","intentId":"pi_4299e80e-e5d4-4cd4-8416-91c5f66f96d4","amount":{"minor":45000,"currency":"NOK"},"expected":{"minor":45000,"currency":"NOK"},"total":null,"suspense":"NONE"}', false, NULL, NULL, NULL, '{e8aed7ff-0fd4-4fc2-9bb1-7d9821983da6,pi_4299e80e-e5d4-4cd4-8416-91c5f66f96d4}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (57, 'evt_live_01a2d06bdfcbcbc6d3c699544538b456', 'booking.created', 1, 'ac2b1b99-25b6-4d59-b12a-b5d8f80e183f', 'a', 'evt_live_01a2d06bdfcbcbc6d3c699544538b456', NULL, '2027-01-01 08:44:20.303742+00', '{"bookingId":"ac2b1b99-25b6-4d59-b12a-b5d8f80e183f","tenantId":"a","resourceId":"no-intent","email":"booker@example.com","start":"2099-03-01T10:00:00Z","end":"2099-03-01T11:00:00Z","price":{"minor":45000,"currency":"NOK"}}', false, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (59, 'evt_live_01a2d06be2b01b1034d8c1b673f904ef', 'payment.created', 1, 'ac2b1b99-25b6-4d59-b12a-b5d8f80e183f', 'a', 'evt_live_01a2d06be29d4ebfe51e1b6055c7c90b', 'evt_live_01a2d06be29d4ebfe51e1b6055c7c90b', '2027-01-01 08:44:21.044282+00', '{"bookingId":"ac2b1b99-25b6-4d59-b12a-b5d8f80e183f","tenantId":"a","paymentId":"3271ca6e-18a2-4fcd-b6c3-a24221ad61a6","provider":"STRIPE","amount":{"minor":45000,"currency":"NOK"}}', false, NULL, NULL, NULL, '{3271ca6e-18a2-4fcd-b6c3-a24221ad61a6}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (60, 'evt_live_01a2d06be2b13d9da339ba76a882fdbe', 'stripe.intent.create', 1, 'ac2b1b99-25b6-4d59-b12a-b5d8f80e183f', 'a', 'evt_live_01a2d06be29d4ebfe51e1b6055c7c90b', 'evt_live_01a2d06be29d4ebfe51e1b6055c7c90b', '2027-01-01 08:44:21.045324+00', '{"bookingId":"ac2b1b99-25b6-4d59-b12a-b5d8f80e183f","tenantId":"a","paymentId":"3271ca6e-18a2-4fcd-b6c3-a24221ad61a6","amount":{"minor":45000,"currency":"NOK"}}', true, NULL, NULL, NULL, '{3271ca6e-18a2-4fcd-b6c3-a24221ad61a6}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (65, 'evt_live_01a2d06bf88ce20ac0e09484e5c96c22', 'payment.created', 1, '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'a', 'evt_live_01a2d06bf87df96054b8c51d7a75c30b', 'evt_live_01a2d06bf87df96054b8c51d7a75c30b', '2027-01-01 08:44:26.639951+00', '{"bookingId":"00d60f1b-e759-42f4-b1d8-77e996d70d6b","tenantId":"a","paymentId":"5aa731d2-2391-4fdb-bd59-4f91144ed754","provider":"STRIPE","amount":{"minor":45000,"currency":"NOK"}}', false, NULL, NULL, NULL, '{5aa731d2-2391-4fdb-bd59-4f91144ed754}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (66, 'evt_live_01a2d06bf88c9ebb2587d8fc8325b7d9', 'stripe.intent.create', 1, '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'a', 'evt_live_01a2d06bf87df96054b8c51d7a75c30b', 'evt_live_01a2d06bf87df96054b8c51d7a75c30b', '2027-01-01 08:44:26.640407+00', '{"bookingId":"00d60f1b-e759-42f4-b1d8-77e996d70d6b","tenantId":"a","paymentId":"5aa731d2-2391-4fdb-bd59-4f91144ed754","amount":{"minor":45000,"currency":"NOK"}}', true, NULL, NULL, NULL, '{5aa731d2-2391-4fdb-bd59-4f91144ed754}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (69, 'evt_live_01a2d06bfe014030a5a4a49f6b9f133d', 'webhook.stripe.received', 1, 'pi_00d60f1b-e759-42f4-b1d8-77e996d70d6b', NULL, 'evt_live_01a2d06bfe014030a5a4a49f6b9f133d', NULL, '2027-01-01 08:44:28.034044+00', '{"stripeEventId":"evt_d88f811ff1934ce7a92b07233bf1f299","type":"payment_intent.succeeded","intentId":"pi_00d60f1b-e759-42f4-b1d8-77e996d70d6b","body":"{\"id\": \"evt_d88f811ff1934ce7a92b07233bf1f299\", \"type\": \"payment_intent.succeeded\", \"livemode\": true, \"data\": {\"object\": {\"id\": \"pi_00d60f1b-e759-42f4-b1d8-77e996d70d6b\", \"amount_received\": 45000, \"currency\": \"nok\"}}}"}', false, NULL, NULL, NULL, '{evt_d88f811ff1934ce7a92b07233bf1f299}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (70, 'evt_live_01a2d06bfe122a52ce8a7a80f6dc8024', 'payment.captured', 1, '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'a', 'evt_live_01a2d06bfe014030a5a4a49f6b9f133d', 'evt_live_01a2d06bfe014030a5a4a49f6b9f133d', '2027-01-01 08:44:28.053175+00', '{"bookingId":"00d60f1b-e759-42f4-b1d8-77e996d70d6b","tenantId":"a","paymentId":"5aa731d2-2391-4fdb-bd59-4f91144ed754","provider":"STRIPE","intentId":"pi_00d60f1b-e759-42f4-b1d8-77e996d70d6b","amount":{"minor":45000,"currency":"NOK"},"expected":{"minor":45000,"currency":"NOK"},"total":null,"suspense":"NONE"}', false, NULL, NULL, NULL, '{5aa731d2-2391-4fdb-bd59-4f91144ed754,pi_00d60f1b-e759-42f4-b1d8-77e996d70d6b}', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (76, 'evt_live_01a2d06c0e5390973c60929560b85a39', 'booking.created', 1, '2941f9c9-71ea-4558-9c72-0ff63e84d9cf', 'a', 'evt_live_01a2d06c0e5390973c60929560b85a39', NULL, '2027-01-01 08:44:32.213491+00', '{"bookingId":"2941f9c9-71ea-4558-9c72-0ff63e84d9cf","tenantId":"a","resourceId":"no-payment","email":"booker@example.com","start":"2099-03-01T10:00:00Z","end":"2099-03-01T11:00:00Z","price":{"minor":45000,"currency":"NOK"}}', false, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (77, 'evt_live_01a2d06c1122ebe353603f098e26afd6', 'booking.approved', 1, '2941f9c9-71ea-4558-9c72-0ff63e84d9cf', 'a', 'evt_live_01a2d06c1122ebe353603f098e26afd6', NULL, '2027-01-01 08:44:32.932593+00', '{"bookingId":"2941f9c9-71ea-4558-9c72-0ff63e84d9cf","tenantId":"a","resourceId":"no-payment","start":"2099-03-01T10:00:00Z","end":"2099-03-01T11:00:00Z","price":{"minor":45000,"currency":"NOK"},"provider":"STRIPE"}', false, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.schedules VALUES ('cron.daily.06_00', '0 6 * * *', '2027-01-01 08:43:58.113697+00');
INSERT INTO eventbus.subscribers VALUES ('ledger', false, '2027-01-01 08:44:40.008612+00', false, NULL, NULL, NULL, 'declared', '-infinity', 0, '1970-01-01 00:00:00+00', '{}', NULL, NULL, NULL);
INSERT INTO eventbus.subscribers VALUES ('calendar', false, '2027-01-01 08:44:40.008763+00', false, NULL, NULL, NULL, 'declared', '-infinity', 0, '1970-01-01 00:00:00+00', '{}', NULL, NULL, NULL);
INSERT INTO eventbus.subscribers VALUES ('mail', false, '2027-01-01 08:44:40.008809+00', false, NULL, NULL, NULL, 'declared', '-infinity', 0, '1970-01-01 00:00:00+00', '{}', NULL, NULL, NULL);
INSERT INTO eventbus.subscribers VALUES ('payments', false, '2027-01-01 08:44:40.00884+00', false, NULL, NULL, NULL, 'declared', '-infinity', 0, '1970-01-01 00:00:00+00', '{}', NULL, NULL, NULL);
INSERT INTO eventbus.subscribers VALUES ('batch', false, '2027-01-01 08:44:40.008882+00', false, NULL, NULL, NULL, 'declared', '-infinity', 0, '1970-01-01 00:00:00+00', '{}', NULL, NULL, NULL);
INSERT INTO eventbus.subscribers VALUES ('accounting', false, '2027-01-01 08:44:40.008911+00', false, NULL, NULL, NULL, 'declared', '-infinity', 0, '1970-01-01 00:00:00+00', '{}', NULL, NULL, NULL);
INSERT INTO eventbus.subscribers VALUES ('gdpr', false, '2027-01-01 08:44:40.008959+00', false, NULL, NULL, NULL, 'declared', '-infinity', 0, '1970-01-01 00:00:00+00', '{}', NULL, NULL, NULL);
INSERT INTO eventbus.subscribers VALUES ('vipps', false, '2027-01-01 08:44:40.008996+00', false, NULL, NULL, NULL, 'declared', '-infinity', 0, '1970-01-01 00:00:00+00', '{}', NULL, NULL, NULL);
INSERT INTO eventbus.subscribers VALUES ('audit', false, '2027-01-01 08:44:40.009039+00', false, NULL, NULL, NULL, 'declared', '-infinity', 0, '1970-01-01 00:00:00+00', '{}', NULL, NULL, NULL);
INSERT INTO eventbus.subscribers VALUES ('stripe', false, '2027-01-01 08:44:40.009116+00', false, NULL, NULL, NULL, 'declared', '-infinity', 0, '1970-01-01 00:00:00+00', '{}', NULL, NULL, NULL);
INSERT INTO eventbus.subscribers VALUES ('bookings', false, '2027-01-01 08:44:40.009212+00', false, NULL, NULL, NULL, 'declared', '-infinity', 0, '1970-01-01 00:00:00+00', '{}', NULL, NULL, NULL);
INSERT INTO eventbus.subscribers VALUES ('notifications', false, '2027-01-01 08:44:40.009261+00', false, NULL, NULL, NULL, 'declared', '-infinity', 0, '1970-01-01 00:00:00+00', '{}', NULL, NULL, NULL);
INSERT INTO eventbus.subscriptions VALUES ('booking.approved', 'calendar', 1, '2027-01-01 08:44:40.008763+00');
INSERT INTO eventbus.subscriptions VALUES ('booking.cancelled', 'calendar', 1, '2027-01-01 08:44:40.008763+00');
INSERT INTO eventbus.subscriptions VALUES ('booking.reserved', 'calendar', 1, '2027-01-01 08:44:40.008763+00');
INSERT INTO eventbus.subscriptions VALUES ('notification.mail', 'mail', 1, '2027-01-01 08:44:40.008809+00');
INSERT INTO eventbus.subscriptions VALUES ('booking.approved', 'payments', 1, '2027-01-01 08:44:40.00884+00');
INSERT INTO eventbus.subscriptions VALUES ('booking.cancelled', 'payments', 1, '2027-01-01 08:44:40.00884+00');
INSERT INTO eventbus.subscriptions VALUES ('booking.payment_requested', 'payments', 1, '2027-01-01 08:44:40.00884+00');
INSERT INTO eventbus.subscriptions VALUES ('webhook.stripe.received', 'payments', 1, '2027-01-01 08:44:40.00884+00');
INSERT INTO eventbus.subscriptions VALUES ('webhook.vipps.received', 'payments', 1, '2027-01-01 08:44:40.00884+00');
INSERT INTO eventbus.subscriptions VALUES ('accounting.day.close', 'batch', 1, '2027-01-01 08:44:40.008882+00');
INSERT INTO eventbus.subscriptions VALUES ('cron.daily.06_00', 'accounting', 1, '2027-01-01 08:44:40.008911+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.captured', 'accounting', 1, '2027-01-01 08:44:40.008911+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.dispute.closed', 'accounting', 1, '2027-01-01 08:44:40.008911+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.disputed', 'accounting', 1, '2027-01-01 08:44:40.008911+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.refund.reversed', 'accounting', 1, '2027-01-01 08:44:40.008911+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.refunded', 'accounting', 1, '2027-01-01 08:44:40.008911+00');
INSERT INTO eventbus.subscriptions VALUES ('payout.completed', 'accounting', 1, '2027-01-01 08:44:40.008911+00');
INSERT INTO eventbus.subscriptions VALUES ('subscription.upgraded', 'accounting', 1, '2027-01-01 08:44:40.008911+00');
INSERT INTO eventbus.subscriptions VALUES ('audit.gdpr.begin', 'gdpr', 1, '2027-01-01 08:44:40.008959+00');
INSERT INTO eventbus.subscriptions VALUES ('audit.gdpr.expire', 'gdpr', 1, '2027-01-01 08:44:40.008959+00');
INSERT INTO eventbus.subscriptions VALUES ('audit.gdpr.finish', 'gdpr', 1, '2027-01-01 08:44:40.008959+00');
INSERT INTO eventbus.subscriptions VALUES ('audit.gdpr.part', 'gdpr', 1, '2027-01-01 08:44:40.008959+00');
INSERT INTO eventbus.subscriptions VALUES ('vipps.payment.cancel', 'vipps', 1, '2027-01-01 08:44:40.008996+00');
INSERT INTO eventbus.subscriptions VALUES ('vipps.payment.capture', 'vipps', 1, '2027-01-01 08:44:40.008996+00');
INSERT INTO eventbus.subscriptions VALUES ('vipps.payment.check', 'vipps', 1, '2027-01-01 08:44:40.008996+00');
INSERT INTO eventbus.subscriptions VALUES ('vipps.payment.create', 'vipps', 1, '2027-01-01 08:44:40.008996+00');
INSERT INTO eventbus.subscriptions VALUES ('booking.cancelled', 'ledger', 1, '2027-01-01 08:44:40.008612+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.captured', 'ledger', 1, '2027-01-01 08:44:40.008612+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.dispute.closed', 'ledger', 1, '2027-01-01 08:44:40.008612+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.disputed', 'ledger', 1, '2027-01-01 08:44:40.008612+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.refund.reserved', 'ledger', 1, '2027-01-01 08:44:40.008612+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.refund.reversed', 'ledger', 1, '2027-01-01 08:44:40.008612+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.refunded', 'ledger', 1, '2027-01-01 08:44:40.008612+00');
INSERT INTO eventbus.subscriptions VALUES ('stripe.intent.cancel', 'stripe', 1, '2027-01-01 08:44:40.009116+00');
INSERT INTO eventbus.subscriptions VALUES ('stripe.intent.check', 'stripe', 1, '2027-01-01 08:44:40.009116+00');
INSERT INTO eventbus.subscriptions VALUES ('stripe.intent.create', 'stripe', 1, '2027-01-01 08:44:40.009116+00');
INSERT INTO eventbus.subscriptions VALUES ('stripe.refund.create', 'stripe', 1, '2027-01-01 08:44:40.009116+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.captured', 'bookings', 1, '2027-01-01 08:44:40.009212+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.failed', 'bookings', 1, '2027-01-01 08:44:40.009212+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.intent.created', 'bookings', 1, '2027-01-01 08:44:40.009212+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.refund.reversed', 'bookings', 1, '2027-01-01 08:44:40.009212+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.refunded', 'bookings', 1, '2027-01-01 08:44:40.009212+00');
INSERT INTO eventbus.subscriptions VALUES ('season.allocation.computed', 'bookings', 1, '2027-01-01 08:44:40.009212+00');
INSERT INTO eventbus.subscriptions VALUES ('audit.gdpr.deletion_scheduled', 'notifications', 1, '2027-01-01 08:44:40.009261+00');
INSERT INTO eventbus.subscriptions VALUES ('audit.gdpr.export_requested', 'notifications', 1, '2027-01-01 08:44:40.009261+00');
INSERT INTO eventbus.subscriptions VALUES ('booking.approved', 'notifications', 1, '2027-01-01 08:44:40.009261+00');
INSERT INTO eventbus.subscriptions VALUES ('booking.cancelled', 'notifications', 1, '2027-01-01 08:44:40.009261+00');
INSERT INTO eventbus.subscriptions VALUES ('booking.created', 'notifications', 1, '2027-01-01 08:44:40.009261+00');
INSERT INTO eventbus.subscriptions VALUES ('booking.rejected', 'notifications', 1, '2027-01-01 08:44:40.009261+00');
INSERT INTO eventbus.subscriptions VALUES ('booking.reserved', 'notifications', 1, '2027-01-01 08:44:40.009261+00');
INSERT INTO eventbus.subscriptions VALUES ('message.posted', 'notifications', 1, '2027-01-01 08:44:40.009261+00');
INSERT INTO eventbus.subscriptions VALUES ('mfa.required', 'notifications', 1, '2027-01-01 08:44:40.009261+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.captured', 'notifications', 1, '2027-01-01 08:44:40.009261+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.dispute.closed', 'notifications', 1, '2027-01-01 08:44:40.009261+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.disputed', 'notifications', 1, '2027-01-01 08:44:40.009261+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.failed', 'notifications', 1, '2027-01-01 08:44:40.009261+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.refund.reversed', 'notifications', 1, '2027-01-01 08:44:40.009261+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.refunded', 'notifications', 1, '2027-01-01 08:44:40.009261+00');
INSERT INTO eventbus.subscriptions VALUES ('payout.completed', 'notifications', 1, '2027-01-01 08:44:40.009261+00');
INSERT INTO eventbus.subscriptions VALUES ('resource.published', 'notifications', 1, '2027-01-01 08:44:40.009261+00');
INSERT INTO eventbus.subscriptions VALUES ('season.allocation.computed', 'notifications', 1, '2027-01-01 08:44:40.009261+00');
INSERT INTO eventbus.subscriptions VALUES ('subscription.upgraded', 'notifications', 1, '2027-01-01 08:44:40.009261+00');
INSERT INTO eventbus.subscriptions VALUES ('user.signed_up', 'notifications', 1, '2027-01-01 08:44:40.009261+00');
INSERT INTO eventbus.subscriptions VALUES ('vipps.refund.create', 'vipps', 1, '2027-01-01 08:44:40.008996+00');
INSERT INTO eventbus.subscriptions VALUES ('audit.gdpr.deletion_cancelled', 'audit', 1, '2027-01-01 08:44:40.009039+00');
INSERT INTO eventbus.subscriptions VALUES ('audit.gdpr.deletion_completed', 'audit', 1, '2027-01-01 08:44:40.009039+00');
INSERT INTO eventbus.subscriptions VALUES ('audit.gdpr.deletion_scheduled', 'audit', 1, '2027-01-01 08:44:40.009039+00');
INSERT INTO eventbus.subscriptions VALUES ('audit.gdpr.export_requested', 'audit', 1, '2027-01-01 08:44:40.009039+00');
INSERT INTO eventbus.subscriptions VALUES ('booking.created', 'audit', 1, '2027-01-01 08:44:40.009039+00');
INSERT INTO eventbus.subscriptions VALUES ('booking.rejected', 'audit', 1, '2027-01-01 08:44:40.009039+00');
INSERT INTO eventbus.subscriptions VALUES ('booking.reserved', 'audit', 1, '2027-01-01 08:44:40.009039+00');
INSERT INTO eventbus.subscriptions VALUES ('message.posted', 'audit', 1, '2027-01-01 08:44:40.009039+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.created', 'audit', 1, '2027-01-01 08:44:40.009039+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.dispute.closed', 'audit', 1, '2027-01-01 08:44:40.009039+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.disputed', 'audit', 1, '2027-01-01 08:44:40.009039+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.failed', 'audit', 1, '2027-01-01 08:44:40.009039+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.intent.created', 'audit', 1, '2027-01-01 08:44:40.009039+00');
INSERT INTO eventbus.subscriptions VALUES ('resource.published', 'audit', 1, '2027-01-01 08:44:40.009039+00');
INSERT INTO eventbus.subscriptions VALUES ('user.signed_in', 'audit', 1, '2027-01-01 08:44:40.009039+00');
INSERT INTO eventbus.subscriptions VALUES ('user.signed_up', 'audit', 1, '2027-01-01 08:44:40.009039+00');
INSERT INTO eventbus.subscriptions VALUES ('webhook.signicat.received', 'audit', 1, '2027-01-01 08:44:40.009039+00');
INSERT INTO eventbus.unrelayed VALUES (5, 'stripe.intent.check', NULL, 'a', true, '2027-01-01 08:59:03.664331+00', '2027-01-01 08:59:03.664331+00', NULL);
INSERT INTO eventbus.unrelayed VALUES (13, 'stripe.intent.check', NULL, 'a', true, '2027-01-01 08:59:06.010694+00', '2027-01-01 08:59:06.010694+00', NULL);
INSERT INTO eventbus.unrelayed VALUES (21, 'stripe.intent.check', NULL, 'a', true, '2027-01-01 08:59:08.867757+00', '2027-01-01 08:59:08.867757+00', NULL);
INSERT INTO eventbus.unrelayed VALUES (29, 'stripe.intent.check', NULL, 'a', true, '2027-01-01 08:59:11.723959+00', '2027-01-01 08:59:11.723959+00', NULL);
INSERT INTO eventbus.unrelayed VALUES (34, 'stripe.intent.check', NULL, 'a', true, '2027-01-01 08:59:13.96046+00', '2027-01-01 08:59:13.96046+00', NULL);
INSERT INTO eventbus.unrelayed VALUES (40, 'stripe.intent.check', NULL, 'a', true, '2027-01-01 08:59:15.314925+00', '2027-01-01 08:59:15.314925+00', NULL);
INSERT INTO eventbus.unrelayed VALUES (46, 'stripe.intent.check', NULL, 'a', true, '2027-01-01 08:59:17.478325+00', '2027-01-01 08:59:17.478325+00', NULL);
INSERT INTO eventbus.unrelayed VALUES (67, 'stripe.intent.check', NULL, 'a', true, '2027-01-01 08:59:26.664931+00', '2027-01-01 08:59:26.664931+00', NULL);
INSERT INTO eventbus.unrelayed VALUES (73, 'stripe.intent.check', NULL, 'a', true, '2027-01-01 08:59:28.765072+00', '2027-01-01 08:59:28.765072+00', NULL);
INSERT INTO eventbus.unrelayed VALUES (86, 'stripe.intent.check', NULL, 'b', true, '2027-01-01 08:59:37.885173+00', '2027-01-01 08:59:37.885173+00', NULL);
INSERT INTO ledger.cancelled_bookings VALUES ('d08473c5-692b-40c4-b171-a4c3fb5bbeb2');
INSERT INTO ledger.cancelled_bookings VALUES ('37642ffb-7f6e-49f2-b229-cd0043940a07');
INSERT INTO ledger.entries OVERRIDING SYSTEM VALUE VALUES ('97a412d0-b1ee-4898-b4c6-bedea029d055', 1, 'CAPTURE', 'stripe:pi_66fe4147-18de-4624-a4f1-f022c4a10e1b', '66fe4147-18de-4624-a4f1-f022c4a10e1b', 'a', 'evt_live_01a2d06ba2355f24a9fae066db610852', 100000, 'NOK', '2027-01-01 08:44:04.574222+00');
INSERT INTO ledger.entries OVERRIDING SYSTEM VALUE VALUES ('cdc0c648-ba1e-4aa7-8479-1cf59f28d737', 2, 'CAPTURE', 'stripe:pi_d08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'a', 'evt_live_01a2d06bad593b7583b6e68d4352365a', 45000, 'NOK', '2027-01-01 08:44:07.399005+00');
INSERT INTO ledger.entries OVERRIDING SYSTEM VALUE VALUES ('cd487bd3-a0d5-4d0c-ad30-7202400116ca', 3, 'CAPTURE', 'stripe:pi_37642ffb-7f6e-49f2-b229-cd0043940a07', '37642ffb-7f6e-49f2-b229-cd0043940a07', 'a', 'evt_live_01a2d06bb888eebdec18e472d8eca231', 45000, 'NOK', '2027-01-01 08:44:10.2658+00');
INSERT INTO ledger.entries OVERRIDING SYSTEM VALUE VALUES ('5b44eda9-4633-45d9-aebd-a6f64a8ae155', 4, 'CAPTURE', 'stripe:pi_a311b3c4-8610-4279-8177-415bbc61a1cb', 'a311b3c4-8610-4279-8177-415bbc61a1cb', 'a', 'evt_live_01a2d06bc3a01d6a1e05461006357010', 30000, 'NOK', '2027-01-01 08:44:13.108922+00');
INSERT INTO ledger.entries OVERRIDING SYSTEM VALUE VALUES ('4bf4c1e0-8912-4745-9ab8-59e122405c79', 5, 'REFUND', 'stripe:re_a311b3c4', 'a311b3c4-8610-4279-8177-415bbc61a1cb', 'a', 'evt_live_01a2d06bc70ab68c81162e015484ceb3', 30000, 'NOK', '2027-01-01 08:44:13.987053+00');
INSERT INTO ledger.entries OVERRIDING SYSTEM VALUE VALUES ('ca4df2b5-b7d7-44b0-b065-aa79620c3067', 6, 'CAPTURE', 'stripe:pi_2011caa6-2d46-42dc-a1ea-385ca5e3e23b', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'a', 'evt_live_01a2d06bd1bff3f92e0e8e4c2cc61cc5', 45000, 'NOK', '2027-01-01 08:44:16.722956+00');
INSERT INTO ledger.entries OVERRIDING SYSTEM VALUE VALUES ('a8599e60-2305-4e4e-9cb8-867cbd1bb6b3', 7, 'REFUND', 'stripe:re_2011caa6', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'a', 'evt_live_01a2d06bd4c9fb6308476cf49e3ab2b9', 20000, 'NOK', '2027-01-01 08:44:17.504429+00');
INSERT INTO ledger.entries OVERRIDING SYSTEM VALUE VALUES ('bfc6d591-5f39-46c3-9b5d-256dd5e3f7ac', 8, 'REFUND_REVERSAL', 'stripe:re_2011caa6', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'a', 'evt_live_01a2d06bd77593672e461da54134e313', 20000, 'NOK', '2027-01-01 08:44:18.191958+00');
INSERT INTO ledger.entries OVERRIDING SYSTEM VALUE VALUES ('14f94c30-ba97-44a7-ad8b-551e0df70f92', 9, 'REFUND', 'stripe:re_dashboard', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'a', 'evt_live_01a2d06be834031f1a0cc2ea9fedb35c', 45000, 'NOK', '2027-01-01 08:44:22.467009+00');
INSERT INTO ledger.entries OVERRIDING SYSTEM VALUE VALUES ('86e509b1-362f-49b6-b1b5-7f56183b7bd8', 10, 'CAPTURE', 'stripe:pi_00d60f1b-e759-42f4-b1d8-77e996d70d6b', '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'a', 'evt_live_01a2d06bfe122a52ce8a7a80f6dc8024', 45000, 'NOK', '2027-01-01 08:44:28.063303+00');
INSERT INTO ledger.entries OVERRIDING SYSTEM VALUE VALUES ('fde1c5b9-c512-4962-9a27-4103c3e7639a', 11, 'DISPUTE', 'stripe:du_1', '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'a', 'evt_live_01a2d06c00de7675ffa9b5533b87beb5', 45000, 'NOK', '2027-01-01 08:44:28.790888+00');
INSERT INTO ledger.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"ledger"', NULL, 'live', '2027-01-01 08:43:57.404465', 0, true);
INSERT INTO ledger.flyway_schema_history VALUES (1, '1', 'ledger', 'SQL', 'V1__ledger.sql', -2071607645, 'live', '2027-01-01 08:43:57.409544', 10, true);
INSERT INTO ledger.flyway_schema_history VALUES (2, '2', 'payouts and journals', 'SQL', 'V2__payouts_and_journals.sql', 40967631, 'live', '2027-01-01 08:43:57.433453', 17, true);
INSERT INTO ledger.flyway_schema_history VALUES (3, '3', 'uncovered payouts', 'SQL', 'V3__uncovered_payouts.sql', 1877081927, 'live', '2027-01-01 08:43:57.460531', 8, true);
INSERT INTO ledger.lines VALUES ('97a412d0-b1ee-4898-b4c6-bedea029d055', 'receivable:stripe', 100000, 0);
INSERT INTO ledger.lines VALUES ('97a412d0-b1ee-4898-b4c6-bedea029d055', 'payable:a', 0, 100000);
INSERT INTO ledger.lines VALUES ('cdc0c648-ba1e-4aa7-8479-1cf59f28d737', 'receivable:stripe', 45000, 0);
INSERT INTO ledger.lines VALUES ('cdc0c648-ba1e-4aa7-8479-1cf59f28d737', 'payable:a', 0, 45000);
INSERT INTO ledger.lines VALUES ('cd487bd3-a0d5-4d0c-ad30-7202400116ca', 'receivable:stripe', 45000, 0);
INSERT INTO ledger.lines VALUES ('cd487bd3-a0d5-4d0c-ad30-7202400116ca', 'payable:a', 0, 45000);
INSERT INTO ledger.lines VALUES ('5b44eda9-4633-45d9-aebd-a6f64a8ae155', 'receivable:stripe', 30000, 0);
INSERT INTO ledger.lines VALUES ('5b44eda9-4633-45d9-aebd-a6f64a8ae155', 'suspense:a', 0, 30000);
INSERT INTO ledger.lines VALUES ('4bf4c1e0-8912-4745-9ab8-59e122405c79', 'suspense:a', 30000, 0);
INSERT INTO ledger.lines VALUES ('4bf4c1e0-8912-4745-9ab8-59e122405c79', 'receivable:stripe', 0, 30000);
INSERT INTO ledger.lines VALUES ('ca4df2b5-b7d7-44b0-b065-aa79620c3067', 'receivable:stripe', 45000, 0);
INSERT INTO ledger.lines VALUES ('ca4df2b5-b7d7-44b0-b065-aa79620c3067', 'payable:a', 0, 45000);
INSERT INTO ledger.lines VALUES ('a8599e60-2305-4e4e-9cb8-867cbd1bb6b3', 'payable:a', 20000, 0);
INSERT INTO ledger.lines VALUES ('a8599e60-2305-4e4e-9cb8-867cbd1bb6b3', 'receivable:stripe', 0, 20000);
INSERT INTO ledger.lines VALUES ('bfc6d591-5f39-46c3-9b5d-256dd5e3f7ac', 'receivable:stripe', 20000, 0);
INSERT INTO ledger.lines VALUES ('bfc6d591-5f39-46c3-9b5d-256dd5e3f7ac', 'payable:a', 0, 20000);
INSERT INTO ledger.lines VALUES ('14f94c30-ba97-44a7-ad8b-551e0df70f92', 'payable:a', 45000, 0);
INSERT INTO ledger.lines VALUES ('14f94c30-ba97-44a7-ad8b-551e0df70f92', 'receivable:stripe', 0, 45000);
INSERT INTO ledger.lines VALUES ('86e509b1-362f-49b6-b1b5-7f56183b7bd8', 'receivable:stripe', 45000, 0);
INSERT INTO ledger.lines VALUES ('86e509b1-362f-49b6-b1b5-7f56183b7bd8', 'payable:a', 0, 45000);
INSERT INTO ledger.lines VALUES ('fde1c5b9-c512-4962-9a27-4103c3e7639a', 'payable:a', 45000, 0);
INSERT INTO ledger.lines VALUES ('fde1c5b9-c512-4962-9a27-4103c3e7639a', 'receivable:stripe', 0, 45000);
INSERT INTO ledger.reservations VALUES ('8c009545-de43-4b71-90ac-5b4ed52a3eca', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 0, 2);
INSERT INTO ledger.reservations VALUES ('263f475b-86d6-4786-acc4-2b6e2f2b5e6b', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 45000, 1);
INSERT INTO ledger.reservations VALUES ('9b34ac77-c227-4a4e-8dd5-29a96a2018a2', '37642ffb-7f6e-49f2-b229-cd0043940a07', 45000, 1);
INSERT INTO ledger.statement_lines OVERRIDING SYSTEM VALUE VALUES ('stripe:pi_66fe4147-18de-4624-a4f1-f022c4a10e1b', 1, 'a', 'sale', 'Booking 66fe4147-18de-4624-a4f1-f022c4a10e1b', 100000, 'NOK', '2027-01-01 08:44:04.570275+00');
INSERT INTO ledger.statement_lines OVERRIDING SYSTEM VALUE VALUES ('stripe:pi_d08473c5-692b-40c4-b171-a4c3fb5bbeb2', 2, 'a', 'sale', 'Booking d08473c5-692b-40c4-b171-a4c3fb5bbeb2', 45000, 'NOK', '2027-01-01 08:44:07.407649+00');
INSERT INTO ledger.statement_lines OVERRIDING SYSTEM VALUE VALUES ('stripe:pi_37642ffb-7f6e-49f2-b229-cd0043940a07', 3, 'a', 'sale', 'Booking 37642ffb-7f6e-49f2-b229-cd0043940a07', 45000, 'NOK', '2027-01-01 08:44:10.273789+00');
INSERT INTO ledger.statement_lines OVERRIDING SYSTEM VALUE VALUES ('stripe:pi_2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 4, 'a', 'sale', 'Booking 2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 45000, 'NOK', '2027-01-01 08:44:16.72195+00');
INSERT INTO ledger.statement_lines OVERRIDING SYSTEM VALUE VALUES ('refund:stripe:re_2011caa6', 5, 'a', 'refund', 'Booking 2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 20000, 'NOK', '2027-01-01 08:44:17.498006+00');
INSERT INTO ledger.statement_lines OVERRIDING SYSTEM VALUE VALUES ('refund_reversal:stripe:re_2011caa6', 6, 'a', 'refund_reversal', 'Booking 2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 20000, 'NOK', '2027-01-01 08:44:18.196177+00');
INSERT INTO ledger.statement_lines OVERRIDING SYSTEM VALUE VALUES ('refund:stripe:re_dashboard', 7, 'a', 'refund', 'Booking d08473c5-692b-40c4-b171-a4c3fb5bbeb2', 45000, 'NOK', '2027-01-01 08:44:22.464402+00');
INSERT INTO ledger.statement_lines OVERRIDING SYSTEM VALUE VALUES ('stripe:pi_00d60f1b-e759-42f4-b1d8-77e996d70d6b', 8, 'a', 'sale', 'Booking 00d60f1b-e759-42f4-b1d8-77e996d70d6b', 45000, 'NOK', '2027-01-01 08:44:28.06255+00');
INSERT INTO ledger.statement_lines OVERRIDING SYSTEM VALUE VALUES ('dispute:stripe:du_1', 9, 'a', 'dispute', 'Booking 00d60f1b-e759-42f4-b1d8-77e996d70d6b', 45000, 'NOK', '2027-01-01 08:44:28.791974+00');
INSERT INTO ledger.statement_lines OVERRIDING SYSTEM VALUE VALUES ('stripe:pi_4299e80e-e5d4-4cd4-8416-91c5f66f96d4', 10, 'b', 'sale', 'Booking 4299e80e-e5d4-4cd4-8416-91c5f66f96d4', 45000, 'NOK', '2027-01-01 08:44:39.292057+00');
INSERT INTO login.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"login"', NULL, 'live', '2027-01-01 08:43:57.622562', 0, true);
INSERT INTO login.flyway_schema_history VALUES (1, '1', 'ended logins', 'SQL', 'V1__ended_logins.sql', 2140735234, 'live', '2027-01-01 08:43:57.626104', 3, true);
INSERT INTO notifications.bookers VALUES ('66fe4147-18de-4624-a4f1-f022c4a10e1b', 'booker@example.com', 'sale');
INSERT INTO notifications.bookers VALUES ('d08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'booker@example.com', 'refunded-in-dashboard');
INSERT INTO notifications.bookers VALUES ('37642ffb-7f6e-49f2-b229-cd0043940a07', 'booker@example.com', 'never-refunded');
INSERT INTO notifications.bookers VALUES ('a311b3c4-8610-4279-8177-415bbc61a1cb', 'booker@example.com', 'returned');
INSERT INTO notifications.bookers VALUES ('2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'booker@example.com', 'failed-late');
INSERT INTO notifications.bookers VALUES ('ac2b1b99-25b6-4d59-b12a-b5d8f80e183f', 'booker@example.com', 'no-intent');
INSERT INTO notifications.bookers VALUES ('00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'booker@example.com', 'charged-back');
INSERT INTO notifications.bookers VALUES ('2941f9c9-71ea-4558-9c72-0ff63e84d9cf', 'booker@example.com', 'no-payment');
INSERT INTO notifications.bookers VALUES ('4299e80e-e5d4-4cd4-8416-91c5f66f96d4', 'booker@example.com', 'unbooked');
INSERT INTO notifications.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"notifications"', NULL, 'live', '2027-01-01 08:43:57.653507', 0, true);
INSERT INTO notifications.flyway_schema_history VALUES (1, '1', 'notifications', 'SQL', 'V1__notifications.sql', -1968984713, 'live', '2027-01-01 08:43:57.657697', 6, true);
INSERT INTO notifications.flyway_schema_history VALUES (2, '2', 'mail and contacts', 'SQL', 'V2__mail_and_contacts.sql', 1276382925, 'live', '2027-01-01 08:43:57.669493', 7, true);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06b99289aea9e12a7fc7e5282f5', 1, 'booking.created', '66fe4147-18de-4624-a4f1-f022c4a10e1b', 'booker@example.com', 'We have received your booking', 'About your booking of sale: It awaits approval, and will cost 1000.00 NOK.', '2027-01-01 08:44:02.426823+00', 'evt_live_01a2d06b99289aea9e12a7fc7e5282f5', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06b9c661036f8098c55b30381c5', 2, 'booking.approved', '66fe4147-18de-4624-a4f1-f022c4a10e1b', 'booker@example.com', 'Your booking is approved', 'About your booking of sale: Please pay 1000.00 NOK to confirm it.', '2027-01-01 08:44:03.082149+00', 'evt_live_01a2d06b9c661036f8098c55b30381c5', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06ba2355f24a9fae066db610852', 3, 'payment.captured', '66fe4147-18de-4624-a4f1-f022c4a10e1b', 'booker@example.com', 'We have received your payment', 'About your booking of sale: We received 1000.00 NOK. Thank you.', '2027-01-01 08:44:04.569547+00', 'evt_live_01a2d06ba2355f24a9fae066db610852', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06ba4ebfb6f4f6d01012a629a8d', 4, 'booking.created', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'booker@example.com', 'We have received your booking', 'About your booking of refunded-in-dashboard: It awaits approval, and will cost 450.00 NOK.', '2027-01-01 08:44:05.262995+00', 'evt_live_01a2d06ba4ebfb6f4f6d01012a629a8d', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06ba7c1e1f6bdb97e0d20305c4c', 5, 'booking.approved', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'booker@example.com', 'Your booking is approved', 'About your booking of refunded-in-dashboard: Please pay 450.00 NOK to confirm it.', '2027-01-01 08:44:05.974457+00', 'evt_live_01a2d06ba7c1e1f6bdb97e0d20305c4c', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06bad593b7583b6e68d4352365a', 6, 'payment.captured', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'booker@example.com', 'We have received your payment', 'About your booking of refunded-in-dashboard: We received 450.00 NOK. Thank you.', '2027-01-01 08:44:07.405865+00', 'evt_live_01a2d06bad593b7583b6e68d4352365a', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06bb0134fd002fdeb7c2fdb9107', 7, 'booking.created', '37642ffb-7f6e-49f2-b229-cd0043940a07', 'booker@example.com', 'We have received your booking', 'About your booking of never-refunded: It awaits approval, and will cost 450.00 NOK.', '2027-01-01 08:44:08.106636+00', 'evt_live_01a2d06bb0134fd002fdeb7c2fdb9107', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06bb2e7347f6b482ea62c1aa6dc', 8, 'booking.approved', '37642ffb-7f6e-49f2-b229-cd0043940a07', 'booker@example.com', 'Your booking is approved', 'About your booking of never-refunded: Please pay 450.00 NOK to confirm it.', '2027-01-01 08:44:08.828342+00', 'evt_live_01a2d06bb2e7347f6b482ea62c1aa6dc', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06bb888eebdec18e472d8eca231', 9, 'payment.captured', '37642ffb-7f6e-49f2-b229-cd0043940a07', 'booker@example.com', 'We have received your payment', 'About your booking of never-refunded: We received 450.00 NOK. Thank you.', '2027-01-01 08:44:10.275075+00', 'evt_live_01a2d06bb888eebdec18e472d8eca231', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06bbb3a6a910042dd24844c8ca0', 10, 'booking.created', 'a311b3c4-8610-4279-8177-415bbc61a1cb', 'booker@example.com', 'We have received your booking', 'About your booking of returned: It awaits approval, and will cost 450.00 NOK.', '2027-01-01 08:44:10.960103+00', 'evt_live_01a2d06bbb3a6a910042dd24844c8ca0', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06bbe088eb414c7a8ee6ec832d8', 11, 'booking.approved', 'a311b3c4-8610-4279-8177-415bbc61a1cb', 'booker@example.com', 'Your booking is approved', 'About your booking of returned: Please pay 450.00 NOK to confirm it.', '2027-01-01 08:44:11.679467+00', 'evt_live_01a2d06bbe088eb414c7a8ee6ec832d8', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06bc3a01d6a1e05461006357010', 12, 'payment.captured', 'a311b3c4-8610-4279-8177-415bbc61a1cb', 'booker@example.com', 'Your payment does not match your booking', 'About your booking of returned: We received 300.00 NOK, but the price is 450.00 NOK. The booking is not confirmed; please contact us.', '2027-01-01 08:44:13.107552+00', 'evt_live_01a2d06bc3a01d6a1e05461006357010', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06bc70ab68c81162e015484ceb3', 13, 'payment.refunded', 'a311b3c4-8610-4279-8177-415bbc61a1cb', 'booker@example.com', 'You have been refunded', 'About your booking of returned: 300.00 NOK is on its way back to you.', '2027-01-01 08:44:13.98588+00', 'evt_live_01a2d06bc70ab68c81162e015484ceb3', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06bc94eb649635f55acd798b904', 14, 'booking.created', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'booker@example.com', 'We have received your booking', 'About your booking of failed-late: It awaits approval, and will cost 450.00 NOK.', '2027-01-01 08:44:14.561628+00', 'evt_live_01a2d06bc94eb649635f55acd798b904', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06bcc216f6b45a3d734ba3b1c2d', 15, 'booking.approved', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'booker@example.com', 'Your booking is approved', 'About your booking of failed-late: Please pay 450.00 NOK to confirm it.', '2027-01-01 08:44:15.290026+00', 'evt_live_01a2d06bcc216f6b45a3d734ba3b1c2d', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06bd1bff3f92e0e8e4c2cc61cc5', 16, 'payment.captured', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'booker@example.com', 'We have received your payment', 'About your booking of failed-late: We received 450.00 NOK. Thank you.', '2027-01-01 08:44:16.729534+00', 'evt_live_01a2d06bd1bff3f92e0e8e4c2cc61cc5', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06bd4c9fb6308476cf49e3ab2b9', 17, 'payment.refunded', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'booker@example.com', 'You have been refunded', 'About your booking of failed-late: 200.00 NOK is on its way back to you.', '2027-01-01 08:44:17.501115+00', 'evt_live_01a2d06bd4c9fb6308476cf49e3ab2b9', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06bd77593672e461da54134e313', 18, 'payment.refund.reversed', '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'booker@example.com', 'Your refund did not go through', 'About your booking of failed-late: We could not pay 200.00 NOK back. Please contact us.', '2027-01-01 08:44:18.194839+00', 'evt_live_01a2d06bd77593672e461da54134e313', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06bda301407447c8182c1eb9ef7', 19, 'booking.cancelled', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'booker@example.com', 'Your booking is cancelled', 'About your booking of refunded-in-dashboard: Whatever you have paid for it will be refunded, and what is only reserved will be released.', '2027-01-01 08:44:18.882877+00', 'evt_live_01a2d06bda301407447c8182c1eb9ef7', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06bdcff53c50d3bde5cfabbaca1', 20, 'booking.cancelled', '37642ffb-7f6e-49f2-b229-cd0043940a07', 'booker@example.com', 'Your booking is cancelled', 'About your booking of never-refunded: Whatever you have paid for it will be refunded, and what is only reserved will be released.', '2027-01-01 08:44:19.598078+00', 'evt_live_01a2d06bdcff53c50d3bde5cfabbaca1', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06bdfcbcbc6d3c699544538b456', 21, 'booking.created', 'ac2b1b99-25b6-4d59-b12a-b5d8f80e183f', 'booker@example.com', 'We have received your booking', 'About your booking of no-intent: It awaits approval, and will cost 450.00 NOK.', '2027-01-01 08:44:20.325754+00', 'evt_live_01a2d06bdfcbcbc6d3c699544538b456', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06be29d4ebfe51e1b6055c7c90b', 22, 'booking.approved', 'ac2b1b99-25b6-4d59-b12a-b5d8f80e183f', 'booker@example.com', 'Your booking is approved', 'About your booking of no-intent: Please pay 450.00 NOK to confirm it.', '2027-01-01 08:44:21.042094+00', 'evt_live_01a2d06be29d4ebfe51e1b6055c7c90b', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06be834031f1a0cc2ea9fedb35c', 23, 'payment.refunded', 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'booker@example.com', 'You have been refunded', 'About your booking of refunded-in-dashboard: 450.00 NOK is on its way back to you.', '2027-01-01 08:44:22.470171+00', 'evt_live_01a2d06be834031f1a0cc2ea9fedb35c', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06bf5aac4c23466e2bff3746b7e', 24, 'booking.created', '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'booker@example.com', 'We have received your booking', 'About your booking of charged-back: It awaits approval, and will cost 450.00 NOK.', '2027-01-01 08:44:25.916993+00', 'evt_live_01a2d06bf5aac4c23466e2bff3746b7e', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06bf87df96054b8c51d7a75c30b', 25, 'booking.approved', '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'booker@example.com', 'Your booking is approved', 'About your booking of charged-back: Please pay 450.00 NOK to confirm it.', '2027-01-01 08:44:26.641501+00', 'evt_live_01a2d06bf87df96054b8c51d7a75c30b', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06bfe122a52ce8a7a80f6dc8024', 26, 'payment.captured', '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'booker@example.com', 'We have received your payment', 'About your booking of charged-back: We received 450.00 NOK. Thank you.', '2027-01-01 08:44:28.064362+00', 'evt_live_01a2d06bfe122a52ce8a7a80f6dc8024', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06c2184dd223e2e7afbb1618157', 31, 'booking.created', '4299e80e-e5d4-4cd4-8416-91c5f66f96d4', 'booker@example.com', 'We have received your booking', 'About your booking of unbooked: It awaits approval, and will cost 450.00 NOK.', '2027-01-01 08:44:37.134958+00', 'evt_live_01a2d06c2184dd223e2e7afbb1618157', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06c00de7675ffa9b5533b87beb5', 27, 'payment.disputed', NULL, 'tenant:a', 'A payment is disputed', 'The booker''s bank has taken back 450.00 NOK for the booking 00d60f1b-e759-42f4-b1d8-77e996d70d6b, giving the reason fraudulent. We take that from your payouts, and return it if the dispute is won.', '2027-01-01 08:44:28.796654+00', 'evt_live_01a2d06c00de7675ffa9b5533b87beb5', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06c00e25077f523ea35e54aa120', 28, 'payment.dispute.closed', NULL, 'tenant:a', 'A dispute was lost', 'The dispute over 450.00 NOK for the booking 00d60f1b-e759-42f4-b1d8-77e996d70d6b is decided. The booker keeps the money.', '2027-01-01 08:44:28.803535+00', 'evt_live_01a2d06c00e25077f523ea35e54aa120', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06c1122ebe353603f098e26afd6', 30, 'booking.approved', '2941f9c9-71ea-4558-9c72-0ff63e84d9cf', 'booker@example.com', 'Your booking is approved', 'About your booking of no-payment: Please pay 450.00 NOK to confirm it.', '2027-01-01 08:44:32.960974+00', 'evt_live_01a2d06c1122ebe353603f098e26afd6', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06c0e5390973c60929560b85a39', 29, 'booking.created', '2941f9c9-71ea-4558-9c72-0ff63e84d9cf', 'booker@example.com', 'We have received your booking', 'About your booking of no-payment: It awaits approval, and will cost 450.00 NOK.', '2027-01-01 08:44:32.221305+00', 'evt_live_01a2d06c0e5390973c60929560b85a39', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06c29ec26d41133eee4fee2c3ca', 33, 'payment.captured', '4299e80e-e5d4-4cd4-8416-91c5f66f96d4', 'booker@example.com', 'We have received your payment', 'About your booking of unbooked: We received 450.00 NOK. Thank you.', '2027-01-01 08:44:39.319298+00', 'evt_live_01a2d06c29ec26d41133eee4fee2c3ca', NULL);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_live_01a2d06c2459263daccf7cd6e98ab0c3', 32, 'booking.approved', '4299e80e-e5d4-4cd4-8416-91c5f66f96d4', 'booker@example.com', 'Your booking is approved', 'About your booking of unbooked: Please pay 450.00 NOK to confirm it.', '2027-01-01 08:44:37.860515+00', 'evt_live_01a2d06c2459263daccf7cd6e98ab0c3', NULL);
INSERT INTO payments.disputes OVERRIDING SYSTEM VALUE VALUES ('de0e0ada-2b8d-4a11-a2c4-e0d9e05e7bef', 1, '5aa731d2-2391-4fdb-bd59-4f91144ed754', 'du_1', 'LOST', 45000, 'NOK', 'fraudulent', NULL, 0, 'LOST', 0, '2027-01-01 08:44:28.762669+00');
INSERT INTO payments.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"payments"', NULL, 'live', '2027-01-01 08:43:57.176923', 0, true);
INSERT INTO payments.flyway_schema_history VALUES (1, '1', 'payments', 'SQL', 'V1__payments.sql', 773676593, 'live', '2027-01-01 08:43:57.185475', 12, true);
INSERT INTO payments.flyway_schema_history VALUES (2, '2', 'payments by state', 'SQL', 'V2__payments_by_state.sql', 247526281, 'live', '2027-01-01 08:43:57.21072', 4, true);
INSERT INTO payments.flyway_schema_history VALUES (3, '3', 'vipps and refunds', 'SQL', 'V3__vipps_and_refunds.sql', -1667546129, 'live', '2027-01-01 08:43:57.222769', 12, true);
INSERT INTO payments.flyway_schema_history VALUES (4, '4', 'disputes and new attempts', 'SQL', 'V4__disputes_and_new_attempts.sql', 819879264, 'live', '2027-01-01 08:43:57.241773', 16, true);
INSERT INTO payments.payments OVERRIDING SYSTEM VALUE VALUES ('54e98218-508d-4a2f-8d86-55f2dd6043da', 1, '66fe4147-18de-4624-a4f1-f022c4a10e1b', 'a', 'STRIPE', 'CAPTURED', 100000, 'NOK', 'pi_66fe4147-18de-4624-a4f1-f022c4a10e1b', 'pi_66fe4147-18de-4624-a4f1-f022c4a10e1b_secret_standin', 100000, 'NOK', 0, '2027-01-01 08:44:03.234384+00', NULL, false, 0, 1, false, 0, 0, 0, NULL, NULL);
INSERT INTO payments.payments OVERRIDING SYSTEM VALUE VALUES ('d0321e6d-6fdc-46b3-90e9-d7e508c2d9a3', 4, 'a311b3c4-8610-4279-8177-415bbc61a1cb', 'a', 'STRIPE', 'MISMATCHED', 45000, 'NOK', 'pi_a311b3c4-8610-4279-8177-415bbc61a1cb', 'pi_a311b3c4-8610-4279-8177-415bbc61a1cb_secret_standin', 30000, 'NOK', 30000, '2027-01-01 08:44:11.677023+00', NULL, false, 1, 1, false, 0, 0, 0, NULL, NULL);
INSERT INTO payments.payments OVERRIDING SYSTEM VALUE VALUES ('e8aed7ff-0fd4-4fc2-9bb1-7d9821983da6', 10, '4299e80e-e5d4-4cd4-8416-91c5f66f96d4', 'b', 'STRIPE', 'CAPTURED', 45000, 'NOK', 'pi_4299e80e-e5d4-4cd4-8416-91c5f66f96d4', 'pi_4299e80e-e5d4-4cd4-8416-91c5f66f96d4_secret_standin', 45000, 'NOK', 0, '2027-01-01 08:44:37.864413+00', NULL, false, 0, 1, false, 0, 0, 0, NULL, NULL);
INSERT INTO payments.payments OVERRIDING SYSTEM VALUE VALUES ('8c009545-de43-4b71-90ac-5b4ed52a3eca', 5, '2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'a', 'STRIPE', 'CAPTURED', 45000, 'NOK', 'pi_2011caa6-2d46-42dc-a1ea-385ca5e3e23b', 'pi_2011caa6-2d46-42dc-a1ea-385ca5e3e23b_secret_standin', 45000, 'NOK', 0, '2027-01-01 08:44:15.286252+00', NULL, false, 2, 1, false, 0, 0, 2, NULL, NULL);
INSERT INTO payments.payments OVERRIDING SYSTEM VALUE VALUES ('9b34ac77-c227-4a4e-8dd5-29a96a2018a2', 3, '37642ffb-7f6e-49f2-b229-cd0043940a07', 'a', 'STRIPE', 'CAPTURED', 45000, 'NOK', 'pi_37642ffb-7f6e-49f2-b229-cd0043940a07', 'pi_37642ffb-7f6e-49f2-b229-cd0043940a07_secret_standin', 45000, 'NOK', 0, '2027-01-01 08:44:08.830476+00', NULL, true, 0, 1, false, 0, 45000, 1, NULL, NULL);
INSERT INTO payments.payments OVERRIDING SYSTEM VALUE VALUES ('3271ca6e-18a2-4fcd-b6c3-a24221ad61a6', 6, 'ac2b1b99-25b6-4d59-b12a-b5d8f80e183f', 'a', 'STRIPE', 'CREATED', 45000, 'NOK', NULL, NULL, 0, NULL, 0, '2027-01-01 08:44:21.040489+00', NULL, false, 0, 1, false, 0, 0, 0, NULL, NULL);
INSERT INTO payments.payments OVERRIDING SYSTEM VALUE VALUES ('263f475b-86d6-4786-acc4-2b6e2f2b5e6b', 2, 'd08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'a', 'STRIPE', 'CAPTURED', 45000, 'NOK', 'pi_d08473c5-692b-40c4-b171-a4c3fb5bbeb2', 'pi_d08473c5-692b-40c4-b171-a4c3fb5bbeb2_secret_standin', 45000, 'NOK', 45000, '2027-01-01 08:44:05.975267+00', NULL, true, 1, 1, false, 0, 45000, 1, NULL, NULL);
INSERT INTO payments.payments OVERRIDING SYSTEM VALUE VALUES ('5aa731d2-2391-4fdb-bd59-4f91144ed754', 7, '00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'a', 'STRIPE', 'CAPTURED', 45000, 'NOK', 'pi_00d60f1b-e759-42f4-b1d8-77e996d70d6b', 'pi_00d60f1b-e759-42f4-b1d8-77e996d70d6b_secret_standin', 45000, 'NOK', 0, '2027-01-01 08:44:26.636053+00', NULL, false, 0, 1, false, 45000, 0, 0, NULL, NULL);
INSERT INTO payments.refunds OVERRIDING SYSTEM VALUE VALUES ('11425dc2-5e1c-43b5-add8-8cd64c9f15d6', 1, 'd0321e6d-6fdc-46b3-90e9-d7e508c2d9a3', 're_a311b3c4', 30000, 'SUCCEEDED', true, false, NULL, NULL, '2027-01-01 08:44:13.806234+00', 0);
INSERT INTO payments.refunds OVERRIDING SYSTEM VALUE VALUES ('2559af80-98e6-4ea9-a5ee-2049c9753746', 2, '8c009545-de43-4b71-90ac-5b4ed52a3eca', 're_2011caa6', 20000, 'FAILED', false, false, 'lost_or_stolen_card', '2027-01-01 08:44:18.165418+00', '2027-01-01 08:44:17.416237+00', 0);
INSERT INTO payments.refunds OVERRIDING SYSTEM VALUE VALUES ('2b695c02-8b32-445f-ae09-68c51ab69821', 3, '263f475b-86d6-4786-acc4-2b6e2f2b5e6b', NULL, 45000, 'REQUESTED', false, true, NULL, NULL, '2027-01-01 08:44:18.893918+00', 0);
INSERT INTO payments.refunds OVERRIDING SYSTEM VALUE VALUES ('374a9488-10de-4824-8b68-129ccfbecc51', 4, '9b34ac77-c227-4a4e-8dd5-29a96a2018a2', NULL, 45000, 'REQUESTED', false, true, NULL, NULL, '2027-01-01 08:44:19.615968+00', 0);
INSERT INTO payments.refunds OVERRIDING SYSTEM VALUE VALUES ('e12515f9-548d-4014-8e3f-9f9831c9cac1', 5, '263f475b-86d6-4786-acc4-2b6e2f2b5e6b', 're_dashboard', 45000, 'SUCCEEDED', true, false, NULL, NULL, '2027-01-01 08:44:22.450394+00', 0);
INSERT INTO platform.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"platform"', NULL, 'live', '2027-01-01 08:43:57.504721', 0, true);
INSERT INTO platform.flyway_schema_history VALUES (1, '1', 'idempotency keys', 'SQL', 'V1__idempotency_keys.sql', -991449067, 'live', '2027-01-01 08:43:57.510929', 6, true);
SELECT pg_catalog.setval('audit.records_seq_seq', 26, true);
SELECT pg_catalog.setval('audit.requests_seq_seq', 1, false);
SELECT pg_catalog.setval('booking.bookings_seq_seq', 9, true);
SELECT pg_catalog.setval('eventbus.api_tokens_id_seq', 1, false);
SELECT pg_catalog.setval('eventbus.endpoint_attempts_id_seq', 1, false);
SELECT pg_catalog.setval('eventbus.endpoint_secrets_id_seq', 1, false);
SELECT pg_catalog.setval('eventbus.endpoints_id_seq', 1, false);
SELECT pg_catalog.setval('eventbus.operator_log_seq_seq', 4, true);
SELECT pg_catalog.setval('eventbus.outbox_events_seq_seq', 89, true);
SELECT pg_catalog.setval('eventbus.positions', 75, true);
SELECT pg_catalog.setval('eventbus.runs_id_seq', 1, false);
SELECT pg_catalog.setval('ledger.entries_seq_seq', 13, true);
SELECT pg_catalog.setval('ledger.journals_seq_seq', 1, false);
SELECT pg_catalog.setval('ledger.payouts_seq_seq', 1, false);
SELECT pg_catalog.setval('ledger.statement_lines_seq_seq', 10, true);
SELECT pg_catalog.setval('notifications.notifications_seq_seq', 33, true);
SELECT pg_catalog.setval('payments.disputes_seq_seq', 1, true);
SELECT pg_catalog.setval('payments.payments_seq_seq', 10, true);
SELECT pg_catalog.setval('payments.refunds_seq_seq', 5, true);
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
