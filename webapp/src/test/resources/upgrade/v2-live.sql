-- pg_dump --inserts of a live database in the second format, its stack traces cut short. Each booking's resource says what
-- became of it. There are prepared payouts, a pending refund, a refund that the paused ledger has yet to book, a season that
-- was published twice, an export, a finished and a cancelled erasure, a failing and a held delivery, and a running backfill.
-- Two dead letters and their running replay were put there with SQL.
SET check_function_bodies = false;
CREATE SCHEMA audit;
CREATE SCHEMA booking;
CREATE SCHEMA eventbus;
CREATE SCHEMA jbatch;
CREATE SCHEMA ledger;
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
    unsent boolean DEFAULT false NOT NULL,
    alarmed boolean DEFAULT false NOT NULL,
    last_error text,
    died_at timestamp with time zone,
    settled_at timestamp with time zone,
    discard_reason text,
    unfinished_starts text[],
    since timestamp with time zone DEFAULT statement_timestamp() NOT NULL,
    cause text,
    run bigint,
    CONSTRAINT outbox_deliveries_check CHECK (((due_at IS NOT NULL) = (state = ANY (ARRAY['pending'::text, 'failing'::text])))),
    CONSTRAINT outbox_deliveries_check1 CHECK ((((died_at IS NOT NULL) = (state = 'dead'::text)) OR (state = 'discarded'::text))),
    CONSTRAINT outbox_deliveries_check2 CHECK (((settled_at IS NOT NULL) = (state = ANY (ARRAY['delivered'::text, 'discarded'::text])))),
    CONSTRAINT outbox_deliveries_check3 CHECK (((discard_reason IS NOT NULL) = (state = 'discarded'::text))),
    CONSTRAINT outbox_deliveries_state_check CHECK ((state = ANY (ARRAY['pending'::text, 'failing'::text, 'held'::text, 'dead'::text, 'delivered'::text, 'discarded'::text])))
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
    job boolean DEFAULT false NOT NULL,
    due_at timestamp with time zone,
    unique_key text COLLATE pg_catalog."C",
    "position" bigint,
    trace text,
    refs text[]
);
CREATE FUNCTION eventbus.history(topics text[], tenant text, since timestamp with time zone, until timestamp with time zone) RETURNS SETOF eventbus.outbox_events
    LANGUAGE sql STABLE
    AS $_$
    select e.*
    from eventbus.outbox_events e
    where e.position is not null and not e.job and e.topic = any ($1)
      and ($2 is null or e.tenant_id = $2)
      and ($3 is null or e.created_at >= $3)
      and ($4 is null or e.created_at < $4)
$_$;
CREATE FUNCTION eventbus.is_live(seen_at timestamp with time zone) RETURNS boolean
    LANGUAGE sql STABLE
    AS $$ select seen_at > statement_timestamp() - interval '30 seconds' $$;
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
    data text,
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
CREATE TABLE eventbus.deduplication_keys (
    source text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone DEFAULT statement_timestamp() NOT NULL
);
CREATE TABLE eventbus.subscribers (
    name text NOT NULL COLLATE pg_catalog."C",
    order_per_topic boolean NOT NULL,
    concurrent boolean NOT NULL,
    seen_at timestamp with time zone NOT NULL,
    paused boolean DEFAULT false NOT NULL,
    tenant_id text,
    paused_because text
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
    d.unsent,
    d.alarmed,
    d.last_error,
    d.died_at,
    d.settled_at,
    d.discard_reason,
    d.unfinished_starts,
    d.since,
    d.cause,
    d.run,
    e.id AS event_id,
    e.key,
        CASE
            WHEN (d.state = ANY (ARRAY['failing'::text, 'dead'::text])) THEN ( SELECT count(*) AS count
               FROM eventbus.outbox_deliveries later
              WHERE ((later.subscriber = d.subscriber) AND (later.ordering_key = d.ordering_key) AND (later."position" > d."position") AND (later.settled_at IS NULL)))
            ELSE (0)::bigint
        END AS holds,
        CASE
            WHEN (d.state = 'held'::text) THEN ( SELECT blocker.id
               FROM (eventbus.outbox_deliveries earlier
                 JOIN eventbus.outbox_events blocker ON ((blocker.seq = earlier.event_seq)))
              WHERE ((earlier.subscriber = d.subscriber) AND (earlier.ordering_key = d.ordering_key) AND (earlier."position" < d."position") AND (earlier.settled_at IS NULL))
              ORDER BY earlier."position"
             LIMIT 1)
            ELSE NULL::text
        END AS held_by,
        CASE
            WHEN (d.settled_at IS NULL) THEN ( SELECT
                    CASE
                        WHEN s.paused THEN 'paused'::text
                        WHEN (NOT eventbus.is_live(s.seen_at)) THEN 'removed'::text
                        ELSE NULL::text
                    END AS "case"
               FROM eventbus.subscribers s
              WHERE (s.name = d.subscriber))
            ELSE NULL::text
        END AS stopped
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
    broker_up boolean NOT NULL,
    seen_at timestamp with time zone NOT NULL
);
CREATE TABLE eventbus.operator_log (
    seq bigint NOT NULL,
    at timestamp with time zone DEFAULT statement_timestamp() NOT NULL,
    operator text NOT NULL,
    action text NOT NULL,
    summary text NOT NULL,
    reason text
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
    CONSTRAINT runs_check CHECK (((ended_at IS NULL) = (state = 'running'::text))),
    CONSTRAINT runs_kind_check CHECK ((kind = ANY (ARRAY['replay'::text, 'backfill'::text]))),
    CONSTRAINT runs_state_check CHECK ((state = ANY (ARRAY['running'::text, 'completed'::text, 'cancelled'::text])))
);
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
    due_at timestamp with time zone NOT NULL
);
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
    CONSTRAINT payouts_amount_check CHECK ((amount > 0)),
    CONSTRAINT payouts_check CHECK (((bank_reference IS NULL) = (completed_at IS NULL)))
);
ALTER TABLE ledger.payouts ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME ledger.payouts_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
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
    CONSTRAINT payments_amount_check CHECK ((amount > 0)),
    CONSTRAINT payments_check CHECK (((refunded >= 0) AND (refunded <= captured))),
    CONSTRAINT payments_check1 CHECK (((intent_id IS NULL) = (state = 'CREATED'::text))),
    CONSTRAINT payments_check2 CHECK (((captured > 0) = (state = ANY (ARRAY['CAPTURED'::text, 'MISMATCHED'::text])))),
    CONSTRAINT payments_check3 CHECK (((state <> 'CAPTURED'::text) OR ((captured = amount) AND (captured_currency = currency)))),
    CONSTRAINT payments_state_check CHECK ((state = ANY (ARRAY['CREATED'::text, 'PENDING'::text, 'FAILED'::text, 'AUTHORIZED'::text, 'CANCELLED'::text, 'CAPTURED'::text, 'MISMATCHED'::text])))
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
INSERT INTO audit.flyway_schema_history VALUES
	(0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"audit"', NULL, 'live', '2026-12-31 12:12:49.362977', 0, true),
	(1, '1', 'trail', 'SQL', 'V1__trail.sql', -651184083, 'live', '2026-12-31 12:12:49.374202', 12, true),
	(2, '2', 'data subject requests', 'SQL', 'V2__data_subject_requests.sql', -176740197, 'live', '2026-12-31 12:12:49.405804', 20, true);
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES
	('evt_live_01a2cc0494fbea3aa5b8b06c971ede3b', 1, 'booking.created', 'ad653514-39eb-438c-ab84-7c3717649d54', 'north', 'evt_live_01a2cc0494fbea3aa5b8b06c971ede3b', '2026-12-31 12:13:02.226419+00', 'Booked refunded from 2027-03-01T10:00:00Z to 2027-03-01T11:00:00Z for 450.00 NOK', '2026-12-31 12:13:02.599711+00', 'ad653514-39eb-438c-ab84-7c3717649d54'),
	('evt_live_01a2cc0497e3d01cb0fc9081bef8f2a6', 2, 'payment.created', 'ad653514-39eb-438c-ab84-7c3717649d54', 'north', 'evt_live_01a2cc04964f594681181340d2f4913d', '2026-12-31 12:13:02.83687+00', 'Payment a28fd6d2-e620-48df-b437-5028b77fd18b of 450.00 NOK created', '2026-12-31 12:13:02.894005+00', 'ad653514-39eb-438c-ab84-7c3717649d54'),
	('evt_live_01a2cc0499be84ecd069c587a53dc725', 3, 'payment.intent.created', 'ad653514-39eb-438c-ab84-7c3717649d54', 'north', 'evt_live_01a2cc04964f594681181340d2f4913d', '2026-12-31 12:13:03.301521+00', 'Intent pi_ad653514 created at stripe', '2026-12-31 12:13:03.36545+00', 'ad653514-39eb-438c-ab84-7c3717649d54'),
	('evt_live_01a2cc04af4fa46310b52e5ccb54d672', 4, 'booking.created', 'fa63c207-6d53-4258-ac1f-e21fb650c868', 'north', 'evt_live_01a2cc04af4fa46310b52e5ccb54d672', '2026-12-31 12:13:08.817119+00', 'Booked mismatched from 2027-03-01T10:00:00Z to 2027-03-01T11:00:00Z for 450.00 NOK', '2026-12-31 12:13:08.847703+00', 'fa63c207-6d53-4258-ac1f-e21fb650c868'),
	('evt_live_01a2cc04af9825eea530e2d3d11bef60', 5, 'payment.created', 'fa63c207-6d53-4258-ac1f-e21fb650c868', 'north', 'evt_live_01a2cc04af79ba7c0e500028d1df7b5a', '2026-12-31 12:13:08.890524+00', 'Payment 0dda52d4-7d38-49aa-a32c-5e27e3866c0a of 450.00 NOK created', '2026-12-31 12:13:08.919055+00', 'fa63c207-6d53-4258-ac1f-e21fb650c868'),
	('evt_live_01a2cc04afcc53ce3b9ba43f176c64bf', 6, 'payment.intent.created', 'fa63c207-6d53-4258-ac1f-e21fb650c868', 'north', 'evt_live_01a2cc04af79ba7c0e500028d1df7b5a', '2026-12-31 12:13:08.941197+00', 'Intent pi_fa63c207 created at stripe', '2026-12-31 12:13:08.96337+00', 'fa63c207-6d53-4258-ac1f-e21fb650c868'),
	('evt_live_01a2cc04c1586f3dab4b15d049bd0726', 7, 'booking.created', '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'south', 'evt_live_01a2cc04c1586f3dab4b15d049bd0726', '2026-12-31 12:13:13.434636+00', 'Booked cancelled from 2027-03-01T10:00:00Z to 2027-03-01T11:00:00Z for 450.00 NOK', '2026-12-31 12:13:13.483718+00', '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6'),
	('evt_live_01a2cc04c19c2d6249621ca87a3292d5', 8, 'payment.created', '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'south', 'evt_live_01a2cc04c176b1f940879cd9be9fef3a', '2026-12-31 12:13:13.502334+00', 'Payment 4c3778f5-aea5-4769-99b6-7b6c19344efc of 450.00 NOK created', '2026-12-31 12:13:13.533024+00', '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6'),
	('evt_live_01a2cc04c1c657a18d877484539c1208', 9, 'payment.intent.created', '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'south', 'evt_live_01a2cc04c176b1f940879cd9be9fef3a', '2026-12-31 12:13:13.544855+00', 'Intent pi_16b29a1a created at stripe', '2026-12-31 12:13:13.562031+00', '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6'),
	('evt_live_01a2cc05003cea71db007376cdb620e8', 10, 'booking.created', '0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'west', 'evt_live_01a2cc05003cea71db007376cdb620e8', '2026-12-31 12:13:29.534711+00', 'Booked refunding from 2027-03-01T10:00:00Z to 2027-03-01T11:00:00Z for 450.00 NOK', '2026-12-31 12:13:29.565856+00', '0404d3e2-0a5c-4be7-bb69-f37ee789026d'),
	('evt_live_01a2cc0500824cb07d9e491e9fe820b5', 11, 'payment.created', '0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'west', 'evt_live_01a2cc0500648b293dc65d7fde81001b', '2026-12-31 12:13:29.608273+00', 'Payment b77f30bc-cf1f-43bd-865b-94f0d083d7a5 of 450.00 NOK created', '2026-12-31 12:13:29.644454+00', '0404d3e2-0a5c-4be7-bb69-f37ee789026d'),
	('evt_live_01a2cc0500baad39ccb6bc843e71252e', 12, 'payment.intent.created', '0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'west', 'evt_live_01a2cc0500648b293dc65d7fde81001b', '2026-12-31 12:13:29.659684+00', 'Intent pi_0404d3e2 created at stripe', '2026-12-31 12:13:29.67661+00', '0404d3e2-0a5c-4be7-bb69-f37ee789026d'),
	('evt_live_01a2cc051849fa3cfe9c06276cfaef0b', 13, 'booking.created', 'c0f215b5-779a-478d-99dd-355f06a5d4ef', 'east', 'evt_live_01a2cc051849fa3cfe9c06276cfaef0b', '2026-12-31 12:13:35.691536+00', 'Booked expired from 2027-03-01T10:00:00Z to 2027-03-01T11:00:00Z for 450.00 NOK', '2026-12-31 12:13:35.731707+00', 'c0f215b5-779a-478d-99dd-355f06a5d4ef'),
	('evt_live_01a2cc051895f08c91371d791abf7297', 14, 'payment.created', 'c0f215b5-779a-478d-99dd-355f06a5d4ef', 'east', 'evt_live_01a2cc05186db117e7b423a01b979ee8', '2026-12-31 12:13:35.766852+00', 'Payment c3772f04-2b66-4ede-a0de-0f0cf1a3288e of 450.00 NOK created', '2026-12-31 12:13:35.789037+00', 'c0f215b5-779a-478d-99dd-355f06a5d4ef'),
	('evt_live_01a2cc0518bdb9edd98e2df33888d1b1', 15, 'payment.intent.created', 'c0f215b5-779a-478d-99dd-355f06a5d4ef', 'east', 'evt_live_01a2cc05186db117e7b423a01b979ee8', '2026-12-31 12:13:35.806465+00', 'Intent pi_c0f215b5 created at stripe', '2026-12-31 12:13:35.835202+00', 'c0f215b5-779a-478d-99dd-355f06a5d4ef'),
	('evt_live_01a2cc05245ed8e1cc17bf6c448211bb', 16, 'payment.failed', 'c0f215b5-779a-478d-99dd-355f06a5d4ef', 'east', 'evt_live_01a2cc05243ec09576d9354685279508', '2026-12-31 12:13:38.792832+00', 'Intent pi_c0f215b5 failed: canceled', '2026-12-31 12:13:38.820212+00', 'c0f215b5-779a-478d-99dd-355f06a5d4ef'),
	('evt_live_01a2cc052a6aa6a9657510234e568169', 17, 'booking.reserved', 'cb809124-efd0-38d7-9d4e-3d9594941431', 'north', 'evt_live_01a2cc052a3bdcb0b1d852d153b50488', '2026-12-31 12:13:40.336594+00', 'Reserved slot-a from 2027-03-01T10:00:00Z to 2027-03-01T11:00:00Z for the season spring', '2026-12-31 12:13:40.365472+00', 'cb809124-efd0-38d7-9d4e-3d9594941431'),
	('evt_live_01a2cc0530702d1df9b491bbb5814103', 18, 'booking.reserved', 'a0e5265d-a99d-3cc7-91ea-88ba766ed638', 'north', 'evt_live_01a2cc05303be096bfacd74535f8bbda', '2026-12-31 12:13:41.873606+00', 'Reserved slot-b from 2027-03-01T10:00:00Z to 2027-03-01T11:00:00Z for the season spring', '2026-12-31 12:13:41.900404+00', 'a0e5265d-a99d-3cc7-91ea-88ba766ed638'),
	('evt_live_01a2cc053c3ab48fde759d9f2a87975c', 19, 'audit.gdpr.export_requested', NULL, NULL, 'evt_live_01a2cc053c3ab48fde759d9f2a87975c', '2026-12-31 12:13:44.893082+00', 'A data subject asked for their data', '2026-12-31 12:13:44.954349+00', '3970df01-b62a-41b6-b487-6c6e0cedb986'),
	('evt_live_01a2cc053c5d2c6d1f81132cbb8c9a47', 20, 'audit.gdpr.deletion_scheduled', NULL, NULL, 'evt_live_01a2cc053c5d2c6d1f81132cbb8c9a47', '2026-12-31 12:13:44.930164+00', 'An erasure was planned for 2027-01-14T12:13:44.920137Z', '2026-12-31 12:13:44.976407+00', 'e727c2da-b2fe-4093-8e1d-097e034ca923'),
	('evt_live_01a2cc0550e92d28702e5b78f8a905d0', 21, 'audit.gdpr.deletion_completed', NULL, NULL, 'evt_live_01a2cc053c5d2c6d1f81132cbb8c9a47', '2026-12-31 12:13:50.188198+00', 'The erasure was carried out', '2026-12-31 12:13:50.209893+00', 'e727c2da-b2fe-4093-8e1d-097e034ca923'),
	('evt_live_01a2cc0565c8703260a0df01b62a76e7', 22, 'audit.gdpr.deletion_scheduled', NULL, NULL, 'evt_live_01a2cc0565c8703260a0df01b62a76e7', '2026-12-31 12:13:55.533153+00', 'An erasure was planned for 2027-01-14T12:13:55.528353Z', '2026-12-31 12:13:55.575055+00', '22486fb3-203b-4243-84bd-730054275f43'),
	('evt_live_01a2cc056bd244290092c67b79893047', 23, 'audit.gdpr.deletion_cancelled', NULL, NULL, 'evt_live_01a2cc056bd244290092c67b79893047', '2026-12-31 12:13:57.079401+00', 'The erasure was cancelled', '2026-12-31 12:13:57.127564+00', '22486fb3-203b-4243-84bd-730054275f43'),
	('evt_live_01a2cc056c3bcf7fa3fe6f7ebef314b6', 24, 'resource.published', NULL, 'north', 'evt_live_01a2cc056c3bcf7fa3fe6f7ebef314b6', '2026-12-31 12:13:57.180391+00', 'Published on the marketplace', '2026-12-31 12:13:57.202444+00', 'sauna'),
	('evt_live_01a2cc057233740c3f3151e264b98ee7', 25, 'resource.published', NULL, 'north', 'evt_live_01a2cc057233740c3f3151e264b98ee7', '2026-12-31 12:13:58.71055+00', 'Published on the marketplace', '2026-12-31 12:13:58.737327+00', 'sauna');
INSERT INTO audit.requests OVERRIDING SYSTEM VALUE VALUES
	('e727c2da-b2fe-4093-8e1d-097e034ca923', 2, 'ERASURE', 'COMPLETED', '[erased]', NULL, NULL, '2027-01-14 12:13:44.920137+00', '2026-12-31 12:13:50.181732+00', '2026-12-31 12:13:44.924672+00'),
	('3970df01-b62a-41b6-b487-6c6e0cedb986', 1, 'EXPORT', 'COMPLETED', 'club@example.com', NULL, '{"events":[{"id":"evt_live_01a2cc052a3bdcb0b1d852d153b50488","topic":"season.allocation.computed","createdAt":"2026-12-31T12:13:40.286334Z"},{"id":"evt_live_01a2cc052a6aa6a9657510234e568169","topic":"booking.reserved","createdAt":"2026-12-31T12:13:40.336594Z"},{"id":"evt_live_01a2cc05303be096bfacd74535f8bbda","topic":"season.allocation.computed","createdAt":"2026-12-31T12:13:41.820333Z"},{"id":"evt_live_01a2cc0530702d1df9b491bbb5814103","topic":"booking.reserved","createdAt":"2026-12-31T12:13:41.873606Z"},{"id":"evt_live_01a2cc05363f78eec2653aaa57bab07c","topic":"booking.cancelled","createdAt":"2026-12-31T12:13:43.360124Z"},{"id":"evt_live_01a2cc053c3ab48fde759d9f2a87975c","topic":"audit.gdpr.export_requested","createdAt":"2026-12-31T12:13:44.893082Z"}],"audit":[{"eventId":"evt_live_01a2cc052a6aa6a9657510234e568169","topic":"booking.reserved","bookingId":"cb809124-efd0-38d7-9d4e-3d9594941431","key":"cb809124-efd0-38d7-9d4e-3d9594941431","tenantId":"north","correlationId":"evt_live_01a2cc052a3bdcb0b1d852d153b50488","occurredAt":"2026-12-31T12:13:40.336594Z","summary":"Reserved slot-a from 2027-03-01T10:00:00Z to 2027-03-01T11:00:00Z for the season spring"},{"eventId":"evt_live_01a2cc0530702d1df9b491bbb5814103","topic":"booking.reserved","bookingId":"a0e5265d-a99d-3cc7-91ea-88ba766ed638","key":"a0e5265d-a99d-3cc7-91ea-88ba766ed638","tenantId":"north","correlationId":"evt_live_01a2cc05303be096bfacd74535f8bbda","occurredAt":"2026-12-31T12:13:41.873606Z","summary":"Reserved slot-b from 2027-03-01T10:00:00Z to 2027-03-01T11:00:00Z for the season spring"}],"bookings":[{"id":"cb809124-efd0-38d7-9d4e-3d9594941431","state":"cancelled","paymentState":"none","tenantId":"north","resourceId":"slot-a","email":"club@example.com","start":"2027-03-01T10:00:00Z","end":"2027-03-01T11:00:00Z","amount":0,"currency":null,"provider":null,"seasonId":"spring","createdAt":"2026-12-31T12:13:40.328540Z"},{"id":"a0e5265d-a99d-3cc7-91ea-88ba766ed638","state":"approved","paymentState":"none","tenantId":"north","resourceId":"slot-b","email":"club@example.com","start":"2027-03-01T10:00:00Z","end":"2027-03-01T11:00:00Z","amount":0,"currency":null,"provider":null,"seasonId":"spring","createdAt":"2026-12-31T12:13:41.869431Z"}],"idempotencyKeys":[],"ledger":[],"notifications":{"sent":[{"id":"evt_live_01a2cc052a3bdcb0b1d852d153b50488.0","eventId":"evt_live_01a2cc052a3bdcb0b1d852d153b50488","topic":"season.allocation.computed","bookingId":null,"recipient":"club@example.com","subject":"Your times for the season","body":"slot-a: 2027-03-01 10:00 UTC to 2027-03-01 11:00 UTC","mailedAt":null,"createdAt":"2026-12-31T12:13:40.321087Z"},{"id":"evt_live_01a2cc05303be096bfacd74535f8bbda.0","eventId":"evt_live_01a2cc05303be096bfacd74535f8bbda","topic":"season.allocation.computed","bookingId":null,"recipient":"club@example.com","subject":"Your times for the season","body":"slot-a: 2027-03-01 10:00 UTC to 2027-03-01 11:00 UTC\nslot-b: 2027-03-01 10:00 UTC to 2027-03-01 11:00 UTC","mailedAt":null,"createdAt":"2026-12-31T12:13:41.842522Z"},{"id":"evt_live_01a2cc05363f78eec2653aaa57bab07c","eventId":"evt_live_01a2cc05363f78eec2653aaa57bab07c","topic":"booking.cancelled","bookingId":"cb809124-efd0-38d7-9d4e-3d9594941431","recipient":"club@example.com","subject":"Your booking is cancelled","body":"About your booking of slot-a: Whatever you have paid for it will be refunded.","mailedAt":null,"createdAt":"2026-12-31T12:13:43.381528Z"},{"id":"evt_live_01a2cc053c3ab48fde759d9f2a87975c","eventId":"evt_live_01a2cc053c3ab48fde759d9f2a87975c","topic":"audit.gdpr.export_requested","bookingId":null,"recipient":"club@example.com","subject":"We are collecting your data","body":"We have your request for a copy of your data. Its reference is 3970df01-b62a-41b6-b487-6c6e0cedb986.","mailedAt":null,"createdAt":"2026-12-31T12:13:44.950172Z"}],"contacts":[]},"payments":[]}', '2026-12-31 12:13:44.889578+00', '2026-12-31 12:13:45.205978+00', '2026-12-31 12:13:44.889616+00'),
	('22486fb3-203b-4243-84bd-730054275f43', 3, 'ERASURE', 'CANCELLED', 'staying@example.org', NULL, NULL, '2027-01-14 12:13:55.528353+00', NULL, '2026-12-31 12:13:55.528469+00');
INSERT INTO booking.bookings OVERRIDING SYSTEM VALUE VALUES
	('ad653514-39eb-438c-ab84-7c3717649d54', 1, 'north', 'refunded', 'booker@example.com', '2027-03-01 10:00:00+00', '2027-03-01 11:00:00+00', 45000, 'NOK', 'STRIPE', 'PAID', 'CAPTURED', '2026-12-31 12:13:02.035749+00', NULL, 40000, 1),
	('fa63c207-6d53-4258-ac1f-e21fb650c868', 2, 'north', 'mismatched', 'booker@example.com', '2027-03-01 10:00:00+00', '2027-03-01 11:00:00+00', 45000, 'NOK', 'STRIPE', 'APPROVED', 'MISMATCHED', '2026-12-31 12:13:08.813033+00', NULL, NULL, 0),
	('16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 3, 'south', 'cancelled', 'booker@example.com', '2027-03-01 10:00:00+00', '2027-03-01 11:00:00+00', 45000, 'NOK', 'STRIPE', 'CANCELLED', 'CAPTURED', '2026-12-31 12:13:13.431654+00', NULL, NULL, 0),
	('a0e5265d-a99d-3cc7-91ea-88ba766ed638', 7, 'north', 'slot-b', 'club@example.com', '2027-03-01 10:00:00+00', '2027-03-01 11:00:00+00', 0, NULL, NULL, 'APPROVED', 'NONE', '2026-12-31 12:13:41.869431+00', 'spring', NULL, 0),
	('cb809124-efd0-38d7-9d4e-3d9594941431', 6, 'north', 'slot-a', 'club@example.com', '2027-03-01 10:00:00+00', '2027-03-01 11:00:00+00', 0, NULL, NULL, 'CANCELLED', 'NONE', '2026-12-31 12:13:40.32854+00', 'spring', NULL, 0),
	('c0f215b5-779a-478d-99dd-355f06a5d4ef', 5, 'east', 'expired', '[erased]', '2027-03-01 10:00:00+00', '2027-03-01 11:00:00+00', 45000, 'NOK', 'STRIPE', 'APPROVED', 'FAILED', '2026-12-31 12:13:35.689361+00', NULL, NULL, 0),
	('0404d3e2-0a5c-4be7-bb69-f37ee789026d', 4, 'west', 'refunding', 'booker@example.com', '2027-03-01 10:00:00+00', '2027-03-01 11:00:00+00', 45000, 'NOK', 'STRIPE', 'PAID', 'CAPTURED', '2026-12-31 12:13:29.532283+00', NULL, 43000, 1);
INSERT INTO booking.calendar_entries VALUES
	('ad653514-39eb-438c-ab84-7c3717649d54', 'north', 'refunded', '2027-03-01 10:00:00+00', '2027-03-01 11:00:00+00', false, '2026-12-31 12:13:02.658495+00'),
	('fa63c207-6d53-4258-ac1f-e21fb650c868', 'north', 'mismatched', '2027-03-01 10:00:00+00', '2027-03-01 11:00:00+00', false, '2026-12-31 12:13:08.882438+00'),
	('16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'south', 'cancelled', '2027-03-01 10:00:00+00', '2027-03-01 11:00:00+00', true, '2026-12-31 12:13:13.491845+00'),
	('0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'west', 'refunding', '2027-03-01 10:00:00+00', '2027-03-01 11:00:00+00', false, '2026-12-31 12:13:29.592663+00'),
	('c0f215b5-779a-478d-99dd-355f06a5d4ef', 'east', 'expired', '2027-03-01 10:00:00+00', '2027-03-01 11:00:00+00', false, '2026-12-31 12:13:35.755909+00'),
	('a0e5265d-a99d-3cc7-91ea-88ba766ed638', 'north', 'slot-b', '2027-03-01 10:00:00+00', '2027-03-01 11:00:00+00', false, '2026-12-31 12:13:41.893104+00'),
	('cb809124-efd0-38d7-9d4e-3d9594941431', 'north', 'slot-a', '2027-03-01 10:00:00+00', '2027-03-01 11:00:00+00', true, '2026-12-31 12:13:40.361611+00');
INSERT INTO booking.flyway_schema_history VALUES
	(0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"booking"', NULL, 'live', '2026-12-31 12:12:49.838709', 0, true),
	(1, '1', 'bookings', 'SQL', 'V1__bookings.sql', -381553268, 'live', '2026-12-31 12:12:49.843976', 28, true),
	(2, '2', 'cancellations seasons and calendar', 'SQL', 'V2__cancellations_seasons_and_calendar.sql', 1391861106, 'live', '2026-12-31 12:12:49.880353', 16, true);
INSERT INTO eventbus.deduplication_keys VALUES
	('webhook.stripe', 'evt_392ca1e4', '2026-12-31 12:13:05.602617+00'),
	('webhook.stripe', 'evt_f8d00c2e', '2026-12-31 12:13:11.881175+00'),
	('webhook.stripe', 'evt_8f90b6d4', '2026-12-31 12:13:16.498787+00'),
	('cloudevents', 'ab7f5277-f744-3c4b-9891-e6034d7c41d8', '2026-12-31 12:13:18.41729+00'),
	('webhook.stripe', 'evt_ea1f0f4a', '2026-12-31 12:13:32.588278+00'),
	('webhook.stripe', 'evt_e7c622fd', '2026-12-31 12:13:38.748983+00'),
	('cloudevents', '9f7d2cc2-8ac2-3324-a2aa-076ff41dfa39', '2026-12-31 12:13:40.283156+00'),
	('cloudevents', '94dee40c-dd70-3f7a-b02e-af578068e2c3', '2026-12-31 12:13:41.818935+00'),
	('cloudevents', 'f7da7779-367f-3248-9c35-9e442d3aa3ec', '2026-12-31 12:13:57.178816+00'),
	('cloudevents', 'f030cf1d-c71c-3c3c-a665-7703272446ac', '2026-12-31 12:13:58.706969+00');
INSERT INTO eventbus.endpoint_attempts OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 'evt_live_01a2cc056c3bcf7fa3fe6f7ebef314b6', '2026-12-31 12:13:57.329902+00', 503, 93, '"Cannot POST /hooks?key=hushhush"');
INSERT INTO eventbus.endpoint_bodies VALUES
	('evt_live_01a2cc056c3bcf7fa3fe6f7ebef314b6', 1, '{"type":"resource.published","timestamp":"2026-12-31T12:13:57.180391Z","data":{"resourceId":"sauna","tenantId":"north","title":"One"}}');
INSERT INTO eventbus.endpoint_secrets OVERRIDING SYSTEM VALUE VALUES
	(1, 1, '\xfc51b2281baaa0c705bf2e66b25077fb9219019fb62c4f338e9c42741d817e666e0f6d1851c3debad9f6fd12e8a68c1425a29bee12728c27a7c9b683c9b9e98cfe9a751db9f23747fe1bc56ad314', 'infinity');
INSERT INTO eventbus.endpoints OVERRIDING SYSTEM VALUE VALUES
	(1, 'http://127.0.0.1:18098/hooks?key=hushhush', '{resource.published}', false, false, false, '2026-12-31 12:13:57.331936+00', '2026-12-31 12:13:57.133523+00', NULL, 'a0cf72a1-6fcb-3705-86be-dc77918e9a79');
INSERT INTO eventbus.failed_attempts VALUES
	(71, 'endpoint.1', 1, '2026-12-31 12:13:57.351904+00', 'no.hendelse.bus.RetryLater: The endpoint answered 503', 'no.hendelse.bus.RetryLater: The endpoint answered 503
	at no.hendelse.bus.endpoi');
INSERT INTO eventbus.flyway_schema_history VALUES
	(0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"eventbus"', NULL, 'live', '2026-12-31 12:12:48.772266', 0, true),
	(1, '1', 'outbox', 'SQL', 'V1__outbox.sql', 1546349960, 'live', '2026-12-31 12:12:48.854997', 89, true),
	(2, '2', 'nodes', 'SQL', 'V2__nodes.sql', -835119544, 'live', '2026-12-31 12:12:49.030071', 15, true),
	(3, '3', 'console', 'SQL', 'V3__console.sql', -1794514225, 'live', '2026-12-31 12:12:49.056514', 59, true),
	(4, '4', 'endpoints', 'SQL', 'V4__endpoints.sql', 947215787, 'live', '2026-12-31 12:12:49.132287', 32, true);
INSERT INTO eventbus.installation VALUES
	(true, '7413a2231724', 'live');
INSERT INTO eventbus.operator_log OVERRIDING SYSTEM VALUE VALUES
	(1, '2026-12-31 12:13:57.139647+00', 'live-token', 'endpoint', 'Made endpoint.1, which sends resource.published to http://127.0.0.1:18098/hooks?…', NULL),
	(2, '2026-12-31 12:14:00.244915+00', 'live-token', 'pause', 'Paused ledger', 'Looking into it'),
	(3, '2026-12-31 12:14:01.856423+00', 'live-token', 'pause', 'Paused calendar', NULL),
	(4, '2026-12-31 12:14:01.936284+00', 'live-token', 'backfill', 'Started a backfill of 2 events on booking.cancelled to calendar', NULL);
INSERT INTO eventbus.outbox_deliveries VALUES
	(1, 'audit', 1, 'booking.created', 'ad653514-39eb-438c-ab84-7c3717649d54', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:02.533069+00', NULL, NULL, '2026-12-31 12:13:02.226419+00', NULL, NULL),
	(1, 'notifications', 1, 'booking.created', 'ad653514-39eb-438c-ab84-7c3717649d54', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:02.539261+00', NULL, NULL, '2026-12-31 12:13:02.226419+00', NULL, NULL),
	(2, 'payments', 2, 'booking.approved', 'ad653514-39eb-438c-ab84-7c3717649d54', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:02.639465+00', NULL, NULL, '2026-12-31 12:13:02.454003+00', NULL, NULL),
	(2, 'notifications', 2, 'booking.approved', 'ad653514-39eb-438c-ab84-7c3717649d54', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:02.659958+00', NULL, NULL, '2026-12-31 12:13:02.454003+00', NULL, NULL),
	(2, 'calendar', 2, 'booking.approved', 'ad653514-39eb-438c-ab84-7c3717649d54', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:02.660296+00', NULL, NULL, '2026-12-31 12:13:02.454003+00', NULL, NULL),
	(3, 'audit', 3, 'payment.created', 'ad653514-39eb-438c-ab84-7c3717649d54', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:02.884812+00', NULL, NULL, '2026-12-31 12:13:02.83687+00', NULL, NULL),
	(4, 'stripe', 4, 'stripe.intent.create', 'ad653514-39eb-438c-ab84-7c3717649d54', 'delivered', 2, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:03.264216+00', NULL, NULL, '2026-12-31 12:13:02.83952+00', NULL, NULL),
	(5, 'audit', 6, 'payment.intent.created', 'ad653514-39eb-438c-ab84-7c3717649d54', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:03.358036+00', NULL, NULL, '2026-12-31 12:13:03.301521+00', NULL, NULL),
	(5, 'bookings', 6, 'payment.intent.created', 'ad653514-39eb-438c-ab84-7c3717649d54', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:03.366995+00', NULL, NULL, '2026-12-31 12:13:03.301521+00', NULL, NULL),
	(6, 'payments', 7, 'webhook.stripe.received', 'pi_ad653514', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:05.697779+00', NULL, NULL, '2026-12-31 12:13:05.623666+00', NULL, NULL),
	(7, 'accounting', 8, 'payment.captured', 'ad653514-39eb-438c-ab84-7c3717649d54', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:05.77932+00', NULL, NULL, '2026-12-31 12:13:05.728734+00', NULL, NULL),
	(7, 'ledger', 8, 'payment.captured', 'ad653514-39eb-438c-ab84-7c3717649d54', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:05.784684+00', NULL, NULL, '2026-12-31 12:13:05.728734+00', NULL, NULL),
	(7, 'notifications', 8, 'payment.captured', 'ad653514-39eb-438c-ab84-7c3717649d54', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:05.78989+00', NULL, NULL, '2026-12-31 12:13:05.728734+00', NULL, NULL),
	(7, 'bookings', 8, 'payment.captured', 'ad653514-39eb-438c-ab84-7c3717649d54', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:05.79315+00', NULL, NULL, '2026-12-31 12:13:05.728734+00', NULL, NULL),
	(8, 'stripe', 9, 'stripe.refund.create', 'ad653514-39eb-438c-ab84-7c3717649d54', 'delivered', 2, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:07.566088+00', NULL, NULL, '2026-12-31 12:13:07.245089+00', NULL, NULL),
	(9, 'bookings', 11, 'payment.refunded', 'ad653514-39eb-438c-ab84-7c3717649d54', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:07.694841+00', NULL, NULL, '2026-12-31 12:13:07.598324+00', NULL, NULL),
	(9, 'notifications', 11, 'payment.refunded', 'ad653514-39eb-438c-ab84-7c3717649d54', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:07.70755+00', NULL, NULL, '2026-12-31 12:13:07.598324+00', NULL, NULL),
	(9, 'ledger', 11, 'payment.refunded', 'ad653514-39eb-438c-ab84-7c3717649d54', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:07.712554+00', NULL, NULL, '2026-12-31 12:13:07.598324+00', NULL, NULL),
	(10, 'audit', 12, 'booking.created', 'fa63c207-6d53-4258-ac1f-e21fb650c868', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:08.84348+00', NULL, NULL, '2026-12-31 12:13:08.817119+00', NULL, NULL),
	(10, 'notifications', 12, 'booking.created', 'fa63c207-6d53-4258-ac1f-e21fb650c868', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:08.846313+00', NULL, NULL, '2026-12-31 12:13:08.817119+00', NULL, NULL),
	(11, 'notifications', 13, 'booking.approved', 'fa63c207-6d53-4258-ac1f-e21fb650c868', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:08.880197+00', NULL, NULL, '2026-12-31 12:13:08.858494+00', NULL, NULL),
	(11, 'calendar', 13, 'booking.approved', 'fa63c207-6d53-4258-ac1f-e21fb650c868', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:08.882732+00', NULL, NULL, '2026-12-31 12:13:08.858494+00', NULL, NULL),
	(11, 'payments', 13, 'booking.approved', 'fa63c207-6d53-4258-ac1f-e21fb650c868', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:08.883053+00', NULL, NULL, '2026-12-31 12:13:08.858494+00', NULL, NULL),
	(12, 'audit', 14, 'payment.created', 'fa63c207-6d53-4258-ac1f-e21fb650c868', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:08.916018+00', NULL, NULL, '2026-12-31 12:13:08.890524+00', NULL, NULL),
	(13, 'stripe', 15, 'stripe.intent.create', 'fa63c207-6d53-4258-ac1f-e21fb650c868', 'delivered', 2, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:08.92517+00', NULL, NULL, '2026-12-31 12:13:08.892897+00', NULL, NULL),
	(14, 'bookings', 17, 'payment.intent.created', 'fa63c207-6d53-4258-ac1f-e21fb650c868', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:08.960175+00', NULL, NULL, '2026-12-31 12:13:08.941197+00', NULL, NULL),
	(14, 'audit', 17, 'payment.intent.created', 'fa63c207-6d53-4258-ac1f-e21fb650c868', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:08.96168+00', NULL, NULL, '2026-12-31 12:13:08.941197+00', NULL, NULL),
	(15, 'payments', 18, 'webhook.stripe.received', 'pi_fa63c207', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:11.925132+00', NULL, NULL, '2026-12-31 12:13:11.896186+00', NULL, NULL),
	(16, 'ledger', 19, 'payment.captured', 'fa63c207-6d53-4258-ac1f-e21fb650c868', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:11.993658+00', NULL, NULL, '2026-12-31 12:13:11.94763+00', NULL, NULL),
	(16, 'notifications', 19, 'payment.captured', 'fa63c207-6d53-4258-ac1f-e21fb650c868', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:12.008758+00', NULL, NULL, '2026-12-31 12:13:11.94763+00', NULL, NULL),
	(16, 'accounting', 19, 'payment.captured', 'fa63c207-6d53-4258-ac1f-e21fb650c868', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:12.009011+00', NULL, NULL, '2026-12-31 12:13:11.94763+00', NULL, NULL),
	(16, 'bookings', 19, 'payment.captured', 'fa63c207-6d53-4258-ac1f-e21fb650c868', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:12.010068+00', NULL, NULL, '2026-12-31 12:13:11.94763+00', NULL, NULL),
	(17, 'notifications', 20, 'booking.created', '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:13.473767+00', NULL, NULL, '2026-12-31 12:13:13.434636+00', NULL, NULL),
	(17, 'audit', 20, 'booking.created', '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:13.477615+00', NULL, NULL, '2026-12-31 12:13:13.434636+00', NULL, NULL),
	(18, 'calendar', 21, 'booking.approved', '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:13.491897+00', NULL, NULL, '2026-12-31 12:13:13.464993+00', NULL, NULL),
	(18, 'payments', 21, 'booking.approved', '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:13.494267+00', NULL, NULL, '2026-12-31 12:13:13.464993+00', NULL, NULL),
	(18, 'notifications', 21, 'booking.approved', '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:13.499387+00', NULL, NULL, '2026-12-31 12:13:13.464993+00', NULL, NULL),
	(19, 'audit', 22, 'payment.created', '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:13.529787+00', NULL, NULL, '2026-12-31 12:13:13.502334+00', NULL, NULL),
	(20, 'stripe', 23, 'stripe.intent.create', '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'delivered', 2, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:13.534942+00', NULL, NULL, '2026-12-31 12:13:13.502856+00', NULL, NULL),
	(21, 'audit', 25, 'payment.intent.created', '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:13.559394+00', NULL, NULL, '2026-12-31 12:13:13.544855+00', NULL, NULL),
	(21, 'bookings', 25, 'payment.intent.created', '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:13.560398+00', NULL, NULL, '2026-12-31 12:13:13.544855+00', NULL, NULL),
	(22, 'payments', 26, 'webhook.stripe.received', 'pi_16b29a1a', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:16.604251+00', NULL, NULL, '2026-12-31 12:13:16.516437+00', NULL, NULL),
	(23, 'notifications', 27, 'payment.captured', '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:16.662444+00', NULL, NULL, '2026-12-31 12:13:16.628887+00', NULL, NULL),
	(27, 'stripe', 31, 'stripe.refund.create', '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'delivered', 2, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:28.097328+00', NULL, NULL, '2026-12-31 12:13:28.051938+00', NULL, NULL),
	(30, 'audit', 35, 'payment.created', '0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:29.639333+00', NULL, NULL, '2026-12-31 12:13:29.608273+00', NULL, NULL),
	(23, 'accounting', 27, 'payment.captured', '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:16.662438+00', NULL, NULL, '2026-12-31 12:13:16.628887+00', NULL, NULL),
	(69, 'audit', 78, 'audit.gdpr.deletion_scheduled', '22486fb3-203b-4243-84bd-730054275f43', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:55.568454+00', NULL, NULL, '2026-12-31 12:13:55.533153+00', NULL, NULL),
	(69, 'notifications', 78, 'audit.gdpr.deletion_scheduled', '22486fb3-203b-4243-84bd-730054275f43', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:55.574927+00', NULL, NULL, '2026-12-31 12:13:55.533153+00', NULL, NULL),
	(26, 'notifications', 30, 'booking.cancelled', '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:28.034488+00', NULL, NULL, '2026-12-31 12:13:27.985811+00', NULL, NULL),
	(26, 'payments', 30, 'booking.cancelled', '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:28.036705+00', NULL, NULL, '2026-12-31 12:13:27.985811+00', NULL, NULL),
	(26, 'ledger', 30, 'booking.cancelled', '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:28.041487+00', NULL, NULL, '2026-12-31 12:13:27.985811+00', NULL, NULL),
	(26, 'calendar', 30, 'booking.cancelled', '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:28.042524+00', NULL, NULL, '2026-12-31 12:13:27.985811+00', NULL, NULL),
	(70, 'audit', 80, 'audit.gdpr.deletion_cancelled', '22486fb3-203b-4243-84bd-730054275f43', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:57.122186+00', NULL, NULL, '2026-12-31 12:13:57.079401+00', NULL, NULL),
	(35, 'stripe', 41, 'stripe.refund.create', '0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'delivered', 2, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:34.185744+00', NULL, NULL, '2026-12-31 12:13:34.138398+00', NULL, NULL),
	(71, 'audit', 81, 'resource.published', 'sauna', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:57.198547+00', NULL, NULL, '2026-12-31 12:13:57.180391+00', NULL, NULL),
	(71, 'notifications', 81, 'resource.published', 'sauna', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:57.212961+00', NULL, NULL, '2026-12-31 12:13:57.180391+00', NULL, NULL),
	(71, 'endpoint.1', 81, 'resource.published', 'sauna', 'failing', 2, false, 1, 0, '2027-01-01 12:07:17.351904+00', false, false, 'no.hendelse.bus.RetryLater: The endpoint answered 503', NULL, NULL, NULL, NULL, '2026-12-31 12:13:57.180391+00', 'bf19a3de6e33', NULL),
	(44, 'audit', 52, 'booking.reserved', 'cb809124-efd0-38d7-9d4e-3d9594941431', 'dead', 1, false, 1, 0, NULL, false, true, 'No room', '2026-12-31 12:14:03.517365+00', NULL, NULL, NULL, '2026-12-31 12:13:40.336594+00', 'e89fe152dea1', NULL),
	(44, 'notifications', 52, 'booking.reserved', 'cb809124-efd0-38d7-9d4e-3d9594941431', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:40.359487+00', NULL, NULL, '2026-12-31 12:13:40.336594+00', NULL, NULL),
	(44, 'calendar', 52, 'booking.reserved', 'cb809124-efd0-38d7-9d4e-3d9594941431', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:40.362218+00', NULL, NULL, '2026-12-31 12:13:40.336594+00', NULL, NULL),
	(46, 'audit', 54, 'booking.reserved', 'a0e5265d-a99d-3cc7-91ea-88ba766ed638', 'dead', 1, false, 1, 0, NULL, false, true, 'No room', '2026-12-31 12:14:03.517365+00', NULL, NULL, NULL, '2026-12-31 12:13:41.873606+00', 'e89fe152dea1', NULL),
	(45, 'notifications', 53, 'season.allocation.computed', 'spring', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:41.841116+00', NULL, NULL, '2026-12-31 12:13:41.820333+00', NULL, NULL),
	(45, 'bookings', 53, 'season.allocation.computed', 'spring', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:41.846212+00', NULL, NULL, '2026-12-31 12:13:41.820333+00', NULL, NULL),
	(46, 'notifications', 54, 'booking.reserved', 'a0e5265d-a99d-3cc7-91ea-88ba766ed638', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:41.889182+00', NULL, NULL, '2026-12-31 12:13:41.873606+00', NULL, NULL),
	(46, 'calendar', 54, 'booking.reserved', 'a0e5265d-a99d-3cc7-91ea-88ba766ed638', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:41.893161+00', NULL, NULL, '2026-12-31 12:13:41.873606+00', NULL, NULL),
	(47, 'payments', 55, 'booking.cancelled', 'cb809124-efd0-38d7-9d4e-3d9594941431', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:43.374768+00', NULL, NULL, '2026-12-31 12:13:43.360124+00', NULL, NULL),
	(47, 'calendar', 55, 'booking.cancelled', 'cb809124-efd0-38d7-9d4e-3d9594941431', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:43.376669+00', NULL, NULL, '2026-12-31 12:13:43.360124+00', NULL, NULL),
	(47, 'notifications', 55, 'booking.cancelled', 'cb809124-efd0-38d7-9d4e-3d9594941431', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:43.377038+00', NULL, NULL, '2026-12-31 12:13:43.360124+00', NULL, NULL),
	(47, 'ledger', 55, 'booking.cancelled', 'cb809124-efd0-38d7-9d4e-3d9594941431', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:43.377968+00', NULL, NULL, '2026-12-31 12:13:43.360124+00', NULL, NULL),
	(36, 'audit', 43, 'booking.created', 'c0f215b5-779a-478d-99dd-355f06a5d4ef', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:35.729173+00', NULL, NULL, '2026-12-31 12:13:35.691536+00', NULL, NULL),
	(36, 'notifications', 43, 'booking.created', 'c0f215b5-779a-478d-99dd-355f06a5d4ef', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:35.738306+00', NULL, NULL, '2026-12-31 12:13:35.691536+00', NULL, NULL),
	(37, 'calendar', 44, 'booking.approved', 'c0f215b5-779a-478d-99dd-355f06a5d4ef', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:35.755968+00', NULL, NULL, '2026-12-31 12:13:35.733544+00', NULL, NULL),
	(37, 'payments', 44, 'booking.approved', 'c0f215b5-779a-478d-99dd-355f06a5d4ef', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:35.762383+00', NULL, NULL, '2026-12-31 12:13:35.733544+00', NULL, NULL),
	(37, 'notifications', 44, 'booking.approved', 'c0f215b5-779a-478d-99dd-355f06a5d4ef', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:35.767265+00', NULL, NULL, '2026-12-31 12:13:35.733544+00', NULL, NULL),
	(23, 'ledger', 27, 'payment.captured', '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:16.662748+00', NULL, NULL, '2026-12-31 12:13:16.628887+00', NULL, NULL),
	(28, 'audit', 33, 'booking.created', '0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:29.556337+00', NULL, NULL, '2026-12-31 12:13:29.534711+00', NULL, NULL),
	(28, 'notifications', 33, 'booking.created', '0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:29.560766+00', NULL, NULL, '2026-12-31 12:13:29.534711+00', NULL, NULL),
	(72, 'audit', 82, 'resource.published', 'sauna', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:58.729507+00', NULL, NULL, '2026-12-31 12:13:58.71055+00', NULL, NULL),
	(72, 'notifications', 82, 'resource.published', 'sauna', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:58.731942+00', NULL, NULL, '2026-12-31 12:13:58.71055+00', NULL, NULL),
	(29, 'notifications', 34, 'booking.approved', '0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:29.588889+00', NULL, NULL, '2026-12-31 12:13:29.573448+00', NULL, NULL),
	(29, 'calendar', 34, 'booking.approved', '0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:29.593102+00', NULL, NULL, '2026-12-31 12:13:29.573448+00', NULL, NULL),
	(29, 'payments', 34, 'booking.approved', '0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:29.594873+00', NULL, NULL, '2026-12-31 12:13:29.573448+00', NULL, NULL),
	(72, 'endpoint.1', 82, 'resource.published', 'sauna', 'held', 1, false, 0, 0, NULL, false, false, NULL, NULL, NULL, NULL, NULL, '2026-12-31 12:13:58.71055+00', NULL, NULL),
	(73, 'stripe', 83, 'stripe.refund.create', '0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'delivered', 2, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:14:00.3585+00', NULL, NULL, '2026-12-31 12:14:00.331819+00', NULL, NULL),
	(48, 'notifications', 56, 'audit.gdpr.export_requested', '3970df01-b62a-41b6-b487-6c6e0cedb986', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:44.948204+00', NULL, NULL, '2026-12-31 12:13:44.893082+00', NULL, NULL),
	(48, 'audit', 56, 'audit.gdpr.export_requested', '3970df01-b62a-41b6-b487-6c6e0cedb986', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:44.950479+00', NULL, NULL, '2026-12-31 12:13:44.893082+00', NULL, NULL),
	(74, 'ledger', 85, 'payment.refunded', '0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'pending', 0, false, 0, 0, '2026-12-31 12:14:00.371849+00', false, false, NULL, NULL, NULL, NULL, NULL, '2026-12-31 12:14:00.366014+00', NULL, NULL),
	(74, 'notifications', 85, 'payment.refunded', '0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:14:00.379016+00', NULL, NULL, '2026-12-31 12:14:00.366014+00', NULL, NULL),
	(74, 'bookings', 85, 'payment.refunded', '0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:14:00.379016+00', NULL, NULL, '2026-12-31 12:14:00.366014+00', NULL, NULL),
	(75, 'calendar', 30, 'booking.cancelled', '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'pending', 0, false, 0, 0, '2026-12-31 12:14:01.963589+00', false, false, NULL, NULL, NULL, NULL, NULL, '2026-12-31 12:14:01.948351+00', NULL, 1),
	(60, 'gdpr', 69, 'audit.gdpr.part', 'e727c2da-b2fe-4093-8e1d-097e034ca923', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:50.0739+00', NULL, NULL, '2026-12-31 12:13:50.043359+00', NULL, NULL),
	(49, 'notifications', 57, 'audit.gdpr.deletion_scheduled', 'e727c2da-b2fe-4093-8e1d-097e034ca923', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:44.973765+00', NULL, NULL, '2026-12-31 12:13:44.930164+00', NULL, NULL),
	(49, 'audit', 57, 'audit.gdpr.deletion_scheduled', 'e727c2da-b2fe-4093-8e1d-097e034ca923', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:44.973736+00', NULL, NULL, '2026-12-31 12:13:44.930164+00', NULL, NULL),
	(61, 'gdpr', 70, 'audit.gdpr.part', 'e727c2da-b2fe-4093-8e1d-097e034ca923', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:50.126254+00', NULL, NULL, '2026-12-31 12:13:50.044013+00', NULL, NULL),
	(62, 'gdpr', 71, 'audit.gdpr.part', 'e727c2da-b2fe-4093-8e1d-097e034ca923', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:50.139116+00', NULL, NULL, '2026-12-31 12:13:50.045075+00', NULL, NULL),
	(63, 'gdpr', 72, 'audit.gdpr.part', 'e727c2da-b2fe-4093-8e1d-097e034ca923', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:50.146651+00', NULL, NULL, '2026-12-31 12:13:50.04573+00', NULL, NULL),
	(64, 'gdpr', 73, 'audit.gdpr.part', 'e727c2da-b2fe-4093-8e1d-097e034ca923', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:50.151813+00', NULL, NULL, '2026-12-31 12:13:50.046287+00', NULL, NULL),
	(65, 'gdpr', 74, 'audit.gdpr.part', 'e727c2da-b2fe-4093-8e1d-097e034ca923', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:50.155971+00', NULL, NULL, '2026-12-31 12:13:50.046795+00', NULL, NULL),
	(66, 'gdpr', 75, 'audit.gdpr.part', 'e727c2da-b2fe-4093-8e1d-097e034ca923', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:50.167855+00', NULL, NULL, '2026-12-31 12:13:50.048445+00', NULL, NULL),
	(67, 'gdpr', 76, 'audit.gdpr.finish', 'e727c2da-b2fe-4093-8e1d-097e034ca923', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:50.178015+00', NULL, NULL, '2026-12-31 12:13:50.049016+00', NULL, NULL),
	(76, 'calendar', 55, 'booking.cancelled', 'cb809124-efd0-38d7-9d4e-3d9594941431', 'pending', 0, false, 0, 0, '2026-12-31 12:14:01.963589+00', false, false, NULL, NULL, NULL, NULL, NULL, '2026-12-31 12:14:01.948351+00', NULL, 1),
	(68, 'audit', 77, 'audit.gdpr.deletion_completed', 'e727c2da-b2fe-4093-8e1d-097e034ca923', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:50.206066+00', NULL, NULL, '2026-12-31 12:13:50.188198+00', NULL, NULL),
	(23, 'bookings', 27, 'payment.captured', '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:16.663867+00', NULL, NULL, '2026-12-31 12:13:16.628887+00', NULL, NULL),
	(24, 'accounting', 28, 'subscription.upgraded', 'north', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:18.462796+00', NULL, NULL, '2026-12-31 12:13:18.419662+00', NULL, NULL),
	(24, 'notifications', 28, 'subscription.upgraded', 'north', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:18.465906+00', NULL, NULL, '2026-12-31 12:13:18.419662+00', NULL, NULL),
	(25, 'batch', 29, 'accounting.day.close', NULL, 'delivered', 2, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:21.79107+00', NULL, NULL, '2026-12-31 12:13:19.961158+00', NULL, NULL),
	(33, 'payments', 39, 'webhook.stripe.received', 'pi_0404d3e2', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:32.607931+00', NULL, NULL, '2026-12-31 12:13:32.589932+00', NULL, NULL),
	(50, 'gdpr', 58, 'audit.gdpr.begin', '3970df01-b62a-41b6-b487-6c6e0cedb986', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:44.992622+00', NULL, NULL, '2026-12-31 12:13:44.956952+00', NULL, NULL),
	(59, 'gdpr', 59, 'audit.gdpr.begin', 'e727c2da-b2fe-4093-8e1d-097e034ca923', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:50.033735+00', NULL, NULL, '2026-12-31 12:13:46.510937+00', NULL, NULL),
	(31, 'stripe', 36, 'stripe.intent.create', '0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'delivered', 2, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:29.649633+00', NULL, NULL, '2026-12-31 12:13:29.611971+00', NULL, NULL),
	(32, 'bookings', 38, 'payment.intent.created', '0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:29.673763+00', NULL, NULL, '2026-12-31 12:13:29.659684+00', NULL, NULL),
	(32, 'audit', 38, 'payment.intent.created', '0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:29.674076+00', NULL, NULL, '2026-12-31 12:13:29.659684+00', NULL, NULL),
	(34, 'bookings', 40, 'payment.captured', '0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:32.641813+00', NULL, NULL, '2026-12-31 12:13:32.619957+00', NULL, NULL),
	(34, 'accounting', 40, 'payment.captured', '0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:32.64207+00', NULL, NULL, '2026-12-31 12:13:32.619957+00', NULL, NULL),
	(34, 'ledger', 40, 'payment.captured', '0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:32.642117+00', NULL, NULL, '2026-12-31 12:13:32.619957+00', NULL, NULL),
	(34, 'notifications', 40, 'payment.captured', '0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:32.647583+00', NULL, NULL, '2026-12-31 12:13:32.619957+00', NULL, NULL),
	(43, 'bookings', 51, 'season.allocation.computed', 'spring', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:40.313478+00', NULL, NULL, '2026-12-31 12:13:40.286334+00', NULL, NULL),
	(43, 'notifications', 51, 'season.allocation.computed', 'spring', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:40.315942+00', NULL, NULL, '2026-12-31 12:13:40.286334+00', NULL, NULL),
	(51, 'gdpr', 60, 'audit.gdpr.part', '3970df01-b62a-41b6-b487-6c6e0cedb986', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:45.095945+00', NULL, NULL, '2026-12-31 12:13:45.060398+00', NULL, NULL),
	(52, 'gdpr', 61, 'audit.gdpr.part', '3970df01-b62a-41b6-b487-6c6e0cedb986', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:45.133817+00', NULL, NULL, '2026-12-31 12:13:45.06117+00', NULL, NULL),
	(53, 'gdpr', 62, 'audit.gdpr.part', '3970df01-b62a-41b6-b487-6c6e0cedb986', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:45.156135+00', NULL, NULL, '2026-12-31 12:13:45.061863+00', NULL, NULL),
	(54, 'gdpr', 63, 'audit.gdpr.part', '3970df01-b62a-41b6-b487-6c6e0cedb986', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:45.165066+00', NULL, NULL, '2026-12-31 12:13:45.062276+00', NULL, NULL),
	(55, 'gdpr', 64, 'audit.gdpr.part', '3970df01-b62a-41b6-b487-6c6e0cedb986', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:45.172901+00', NULL, NULL, '2026-12-31 12:13:45.062662+00', NULL, NULL),
	(56, 'gdpr', 65, 'audit.gdpr.part', '3970df01-b62a-41b6-b487-6c6e0cedb986', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:45.182099+00', NULL, NULL, '2026-12-31 12:13:45.062976+00', NULL, NULL),
	(57, 'gdpr', 66, 'audit.gdpr.part', '3970df01-b62a-41b6-b487-6c6e0cedb986', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:45.193656+00', NULL, NULL, '2026-12-31 12:13:45.06329+00', NULL, NULL),
	(58, 'gdpr', 67, 'audit.gdpr.finish', '3970df01-b62a-41b6-b487-6c6e0cedb986', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:45.203498+00', NULL, NULL, '2026-12-31 12:13:45.064996+00', NULL, NULL),
	(38, 'audit', 45, 'payment.created', 'c0f215b5-779a-478d-99dd-355f06a5d4ef', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:35.784323+00', NULL, NULL, '2026-12-31 12:13:35.766852+00', NULL, NULL),
	(39, 'stripe', 46, 'stripe.intent.create', 'c0f215b5-779a-478d-99dd-355f06a5d4ef', 'delivered', 2, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:35.791209+00', NULL, NULL, '2026-12-31 12:13:35.767191+00', NULL, NULL),
	(40, 'bookings', 48, 'payment.intent.created', 'c0f215b5-779a-478d-99dd-355f06a5d4ef', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:35.823842+00', NULL, NULL, '2026-12-31 12:13:35.806465+00', NULL, NULL),
	(40, 'audit', 48, 'payment.intent.created', 'c0f215b5-779a-478d-99dd-355f06a5d4ef', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:35.830508+00', NULL, NULL, '2026-12-31 12:13:35.806465+00', NULL, NULL),
	(41, 'payments', 49, 'webhook.stripe.received', 'pi_c0f215b5', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:38.774835+00', NULL, NULL, '2026-12-31 12:13:38.751245+00', NULL, NULL),
	(42, 'audit', 50, 'payment.failed', 'c0f215b5-779a-478d-99dd-355f06a5d4ef', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:38.817886+00', NULL, NULL, '2026-12-31 12:13:38.792832+00', NULL, NULL),
	(42, 'notifications', 50, 'payment.failed', 'c0f215b5-779a-478d-99dd-355f06a5d4ef', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:38.820104+00', NULL, NULL, '2026-12-31 12:13:38.792832+00', NULL, NULL),
	(42, 'bookings', 50, 'payment.failed', 'c0f215b5-779a-478d-99dd-355f06a5d4ef', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 12:13:38.821864+00', NULL, NULL, '2026-12-31 12:13:38.792832+00', NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES
	(1, 'evt_live_01a2cc0494fbea3aa5b8b06c971ede3b', 'booking.created', 1, 'ad653514-39eb-438c-ab84-7c3717649d54', 'north', 'evt_live_01a2cc0494fbea3aa5b8b06c971ede3b', NULL, '2026-12-31 12:13:02.226419+00', '{"bookingId":"ad653514-39eb-438c-ab84-7c3717649d54","tenantId":"north","resourceId":"refunded","email":"booker@example.com","start":"2027-03-01T10:00:00Z","end":"2027-03-01T11:00:00Z","price":{"minor":45000,"currency":"NOK"}}', false, NULL, NULL, 1, NULL, NULL),
	(78, 'evt_live_01a2cc0565c8703260a0df01b62a76e7', 'audit.gdpr.deletion_scheduled', 1, '22486fb3-203b-4243-84bd-730054275f43', NULL, 'evt_live_01a2cc0565c8703260a0df01b62a76e7', NULL, '2026-12-31 12:13:55.533153+00', '{"requestId":"22486fb3-203b-4243-84bd-730054275f43","email":"staying@example.org","dueAt":"2027-01-14T12:13:55.528353Z"}', false, NULL, NULL, 69, NULL, NULL),
	(2, 'evt_live_01a2cc04964f594681181340d2f4913d', 'booking.approved', 1, 'ad653514-39eb-438c-ab84-7c3717649d54', 'north', 'evt_live_01a2cc04964f594681181340d2f4913d', NULL, '2026-12-31 12:13:02.454003+00', '{"bookingId":"ad653514-39eb-438c-ab84-7c3717649d54","tenantId":"north","resourceId":"refunded","start":"2027-03-01T10:00:00Z","end":"2027-03-01T11:00:00Z","price":{"minor":45000,"currency":"NOK"},"provider":"STRIPE"}', false, NULL, NULL, 2, NULL, NULL),
	(3, 'evt_live_01a2cc0497e3d01cb0fc9081bef8f2a6', 'payment.created', 1, 'ad653514-39eb-438c-ab84-7c3717649d54', 'north', 'evt_live_01a2cc04964f594681181340d2f4913d', 'evt_live_01a2cc04964f594681181340d2f4913d', '2026-12-31 12:13:02.83687+00', '{"bookingId":"ad653514-39eb-438c-ab84-7c3717649d54","tenantId":"north","paymentId":"a28fd6d2-e620-48df-b437-5028b77fd18b","provider":"STRIPE","amount":{"minor":45000,"currency":"NOK"}}', false, NULL, NULL, 3, NULL, '{a28fd6d2-e620-48df-b437-5028b77fd18b}'),
	(4, 'evt_live_01a2cc0497eb70e2fbde7258553a2112', 'stripe.intent.create', 1, 'ad653514-39eb-438c-ab84-7c3717649d54', 'north', 'evt_live_01a2cc04964f594681181340d2f4913d', 'evt_live_01a2cc04964f594681181340d2f4913d', '2026-12-31 12:13:02.83952+00', '{"bookingId":"ad653514-39eb-438c-ab84-7c3717649d54","tenantId":"north","paymentId":"a28fd6d2-e620-48df-b437-5028b77fd18b","amount":{"minor":45000,"currency":"NOK"}}', true, NULL, NULL, 4, NULL, NULL),
	(5, 'evt_live_01a2cc0499b34d7aa505dcb15affb0a2', 'stripe.intent.check', 1, NULL, 'north', 'evt_live_01a2cc04964f594681181340d2f4913d', 'evt_live_01a2cc0497eb70e2fbde7258553a2112', '2026-12-31 12:13:03.289725+00', '{"bookingId":"ad653514-39eb-438c-ab84-7c3717649d54","tenantId":"north","paymentId":"a28fd6d2-e620-48df-b437-5028b77fd18b","round":0}', true, '2026-12-31 12:28:03.282368+00', NULL, NULL, NULL, '{ad653514-39eb-438c-ab84-7c3717649d54}'),
	(6, 'evt_live_01a2cc0499be84ecd069c587a53dc725', 'payment.intent.created', 1, 'ad653514-39eb-438c-ab84-7c3717649d54', 'north', 'evt_live_01a2cc04964f594681181340d2f4913d', 'evt_live_01a2cc0497eb70e2fbde7258553a2112', '2026-12-31 12:13:03.301521+00', '{"bookingId":"ad653514-39eb-438c-ab84-7c3717649d54","tenantId":"north","paymentId":"a28fd6d2-e620-48df-b437-5028b77fd18b","provider":"STRIPE","intentId":"pi_ad653514"}', false, NULL, NULL, 5, NULL, '{a28fd6d2-e620-48df-b437-5028b77fd18b,pi_ad653514}'),
	(7, 'evt_live_01a2cc04a2c414694c2ed741ed3ed618', 'webhook.stripe.received', 1, 'pi_ad653514', NULL, 'evt_live_01a2cc04a2c414694c2ed741ed3ed618', NULL, '2026-12-31 12:13:05.623666+00', '{"stripeEventId":"evt_392ca1e4","type":"payment_intent.succeeded","intentId":"pi_ad653514","body":"{\"id\": \"evt_392ca1e4\", \"type\": \"payment_intent.succeeded\", \"livemode\": true, \"data\": {\"object\": {\"id\": \"pi_ad653514\", \"amount_received\": 45000, \"currency\": \"nok\"}}}"}', false, NULL, NULL, 6, NULL, '{evt_392ca1e4}'),
	(8, 'evt_live_01a2cc04a33803693ec830bd28f441fd', 'payment.captured', 1, 'ad653514-39eb-438c-ab84-7c3717649d54', 'north', 'evt_live_01a2cc04a2c414694c2ed741ed3ed618', 'evt_live_01a2cc04a2c414694c2ed741ed3ed618', '2026-12-31 12:13:05.728734+00', '{"bookingId":"ad653514-39eb-438c-ab84-7c3717649d54","tenantId":"north","paymentId":"a28fd6d2-e620-48df-b437-5028b77fd18b","provider":"STRIPE","intentId":"pi_ad653514","amount":{"minor":45000,"currency":"NOK"},"expected":{"minor":45000,"currency":"NOK"},"total":null}', false, NULL, NULL, 7, NULL, '{a28fd6d2-e620-48df-b437-5028b77fd18b,pi_ad653514}'),
	(9, 'evt_live_01a2cc04a927e0d210e9fe7950929f60', 'stripe.refund.create', 1, 'ad653514-39eb-438c-ab84-7c3717649d54', 'north', 'evt_live_01a2cc04a927e0d210e9fe7950929f60', NULL, '2026-12-31 12:13:07.245089+00', '{"bookingId":"ad653514-39eb-438c-ab84-7c3717649d54","tenantId":"north","paymentId":"a28fd6d2-e620-48df-b437-5028b77fd18b","refundId":"0377529f-e56f-4cf4-9e09-8e9a3396f128","amount":{"minor":5000,"currency":"NOK"}}', true, NULL, NULL, 8, NULL, '{0377529f-e56f-4cf4-9e09-8e9a3396f128}'),
	(10, 'evt_live_01a2cc04aa7f4304ba9b1cc67639a7ec', 'stripe.intent.check', 1, NULL, 'north', 'evt_live_01a2cc04a927e0d210e9fe7950929f60', 'evt_live_01a2cc04a927e0d210e9fe7950929f60', '2026-12-31 12:13:07.584874+00', '{"bookingId":"ad653514-39eb-438c-ab84-7c3717649d54","tenantId":"north","paymentId":"a28fd6d2-e620-48df-b437-5028b77fd18b","round":0}', true, '2026-12-31 12:28:07.583395+00', NULL, NULL, NULL, '{ad653514-39eb-438c-ab84-7c3717649d54}'),
	(11, 'evt_live_01a2cc04aa82c60aeb1527c30eef42ca', 'payment.refunded', 1, 'ad653514-39eb-438c-ab84-7c3717649d54', 'north', 'evt_live_01a2cc04a927e0d210e9fe7950929f60', 'evt_live_01a2cc04a927e0d210e9fe7950929f60', '2026-12-31 12:13:07.598324+00', '{"bookingId":"ad653514-39eb-438c-ab84-7c3717649d54","tenantId":"north","paymentId":"a28fd6d2-e620-48df-b437-5028b77fd18b","provider":"STRIPE","refundId":"re_7e879856","amount":{"minor":5000,"currency":"NOK"},"remaining":{"minor":40000,"currency":"NOK"},"sequence":1}', false, NULL, NULL, 9, NULL, '{a28fd6d2-e620-48df-b437-5028b77fd18b,re_7e879856}'),
	(12, 'evt_live_01a2cc04af4fa46310b52e5ccb54d672', 'booking.created', 1, 'fa63c207-6d53-4258-ac1f-e21fb650c868', 'north', 'evt_live_01a2cc04af4fa46310b52e5ccb54d672', NULL, '2026-12-31 12:13:08.817119+00', '{"bookingId":"fa63c207-6d53-4258-ac1f-e21fb650c868","tenantId":"north","resourceId":"mismatched","email":"booker@example.com","start":"2027-03-01T10:00:00Z","end":"2027-03-01T11:00:00Z","price":{"minor":45000,"currency":"NOK"}}', false, NULL, NULL, 10, NULL, NULL),
	(13, 'evt_live_01a2cc04af79ba7c0e500028d1df7b5a', 'booking.approved', 1, 'fa63c207-6d53-4258-ac1f-e21fb650c868', 'north', 'evt_live_01a2cc04af79ba7c0e500028d1df7b5a', NULL, '2026-12-31 12:13:08.858494+00', '{"bookingId":"fa63c207-6d53-4258-ac1f-e21fb650c868","tenantId":"north","resourceId":"mismatched","start":"2027-03-01T10:00:00Z","end":"2027-03-01T11:00:00Z","price":{"minor":45000,"currency":"NOK"},"provider":"STRIPE"}', false, NULL, NULL, 11, NULL, NULL),
	(14, 'evt_live_01a2cc04af9825eea530e2d3d11bef60', 'payment.created', 1, 'fa63c207-6d53-4258-ac1f-e21fb650c868', 'north', 'evt_live_01a2cc04af79ba7c0e500028d1df7b5a', 'evt_live_01a2cc04af79ba7c0e500028d1df7b5a', '2026-12-31 12:13:08.890524+00', '{"bookingId":"fa63c207-6d53-4258-ac1f-e21fb650c868","tenantId":"north","paymentId":"0dda52d4-7d38-49aa-a32c-5e27e3866c0a","provider":"STRIPE","amount":{"minor":45000,"currency":"NOK"}}', false, NULL, NULL, 12, NULL, '{0dda52d4-7d38-49aa-a32c-5e27e3866c0a}'),
	(18, 'evt_live_01a2cc04bb4ee9a4540c77535ecd2b56', 'webhook.stripe.received', 1, 'pi_fa63c207', NULL, 'evt_live_01a2cc04bb4ee9a4540c77535ecd2b56', NULL, '2026-12-31 12:13:11.896186+00', '{"stripeEventId":"evt_f8d00c2e","type":"payment_intent.succeeded","intentId":"pi_fa63c207","body":"{\"id\": \"evt_f8d00c2e\", \"type\": \"payment_intent.succeeded\", \"livemode\": true, \"data\": {\"object\": {\"id\": \"pi_fa63c207\", \"amount_received\": 100, \"currency\": \"nok\"}}}"}', false, NULL, NULL, 15, NULL, '{evt_f8d00c2e}'),
	(15, 'evt_live_01a2cc04af980ed46908f5e1703ff6dc', 'stripe.intent.create', 1, 'fa63c207-6d53-4258-ac1f-e21fb650c868', 'north', 'evt_live_01a2cc04af79ba7c0e500028d1df7b5a', 'evt_live_01a2cc04af79ba7c0e500028d1df7b5a', '2026-12-31 12:13:08.892897+00', '{"bookingId":"fa63c207-6d53-4258-ac1f-e21fb650c868","tenantId":"north","paymentId":"0dda52d4-7d38-49aa-a32c-5e27e3866c0a","amount":{"minor":45000,"currency":"NOK"}}', true, NULL, NULL, 13, NULL, NULL),
	(16, 'evt_live_01a2cc04afc9cfd86b07721159ada934', 'stripe.intent.check', 1, NULL, 'north', 'evt_live_01a2cc04af79ba7c0e500028d1df7b5a', 'evt_live_01a2cc04af980ed46908f5e1703ff6dc', '2026-12-31 12:13:08.939877+00', '{"bookingId":"fa63c207-6d53-4258-ac1f-e21fb650c868","tenantId":"north","paymentId":"0dda52d4-7d38-49aa-a32c-5e27e3866c0a","round":0}', true, '2026-12-31 12:28:08.93679+00', NULL, NULL, NULL, '{fa63c207-6d53-4258-ac1f-e21fb650c868}'),
	(79, 'evt_live_01a2cc0565f758940e02dbe8886b4c3d', 'audit.gdpr.begin', 1, '22486fb3-203b-4243-84bd-730054275f43', NULL, 'evt_live_01a2cc0565c8703260a0df01b62a76e7', 'evt_live_01a2cc0565c8703260a0df01b62a76e7', '2026-12-31 12:13:55.576157+00', '{"requestId":"22486fb3-203b-4243-84bd-730054275f43"}', true, '2027-01-14 12:13:55.528353+00', NULL, NULL, NULL, NULL),
	(17, 'evt_live_01a2cc04afcc53ce3b9ba43f176c64bf', 'payment.intent.created', 1, 'fa63c207-6d53-4258-ac1f-e21fb650c868', 'north', 'evt_live_01a2cc04af79ba7c0e500028d1df7b5a', 'evt_live_01a2cc04af980ed46908f5e1703ff6dc', '2026-12-31 12:13:08.941197+00', '{"bookingId":"fa63c207-6d53-4258-ac1f-e21fb650c868","tenantId":"north","paymentId":"0dda52d4-7d38-49aa-a32c-5e27e3866c0a","provider":"STRIPE","intentId":"pi_fa63c207"}', false, NULL, NULL, 14, NULL, '{0dda52d4-7d38-49aa-a32c-5e27e3866c0a,pi_fa63c207}'),
	(20, 'evt_live_01a2cc04c1586f3dab4b15d049bd0726', 'booking.created', 1, '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'south', 'evt_live_01a2cc04c1586f3dab4b15d049bd0726', NULL, '2026-12-31 12:13:13.434636+00', '{"bookingId":"16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6","tenantId":"south","resourceId":"cancelled","email":"booker@example.com","start":"2027-03-01T10:00:00Z","end":"2027-03-01T11:00:00Z","price":{"minor":45000,"currency":"NOK"}}', false, NULL, NULL, 17, NULL, NULL),
	(21, 'evt_live_01a2cc04c176b1f940879cd9be9fef3a', 'booking.approved', 1, '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'south', 'evt_live_01a2cc04c176b1f940879cd9be9fef3a', NULL, '2026-12-31 12:13:13.464993+00', '{"bookingId":"16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6","tenantId":"south","resourceId":"cancelled","start":"2027-03-01T10:00:00Z","end":"2027-03-01T11:00:00Z","price":{"minor":45000,"currency":"NOK"},"provider":"STRIPE"}', false, NULL, NULL, 18, NULL, NULL),
	(80, 'evt_live_01a2cc056bd244290092c67b79893047', 'audit.gdpr.deletion_cancelled', 1, '22486fb3-203b-4243-84bd-730054275f43', NULL, 'evt_live_01a2cc056bd244290092c67b79893047', NULL, '2026-12-31 12:13:57.079401+00', '{"requestId":"22486fb3-203b-4243-84bd-730054275f43"}', false, NULL, NULL, 70, NULL, NULL),
	(40, 'evt_live_01a2cc050c4a21df87bfbec4ebe41909', 'payment.captured', 1, '0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'west', 'evt_live_01a2cc050c2c56f26a1776371b857f59', 'evt_live_01a2cc050c2c56f26a1776371b857f59', '2026-12-31 12:13:32.619957+00', '{"bookingId":"0404d3e2-0a5c-4be7-bb69-f37ee789026d","tenantId":"west","paymentId":"b77f30bc-cf1f-43bd-865b-94f0d083d7a5","provider":"STRIPE","intentId":"pi_0404d3e2","amount":{"minor":45000,"currency":"NOK"},"expected":{"minor":45000,"currency":"NOK"},"total":null}', false, NULL, NULL, 34, NULL, '{b77f30bc-cf1f-43bd-865b-94f0d083d7a5,pi_0404d3e2}'),
	(81, 'evt_live_01a2cc056c3bcf7fa3fe6f7ebef314b6', 'resource.published', 1, 'sauna', 'north', 'evt_live_01a2cc056c3bcf7fa3fe6f7ebef314b6', NULL, '2026-12-31 12:13:57.180391+00', '{"resourceId":"sauna","tenantId":"north","title":"One"}', false, NULL, NULL, 71, NULL, NULL),
	(53, 'evt_live_01a2cc05303be096bfacd74535f8bbda', 'season.allocation.computed', 1, 'spring', 'north', 'evt_live_01a2cc05303be096bfacd74535f8bbda', NULL, '2026-12-31 12:13:41.820333+00', '{"seasonId":"spring","tenantId":"north","slots":[{"resourceId":"slot-a","email":"club@example.com","start":"2027-03-01T10:00:00Z","end":"2027-03-01T11:00:00Z"},{"resourceId":"slot-b","email":"club@example.com","start":"2027-03-01T10:00:00Z","end":"2027-03-01T11:00:00Z"}]}', false, NULL, NULL, 45, NULL, NULL),
	(49, 'evt_live_01a2cc05243ec09576d9354685279508', 'webhook.stripe.received', 1, 'pi_c0f215b5', NULL, 'evt_live_01a2cc05243ec09576d9354685279508', NULL, '2026-12-31 12:13:38.751245+00', '{"stripeEventId":"evt_e7c622fd","type":"payment_intent.canceled","intentId":"pi_c0f215b5","body":"{\"id\":\"evt_e7c622fd\",\"type\":\"payment_intent.canceled\",\"data\":{\"object\":{\"id\":\"pi_c0f215b5\"}}}"}', false, NULL, NULL, 41, NULL, '{evt_e7c622fd}'),
	(19, 'evt_live_01a2cc04bb85b3a09784577e3f043a8c', 'payment.captured', 1, 'fa63c207-6d53-4258-ac1f-e21fb650c868', 'north', 'evt_live_01a2cc04bb4ee9a4540c77535ecd2b56', 'evt_live_01a2cc04bb4ee9a4540c77535ecd2b56', '2026-12-31 12:13:11.94763+00', '{"bookingId":"fa63c207-6d53-4258-ac1f-e21fb650c868","tenantId":"north","paymentId":"0dda52d4-7d38-49aa-a32c-5e27e3866c0a","provider":"STRIPE","intentId":"pi_fa63c207","amount":{"minor":100,"currency":"NOK"},"expected":{"minor":45000,"currency":"NOK"},"total":null}', false, NULL, NULL, 16, NULL, '{0dda52d4-7d38-49aa-a32c-5e27e3866c0a,pi_fa63c207}'),
	(82, 'evt_live_01a2cc057233740c3f3151e264b98ee7', 'resource.published', 1, 'sauna', 'north', 'evt_live_01a2cc057233740c3f3151e264b98ee7', NULL, '2026-12-31 12:13:58.71055+00', '{"resourceId":"sauna","tenantId":"north","title":"Two"}', false, NULL, NULL, 72, NULL, NULL),
	(28, 'evt_live_01a2cc04d4d2d850bb441f7736bdf50a', 'subscription.upgraded', 1, 'north', 'north', 'evt_live_01a2cc04d4d2d850bb441f7736bdf50a', NULL, '2026-12-31 12:13:18.419662+00', '{"tenantId":"north","plan":"plus","price":{"minor":9900,"currency":"NOK"},"contactEmail":null}', false, NULL, NULL, 24, NULL, NULL),
	(29, 'evt_live_01a2cc04dad5ddfe78d553e4afbf2ab0', 'accounting.day.close', 1, NULL, NULL, 'evt_live_01a2cc04dad5ddfe78d553e4afbf2ab0', NULL, '2026-12-31 12:13:19.961158+00', '{"day":"2026-12-30"}', true, NULL, NULL, 25, NULL, NULL),
	(83, 'evt_live_01a2cc05788a8251f872f7b928f4a058', 'stripe.refund.create', 1, '0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'west', 'evt_live_01a2cc05788a8251f872f7b928f4a058', NULL, '2026-12-31 12:14:00.331819+00', '{"bookingId":"0404d3e2-0a5c-4be7-bb69-f37ee789026d","tenantId":"west","paymentId":"b77f30bc-cf1f-43bd-865b-94f0d083d7a5","refundId":"3599f48f-58fe-4821-a628-4f6e2b04a947","amount":{"minor":2000,"currency":"NOK"}}', true, NULL, NULL, 73, NULL, '{3599f48f-58fe-4821-a628-4f6e2b04a947}'),
	(30, 'evt_live_01a2cc04fa2edf79f546f1067d3712c7', 'booking.cancelled', 1, '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'south', 'evt_live_01a2cc04fa2edf79f546f1067d3712c7', NULL, '2026-12-31 12:13:27.985811+00', '{"bookingId":"16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6","tenantId":"south"}', false, NULL, NULL, 26, NULL, NULL),
	(84, 'evt_live_01a2cc0578abe0111868adc3d0f748a4', 'stripe.intent.check', 1, NULL, 'west', 'evt_live_01a2cc05788a8251f872f7b928f4a058', 'evt_live_01a2cc05788a8251f872f7b928f4a058', '2026-12-31 12:14:00.364213+00', '{"bookingId":"0404d3e2-0a5c-4be7-bb69-f37ee789026d","tenantId":"west","paymentId":"b77f30bc-cf1f-43bd-865b-94f0d083d7a5","round":0}', true, '2026-12-31 12:29:00.362951+00', NULL, NULL, NULL, '{0404d3e2-0a5c-4be7-bb69-f37ee789026d}'),
	(34, 'evt_live_01a2cc0500648b293dc65d7fde81001b', 'booking.approved', 1, '0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'west', 'evt_live_01a2cc0500648b293dc65d7fde81001b', NULL, '2026-12-31 12:13:29.573448+00', '{"bookingId":"0404d3e2-0a5c-4be7-bb69-f37ee789026d","tenantId":"west","resourceId":"refunding","start":"2027-03-01T10:00:00Z","end":"2027-03-01T11:00:00Z","price":{"minor":45000,"currency":"NOK"},"provider":"STRIPE"}', false, NULL, NULL, 29, NULL, NULL),
	(85, 'evt_live_01a2cc0578ac09255015f68e8983c42b', 'payment.refunded', 1, '0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'west', 'evt_live_01a2cc05788a8251f872f7b928f4a058', 'evt_live_01a2cc05788a8251f872f7b928f4a058', '2026-12-31 12:14:00.366014+00', '{"bookingId":"0404d3e2-0a5c-4be7-bb69-f37ee789026d","tenantId":"west","paymentId":"b77f30bc-cf1f-43bd-865b-94f0d083d7a5","provider":"STRIPE","refundId":"re_bd0d61eb","amount":{"minor":2000,"currency":"NOK"},"remaining":{"minor":43000,"currency":"NOK"},"sequence":1}', false, NULL, NULL, 74, NULL, '{b77f30bc-cf1f-43bd-865b-94f0d083d7a5,re_bd0d61eb}'),
	(69, 'evt_live_01a2cc05505a0dd6597e367bb81481d7', 'audit.gdpr.part', 1, 'e727c2da-b2fe-4093-8e1d-097e034ca923', NULL, 'evt_live_01a2cc053c5d2c6d1f81132cbb8c9a47', 'evt_live_01a2cc053c90dd7c02fc083fd3b099aa', '2026-12-31 12:13:50.043359+00', '{"requestId":"e727c2da-b2fe-4093-8e1d-097e034ca923","module":"events"}', true, NULL, NULL, 60, NULL, NULL),
	(70, 'evt_live_01a2cc05505b5bc5f963619f8b1d13c8', 'audit.gdpr.part', 1, 'e727c2da-b2fe-4093-8e1d-097e034ca923', NULL, 'evt_live_01a2cc053c5d2c6d1f81132cbb8c9a47', 'evt_live_01a2cc053c90dd7c02fc083fd3b099aa', '2026-12-31 12:13:50.044013+00', '{"requestId":"e727c2da-b2fe-4093-8e1d-097e034ca923","module":"audit"}', true, NULL, NULL, 61, NULL, NULL),
	(71, 'evt_live_01a2cc05505c202485af7f8537edd006', 'audit.gdpr.part', 1, 'e727c2da-b2fe-4093-8e1d-097e034ca923', NULL, 'evt_live_01a2cc053c5d2c6d1f81132cbb8c9a47', 'evt_live_01a2cc053c90dd7c02fc083fd3b099aa', '2026-12-31 12:13:50.045075+00', '{"requestId":"e727c2da-b2fe-4093-8e1d-097e034ca923","module":"bookings"}', true, NULL, NULL, 62, NULL, NULL),
	(72, 'evt_live_01a2cc05505d5424937ed615c36943c4', 'audit.gdpr.part', 1, 'e727c2da-b2fe-4093-8e1d-097e034ca923', NULL, 'evt_live_01a2cc053c5d2c6d1f81132cbb8c9a47', 'evt_live_01a2cc053c90dd7c02fc083fd3b099aa', '2026-12-31 12:13:50.04573+00', '{"requestId":"e727c2da-b2fe-4093-8e1d-097e034ca923","module":"idempotencyKeys"}', true, NULL, NULL, 63, NULL, NULL),
	(73, 'evt_live_01a2cc05505db8bb3ee8206ca2ff69c9', 'audit.gdpr.part', 1, 'e727c2da-b2fe-4093-8e1d-097e034ca923', NULL, 'evt_live_01a2cc053c5d2c6d1f81132cbb8c9a47', 'evt_live_01a2cc053c90dd7c02fc083fd3b099aa', '2026-12-31 12:13:50.046287+00', '{"requestId":"e727c2da-b2fe-4093-8e1d-097e034ca923","module":"ledger"}', true, NULL, NULL, 64, NULL, NULL),
	(74, 'evt_live_01a2cc05505ec139dc0404aae807bd49', 'audit.gdpr.part', 1, 'e727c2da-b2fe-4093-8e1d-097e034ca923', NULL, 'evt_live_01a2cc053c5d2c6d1f81132cbb8c9a47', 'evt_live_01a2cc053c90dd7c02fc083fd3b099aa', '2026-12-31 12:13:50.046795+00', '{"requestId":"e727c2da-b2fe-4093-8e1d-097e034ca923","module":"notifications"}', true, NULL, NULL, 65, NULL, NULL),
	(75, 'evt_live_01a2cc05505f96686ae086da0270a0b9', 'audit.gdpr.part', 1, 'e727c2da-b2fe-4093-8e1d-097e034ca923', NULL, 'evt_live_01a2cc053c5d2c6d1f81132cbb8c9a47', 'evt_live_01a2cc053c90dd7c02fc083fd3b099aa', '2026-12-31 12:13:50.048445+00', '{"requestId":"e727c2da-b2fe-4093-8e1d-097e034ca923","module":"payments"}', true, NULL, NULL, 66, NULL, NULL),
	(76, 'evt_live_01a2cc055060c5ea4bee559485f6f4af', 'audit.gdpr.finish', 1, 'e727c2da-b2fe-4093-8e1d-097e034ca923', NULL, 'evt_live_01a2cc053c5d2c6d1f81132cbb8c9a47', 'evt_live_01a2cc053c90dd7c02fc083fd3b099aa', '2026-12-31 12:13:50.049016+00', '{"requestId":"e727c2da-b2fe-4093-8e1d-097e034ca923"}', true, NULL, NULL, 67, NULL, NULL),
	(77, 'evt_live_01a2cc0550e92d28702e5b78f8a905d0', 'audit.gdpr.deletion_completed', 1, 'e727c2da-b2fe-4093-8e1d-097e034ca923', NULL, 'evt_live_01a2cc053c5d2c6d1f81132cbb8c9a47', 'evt_live_01a2cc055060c5ea4bee559485f6f4af', '2026-12-31 12:13:50.188198+00', '{"requestId":"e727c2da-b2fe-4093-8e1d-097e034ca923"}', false, NULL, NULL, 68, NULL, NULL),
	(22, 'evt_live_01a2cc04c19c2d6249621ca87a3292d5', 'payment.created', 1, '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'south', 'evt_live_01a2cc04c176b1f940879cd9be9fef3a', 'evt_live_01a2cc04c176b1f940879cd9be9fef3a', '2026-12-31 12:13:13.502334+00', '{"bookingId":"16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6","tenantId":"south","paymentId":"4c3778f5-aea5-4769-99b6-7b6c19344efc","provider":"STRIPE","amount":{"minor":45000,"currency":"NOK"}}', false, NULL, NULL, 19, NULL, '{4c3778f5-aea5-4769-99b6-7b6c19344efc}'),
	(23, 'evt_live_01a2cc04c19dc6c9c6371c12bd76c796', 'stripe.intent.create', 1, '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'south', 'evt_live_01a2cc04c176b1f940879cd9be9fef3a', 'evt_live_01a2cc04c176b1f940879cd9be9fef3a', '2026-12-31 12:13:13.502856+00', '{"bookingId":"16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6","tenantId":"south","paymentId":"4c3778f5-aea5-4769-99b6-7b6c19344efc","amount":{"minor":45000,"currency":"NOK"}}', true, NULL, NULL, 20, NULL, NULL),
	(24, 'evt_live_01a2cc04c1c44d24429c8d719eaa368e', 'stripe.intent.check', 1, NULL, 'south', 'evt_live_01a2cc04c176b1f940879cd9be9fef3a', 'evt_live_01a2cc04c19dc6c9c6371c12bd76c796', '2026-12-31 12:13:13.54213+00', '{"bookingId":"16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6","tenantId":"south","paymentId":"4c3778f5-aea5-4769-99b6-7b6c19344efc","round":0}', true, '2026-12-31 12:28:13.540186+00', NULL, NULL, NULL, '{16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6}'),
	(25, 'evt_live_01a2cc04c1c657a18d877484539c1208', 'payment.intent.created', 1, '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'south', 'evt_live_01a2cc04c176b1f940879cd9be9fef3a', 'evt_live_01a2cc04c19dc6c9c6371c12bd76c796', '2026-12-31 12:13:13.544855+00', '{"bookingId":"16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6","tenantId":"south","paymentId":"4c3778f5-aea5-4769-99b6-7b6c19344efc","provider":"STRIPE","intentId":"pi_16b29a1a"}', false, NULL, NULL, 21, NULL, '{4c3778f5-aea5-4769-99b6-7b6c19344efc,pi_16b29a1a}'),
	(26, 'evt_live_01a2cc04cd5dabfee0dd2434e9f22c8c', 'webhook.stripe.received', 1, 'pi_16b29a1a', NULL, 'evt_live_01a2cc04cd5dabfee0dd2434e9f22c8c', NULL, '2026-12-31 12:13:16.516437+00', '{"stripeEventId":"evt_8f90b6d4","type":"payment_intent.succeeded","intentId":"pi_16b29a1a","body":"{\"id\": \"evt_8f90b6d4\", \"type\": \"payment_intent.succeeded\", \"livemode\": true, \"data\": {\"object\": {\"id\": \"pi_16b29a1a\", \"amount_received\": 45000, \"currency\": \"nok\"}}}"}', false, NULL, NULL, 22, NULL, '{evt_8f90b6d4}'),
	(27, 'evt_live_01a2cc04cdd3b47bb0d954ca4173f17b', 'payment.captured', 1, '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'south', 'evt_live_01a2cc04cd5dabfee0dd2434e9f22c8c', 'evt_live_01a2cc04cd5dabfee0dd2434e9f22c8c', '2026-12-31 12:13:16.628887+00', '{"bookingId":"16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6","tenantId":"south","paymentId":"4c3778f5-aea5-4769-99b6-7b6c19344efc","provider":"STRIPE","intentId":"pi_16b29a1a","amount":{"minor":45000,"currency":"NOK"},"expected":{"minor":45000,"currency":"NOK"},"total":null}', false, NULL, NULL, 23, NULL, '{4c3778f5-aea5-4769-99b6-7b6c19344efc,pi_16b29a1a}'),
	(31, 'evt_live_01a2cc04fa72e7403f47ac8a33dcf5da', 'stripe.refund.create', 1, '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'south', 'evt_live_01a2cc04fa2edf79f546f1067d3712c7', 'evt_live_01a2cc04fa2edf79f546f1067d3712c7', '2026-12-31 12:13:28.051938+00', '{"bookingId":"16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6","tenantId":"south","paymentId":"4c3778f5-aea5-4769-99b6-7b6c19344efc","refundId":"d840001e-58a6-4253-8553-5d5b1f094898","amount":{"minor":45000,"currency":"NOK"}}', true, NULL, NULL, 27, NULL, '{d840001e-58a6-4253-8553-5d5b1f094898}'),
	(32, 'evt_live_01a2cc04faa74547dfca130c3c3ad9b1', 'stripe.intent.check', 1, NULL, 'south', 'evt_live_01a2cc04fa2edf79f546f1067d3712c7', 'evt_live_01a2cc04fa72e7403f47ac8a33dcf5da', '2026-12-31 12:13:28.105706+00', '{"bookingId":"16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6","tenantId":"south","paymentId":"4c3778f5-aea5-4769-99b6-7b6c19344efc","round":0}', true, '2026-12-31 12:28:28.103639+00', NULL, NULL, NULL, '{16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6}'),
	(33, 'evt_live_01a2cc05003cea71db007376cdb620e8', 'booking.created', 1, '0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'west', 'evt_live_01a2cc05003cea71db007376cdb620e8', NULL, '2026-12-31 12:13:29.534711+00', '{"bookingId":"0404d3e2-0a5c-4be7-bb69-f37ee789026d","tenantId":"west","resourceId":"refunding","email":"booker@example.com","start":"2027-03-01T10:00:00Z","end":"2027-03-01T11:00:00Z","price":{"minor":45000,"currency":"NOK"}}', false, NULL, NULL, 28, NULL, NULL),
	(35, 'evt_live_01a2cc0500824cb07d9e491e9fe820b5', 'payment.created', 1, '0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'west', 'evt_live_01a2cc0500648b293dc65d7fde81001b', 'evt_live_01a2cc0500648b293dc65d7fde81001b', '2026-12-31 12:13:29.608273+00', '{"bookingId":"0404d3e2-0a5c-4be7-bb69-f37ee789026d","tenantId":"west","paymentId":"b77f30bc-cf1f-43bd-865b-94f0d083d7a5","provider":"STRIPE","amount":{"minor":45000,"currency":"NOK"}}', false, NULL, NULL, 30, NULL, '{b77f30bc-cf1f-43bd-865b-94f0d083d7a5}'),
	(36, 'evt_live_01a2cc050087b8445d4c67f6babaddeb', 'stripe.intent.create', 1, '0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'west', 'evt_live_01a2cc0500648b293dc65d7fde81001b', 'evt_live_01a2cc0500648b293dc65d7fde81001b', '2026-12-31 12:13:29.611971+00', '{"bookingId":"0404d3e2-0a5c-4be7-bb69-f37ee789026d","tenantId":"west","paymentId":"b77f30bc-cf1f-43bd-865b-94f0d083d7a5","amount":{"minor":45000,"currency":"NOK"}}', true, NULL, NULL, 31, NULL, NULL),
	(37, 'evt_live_01a2cc0500b999c9efb8df3c4ce94e25', 'stripe.intent.check', 1, NULL, 'west', 'evt_live_01a2cc0500648b293dc65d7fde81001b', 'evt_live_01a2cc050087b8445d4c67f6babaddeb', '2026-12-31 12:13:29.658538+00', '{"bookingId":"0404d3e2-0a5c-4be7-bb69-f37ee789026d","tenantId":"west","paymentId":"b77f30bc-cf1f-43bd-865b-94f0d083d7a5","round":0}', true, '2026-12-31 12:28:29.657078+00', NULL, NULL, NULL, '{0404d3e2-0a5c-4be7-bb69-f37ee789026d}'),
	(38, 'evt_live_01a2cc0500baad39ccb6bc843e71252e', 'payment.intent.created', 1, '0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'west', 'evt_live_01a2cc0500648b293dc65d7fde81001b', 'evt_live_01a2cc050087b8445d4c67f6babaddeb', '2026-12-31 12:13:29.659684+00', '{"bookingId":"0404d3e2-0a5c-4be7-bb69-f37ee789026d","tenantId":"west","paymentId":"b77f30bc-cf1f-43bd-865b-94f0d083d7a5","provider":"STRIPE","intentId":"pi_0404d3e2"}', false, NULL, NULL, 32, NULL, '{b77f30bc-cf1f-43bd-865b-94f0d083d7a5,pi_0404d3e2}'),
	(39, 'evt_live_01a2cc050c2c56f26a1776371b857f59', 'webhook.stripe.received', 1, 'pi_0404d3e2', NULL, 'evt_live_01a2cc050c2c56f26a1776371b857f59', NULL, '2026-12-31 12:13:32.589932+00', '{"stripeEventId":"evt_ea1f0f4a","type":"payment_intent.succeeded","intentId":"pi_0404d3e2","body":"{\"id\": \"evt_ea1f0f4a\", \"type\": \"payment_intent.succeeded\", \"livemode\": true, \"data\": {\"object\": {\"id\": \"pi_0404d3e2\", \"amount_received\": 45000, \"currency\": \"nok\"}}}"}', false, NULL, NULL, 33, NULL, '{evt_ea1f0f4a}'),
	(43, 'evt_live_01a2cc051849fa3cfe9c06276cfaef0b', 'booking.created', 1, 'c0f215b5-779a-478d-99dd-355f06a5d4ef', 'east', 'evt_live_01a2cc051849fa3cfe9c06276cfaef0b', NULL, '2026-12-31 12:13:35.691536+00', '{"bookingId":"c0f215b5-779a-478d-99dd-355f06a5d4ef","tenantId":"east","resourceId":"expired","email":"[erased]","start":"2027-03-01T10:00:00Z","end":"2027-03-01T11:00:00Z","price":{"minor":45000,"currency":"NOK"}}', false, NULL, NULL, 36, NULL, NULL),
	(41, 'evt_live_01a2cc051237ed6cc56168b41263c01c', 'stripe.refund.create', 1, '0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'west', 'evt_live_01a2cc051237ed6cc56168b41263c01c', NULL, '2026-12-31 12:13:34.138398+00', '{"bookingId":"0404d3e2-0a5c-4be7-bb69-f37ee789026d","tenantId":"west","paymentId":"b77f30bc-cf1f-43bd-865b-94f0d083d7a5","refundId":"d97efc82-d3ed-4942-8753-c3f3ca9d60c8","amount":{"minor":1000,"currency":"NOK"}}', true, NULL, NULL, 35, NULL, '{d97efc82-d3ed-4942-8753-c3f3ca9d60c8}'),
	(42, 'evt_live_01a2cc05126ffe9e14ceeb1c674b745b', 'stripe.intent.check', 1, NULL, 'west', 'evt_live_01a2cc051237ed6cc56168b41263c01c', 'evt_live_01a2cc051237ed6cc56168b41263c01c', '2026-12-31 12:13:34.193361+00', '{"bookingId":"0404d3e2-0a5c-4be7-bb69-f37ee789026d","tenantId":"west","paymentId":"b77f30bc-cf1f-43bd-865b-94f0d083d7a5","round":0}', true, '2026-12-31 12:28:34.190936+00', NULL, NULL, NULL, '{0404d3e2-0a5c-4be7-bb69-f37ee789026d}'),
	(51, 'evt_live_01a2cc052a3bdcb0b1d852d153b50488', 'season.allocation.computed', 1, 'spring', 'north', 'evt_live_01a2cc052a3bdcb0b1d852d153b50488', NULL, '2026-12-31 12:13:40.286334+00', '{"seasonId":"spring","tenantId":"north","slots":[{"resourceId":"slot-a","email":"club@example.com","start":"2027-03-01T10:00:00Z","end":"2027-03-01T11:00:00Z"}]}', false, NULL, NULL, 43, NULL, NULL),
	(54, 'evt_live_01a2cc0530702d1df9b491bbb5814103', 'booking.reserved', 1, 'a0e5265d-a99d-3cc7-91ea-88ba766ed638', 'north', 'evt_live_01a2cc05303be096bfacd74535f8bbda', 'evt_live_01a2cc05303be096bfacd74535f8bbda', '2026-12-31 12:13:41.873606+00', '{"bookingId":"a0e5265d-a99d-3cc7-91ea-88ba766ed638","tenantId":"north","seasonId":"spring","resourceId":"slot-b","email":"club@example.com","start":"2027-03-01T10:00:00Z","end":"2027-03-01T11:00:00Z"}', false, NULL, NULL, 46, NULL, '{spring}'),
	(44, 'evt_live_01a2cc05186db117e7b423a01b979ee8', 'booking.approved', 1, 'c0f215b5-779a-478d-99dd-355f06a5d4ef', 'east', 'evt_live_01a2cc05186db117e7b423a01b979ee8', NULL, '2026-12-31 12:13:35.733544+00', '{"bookingId":"c0f215b5-779a-478d-99dd-355f06a5d4ef","tenantId":"east","resourceId":"expired","start":"2027-03-01T10:00:00Z","end":"2027-03-01T11:00:00Z","price":{"minor":45000,"currency":"NOK"},"provider":"STRIPE"}', false, NULL, NULL, 37, NULL, NULL),
	(47, 'evt_live_01a2cc0518b70a6747cd40f8e39d7a9c', 'stripe.intent.check', 1, NULL, 'east', 'evt_live_01a2cc05186db117e7b423a01b979ee8', 'evt_live_01a2cc051896f07b180c26372c8e7ebf', '2026-12-31 12:13:35.80065+00', '{"bookingId":"c0f215b5-779a-478d-99dd-355f06a5d4ef","tenantId":"east","paymentId":"c3772f04-2b66-4ede-a0de-0f0cf1a3288e","round":0}', true, '2026-12-31 12:28:35.797184+00', NULL, NULL, NULL, '{c0f215b5-779a-478d-99dd-355f06a5d4ef}'),
	(52, 'evt_live_01a2cc052a6aa6a9657510234e568169', 'booking.reserved', 1, 'cb809124-efd0-38d7-9d4e-3d9594941431', 'north', 'evt_live_01a2cc052a3bdcb0b1d852d153b50488', 'evt_live_01a2cc052a3bdcb0b1d852d153b50488', '2026-12-31 12:13:40.336594+00', '{"bookingId":"cb809124-efd0-38d7-9d4e-3d9594941431","tenantId":"north","seasonId":"spring","resourceId":"slot-a","email":"club@example.com","start":"2027-03-01T10:00:00Z","end":"2027-03-01T11:00:00Z"}', false, NULL, NULL, 44, NULL, '{spring}'),
	(55, 'evt_live_01a2cc05363f78eec2653aaa57bab07c', 'booking.cancelled', 1, 'cb809124-efd0-38d7-9d4e-3d9594941431', 'north', 'evt_live_01a2cc05363f78eec2653aaa57bab07c', NULL, '2026-12-31 12:13:43.360124+00', '{"bookingId":"cb809124-efd0-38d7-9d4e-3d9594941431","tenantId":"north"}', false, NULL, NULL, 47, NULL, NULL),
	(56, 'evt_live_01a2cc053c3ab48fde759d9f2a87975c', 'audit.gdpr.export_requested', 1, '3970df01-b62a-41b6-b487-6c6e0cedb986', NULL, 'evt_live_01a2cc053c3ab48fde759d9f2a87975c', NULL, '2026-12-31 12:13:44.893082+00', '{"requestId":"3970df01-b62a-41b6-b487-6c6e0cedb986","email":"club@example.com"}', false, NULL, NULL, 48, NULL, NULL),
	(58, 'evt_live_01a2cc053c7a79447689860631c7fd5b', 'audit.gdpr.begin', 1, '3970df01-b62a-41b6-b487-6c6e0cedb986', NULL, 'evt_live_01a2cc053c3ab48fde759d9f2a87975c', 'evt_live_01a2cc053c3ab48fde759d9f2a87975c', '2026-12-31 12:13:44.956952+00', '{"requestId":"3970df01-b62a-41b6-b487-6c6e0cedb986"}', true, NULL, NULL, 50, NULL, NULL),
	(60, 'evt_live_01a2cc053ce22b37555af8f4cd7652df', 'audit.gdpr.part', 1, '3970df01-b62a-41b6-b487-6c6e0cedb986', NULL, 'evt_live_01a2cc053c3ab48fde759d9f2a87975c', 'evt_live_01a2cc053c7a79447689860631c7fd5b', '2026-12-31 12:13:45.060398+00', '{"requestId":"3970df01-b62a-41b6-b487-6c6e0cedb986","module":"events"}', true, NULL, NULL, 51, NULL, NULL),
	(61, 'evt_live_01a2cc053ce454cb1c0473e248ab0e2b', 'audit.gdpr.part', 1, '3970df01-b62a-41b6-b487-6c6e0cedb986', NULL, 'evt_live_01a2cc053c3ab48fde759d9f2a87975c', 'evt_live_01a2cc053c7a79447689860631c7fd5b', '2026-12-31 12:13:45.06117+00', '{"requestId":"3970df01-b62a-41b6-b487-6c6e0cedb986","module":"audit"}', true, NULL, NULL, 52, NULL, NULL),
	(62, 'evt_live_01a2cc053ce5b3b89146f2a9870cfa12', 'audit.gdpr.part', 1, '3970df01-b62a-41b6-b487-6c6e0cedb986', NULL, 'evt_live_01a2cc053c3ab48fde759d9f2a87975c', 'evt_live_01a2cc053c7a79447689860631c7fd5b', '2026-12-31 12:13:45.061863+00', '{"requestId":"3970df01-b62a-41b6-b487-6c6e0cedb986","module":"bookings"}', true, NULL, NULL, 53, NULL, NULL),
	(59, 'evt_live_01a2cc053c90dd7c02fc083fd3b099aa', 'audit.gdpr.begin', 1, 'e727c2da-b2fe-4093-8e1d-097e034ca923', NULL, 'evt_live_01a2cc053c5d2c6d1f81132cbb8c9a47', 'evt_live_01a2cc053c5d2c6d1f81132cbb8c9a47', '2026-12-31 12:13:44.977292+00', '{"requestId":"e727c2da-b2fe-4093-8e1d-097e034ca923"}', true, '2026-12-31 12:13:46.510937+00', NULL, 59, NULL, NULL),
	(45, 'evt_live_01a2cc051895f08c91371d791abf7297', 'payment.created', 1, 'c0f215b5-779a-478d-99dd-355f06a5d4ef', 'east', 'evt_live_01a2cc05186db117e7b423a01b979ee8', 'evt_live_01a2cc05186db117e7b423a01b979ee8', '2026-12-31 12:13:35.766852+00', '{"bookingId":"c0f215b5-779a-478d-99dd-355f06a5d4ef","tenantId":"east","paymentId":"c3772f04-2b66-4ede-a0de-0f0cf1a3288e","provider":"STRIPE","amount":{"minor":45000,"currency":"NOK"}}', false, NULL, NULL, 38, NULL, '{c3772f04-2b66-4ede-a0de-0f0cf1a3288e}'),
	(46, 'evt_live_01a2cc051896f07b180c26372c8e7ebf', 'stripe.intent.create', 1, 'c0f215b5-779a-478d-99dd-355f06a5d4ef', 'east', 'evt_live_01a2cc05186db117e7b423a01b979ee8', 'evt_live_01a2cc05186db117e7b423a01b979ee8', '2026-12-31 12:13:35.767191+00', '{"bookingId":"c0f215b5-779a-478d-99dd-355f06a5d4ef","tenantId":"east","paymentId":"c3772f04-2b66-4ede-a0de-0f0cf1a3288e","amount":{"minor":45000,"currency":"NOK"}}', true, NULL, NULL, 39, NULL, NULL),
	(48, 'evt_live_01a2cc0518bdb9edd98e2df33888d1b1', 'payment.intent.created', 1, 'c0f215b5-779a-478d-99dd-355f06a5d4ef', 'east', 'evt_live_01a2cc05186db117e7b423a01b979ee8', 'evt_live_01a2cc051896f07b180c26372c8e7ebf', '2026-12-31 12:13:35.806465+00', '{"bookingId":"c0f215b5-779a-478d-99dd-355f06a5d4ef","tenantId":"east","paymentId":"c3772f04-2b66-4ede-a0de-0f0cf1a3288e","provider":"STRIPE","intentId":"pi_c0f215b5"}', false, NULL, NULL, 40, NULL, '{c3772f04-2b66-4ede-a0de-0f0cf1a3288e,pi_c0f215b5}'),
	(50, 'evt_live_01a2cc05245ed8e1cc17bf6c448211bb', 'payment.failed', 1, 'c0f215b5-779a-478d-99dd-355f06a5d4ef', 'east', 'evt_live_01a2cc05243ec09576d9354685279508', 'evt_live_01a2cc05243ec09576d9354685279508', '2026-12-31 12:13:38.792832+00', '{"bookingId":"c0f215b5-779a-478d-99dd-355f06a5d4ef","tenantId":"east","paymentId":"c3772f04-2b66-4ede-a0de-0f0cf1a3288e","intentId":"pi_c0f215b5","reason":"canceled","canRetry":false}', false, NULL, NULL, 42, NULL, '{c3772f04-2b66-4ede-a0de-0f0cf1a3288e,pi_c0f215b5}'),
	(57, 'evt_live_01a2cc053c5d2c6d1f81132cbb8c9a47', 'audit.gdpr.deletion_scheduled', 1, 'e727c2da-b2fe-4093-8e1d-097e034ca923', NULL, 'evt_live_01a2cc053c5d2c6d1f81132cbb8c9a47', NULL, '2026-12-31 12:13:44.930164+00', '{"requestId":"e727c2da-b2fe-4093-8e1d-097e034ca923","email":"[erased]","dueAt":"2027-01-14T12:13:44.920137Z"}', false, NULL, NULL, 49, NULL, NULL),
	(63, 'evt_live_01a2cc053ce651cceee6ef7d3d355673', 'audit.gdpr.part', 1, '3970df01-b62a-41b6-b487-6c6e0cedb986', NULL, 'evt_live_01a2cc053c3ab48fde759d9f2a87975c', 'evt_live_01a2cc053c7a79447689860631c7fd5b', '2026-12-31 12:13:45.062276+00', '{"requestId":"3970df01-b62a-41b6-b487-6c6e0cedb986","module":"idempotencyKeys"}', true, NULL, NULL, 54, NULL, NULL),
	(64, 'evt_live_01a2cc053ce6f72e9be6ee2db05f11ae', 'audit.gdpr.part', 1, '3970df01-b62a-41b6-b487-6c6e0cedb986', NULL, 'evt_live_01a2cc053c3ab48fde759d9f2a87975c', 'evt_live_01a2cc053c7a79447689860631c7fd5b', '2026-12-31 12:13:45.062662+00', '{"requestId":"3970df01-b62a-41b6-b487-6c6e0cedb986","module":"ledger"}', true, NULL, NULL, 55, NULL, NULL),
	(65, 'evt_live_01a2cc053ce643df44556b106a87bdb1', 'audit.gdpr.part', 1, '3970df01-b62a-41b6-b487-6c6e0cedb986', NULL, 'evt_live_01a2cc053c3ab48fde759d9f2a87975c', 'evt_live_01a2cc053c7a79447689860631c7fd5b', '2026-12-31 12:13:45.062976+00', '{"requestId":"3970df01-b62a-41b6-b487-6c6e0cedb986","module":"notifications"}', true, NULL, NULL, 56, NULL, NULL),
	(66, 'evt_live_01a2cc053ce7e8bf8602cfd98f8a969f', 'audit.gdpr.part', 1, '3970df01-b62a-41b6-b487-6c6e0cedb986', NULL, 'evt_live_01a2cc053c3ab48fde759d9f2a87975c', 'evt_live_01a2cc053c7a79447689860631c7fd5b', '2026-12-31 12:13:45.06329+00', '{"requestId":"3970df01-b62a-41b6-b487-6c6e0cedb986","module":"payments"}', true, NULL, NULL, 57, NULL, NULL),
	(67, 'evt_live_01a2cc053ce7fb103fe050866d165dc2', 'audit.gdpr.finish', 1, '3970df01-b62a-41b6-b487-6c6e0cedb986', NULL, 'evt_live_01a2cc053c3ab48fde759d9f2a87975c', 'evt_live_01a2cc053c7a79447689860631c7fd5b', '2026-12-31 12:13:45.064996+00', '{"requestId":"3970df01-b62a-41b6-b487-6c6e0cedb986"}', true, NULL, NULL, 58, NULL, NULL),
	(68, 'evt_live_01a2cc053d76fac9a17ac612d65328af', 'audit.gdpr.expire', 1, '3970df01-b62a-41b6-b487-6c6e0cedb986', NULL, 'evt_live_01a2cc053c3ab48fde759d9f2a87975c', 'evt_live_01a2cc053ce7fb103fe050866d165dc2', '2026-12-31 12:13:45.208274+00', '{"requestId":"3970df01-b62a-41b6-b487-6c6e0cedb986"}', true, '2027-01-30 12:13:45.206023+00', NULL, NULL, NULL, NULL);
INSERT INTO eventbus.runs OVERRIDING SYSTEM VALUE VALUES
	(1, 'backfill', 'running', 'Backfill of 2 events on booking.cancelled to calendar', '{booking.cancelled}', 'calendar', NULL, NULL, NULL, NULL, NULL, 74, 47, 2, 2, true, '2026-12-31 12:14:01.940455+00', NULL, NULL, NULL, NULL),
	(2, 'replay', 'running', 'Replay of 2 dead letters for audit', NULL, 'audit', NULL, NULL, NULL, NULL, '2026-12-31 12:14:04.517365+00', 0, 0, 2, 0, false, '2026-12-31 12:14:03.517365+00', NULL, NULL, NULL, NULL);
INSERT INTO eventbus.schedules VALUES
	('cron.daily.06_00', '0 6 * * *', '2027-01-01 06:00:00+00');
INSERT INTO eventbus.subscribers VALUES
	('endpoint.1', false, true, 'infinity', false, NULL, NULL),
	('ledger', false, false, '2026-12-31 12:14:01.970535+00', true, NULL, NULL),
	('calendar', false, false, '2026-12-31 12:14:01.971458+00', true, NULL, NULL),
	('mail', false, false, '2026-12-31 12:14:01.972207+00', false, NULL, NULL),
	('payments', false, false, '2026-12-31 12:14:01.973694+00', false, NULL, NULL),
	('batch', false, false, '2026-12-31 12:14:01.974484+00', false, NULL, NULL),
	('accounting', false, false, '2026-12-31 12:14:01.97553+00', false, NULL, NULL),
	('gdpr', false, false, '2026-12-31 12:14:01.975718+00', false, NULL, NULL),
	('vipps', false, true, '2026-12-31 12:14:01.975832+00', false, NULL, NULL),
	('audit', false, false, '2026-12-31 12:14:01.977322+00', false, NULL, NULL),
	('stripe', false, true, '2026-12-31 12:14:01.978125+00', false, NULL, NULL),
	('bookings', false, false, '2026-12-31 12:14:01.979997+00', false, NULL, NULL),
	('notifications', false, false, '2026-12-31 12:14:01.980249+00', false, NULL, NULL);
INSERT INTO eventbus.subscriptions VALUES
	('resource.published', 'endpoint.1', 0, 'infinity'),
	('accounting.day.close', 'batch', 1, '2026-12-31 12:14:01.974484+00'),
	('cron.daily.06_00', 'accounting', 1, '2026-12-31 12:14:01.97553+00'),
	('payment.captured', 'accounting', 1, '2026-12-31 12:14:01.97553+00'),
	('payout.completed', 'accounting', 1, '2026-12-31 12:14:01.97553+00'),
	('subscription.upgraded', 'accounting', 1, '2026-12-31 12:14:01.97553+00'),
	('audit.gdpr.begin', 'gdpr', 1, '2026-12-31 12:14:01.975718+00'),
	('audit.gdpr.expire', 'gdpr', 1, '2026-12-31 12:14:01.975718+00'),
	('audit.gdpr.finish', 'gdpr', 1, '2026-12-31 12:14:01.975718+00'),
	('audit.gdpr.part', 'gdpr', 1, '2026-12-31 12:14:01.975718+00'),
	('vipps.payment.cancel', 'vipps', 1, '2026-12-31 12:14:01.975832+00'),
	('vipps.payment.capture', 'vipps', 1, '2026-12-31 12:14:01.975832+00'),
	('vipps.payment.check', 'vipps', 1, '2026-12-31 12:14:01.975832+00'),
	('vipps.payment.create', 'vipps', 1, '2026-12-31 12:14:01.975832+00'),
	('vipps.refund.create', 'vipps', 1, '2026-12-31 12:14:01.975832+00'),
	('audit.gdpr.deletion_cancelled', 'audit', 1, '2026-12-31 12:14:01.977322+00'),
	('audit.gdpr.deletion_completed', 'audit', 1, '2026-12-31 12:14:01.977322+00'),
	('audit.gdpr.deletion_scheduled', 'audit', 1, '2026-12-31 12:14:01.977322+00'),
	('audit.gdpr.export_requested', 'audit', 1, '2026-12-31 12:14:01.977322+00'),
	('booking.created', 'audit', 1, '2026-12-31 12:14:01.977322+00'),
	('booking.rejected', 'audit', 1, '2026-12-31 12:14:01.977322+00'),
	('booking.reserved', 'audit', 1, '2026-12-31 12:14:01.977322+00'),
	('message.posted', 'audit', 1, '2026-12-31 12:14:01.977322+00'),
	('payment.created', 'audit', 1, '2026-12-31 12:14:01.977322+00'),
	('payment.failed', 'audit', 1, '2026-12-31 12:14:01.977322+00'),
	('payment.intent.created', 'audit', 1, '2026-12-31 12:14:01.977322+00'),
	('resource.published', 'audit', 1, '2026-12-31 12:14:01.977322+00'),
	('user.signed_in', 'audit', 1, '2026-12-31 12:14:01.977322+00'),
	('user.signed_up', 'audit', 1, '2026-12-31 12:14:01.977322+00'),
	('webhook.signicat.received', 'audit', 1, '2026-12-31 12:14:01.977322+00'),
	('stripe.intent.cancel', 'stripe', 1, '2026-12-31 12:14:01.978125+00'),
	('stripe.intent.check', 'stripe', 1, '2026-12-31 12:14:01.978125+00'),
	('stripe.intent.create', 'stripe', 1, '2026-12-31 12:14:01.978125+00'),
	('stripe.refund.create', 'stripe', 1, '2026-12-31 12:14:01.978125+00'),
	('booking.cancelled', 'ledger', 1, '2026-12-31 12:14:01.970535+00'),
	('payment.captured', 'ledger', 1, '2026-12-31 12:14:01.970535+00'),
	('payment.refund.reversed', 'ledger', 1, '2026-12-31 12:14:01.970535+00'),
	('payment.refunded', 'ledger', 1, '2026-12-31 12:14:01.970535+00'),
	('booking.approved', 'calendar', 1, '2026-12-31 12:14:01.971458+00'),
	('booking.cancelled', 'calendar', 1, '2026-12-31 12:14:01.971458+00'),
	('booking.reserved', 'calendar', 1, '2026-12-31 12:14:01.971458+00'),
	('notification.mail', 'mail', 1, '2026-12-31 12:14:01.972207+00'),
	('booking.approved', 'payments', 1, '2026-12-31 12:14:01.973694+00'),
	('booking.cancelled', 'payments', 1, '2026-12-31 12:14:01.973694+00'),
	('webhook.stripe.received', 'payments', 1, '2026-12-31 12:14:01.973694+00'),
	('webhook.vipps.received', 'payments', 1, '2026-12-31 12:14:01.973694+00'),
	('payment.captured', 'bookings', 1, '2026-12-31 12:14:01.979997+00'),
	('payment.failed', 'bookings', 1, '2026-12-31 12:14:01.979997+00'),
	('payment.intent.created', 'bookings', 1, '2026-12-31 12:14:01.979997+00'),
	('payment.refund.reversed', 'bookings', 1, '2026-12-31 12:14:01.979997+00'),
	('payment.refunded', 'bookings', 1, '2026-12-31 12:14:01.979997+00'),
	('season.allocation.computed', 'bookings', 1, '2026-12-31 12:14:01.979997+00'),
	('audit.gdpr.deletion_scheduled', 'notifications', 1, '2026-12-31 12:14:01.980249+00'),
	('audit.gdpr.export_requested', 'notifications', 1, '2026-12-31 12:14:01.980249+00'),
	('booking.approved', 'notifications', 1, '2026-12-31 12:14:01.980249+00'),
	('booking.cancelled', 'notifications', 1, '2026-12-31 12:14:01.980249+00'),
	('booking.created', 'notifications', 1, '2026-12-31 12:14:01.980249+00'),
	('booking.rejected', 'notifications', 1, '2026-12-31 12:14:01.980249+00'),
	('booking.reserved', 'notifications', 1, '2026-12-31 12:14:01.980249+00'),
	('message.posted', 'notifications', 1, '2026-12-31 12:14:01.980249+00'),
	('mfa.required', 'notifications', 1, '2026-12-31 12:14:01.980249+00'),
	('payment.captured', 'notifications', 1, '2026-12-31 12:14:01.980249+00'),
	('payment.failed', 'notifications', 1, '2026-12-31 12:14:01.980249+00'),
	('payment.refund.reversed', 'notifications', 1, '2026-12-31 12:14:01.980249+00'),
	('payment.refunded', 'notifications', 1, '2026-12-31 12:14:01.980249+00'),
	('payout.completed', 'notifications', 1, '2026-12-31 12:14:01.980249+00'),
	('resource.published', 'notifications', 1, '2026-12-31 12:14:01.980249+00'),
	('season.allocation.computed', 'notifications', 1, '2026-12-31 12:14:01.980249+00'),
	('subscription.upgraded', 'notifications', 1, '2026-12-31 12:14:01.980249+00'),
	('user.signed_up', 'notifications', 1, '2026-12-31 12:14:01.980249+00');
INSERT INTO ledger.cancelled_bookings VALUES
	('16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6'),
	('cb809124-efd0-38d7-9d4e-3d9594941431');
INSERT INTO ledger.entries OVERRIDING SYSTEM VALUE VALUES
	('1b650d4c-62b3-4308-9503-3537b88d0019', 1, 'CAPTURE', 'stripe:pi_ad653514', 'ad653514-39eb-438c-ab84-7c3717649d54', 'north', 'evt_live_01a2cc04a33803693ec830bd28f441fd', 45000, 'NOK', '2026-12-31 12:13:05.799154+00'),
	('e15d610a-c9d6-4c01-b613-7f615af3ea22', 2, 'REFUND', 'stripe:re_7e879856', 'ad653514-39eb-438c-ab84-7c3717649d54', 'north', 'evt_live_01a2cc04aa82c60aeb1527c30eef42ca', 5000, 'NOK', '2026-12-31 12:13:07.753669+00'),
	('848716c6-a449-49d9-95f0-49f7e7f8c915', 3, 'CAPTURE', 'stripe:pi_fa63c207', 'fa63c207-6d53-4258-ac1f-e21fb650c868', 'north', 'evt_live_01a2cc04bb85b3a09784577e3f043a8c', 100, 'NOK', '2026-12-31 12:13:11.996436+00'),
	('00352ca4-4be7-46c7-a84e-69c92577eaff', 4, 'CAPTURE', 'stripe:pi_16b29a1a', '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'south', 'evt_live_01a2cc04cdd3b47bb0d954ca4173f17b', 45000, 'NOK', '2026-12-31 12:13:16.666153+00'),
	('b2c188c4-b398-440e-a9db-698d203fad3a', 5, 'CAPTURE', 'stripe:pi_0404d3e2', '0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'west', 'evt_live_01a2cc050c4a21df87bfbec4ebe41909', 45000, 'NOK', '2026-12-31 12:13:32.6452+00');
INSERT INTO ledger.flyway_schema_history VALUES
	(0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"ledger"', NULL, 'live', '2026-12-31 12:12:49.484813', 0, true),
	(1, '1', 'ledger', 'SQL', 'V1__ledger.sql', -2071607645, 'live', '2026-12-31 12:12:49.490883', 16, true),
	(2, '2', 'payouts and journals', 'SQL', 'V2__payouts_and_journals.sql', 40967631, 'live', '2026-12-31 12:12:49.51521', 28, true);
INSERT INTO ledger.journals OVERRIDING SYSTEM VALUE VALUES
	('2026-12-30', 1, 0, '2026-12-31 12:13:21.604533+00');
INSERT INTO ledger.lines VALUES
	('1b650d4c-62b3-4308-9503-3537b88d0019', 'receivable:stripe', 45000, 0),
	('1b650d4c-62b3-4308-9503-3537b88d0019', 'payable:north', 0, 45000),
	('e15d610a-c9d6-4c01-b613-7f615af3ea22', 'payable:north', 5000, 0),
	('e15d610a-c9d6-4c01-b613-7f615af3ea22', 'receivable:stripe', 0, 5000),
	('848716c6-a449-49d9-95f0-49f7e7f8c915', 'receivable:stripe', 100, 0),
	('848716c6-a449-49d9-95f0-49f7e7f8c915', 'suspense:north', 0, 100),
	('00352ca4-4be7-46c7-a84e-69c92577eaff', 'receivable:stripe', 45000, 0),
	('00352ca4-4be7-46c7-a84e-69c92577eaff', 'payable:south', 0, 45000),
	('b2c188c4-b398-440e-a9db-698d203fad3a', 'receivable:stripe', 45000, 0),
	('b2c188c4-b398-440e-a9db-698d203fad3a', 'payable:west', 0, 45000);
INSERT INTO ledger.payouts OVERRIDING SYSTEM VALUE VALUES
	('cadbf7e0-0ff7-46df-8c98-9d85cc3e206e', 1, 'north', 40000, 'NOK', NULL, NULL, '2026-12-31 12:13:21.487666+00'),
	('4aa5fd03-bc46-4377-93d7-c451c625c2d8', 2, 'south', 45000, 'NOK', NULL, NULL, '2026-12-31 12:13:21.496931+00');
INSERT INTO ledger.statement_lines OVERRIDING SYSTEM VALUE VALUES
	('stripe:pi_ad653514', 1, 'north', 'sale', 'Booking ad653514-39eb-438c-ab84-7c3717649d54', 45000, 'NOK', '2026-12-31 12:13:05.80589+00'),
	('stripe:pi_fa63c207', 2, 'north', 'sale', 'Booking fa63c207-6d53-4258-ac1f-e21fb650c868', 100, 'NOK', '2026-12-31 12:13:12.013815+00'),
	('stripe:pi_16b29a1a', 3, 'south', 'sale', 'Booking 16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 45000, 'NOK', '2026-12-31 12:13:16.674454+00'),
	('evt_live_01a2cc04d4d2d850bb441f7736bdf50a', 4, 'north', 'subscription', 'To invoice each month for the plan plus', 9900, 'NOK', '2026-12-31 12:13:18.46689+00'),
	('stripe:pi_0404d3e2', 5, 'west', 'sale', 'Booking 0404d3e2-0a5c-4be7-bb69-f37ee789026d', 45000, 'NOK', '2026-12-31 12:13:32.646776+00');
INSERT INTO notifications.bookers VALUES
	('ad653514-39eb-438c-ab84-7c3717649d54', 'booker@example.com', 'refunded'),
	('fa63c207-6d53-4258-ac1f-e21fb650c868', 'booker@example.com', 'mismatched'),
	('16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'booker@example.com', 'cancelled'),
	('0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'booker@example.com', 'refunding'),
	('cb809124-efd0-38d7-9d4e-3d9594941431', 'club@example.com', 'slot-a'),
	('a0e5265d-a99d-3cc7-91ea-88ba766ed638', 'club@example.com', 'slot-b'),
	('c0f215b5-779a-478d-99dd-355f06a5d4ef', '[erased]', 'expired');
INSERT INTO notifications.flyway_schema_history VALUES
	(0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"notifications"', NULL, 'live', '2026-12-31 12:12:49.723304', 0, true),
	(1, '1', 'notifications', 'SQL', 'V1__notifications.sql', -1968984713, 'live', '2026-12-31 12:12:49.729291', 9, true),
	(2, '2', 'mail and contacts', 'SQL', 'V2__mail_and_contacts.sql', 1276382925, 'live', '2026-12-31 12:12:49.746195', 13, true);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES
	('evt_live_01a2cc0494fbea3aa5b8b06c971ede3b', 1, 'booking.created', 'ad653514-39eb-438c-ab84-7c3717649d54', 'booker@example.com', 'We have received your booking', 'About your booking of refunded: It awaits approval, and will cost 450.00 NOK.', '2026-12-31 12:13:02.61969+00', 'evt_live_01a2cc0494fbea3aa5b8b06c971ede3b', NULL),
	('evt_live_01a2cc04964f594681181340d2f4913d', 2, 'booking.approved', 'ad653514-39eb-438c-ab84-7c3717649d54', 'booker@example.com', 'Your booking is approved', 'About your booking of refunded: Please pay 450.00 NOK to confirm it.', '2026-12-31 12:13:02.672811+00', 'evt_live_01a2cc04964f594681181340d2f4913d', NULL),
	('evt_live_01a2cc04a33803693ec830bd28f441fd', 3, 'payment.captured', 'ad653514-39eb-438c-ab84-7c3717649d54', 'booker@example.com', 'We have received your payment', 'About your booking of refunded: We received 450.00 NOK. Thank you.', '2026-12-31 12:13:05.800001+00', 'evt_live_01a2cc04a33803693ec830bd28f441fd', NULL),
	('evt_live_01a2cc04aa82c60aeb1527c30eef42ca', 4, 'payment.refunded', 'ad653514-39eb-438c-ab84-7c3717649d54', 'booker@example.com', 'You have been refunded', 'About your booking of refunded: 50.00 NOK is on its way back to you.', '2026-12-31 12:13:07.745769+00', 'evt_live_01a2cc04aa82c60aeb1527c30eef42ca', NULL),
	('evt_live_01a2cc04af4fa46310b52e5ccb54d672', 5, 'booking.created', 'fa63c207-6d53-4258-ac1f-e21fb650c868', 'booker@example.com', 'We have received your booking', 'About your booking of mismatched: It awaits approval, and will cost 450.00 NOK.', '2026-12-31 12:13:08.853685+00', 'evt_live_01a2cc04af4fa46310b52e5ccb54d672', NULL),
	('evt_live_01a2cc04af79ba7c0e500028d1df7b5a', 6, 'booking.approved', 'fa63c207-6d53-4258-ac1f-e21fb650c868', 'booker@example.com', 'Your booking is approved', 'About your booking of mismatched: Please pay 450.00 NOK to confirm it.', '2026-12-31 12:13:08.889758+00', 'evt_live_01a2cc04af79ba7c0e500028d1df7b5a', NULL),
	('evt_live_01a2cc04bb85b3a09784577e3f043a8c', 7, 'payment.captured', 'fa63c207-6d53-4258-ac1f-e21fb650c868', 'booker@example.com', 'Your payment does not match your booking', 'About your booking of mismatched: We received 1.00 NOK, but the price is 450.00 NOK. The booking is not confirmed; please contact us.', '2026-12-31 12:13:12.015293+00', 'evt_live_01a2cc04bb85b3a09784577e3f043a8c', NULL),
	('evt_live_01a2cc04c1586f3dab4b15d049bd0726', 8, 'booking.created', '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'booker@example.com', 'We have received your booking', 'About your booking of cancelled: It awaits approval, and will cost 450.00 NOK.', '2026-12-31 12:13:13.480951+00', 'evt_live_01a2cc04c1586f3dab4b15d049bd0726', NULL),
	('evt_live_01a2cc04c176b1f940879cd9be9fef3a', 9, 'booking.approved', '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'booker@example.com', 'Your booking is approved', 'About your booking of cancelled: Please pay 450.00 NOK to confirm it.', '2026-12-31 12:13:13.50552+00', 'evt_live_01a2cc04c176b1f940879cd9be9fef3a', NULL),
	('evt_live_01a2cc04cdd3b47bb0d954ca4173f17b', 10, 'payment.captured', '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'booker@example.com', 'We have received your payment', 'About your booking of cancelled: We received 450.00 NOK. Thank you.', '2026-12-31 12:13:16.676098+00', 'evt_live_01a2cc04cdd3b47bb0d954ca4173f17b', NULL),
	('evt_live_01a2cc04d4d2d850bb441f7736bdf50a', 11, 'subscription.upgraded', NULL, 'tenant:north', 'Your plan is upgraded', 'You are on plus, at 99.00 NOK a month.', '2026-12-31 12:13:18.475844+00', 'evt_live_01a2cc04d4d2d850bb441f7736bdf50a', NULL),
	('evt_live_01a2cc04fa2edf79f546f1067d3712c7', 12, 'booking.cancelled', '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'booker@example.com', 'Your booking is cancelled', 'About your booking of cancelled: Whatever you have paid for it will be refunded.', '2026-12-31 12:13:28.037968+00', 'evt_live_01a2cc04fa2edf79f546f1067d3712c7', NULL),
	('evt_live_01a2cc05003cea71db007376cdb620e8', 13, 'booking.created', '0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'booker@example.com', 'We have received your booking', 'About your booking of refunding: It awaits approval, and will cost 450.00 NOK.', '2026-12-31 12:13:29.569076+00', 'evt_live_01a2cc05003cea71db007376cdb620e8', NULL),
	('evt_live_01a2cc0500648b293dc65d7fde81001b', 14, 'booking.approved', '0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'booker@example.com', 'Your booking is approved', 'About your booking of refunding: Please pay 450.00 NOK to confirm it.', '2026-12-31 12:13:29.594453+00', 'evt_live_01a2cc0500648b293dc65d7fde81001b', NULL),
	('evt_live_01a2cc050c4a21df87bfbec4ebe41909', 15, 'payment.captured', '0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'booker@example.com', 'We have received your payment', 'About your booking of refunding: We received 450.00 NOK. Thank you.', '2026-12-31 12:13:32.652021+00', 'evt_live_01a2cc050c4a21df87bfbec4ebe41909', NULL),
	('evt_live_01a2cc052a3bdcb0b1d852d153b50488', 19, 'season.allocation.computed', NULL, 'club@example.com', 'Your times for the season', 'slot-a: 2027-03-01 10:00 UTC to 2027-03-01 11:00 UTC', '2026-12-31 12:13:40.321087+00', 'evt_live_01a2cc052a3bdcb0b1d852d153b50488.0', NULL),
	('evt_live_01a2cc05303be096bfacd74535f8bbda', 20, 'season.allocation.computed', NULL, 'club@example.com', 'Your times for the season', 'slot-a: 2027-03-01 10:00 UTC to 2027-03-01 11:00 UTC
slot-b: 2027-03-01 10:00 UTC to 2027-03-01 11:00 UTC', '2026-12-31 12:13:41.842522+00', 'evt_live_01a2cc05303be096bfacd74535f8bbda.0', NULL),
	('evt_live_01a2cc05363f78eec2653aaa57bab07c', 21, 'booking.cancelled', 'cb809124-efd0-38d7-9d4e-3d9594941431', 'club@example.com', 'Your booking is cancelled', 'About your booking of slot-a: Whatever you have paid for it will be refunded.', '2026-12-31 12:13:43.381528+00', 'evt_live_01a2cc05363f78eec2653aaa57bab07c', NULL),
	('evt_live_01a2cc053c3ab48fde759d9f2a87975c', 22, 'audit.gdpr.export_requested', NULL, 'club@example.com', 'We are collecting your data', 'We have your request for a copy of your data. Its reference is 3970df01-b62a-41b6-b487-6c6e0cedb986.', '2026-12-31 12:13:44.950172+00', 'evt_live_01a2cc053c3ab48fde759d9f2a87975c', NULL),
	('evt_live_01a2cc051849fa3cfe9c06276cfaef0b', 16, 'booking.created', 'c0f215b5-779a-478d-99dd-355f06a5d4ef', '[erased]', 'We have received your booking', '[erased]', '2026-12-31 12:13:35.746448+00', 'evt_live_01a2cc051849fa3cfe9c06276cfaef0b', NULL),
	('evt_live_01a2cc05186db117e7b423a01b979ee8', 17, 'booking.approved', 'c0f215b5-779a-478d-99dd-355f06a5d4ef', '[erased]', 'Your booking is approved', '[erased]', '2026-12-31 12:13:35.774743+00', 'evt_live_01a2cc05186db117e7b423a01b979ee8', NULL),
	('evt_live_01a2cc05245ed8e1cc17bf6c448211bb', 18, 'payment.failed', 'c0f215b5-779a-478d-99dd-355f06a5d4ef', '[erased]', 'Your payment did not go through', '[erased]', '2026-12-31 12:13:38.825671+00', 'evt_live_01a2cc05245ed8e1cc17bf6c448211bb', NULL),
	('evt_live_01a2cc053c5d2c6d1f81132cbb8c9a47', 23, 'audit.gdpr.deletion_scheduled', NULL, '[erased]', 'Your data will be erased', '[erased]', '2026-12-31 12:13:44.975048+00', 'evt_live_01a2cc053c5d2c6d1f81132cbb8c9a47', NULL),
	('evt_live_01a2cc0565c8703260a0df01b62a76e7', 24, 'audit.gdpr.deletion_scheduled', NULL, 'staying@example.org', 'Your data will be erased', 'That happens at 2027-01-14 12:13 UTC. To stop it, contact us before then with the reference 22486fb3-203b-4243-84bd-730054275f43.', '2026-12-31 12:13:55.576656+00', 'evt_live_01a2cc0565c8703260a0df01b62a76e7', NULL),
	('evt_live_01a2cc056c3bcf7fa3fe6f7ebef314b6', 25, 'resource.published', NULL, 'tenant:north', 'Your listing is published', 'One is on the marketplace.', '2026-12-31 12:13:57.229592+00', 'evt_live_01a2cc056c3bcf7fa3fe6f7ebef314b6', NULL),
	('evt_live_01a2cc057233740c3f3151e264b98ee7', 26, 'resource.published', NULL, 'tenant:north', 'Your listing is published', 'Two is on the marketplace.', '2026-12-31 12:13:58.734973+00', 'evt_live_01a2cc057233740c3f3151e264b98ee7', NULL),
	('evt_live_01a2cc0578ac09255015f68e8983c42b', 27, 'payment.refunded', '0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'booker@example.com', 'You have been refunded', 'About your booking of refunding: 20.00 NOK is on its way back to you.', '2026-12-31 12:14:00.389571+00', 'evt_live_01a2cc0578ac09255015f68e8983c42b', NULL);
INSERT INTO payments.flyway_schema_history VALUES
	(0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"payments"', NULL, 'live', '2026-12-31 12:12:49.620409', 0, true),
	(1, '1', 'payments', 'SQL', 'V1__payments.sql', 773676593, 'live', '2026-12-31 12:12:49.63394', 13, true),
	(2, '2', 'payments by state', 'SQL', 'V2__payments_by_state.sql', 247526281, 'live', '2026-12-31 12:12:49.660633', 4, true),
	(3, '3', 'vipps and refunds', 'SQL', 'V3__vipps_and_refunds.sql', -1667546129, 'live', '2026-12-31 12:12:49.67195', 15, true);
INSERT INTO payments.payments OVERRIDING SYSTEM VALUE VALUES
	('a28fd6d2-e620-48df-b437-5028b77fd18b', 1, 'ad653514-39eb-438c-ab84-7c3717649d54', 'north', 'STRIPE', 'CAPTURED', 45000, 'NOK', 'pi_ad653514', 'none', 45000, 'NOK', 5000, '2026-12-31 12:13:02.817021+00', NULL, false, 1),
	('0dda52d4-7d38-49aa-a32c-5e27e3866c0a', 2, 'fa63c207-6d53-4258-ac1f-e21fb650c868', 'north', 'STRIPE', 'MISMATCHED', 45000, 'NOK', 'pi_fa63c207', 'none', 100, 'NOK', 0, '2026-12-31 12:13:08.888159+00', NULL, false, 0),
	('4c3778f5-aea5-4769-99b6-7b6c19344efc', 3, '16b29a1a-8aad-4ea8-9d1c-9141aff2a0b6', 'south', 'STRIPE', 'CAPTURED', 45000, 'NOK', 'pi_16b29a1a', 'none', 45000, 'NOK', 0, '2026-12-31 12:13:13.499794+00', NULL, true, 0),
	('c3772f04-2b66-4ede-a0de-0f0cf1a3288e', 5, 'c0f215b5-779a-478d-99dd-355f06a5d4ef', 'east', 'STRIPE', 'CANCELLED', 45000, 'NOK', 'pi_c0f215b5', NULL, 0, NULL, 0, '2026-12-31 12:13:35.765535+00', NULL, false, 0),
	('b77f30bc-cf1f-43bd-865b-94f0d083d7a5', 4, '0404d3e2-0a5c-4be7-bb69-f37ee789026d', 'west', 'STRIPE', 'CAPTURED', 45000, 'NOK', 'pi_0404d3e2', 'none', 45000, 'NOK', 2000, '2026-12-31 12:13:29.602085+00', NULL, false, 1);
INSERT INTO payments.refunds OVERRIDING SYSTEM VALUE VALUES
	('0377529f-e56f-4cf4-9e09-8e9a3396f128', 1, 'a28fd6d2-e620-48df-b437-5028b77fd18b', 're_7e879856', 5000, 'SUCCEEDED', true, false, NULL, NULL, '2026-12-31 12:13:07.235729+00'),
	('d840001e-58a6-4253-8553-5d5b1f094898', 2, '4c3778f5-aea5-4769-99b6-7b6c19344efc', 're_84ab8c29', 45000, 'PENDING', false, true, NULL, NULL, '2026-12-31 12:13:28.050556+00'),
	('d97efc82-d3ed-4942-8753-c3f3ca9d60c8', 3, 'b77f30bc-cf1f-43bd-865b-94f0d083d7a5', 're_0201193c', 1000, 'PENDING', false, false, NULL, NULL, '2026-12-31 12:13:34.135456+00'),
	('3599f48f-58fe-4821-a628-4f6e2b04a947', 4, 'b77f30bc-cf1f-43bd-865b-94f0d083d7a5', 're_bd0d61eb', 2000, 'SUCCEEDED', true, false, NULL, NULL, '2026-12-31 12:14:00.330194+00');
INSERT INTO platform.flyway_schema_history VALUES
	(0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"platform"', NULL, 'live', '2026-12-31 12:12:49.79401', 0, true),
	(1, '1', 'idempotency keys', 'SQL', 'V1__idempotency_keys.sql', -991449067, 'live', '2026-12-31 12:12:49.799608', 5, true);
SELECT pg_catalog.setval('audit.records_seq_seq', 25, true);
SELECT pg_catalog.setval('audit.requests_seq_seq', 3, true);
SELECT pg_catalog.setval('booking.bookings_seq_seq', 7, true);
SELECT pg_catalog.setval('eventbus.api_tokens_id_seq', 1, false);
SELECT pg_catalog.setval('eventbus.endpoint_attempts_id_seq', 1, true);
SELECT pg_catalog.setval('eventbus.endpoint_secrets_id_seq', 1, true);
SELECT pg_catalog.setval('eventbus.endpoints_id_seq', 1, true);
SELECT pg_catalog.setval('eventbus.operator_log_seq_seq', 4, true);
SELECT pg_catalog.setval('eventbus.outbox_events_seq_seq', 85, true);
SELECT pg_catalog.setval('eventbus.positions', 76, true);
SELECT pg_catalog.setval('eventbus.runs_id_seq', 2, true);
SELECT pg_catalog.setval('ledger.entries_seq_seq', 5, true);
SELECT pg_catalog.setval('ledger.journals_seq_seq', 1, true);
SELECT pg_catalog.setval('ledger.payouts_seq_seq', 2, true);
SELECT pg_catalog.setval('ledger.statement_lines_seq_seq', 5, true);
SELECT pg_catalog.setval('notifications.notifications_seq_seq', 27, true);
SELECT pg_catalog.setval('payments.payments_seq_seq', 5, true);
SELECT pg_catalog.setval('payments.refunds_seq_seq', 4, true);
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
ALTER TABLE ONLY booking.bookings
    ADD CONSTRAINT bookings_pkey PRIMARY KEY (id);
ALTER TABLE ONLY booking.bookings
    ADD CONSTRAINT bookings_seq_key UNIQUE (seq);
ALTER TABLE ONLY booking.calendar_entries
    ADD CONSTRAINT calendar_entries_pkey PRIMARY KEY (booking_id);
ALTER TABLE ONLY booking.calendar_feeds
    ADD CONSTRAINT calendar_feeds_pkey PRIMARY KEY (id);
ALTER TABLE ONLY booking.calendar_feeds
    ADD CONSTRAINT calendar_feeds_tenant_id_resource_id_key UNIQUE (tenant_id, resource_id);
ALTER TABLE ONLY booking.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY booking.bookings
    ADD CONSTRAINT no_double_booking EXCLUDE USING gist (tenant_id WITH =, resource_id WITH =, tstzrange(starts_at, ends_at) WITH &&) WHERE ((state <> ALL (ARRAY['REJECTED'::text, 'CANCELLED'::text])));
ALTER TABLE ONLY eventbus.activity
    ADD CONSTRAINT activity_pkey PRIMARY KEY (minute, topic, subscriber);
ALTER TABLE ONLY eventbus.api_tokens
    ADD CONSTRAINT api_tokens_hash_key UNIQUE (hash);
ALTER TABLE ONLY eventbus.api_tokens
    ADD CONSTRAINT api_tokens_pkey PRIMARY KEY (id);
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
ALTER TABLE ONLY eventbus.subscribers
    ADD CONSTRAINT subscribers_pkey PRIMARY KEY (name);
ALTER TABLE ONLY eventbus.subscriptions
    ADD CONSTRAINT subscriptions_pkey PRIMARY KEY (topic, subscriber);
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
ALTER TABLE ONLY ledger.lines
    ADD CONSTRAINT lines_pkey PRIMARY KEY (entry_id, account);
ALTER TABLE ONLY ledger.payouts
    ADD CONSTRAINT payouts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY ledger.payouts
    ADD CONSTRAINT payouts_seq_key UNIQUE (seq);
ALTER TABLE ONLY ledger.statement_lines
    ADD CONSTRAINT statement_lines_pkey PRIMARY KEY (reference);
ALTER TABLE ONLY ledger.statement_lines
    ADD CONSTRAINT statement_lines_seq_key UNIQUE (seq);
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
ALTER TABLE ONLY payments.failed_tries
    ADD CONSTRAINT failed_tries_pkey PRIMARY KEY (payment_id, try_id);
ALTER TABLE ONLY payments.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY payments.operations
    ADD CONSTRAINT operations_pkey PRIMARY KEY (payment_id, operation_id);
ALTER TABLE ONLY payments.payments
    ADD CONSTRAINT payments_booking_id_key UNIQUE (booking_id);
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
ALTER TABLE ONLY platform.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY platform.idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (key);
CREATE INDEX flyway_schema_history_s_idx ON audit.flyway_schema_history USING btree (success);
CREATE INDEX records_booking_id_idx ON audit.records USING btree (booking_id);
CREATE INDEX records_key_idx ON audit.records USING btree (key);
CREATE INDEX requests_lower_idx ON audit.requests USING btree (lower(email));
CREATE INDEX bookings_lower_idx ON booking.bookings USING btree (lower(email));
CREATE INDEX calendar_entries_tenant_id_resource_id_ends_at_idx ON booking.calendar_entries USING btree (tenant_id, resource_id, ends_at);
CREATE INDEX flyway_schema_history_s_idx ON booking.flyway_schema_history USING btree (success);
CREATE UNIQUE INDEX api_tokens_name ON eventbus.api_tokens USING btree (lower(name)) WHERE (revoked_at IS NULL);
CREATE INDEX deduplication_keys_age ON eventbus.deduplication_keys USING btree (created_at);
CREATE INDEX endpoint_attempts_endpoint_id_idx ON eventbus.endpoint_attempts USING btree (endpoint, id);
CREATE INDEX endpoint_attempts_event_id_idx ON eventbus.endpoint_attempts USING btree (event_id);
CREATE INDEX endpoint_secrets_endpoint_idx ON eventbus.endpoint_secrets USING btree (endpoint);
CREATE INDEX flyway_schema_history_s_idx ON eventbus.flyway_schema_history USING btree (success);
CREATE INDEX outbox_deliveries_due ON eventbus.outbox_deliveries USING btree (subscriber, due_at, "position") WHERE ((due_at IS NOT NULL) AND (NOT unsent));
CREATE INDEX outbox_deliveries_event ON eventbus.outbox_deliveries USING btree (event_seq);
CREATE INDEX outbox_deliveries_gate ON eventbus.outbox_deliveries USING btree (subscriber, ordering_key, "position") WHERE (settled_at IS NULL);
CREATE INDEX outbox_deliveries_run ON eventbus.outbox_deliveries USING btree (run, state) WHERE ((run IS NOT NULL) AND (settled_at IS NULL));
CREATE INDEX outbox_deliveries_temporary ON eventbus.outbox_deliveries USING btree (subscriber) WHERE (subscriber ~~ 'temporary.%'::text);
CREATE INDEX outbox_deliveries_trouble ON eventbus.outbox_deliveries USING btree (state, "position", subscriber) WHERE (state = ANY (ARRAY['failing'::text, 'held'::text, 'dead'::text]));
CREATE INDEX outbox_deliveries_unalarmed ON eventbus.outbox_deliveries USING btree (died_at) WHERE ((died_at IS NOT NULL) AND (NOT alarmed) AND (settled_at IS NULL));
CREATE INDEX outbox_deliveries_unsent ON eventbus.outbox_deliveries USING btree (subscriber, "position") WHERE unsent;
CREATE INDEX outbox_events_correlation ON eventbus.outbox_events USING btree (correlation_id) WHERE (correlation_id <> id);
CREATE INDEX outbox_events_key ON eventbus.outbox_events USING btree (key, seq);
CREATE INDEX outbox_events_position ON eventbus.outbox_events USING btree ("position") WHERE ("position" IS NOT NULL);
CREATE INDEX outbox_events_refs ON eventbus.outbox_events USING gin (refs) WHERE (refs IS NOT NULL);
CREATE INDEX outbox_events_scheduled ON eventbus.outbox_events USING btree (due_at, seq) WHERE (("position" IS NULL) AND (due_at IS NOT NULL));
CREATE INDEX outbox_events_tenant ON eventbus.outbox_events USING btree (tenant_id, seq) WHERE (tenant_id IS NOT NULL);
CREATE INDEX outbox_events_time ON eventbus.outbox_events USING btree (created_at);
CREATE INDEX outbox_events_topic ON eventbus.outbox_events USING btree (topic, seq);
CREATE UNIQUE INDEX outbox_events_unique_job ON eventbus.outbox_events USING btree (topic, unique_key) WHERE (unique_key IS NOT NULL);
CREATE INDEX outbox_events_unrelayed ON eventbus.outbox_events USING btree (seq) WHERE (("position" IS NULL) AND (due_at IS NULL));
CREATE INDEX runs_running ON eventbus.runs USING btree (id) WHERE (state = 'running'::text);
CREATE INDEX entries_booking_id_idx ON ledger.entries USING btree (booking_id);
CREATE INDEX entries_tenant_id_currency_idx ON ledger.entries USING btree (tenant_id, currency);
CREATE INDEX flyway_schema_history_s_idx ON ledger.flyway_schema_history USING btree (success);
CREATE INDEX journal_entries_day_idx ON ledger.journal_entries USING btree (day);
CREATE INDEX payouts_tenant_id_currency_idx ON ledger.payouts USING btree (tenant_id, currency);
CREATE INDEX statement_lines_tenant_id_seq_idx ON ledger.statement_lines USING btree (tenant_id, seq);
CREATE INDEX bookers_lower_idx ON notifications.bookers USING btree (lower(email));
CREATE INDEX contacts_lower_idx ON notifications.contacts USING btree (lower(email));
CREATE INDEX flyway_schema_history_s_idx ON notifications.flyway_schema_history USING btree (success);
CREATE INDEX notifications_booking_id_idx ON notifications.notifications USING btree (booking_id);
CREATE INDEX notifications_lower_idx ON notifications.notifications USING btree (lower(recipient));
CREATE INDEX flyway_schema_history_s_idx ON payments.flyway_schema_history USING btree (success);
CREATE INDEX payments_state_seq_idx ON payments.payments USING btree (state, seq);
CREATE INDEX refunds_failed_at_idx ON payments.refunds USING btree (failed_at) WHERE (failed_at IS NOT NULL);
CREATE INDEX flyway_schema_history_s_idx ON platform.flyway_schema_history USING btree (success);
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON audit.records FOR EACH STATEMENT EXECUTE FUNCTION audit.refuse_change();
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON ledger.entries FOR EACH STATEMENT EXECUTE FUNCTION ledger.refuse_change();
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON ledger.journal_entries FOR EACH STATEMENT EXECUTE FUNCTION ledger.refuse_change();
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON ledger.lines FOR EACH STATEMENT EXECUTE FUNCTION ledger.refuse_change();
CREATE CONSTRAINT TRIGGER balanced AFTER INSERT ON ledger.entries DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION ledger.check_balance('id');
CREATE CONSTRAINT TRIGGER balanced AFTER INSERT ON ledger.lines DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION ledger.check_balance('entry_id');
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
ALTER TABLE ONLY eventbus.outbox_deliveries
    ADD CONSTRAINT outbox_deliveries_event_seq_fkey FOREIGN KEY (event_seq) REFERENCES eventbus.outbox_events(seq) ON DELETE CASCADE;
ALTER TABLE ONLY eventbus.subscriptions
    ADD CONSTRAINT subscriptions_subscriber_fkey FOREIGN KEY (subscriber) REFERENCES eventbus.subscribers(name) ON DELETE CASCADE;
ALTER TABLE ONLY ledger.journal_entries
    ADD CONSTRAINT journal_entries_day_fkey FOREIGN KEY (day) REFERENCES ledger.journals(day) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY ledger.journal_entries
    ADD CONSTRAINT journal_entries_entry_id_fkey FOREIGN KEY (entry_id) REFERENCES ledger.entries(id);
ALTER TABLE ONLY ledger.lines
    ADD CONSTRAINT lines_entry_id_fkey FOREIGN KEY (entry_id) REFERENCES ledger.entries(id);
ALTER TABLE ONLY payments.failed_tries
    ADD CONSTRAINT failed_tries_payment_id_fkey FOREIGN KEY (payment_id) REFERENCES payments.payments(id) ON DELETE CASCADE;
ALTER TABLE ONLY payments.operations
    ADD CONSTRAINT operations_payment_id_fkey FOREIGN KEY (payment_id) REFERENCES payments.payments(id) ON DELETE CASCADE;
ALTER TABLE ONLY payments.refunds
    ADD CONSTRAINT refunds_payment_id_fkey FOREIGN KEY (payment_id) REFERENCES payments.payments(id) ON DELETE CASCADE;
