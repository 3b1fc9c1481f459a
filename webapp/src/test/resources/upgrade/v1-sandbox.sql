-- pg_dump --inserts of a sandbox with the V1 migrations, its stack trace cut short. It has three bookings: one that is paid,
-- one whose first audit delivery is dead and holds two, and one with pending deliveries and an unrelayed approval.
SET check_function_bodies = false;
CREATE SCHEMA audit;
CREATE SCHEMA booking;
CREATE SCHEMA eventbus;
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
CREATE FUNCTION eventbus.dead_letters(topic text, subscriber text, event_id text, since timestamp with time zone, until timestamp with time zone) RETURNS TABLE("position" bigint, subscriber text)
    LANGUAGE sql STABLE
    AS $_$
    select d.position, d.subscriber
    from eventbus.outbox_deliveries d
    where d.state = 'dead'
      and ($1 is null or d.topic = $1)
      and ($2 is null or d.subscriber = $2)
      and ($3 is null or d.event_seq = (select seq from eventbus.outbox_events where id = $3))
      and ($4 is null or d.died_at >= $4)
      and ($5 is null or d.died_at < $5)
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
    created_at timestamp with time zone NOT NULL
);
ALTER TABLE audit.records ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME audit.records_seq_seq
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
    currency text NOT NULL,
    provider text NOT NULL,
    state text NOT NULL,
    payment_state text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    CONSTRAINT bookings_amount_check CHECK ((amount > 0)),
    CONSTRAINT bookings_check CHECK ((ends_at > starts_at)),
    CONSTRAINT bookings_check1 CHECK (((state <> 'PAID'::text) OR (payment_state = 'CAPTURED'::text))),
    CONSTRAINT bookings_state_check CHECK ((state = ANY (ARRAY['PENDING_APPROVAL'::text, 'APPROVED'::text, 'PAID'::text, 'REJECTED'::text])))
);
ALTER TABLE booking.bookings ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME booking.bookings_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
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
CREATE TABLE eventbus.deduplication_keys (
    source text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone DEFAULT statement_timestamp() NOT NULL
);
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
    CONSTRAINT outbox_deliveries_check CHECK (((due_at IS NOT NULL) = (state = ANY (ARRAY['pending'::text, 'failing'::text])))),
    CONSTRAINT outbox_deliveries_check1 CHECK ((((died_at IS NOT NULL) = (state = 'dead'::text)) OR (state = 'discarded'::text))),
    CONSTRAINT outbox_deliveries_check2 CHECK (((settled_at IS NOT NULL) = (state = ANY (ARRAY['delivered'::text, 'discarded'::text])))),
    CONSTRAINT outbox_deliveries_check3 CHECK (((discard_reason IS NOT NULL) = (state = 'discarded'::text))),
    CONSTRAINT outbox_deliveries_state_check CHECK ((state = ANY (ARRAY['pending'::text, 'failing'::text, 'held'::text, 'dead'::text, 'delivered'::text, 'discarded'::text])))
);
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
    "position" bigint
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
    e.id AS event_id,
    e.key,
        CASE
            WHEN (d.state = ANY (ARRAY['failing'::text, 'dead'::text])) THEN ( SELECT count(*) AS count
               FROM eventbus.outbox_deliveries later
              WHERE ((later.subscriber = d.subscriber) AND (later.ordering_key = d.ordering_key) AND (later."position" > d."position") AND (later.settled_at IS NULL)))
            ELSE (0)::bigint
        END AS holds
   FROM (eventbus.outbox_deliveries d
     JOIN eventbus.outbox_events e ON ((e.seq = d.event_seq)));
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
CREATE TABLE eventbus.schedules (
    topic text NOT NULL COLLATE pg_catalog."C",
    cron text NOT NULL,
    due_at timestamp with time zone NOT NULL
);
CREATE TABLE eventbus.subscribers (
    name text NOT NULL COLLATE pg_catalog."C",
    order_per_topic boolean NOT NULL,
    concurrent boolean NOT NULL,
    seen_at timestamp with time zone NOT NULL
);
CREATE TABLE ledger.entries (
    id uuid NOT NULL,
    seq bigint NOT NULL,
    kind text NOT NULL,
    reference text NOT NULL,
    booking_id uuid,
    tenant_id text NOT NULL,
    event_id text NOT NULL,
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
CREATE TABLE ledger.lines (
    entry_id uuid NOT NULL,
    account text NOT NULL,
    debit bigint NOT NULL,
    credit bigint NOT NULL,
    CONSTRAINT lines_check CHECK (((debit = 0) <> (credit = 0))),
    CONSTRAINT lines_credit_check CHECK ((credit >= 0)),
    CONSTRAINT lines_debit_check CHECK ((debit >= 0))
);
CREATE TABLE notifications.bookers (
    booking_id uuid NOT NULL,
    email text NOT NULL,
    resource_id text NOT NULL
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
    created_at timestamp with time zone NOT NULL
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
    CONSTRAINT payments_amount_check CHECK ((amount > 0)),
    CONSTRAINT payments_check CHECK (((refunded >= 0) AND (refunded <= captured))),
    CONSTRAINT payments_check1 CHECK (((intent_id IS NULL) = (state = 'CREATED'::text))),
    CONSTRAINT payments_check2 CHECK (((captured > 0) = (state = ANY (ARRAY['CAPTURED'::text, 'MISMATCHED'::text])))),
    CONSTRAINT payments_check3 CHECK (((state <> 'CAPTURED'::text) OR ((captured = amount) AND (captured_currency = currency)))),
    CONSTRAINT payments_state_check CHECK ((state = ANY (ARRAY['CREATED'::text, 'PENDING'::text, 'FAILED'::text, 'CANCELLED'::text, 'CAPTURED'::text, 'MISMATCHED'::text])))
);
ALTER TABLE payments.payments ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME payments.payments_seq_seq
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
INSERT INTO audit.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"audit"', NULL, 'sandbox', '2026-12-31 07:41:47.051192', 0, true);
INSERT INTO audit.flyway_schema_history VALUES (1, '1', 'trail', 'SQL', 'V1__trail.sql', -651184083, 'sandbox', '2026-12-31 07:41:47.063512', 30, true);
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_sandbox_01a2cb0c4d73abae7c5bc943447dff74', 1, 'booking.created', 'eb18d0aa-8193-4e7d-9f99-f65776e92f27', 'north-town', 'evt_sandbox_01a2cb0c4d73abae7c5bc943447dff74', '2026-12-31 07:41:50.866824+00', 'Booked paid from 2027-03-01T10:00:00Z to 2027-03-01T12:00:00Z for 450.00 NOK', '2026-12-31 07:41:51.115486+00');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_sandbox_01a2cb0c4f31499d949ac19e98f0f7fc', 2, 'payment.created', 'eb18d0aa-8193-4e7d-9f99-f65776e92f27', 'north-town', 'evt_sandbox_01a2cb0c4e386f783eb5671bcd4145b2', '2026-12-31 07:41:51.29373+00', 'Payment 4764bf93-e6af-4a96-87a8-d8020b162079 of 450.00 NOK created', '2026-12-31 07:41:51.359858+00');
INSERT INTO audit.records OVERRIDING SYSTEM VALUE VALUES ('evt_sandbox_01a2cb0c4f3822930c0f3a278706c9a2', 3, 'payment.intent.created', 'eb18d0aa-8193-4e7d-9f99-f65776e92f27', 'north-town', 'evt_sandbox_01a2cb0c4e386f783eb5671bcd4145b2', '2026-12-31 07:41:51.29373+00', 'Intent sim_4764bf93-e6af-4a96-87a8-d8020b162079 created at simulator', '2026-12-31 07:41:51.369478+00');
INSERT INTO booking.bookings OVERRIDING SYSTEM VALUE VALUES ('eb18d0aa-8193-4e7d-9f99-f65776e92f27', 1, 'north-town', 'paid', 'booker@example.com', '2027-03-01 10:00:00+00', '2027-03-01 12:00:00+00', 45000, 'NOK', 'SIMULATOR', 'PAID', 'CAPTURED', '2026-12-31 07:41:50.830865+00');
INSERT INTO booking.bookings OVERRIDING SYSTEM VALUE VALUES ('b7966a46-802e-4949-a4ea-4555deedd55e', 2, 'south-town', 'dead', 'booker@example.com', '2027-03-01 10:00:00+00', '2027-03-01 12:00:00+00', 45000, 'NOK', 'SIMULATOR', 'APPROVED', 'AWAITING', '2026-12-31 07:41:57.241476+00');
INSERT INTO booking.bookings OVERRIDING SYSTEM VALUE VALUES ('a97cf461-7006-43ed-9c2d-12fc630ad94b', 3, 'north-town', 'pending', 'booker@example.com', '2027-03-01 10:00:00+00', '2027-03-01 12:00:00+00', 45000, 'NOK', 'SIMULATOR', 'APPROVED', 'NONE', '2026-12-31 07:42:00.346684+00');
INSERT INTO booking.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"booking"', NULL, 'sandbox', '2026-12-31 07:41:47.331234', 0, true);
INSERT INTO booking.flyway_schema_history VALUES (1, '1', 'bookings', 'SQL', 'V1__bookings.sql', -381553268, 'sandbox', '2026-12-31 07:41:47.337518', 34, true);
INSERT INTO eventbus.failed_attempts VALUES (6, 'audit', 1, '2026-12-31 07:41:57.40386+00', 'org.postgresql.util.PSQLException: ERROR: new row for relation "records" violates check constraint "broken"
  Detail: Failing row contains (evt_sandbox_01a2cb0c6679f4f0509400a75acfd068, 4, booking.created, b7966a46-802e-4949-a4ea-4555deedd55e, south-town, evt_sandbox_01a2cb0c6679f4f0509400a75acfd068, 2026-12-31 07:41:57.243393+00, Booked dead from 2027-03-01T10:00:00Z to 2027-03-01T12:00:00Z fo..., 2026-12-31 07:41:57.270431+00).', 'jakarta.persistence.PersistenceException: Exception [EclipseLink-4002] (Eclipse Persistence Services - 4.0.9.v202601021151-061974965b9a70b72fdcb96dae36a4d6ef5df9ce): org.eclipse.persistence.exceptions.DatabaseException
Internal Exception: org.postgresql.util.PSQLException: ERROR: new row for relation "records" violates check constraint "broken"
  Detail: Failing row contains (evt_sandbox_01a2cb0c6679f4f0509400a75acfd068, 4, booking.created, b7966a46-802e-4949-a4ea-4555deedd55e, south-town, evt_sandbox_01a2cb0c6679f4f0509400a75acfd068, 2026-12-31 07:41:57.243393+00, Booked dead from 2027-03-01T10:00:00Z to 2027-03-01T12:00:00Z fo..., 2026-12-31 07:41:57.270431+00).
Error Code: 0
Call: INSERT INTO audit.records (event_id, booking_id, correlation_id, created_at, occurred_at, SUMMARY, tenant_id, TOPIC) VALUES (?, ?, ?, ?, ?, ?, ?, ?)
	bind => [8 parameters bound]
Query: InsertObjectQuery(no.hendelse.audit.AuditRecord@2de8ea35)
	… 32 more
Caused by: org.eclipse.persistence.exceptions.DatabaseException: 
Internal Exception: org.postgresql.util.PSQLException: ERROR: new row for relation "records" violates check constraint "broken"
  Detail: Failing row contains (evt_sandbox_01a2cb0c6679f4f0509400a75acfd068, 4, booking.created, b7966a46-802e-4949-a4ea-4555deedd55e, south-town, evt_sandbox_01a2cb0c6679f4f0509400a75acfd068, 2026-12-31 07:41:57.243393+00, Booked dead from 2027-03-01T10:00:00Z to 2027-03-01T12:00:00Z fo..., 2026-12-31 07:41:57.270431+00).
Error Code: 0
Call: INSERT INTO audit.records (event_id, booking_id, correlation_id, created_at, occurred_at, SUMMARY, tenant_id, TOPIC) VALUES (?, ?, ?, ?, ?, ?, ?, ?)
	bind => [8 parameters bound]
Query: InsertObjectQuery(no.hendelse.audit.AuditRecord@2de8ea35)
	… 63 more
Caused by: org.postgresql.util.PSQLException: ERROR: new row for relation "records" violates check constraint "broken"
  Detail: Failing row contains (evt_sandbox_01a2cb0c6679f4f0509400a75acfd068, 4, booking.created, b7966a46-802e-4949-a4ea-4555deedd55e, south-town, evt_sandbox_01a2cb0c6679f4f0509400a75acfd068, 2026-12-31 07:41:57.243393+00, Booked dead from 2027-03-01T10:00:00Z to 2027-03-01T12:00:00Z fo..., 2026-12-31 07:41:57.270431+00).
	… 74 more');
INSERT INTO eventbus.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"eventbus"', NULL, 'sandbox', '2026-12-31 07:41:46.812158', 0, true);
INSERT INTO eventbus.flyway_schema_history VALUES (1, '1', 'outbox', 'SQL', 'V1__outbox.sql', 1546349960, 'sandbox', '2026-12-31 07:41:46.888392', 93, true);
INSERT INTO eventbus.installation VALUES (true, '30121ffb5466', 'sandbox');
INSERT INTO eventbus.outbox_deliveries VALUES (1, 'notifications', 1, 'booking.created', 'eb18d0aa-8193-4e7d-9f99-f65776e92f27', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 07:41:51.066224+00', NULL);
INSERT INTO eventbus.outbox_deliveries VALUES (1, 'audit', 1, 'booking.created', 'eb18d0aa-8193-4e7d-9f99-f65776e92f27', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 07:41:51.100495+00', NULL);
INSERT INTO eventbus.outbox_deliveries VALUES (2, 'payments', 2, 'booking.approved', 'eb18d0aa-8193-4e7d-9f99-f65776e92f27', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 07:41:51.1248+00', NULL);
INSERT INTO eventbus.outbox_deliveries VALUES (2, 'notifications', 2, 'booking.approved', 'eb18d0aa-8193-4e7d-9f99-f65776e92f27', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 07:41:51.127093+00', NULL);
INSERT INTO eventbus.outbox_deliveries VALUES (3, 'audit', 3, 'payment.created', 'eb18d0aa-8193-4e7d-9f99-f65776e92f27', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 07:41:51.356963+00', NULL);
INSERT INTO eventbus.outbox_deliveries VALUES (4, 'bookings', 4, 'payment.intent.created', 'eb18d0aa-8193-4e7d-9f99-f65776e92f27', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 07:41:51.358482+00', NULL);
INSERT INTO eventbus.outbox_deliveries VALUES (4, 'audit', 4, 'payment.intent.created', 'eb18d0aa-8193-4e7d-9f99-f65776e92f27', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 07:41:51.366701+00', NULL);
INSERT INTO eventbus.outbox_deliveries VALUES (5, 'notifications', 5, 'payment.captured', 'eb18d0aa-8193-4e7d-9f99-f65776e92f27', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 07:41:54.187417+00', NULL);
INSERT INTO eventbus.outbox_deliveries VALUES (5, 'bookings', 5, 'payment.captured', 'eb18d0aa-8193-4e7d-9f99-f65776e92f27', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 07:41:54.19006+00', NULL);
INSERT INTO eventbus.outbox_deliveries VALUES (5, 'ledger', 5, 'payment.captured', 'eb18d0aa-8193-4e7d-9f99-f65776e92f27', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 07:41:54.191866+00', NULL);
INSERT INTO eventbus.outbox_deliveries VALUES (6, 'notifications', 6, 'booking.created', 'b7966a46-802e-4949-a4ea-4555deedd55e', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 07:41:57.263877+00', NULL);
INSERT INTO eventbus.outbox_deliveries VALUES (7, 'notifications', 7, 'booking.approved', 'b7966a46-802e-4949-a4ea-4555deedd55e', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 07:41:57.316307+00', NULL);
INSERT INTO eventbus.outbox_deliveries VALUES (7, 'payments', 7, 'booking.approved', 'b7966a46-802e-4949-a4ea-4555deedd55e', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 07:41:57.3188+00', NULL);
INSERT INTO eventbus.outbox_deliveries VALUES (9, 'bookings', 9, 'payment.intent.created', 'b7966a46-802e-4949-a4ea-4555deedd55e', 'delivered', 1, true, 1, 0, NULL, false, false, NULL, NULL, '2026-12-31 07:41:57.362979+00', NULL);
INSERT INTO eventbus.outbox_deliveries VALUES (8, 'audit', 8, 'payment.created', 'b7966a46-802e-4949-a4ea-4555deedd55e', 'held', 1, false, 0, 0, NULL, false, false, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_deliveries VALUES (9, 'audit', 9, 'payment.intent.created', 'b7966a46-802e-4949-a4ea-4555deedd55e', 'held', 1, false, 0, 0, NULL, false, false, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_deliveries VALUES (6, 'audit', 6, 'booking.created', 'b7966a46-802e-4949-a4ea-4555deedd55e', 'dead', 1, false, 1, 0, NULL, false, true, 'org.postgresql.util.PSQLException: ERROR: new row for relation "records" violates check constraint "broken"
  Detail: Failing row contains (evt_sandbox_01a2cb0c6679f4f0509400a75acfd068, 4, booking.created, b7966a46-802e-4949-a4ea-4555deedd55e, south-town, evt_sandbox_01a2cb0c6679f4f0509400a75acfd068, 2026-12-31 07:41:57.243393+00, Booked dead from 2027-03-01T10:00:00Z to 2027-03-01T12:00:00Z fo..., 2026-12-31 07:41:57.270431+00).', '2026-12-31 07:41:57.40386+00', NULL, NULL);
INSERT INTO eventbus.outbox_deliveries VALUES (10, 'notifications', 10, 'booking.created', 'a97cf461-7006-43ed-9c2d-12fc630ad94b', 'pending', 0, false, 0, 0, '2026-12-31 07:42:00.355074+00', false, false, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_deliveries VALUES (10, 'audit', 10, 'booking.created', 'a97cf461-7006-43ed-9c2d-12fc630ad94b', 'pending', 0, false, 0, 0, '2026-12-31 07:42:00.355074+00', false, false, NULL, NULL, NULL, NULL);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (1, 'evt_sandbox_01a2cb0c4d73abae7c5bc943447dff74', 'booking.created', 1, 'eb18d0aa-8193-4e7d-9f99-f65776e92f27', 'north-town', 'evt_sandbox_01a2cb0c4d73abae7c5bc943447dff74', NULL, '2026-12-31 07:41:50.866824+00', '{"bookingId":"eb18d0aa-8193-4e7d-9f99-f65776e92f27","tenantId":"north-town","resourceId":"paid","email":"booker@example.com","start":"2027-03-01T10:00:00Z","end":"2027-03-01T12:00:00Z","price":{"minor":45000,"currency":"NOK"}}', false, NULL, NULL, 1);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (2, 'evt_sandbox_01a2cb0c4e386f783eb5671bcd4145b2', 'booking.approved', 1, 'eb18d0aa-8193-4e7d-9f99-f65776e92f27', 'north-town', 'evt_sandbox_01a2cb0c4e386f783eb5671bcd4145b2', NULL, '2026-12-31 07:41:51.057992+00', '{"bookingId":"eb18d0aa-8193-4e7d-9f99-f65776e92f27","tenantId":"north-town","resourceId":"paid","start":"2027-03-01T10:00:00Z","end":"2027-03-01T12:00:00Z","price":{"minor":45000,"currency":"NOK"},"provider":"SIMULATOR"}', false, NULL, NULL, 2);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (3, 'evt_sandbox_01a2cb0c4f31499d949ac19e98f0f7fc', 'payment.created', 1, 'eb18d0aa-8193-4e7d-9f99-f65776e92f27', 'north-town', 'evt_sandbox_01a2cb0c4e386f783eb5671bcd4145b2', 'evt_sandbox_01a2cb0c4e386f783eb5671bcd4145b2', '2026-12-31 07:41:51.29373+00', '{"bookingId":"eb18d0aa-8193-4e7d-9f99-f65776e92f27","tenantId":"north-town","paymentId":"4764bf93-e6af-4a96-87a8-d8020b162079","provider":"SIMULATOR","amount":{"minor":45000,"currency":"NOK"}}', false, NULL, NULL, 3);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (4, 'evt_sandbox_01a2cb0c4f3822930c0f3a278706c9a2', 'payment.intent.created', 1, 'eb18d0aa-8193-4e7d-9f99-f65776e92f27', 'north-town', 'evt_sandbox_01a2cb0c4e386f783eb5671bcd4145b2', 'evt_sandbox_01a2cb0c4e386f783eb5671bcd4145b2', '2026-12-31 07:41:51.29373+00', '{"bookingId":"eb18d0aa-8193-4e7d-9f99-f65776e92f27","tenantId":"north-town","paymentId":"4764bf93-e6af-4a96-87a8-d8020b162079","provider":"SIMULATOR","intentId":"sim_4764bf93-e6af-4a96-87a8-d8020b162079"}', false, NULL, NULL, 4);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (5, 'evt_sandbox_01a2cb0c5a6fe3652a7c49a938a52b90', 'payment.captured', 1, 'eb18d0aa-8193-4e7d-9f99-f65776e92f27', 'north-town', 'evt_sandbox_01a2cb0c5a6fe3652a7c49a938a52b90', NULL, '2026-12-31 07:41:54.164241+00', '{"bookingId":"eb18d0aa-8193-4e7d-9f99-f65776e92f27","tenantId":"north-town","paymentId":"4764bf93-e6af-4a96-87a8-d8020b162079","provider":"SIMULATOR","intentId":"sim_4764bf93-e6af-4a96-87a8-d8020b162079","amount":{"minor":45000,"currency":"NOK"},"expected":{"minor":45000,"currency":"NOK"}}', false, NULL, NULL, 5);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (6, 'evt_sandbox_01a2cb0c6679f4f0509400a75acfd068', 'booking.created', 1, 'b7966a46-802e-4949-a4ea-4555deedd55e', 'south-town', 'evt_sandbox_01a2cb0c6679f4f0509400a75acfd068', NULL, '2026-12-31 07:41:57.243393+00', '{"bookingId":"b7966a46-802e-4949-a4ea-4555deedd55e","tenantId":"south-town","resourceId":"dead","email":"booker@example.com","start":"2027-03-01T10:00:00Z","end":"2027-03-01T12:00:00Z","price":{"minor":45000,"currency":"NOK"}}', false, NULL, NULL, 6);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (7, 'evt_sandbox_01a2cb0c669e5c93bd615c4ae70be899', 'booking.approved', 1, 'b7966a46-802e-4949-a4ea-4555deedd55e', 'south-town', 'evt_sandbox_01a2cb0c669e5c93bd615c4ae70be899', NULL, '2026-12-31 07:41:57.279912+00', '{"bookingId":"b7966a46-802e-4949-a4ea-4555deedd55e","tenantId":"south-town","resourceId":"dead","start":"2027-03-01T10:00:00Z","end":"2027-03-01T12:00:00Z","price":{"minor":45000,"currency":"NOK"},"provider":"SIMULATOR"}', false, NULL, NULL, 7);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (8, 'evt_sandbox_01a2cb0c66cd890d221f590182b77cfa', 'payment.created', 1, 'b7966a46-802e-4949-a4ea-4555deedd55e', 'south-town', 'evt_sandbox_01a2cb0c669e5c93bd615c4ae70be899', 'evt_sandbox_01a2cb0c669e5c93bd615c4ae70be899', '2026-12-31 07:41:57.331482+00', '{"bookingId":"b7966a46-802e-4949-a4ea-4555deedd55e","tenantId":"south-town","paymentId":"cbe328d5-41db-4ea2-9711-857e110acd9c","provider":"SIMULATOR","amount":{"minor":45000,"currency":"NOK"}}', false, NULL, NULL, 8);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (9, 'evt_sandbox_01a2cb0c66cd186ecf406af7aba7a268', 'payment.intent.created', 1, 'b7966a46-802e-4949-a4ea-4555deedd55e', 'south-town', 'evt_sandbox_01a2cb0c669e5c93bd615c4ae70be899', 'evt_sandbox_01a2cb0c669e5c93bd615c4ae70be899', '2026-12-31 07:41:57.331482+00', '{"bookingId":"b7966a46-802e-4949-a4ea-4555deedd55e","tenantId":"south-town","paymentId":"cbe328d5-41db-4ea2-9711-857e110acd9c","provider":"SIMULATOR","intentId":"sim_cbe328d5-41db-4ea2-9711-857e110acd9c"}', false, NULL, NULL, 9);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (10, 'evt_sandbox_01a2cb0c729b478e594de8d9927270a7', 'booking.created', 1, 'a97cf461-7006-43ed-9c2d-12fc630ad94b', 'north-town', 'evt_sandbox_01a2cb0c729b478e594de8d9927270a7', NULL, '2026-12-31 07:42:00.3483+00', '{"bookingId":"a97cf461-7006-43ed-9c2d-12fc630ad94b","tenantId":"north-town","resourceId":"pending","email":"booker@example.com","start":"2027-03-01T10:00:00Z","end":"2027-03-01T12:00:00Z","price":{"minor":45000,"currency":"NOK"}}', false, NULL, NULL, 10);
INSERT INTO eventbus.outbox_events OVERRIDING SYSTEM VALUE VALUES (11, 'evt_sandbox_01a2cb0c72b98bc436e167f77b825153', 'booking.approved', 1, 'a97cf461-7006-43ed-9c2d-12fc630ad94b', 'north-town', 'evt_sandbox_01a2cb0c72b98bc436e167f77b825153', NULL, '2026-12-31 07:42:00.379035+00', '{"bookingId":"a97cf461-7006-43ed-9c2d-12fc630ad94b","tenantId":"north-town","resourceId":"pending","start":"2027-03-01T10:00:00Z","end":"2027-03-01T12:00:00Z","price":{"minor":45000,"currency":"NOK"},"provider":"SIMULATOR"}', false, NULL, NULL, NULL);
INSERT INTO eventbus.schedules VALUES ('cron.daily.06_00', '0 6 * * *', '2027-01-01 06:00:00+00');
INSERT INTO eventbus.subscribers VALUES ('ledger', false, false, '2026-12-31 07:42:00.006106+00');
INSERT INTO eventbus.subscribers VALUES ('audit', false, false, '2026-12-31 07:42:00.006895+00');
INSERT INTO eventbus.subscribers VALUES ('payments', false, false, '2026-12-31 07:42:00.008266+00');
INSERT INTO eventbus.subscribers VALUES ('stripe', false, true, '2026-12-31 07:42:00.010137+00');
INSERT INTO eventbus.subscribers VALUES ('bookings', false, false, '2026-12-31 07:42:00.011232+00');
INSERT INTO eventbus.subscribers VALUES ('notifications', false, false, '2026-12-31 07:42:00.011701+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.captured', 'ledger', 1, '2026-12-31 07:42:00.006106+00');
INSERT INTO eventbus.subscriptions VALUES ('booking.created', 'audit', 1, '2026-12-31 07:42:00.006895+00');
INSERT INTO eventbus.subscriptions VALUES ('booking.rejected', 'audit', 1, '2026-12-31 07:42:00.006895+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.created', 'audit', 1, '2026-12-31 07:42:00.006895+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.failed', 'audit', 1, '2026-12-31 07:42:00.006895+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.intent.created', 'audit', 1, '2026-12-31 07:42:00.006895+00');
INSERT INTO eventbus.subscriptions VALUES ('booking.approved', 'payments', 1, '2026-12-31 07:42:00.008266+00');
INSERT INTO eventbus.subscriptions VALUES ('webhook.stripe.received', 'payments', 1, '2026-12-31 07:42:00.008266+00');
INSERT INTO eventbus.subscriptions VALUES ('stripe.intent.create', 'stripe', 1, '2026-12-31 07:42:00.010137+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.captured', 'bookings', 1, '2026-12-31 07:42:00.011232+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.failed', 'bookings', 1, '2026-12-31 07:42:00.011232+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.intent.created', 'bookings', 1, '2026-12-31 07:42:00.011232+00');
INSERT INTO eventbus.subscriptions VALUES ('booking.approved', 'notifications', 1, '2026-12-31 07:42:00.011701+00');
INSERT INTO eventbus.subscriptions VALUES ('booking.created', 'notifications', 1, '2026-12-31 07:42:00.011701+00');
INSERT INTO eventbus.subscriptions VALUES ('booking.rejected', 'notifications', 1, '2026-12-31 07:42:00.011701+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.captured', 'notifications', 1, '2026-12-31 07:42:00.011701+00');
INSERT INTO eventbus.subscriptions VALUES ('payment.failed', 'notifications', 1, '2026-12-31 07:42:00.011701+00');
INSERT INTO ledger.entries OVERRIDING SYSTEM VALUE VALUES ('dcf12a60-3cbf-44bf-9b4f-8443dae8456a', 1, 'CAPTURE', 'simulator:sim_4764bf93-e6af-4a96-87a8-d8020b162079', 'eb18d0aa-8193-4e7d-9f99-f65776e92f27', 'north-town', 'evt_sandbox_01a2cb0c5a6fe3652a7c49a938a52b90', 45000, 'NOK', '2026-12-31 07:41:54.201184+00');
INSERT INTO ledger.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"ledger"', NULL, 'sandbox', '2026-12-31 07:41:47.212522', 0, true);
INSERT INTO ledger.flyway_schema_history VALUES (1, '1', 'ledger', 'SQL', 'V1__ledger.sql', -2071607645, 'sandbox', '2026-12-31 07:41:47.220309', 38, true);
INSERT INTO ledger.lines VALUES ('dcf12a60-3cbf-44bf-9b4f-8443dae8456a', 'receivable:simulator', 45000, 0);
INSERT INTO ledger.lines VALUES ('dcf12a60-3cbf-44bf-9b4f-8443dae8456a', 'payable:north-town', 0, 45000);
INSERT INTO notifications.bookers VALUES ('eb18d0aa-8193-4e7d-9f99-f65776e92f27', 'booker@example.com', 'paid');
INSERT INTO notifications.bookers VALUES ('b7966a46-802e-4949-a4ea-4555deedd55e', 'booker@example.com', 'dead');
INSERT INTO notifications.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"notifications"', NULL, 'sandbox', '2026-12-31 07:41:47.615389', 0, true);
INSERT INTO notifications.flyway_schema_history VALUES (1, '1', 'notifications', 'SQL', 'V1__notifications.sql', -1968984713, 'sandbox', '2026-12-31 07:41:47.620373', 20, true);
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_sandbox_01a2cb0c4d73abae7c5bc943447dff74', 1, 'booking.created', 'eb18d0aa-8193-4e7d-9f99-f65776e92f27', 'booker@example.com', 'We have received your booking', 'About your booking of paid: It awaits approval, and will cost 450.00 NOK.', '2026-12-31 07:41:51.110487+00');
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_sandbox_01a2cb0c4e386f783eb5671bcd4145b2', 2, 'booking.approved', 'eb18d0aa-8193-4e7d-9f99-f65776e92f27', 'booker@example.com', 'Your booking is approved', 'About your booking of paid: Please pay 450.00 NOK to confirm it.', '2026-12-31 07:41:51.135355+00');
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_sandbox_01a2cb0c5a6fe3652a7c49a938a52b90', 3, 'payment.captured', 'eb18d0aa-8193-4e7d-9f99-f65776e92f27', 'booker@example.com', 'Your booking is paid', 'About your booking of paid: We received 450.00 NOK. Thank you.', '2026-12-31 07:41:54.192448+00');
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_sandbox_01a2cb0c6679f4f0509400a75acfd068', 4, 'booking.created', 'b7966a46-802e-4949-a4ea-4555deedd55e', 'booker@example.com', 'We have received your booking', 'About your booking of dead: It awaits approval, and will cost 450.00 NOK.', '2026-12-31 07:41:57.274251+00');
INSERT INTO notifications.notifications OVERRIDING SYSTEM VALUE VALUES ('evt_sandbox_01a2cb0c669e5c93bd615c4ae70be899', 5, 'booking.approved', 'b7966a46-802e-4949-a4ea-4555deedd55e', 'booker@example.com', 'Your booking is approved', 'About your booking of dead: Please pay 450.00 NOK to confirm it.', '2026-12-31 07:41:57.324219+00');
INSERT INTO payments.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"payments"', NULL, 'sandbox', '2026-12-31 07:41:47.435042', 0, true);
INSERT INTO payments.flyway_schema_history VALUES (1, '1', 'payments', 'SQL', 'V1__payments.sql', 773676593, 'sandbox', '2026-12-31 07:41:47.442862', 28, true);
INSERT INTO payments.payments OVERRIDING SYSTEM VALUE VALUES ('4764bf93-e6af-4a96-87a8-d8020b162079', 1, 'eb18d0aa-8193-4e7d-9f99-f65776e92f27', 'north-town', 'SIMULATOR', 'CAPTURED', 45000, 'NOK', 'sim_4764bf93-e6af-4a96-87a8-d8020b162079', NULL, 45000, 'NOK', 0, '2026-12-31 07:41:51.280682+00');
INSERT INTO payments.payments OVERRIDING SYSTEM VALUE VALUES ('cbe328d5-41db-4ea2-9711-857e110acd9c', 2, 'b7966a46-802e-4949-a4ea-4555deedd55e', 'south-town', 'SIMULATOR', 'PENDING', 45000, 'NOK', 'sim_cbe328d5-41db-4ea2-9711-857e110acd9c', NULL, 0, NULL, 0, '2026-12-31 07:41:57.324631+00');
INSERT INTO platform.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"platform"', NULL, 'sandbox', '2026-12-31 07:41:47.526295', 0, true);
INSERT INTO platform.flyway_schema_history VALUES (1, '1', 'idempotency keys', 'SQL', 'V1__idempotency_keys.sql', -991449067, 'sandbox', '2026-12-31 07:41:47.551954', 12, true);
SELECT pg_catalog.setval('audit.records_seq_seq', 4, true);
SELECT pg_catalog.setval('booking.bookings_seq_seq', 3, true);
SELECT pg_catalog.setval('eventbus.outbox_events_seq_seq', 11, true);
SELECT pg_catalog.setval('eventbus.positions', 10, true);
SELECT pg_catalog.setval('ledger.entries_seq_seq', 1, true);
SELECT pg_catalog.setval('notifications.notifications_seq_seq', 5, true);
SELECT pg_catalog.setval('payments.payments_seq_seq', 2, true);
ALTER TABLE ONLY audit.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY audit.records
    ADD CONSTRAINT records_pkey PRIMARY KEY (event_id);
ALTER TABLE ONLY audit.records
    ADD CONSTRAINT records_seq_key UNIQUE (seq);
ALTER TABLE ONLY booking.bookings
    ADD CONSTRAINT bookings_pkey PRIMARY KEY (id);
ALTER TABLE ONLY booking.bookings
    ADD CONSTRAINT bookings_seq_key UNIQUE (seq);
ALTER TABLE ONLY booking.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY booking.bookings
    ADD CONSTRAINT no_double_booking EXCLUDE USING gist (tenant_id WITH =, resource_id WITH =, tstzrange(starts_at, ends_at) WITH &&) WHERE ((state <> 'REJECTED'::text));
ALTER TABLE ONLY eventbus.deduplication_keys
    ADD CONSTRAINT deduplication_keys_pkey PRIMARY KEY (source, key);
ALTER TABLE ONLY eventbus.failed_attempts
    ADD CONSTRAINT failed_attempts_pkey PRIMARY KEY ("position", subscriber, attempt);
ALTER TABLE ONLY eventbus.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY eventbus.installation
    ADD CONSTRAINT installation_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY eventbus.outbox_deliveries
    ADD CONSTRAINT outbox_deliveries_pkey PRIMARY KEY ("position", subscriber);
ALTER TABLE ONLY eventbus.outbox_events
    ADD CONSTRAINT outbox_events_id_key UNIQUE (id);
ALTER TABLE ONLY eventbus.outbox_events
    ADD CONSTRAINT outbox_events_pkey PRIMARY KEY (seq);
ALTER TABLE ONLY eventbus.schedules
    ADD CONSTRAINT schedules_pkey PRIMARY KEY (topic);
ALTER TABLE ONLY eventbus.subscribers
    ADD CONSTRAINT subscribers_pkey PRIMARY KEY (name);
ALTER TABLE ONLY eventbus.subscriptions
    ADD CONSTRAINT subscriptions_pkey PRIMARY KEY (topic, subscriber);
ALTER TABLE ONLY ledger.entries
    ADD CONSTRAINT entries_kind_reference_key UNIQUE (kind, reference);
ALTER TABLE ONLY ledger.entries
    ADD CONSTRAINT entries_pkey PRIMARY KEY (id);
ALTER TABLE ONLY ledger.entries
    ADD CONSTRAINT entries_seq_key UNIQUE (seq);
ALTER TABLE ONLY ledger.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY ledger.lines
    ADD CONSTRAINT lines_pkey PRIMARY KEY (entry_id, account);
ALTER TABLE ONLY notifications.bookers
    ADD CONSTRAINT bookers_pkey PRIMARY KEY (booking_id);
ALTER TABLE ONLY notifications.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY notifications.notifications
    ADD CONSTRAINT notifications_pkey PRIMARY KEY (event_id);
ALTER TABLE ONLY notifications.notifications
    ADD CONSTRAINT notifications_seq_key UNIQUE (seq);
ALTER TABLE ONLY payments.failed_tries
    ADD CONSTRAINT failed_tries_pkey PRIMARY KEY (payment_id, try_id);
ALTER TABLE ONLY payments.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY payments.payments
    ADD CONSTRAINT payments_booking_id_key UNIQUE (booking_id);
ALTER TABLE ONLY payments.payments
    ADD CONSTRAINT payments_pkey PRIMARY KEY (id);
ALTER TABLE ONLY payments.payments
    ADD CONSTRAINT payments_provider_intent_id_key UNIQUE (provider, intent_id);
ALTER TABLE ONLY payments.payments
    ADD CONSTRAINT payments_seq_key UNIQUE (seq);
ALTER TABLE ONLY platform.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY platform.idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (key);
CREATE INDEX flyway_schema_history_s_idx ON audit.flyway_schema_history USING btree (success);
CREATE INDEX records_booking_id_idx ON audit.records USING btree (booking_id);
CREATE INDEX flyway_schema_history_s_idx ON booking.flyway_schema_history USING btree (success);
CREATE INDEX deduplication_keys_age ON eventbus.deduplication_keys USING btree (created_at);
CREATE INDEX flyway_schema_history_s_idx ON eventbus.flyway_schema_history USING btree (success);
CREATE INDEX outbox_deliveries_due ON eventbus.outbox_deliveries USING btree (subscriber, due_at, "position") WHERE ((due_at IS NOT NULL) AND (NOT unsent));
CREATE INDEX outbox_deliveries_event ON eventbus.outbox_deliveries USING btree (event_seq);
CREATE INDEX outbox_deliveries_gate ON eventbus.outbox_deliveries USING btree (subscriber, ordering_key, "position") WHERE (settled_at IS NULL);
CREATE INDEX outbox_deliveries_temporary ON eventbus.outbox_deliveries USING btree (subscriber) WHERE (subscriber ~~ 'temporary.%'::text);
CREATE INDEX outbox_deliveries_trouble ON eventbus.outbox_deliveries USING btree (state, "position", subscriber) WHERE (state = ANY (ARRAY['failing'::text, 'held'::text, 'dead'::text]));
CREATE INDEX outbox_deliveries_unsent ON eventbus.outbox_deliveries USING btree ("position") WHERE unsent;
CREATE INDEX outbox_events_key ON eventbus.outbox_events USING btree (key, seq);
CREATE INDEX outbox_events_scheduled ON eventbus.outbox_events USING btree (due_at, seq) WHERE (("position" IS NULL) AND (due_at IS NOT NULL));
CREATE INDEX outbox_events_topic ON eventbus.outbox_events USING btree (topic, seq);
CREATE UNIQUE INDEX outbox_events_unique_job ON eventbus.outbox_events USING btree (topic, unique_key) WHERE (unique_key IS NOT NULL);
CREATE INDEX outbox_events_unrelayed ON eventbus.outbox_events USING btree (seq) WHERE (("position" IS NULL) AND (due_at IS NULL));
CREATE INDEX entries_booking_id_idx ON ledger.entries USING btree (booking_id);
CREATE INDEX flyway_schema_history_s_idx ON ledger.flyway_schema_history USING btree (success);
CREATE INDEX flyway_schema_history_s_idx ON notifications.flyway_schema_history USING btree (success);
CREATE INDEX notifications_booking_id_idx ON notifications.notifications USING btree (booking_id);
CREATE INDEX flyway_schema_history_s_idx ON payments.flyway_schema_history USING btree (success);
CREATE INDEX flyway_schema_history_s_idx ON platform.flyway_schema_history USING btree (success);
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON audit.records FOR EACH STATEMENT EXECUTE FUNCTION audit.refuse_change();
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON ledger.entries FOR EACH STATEMENT EXECUTE FUNCTION ledger.refuse_change();
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON ledger.lines FOR EACH STATEMENT EXECUTE FUNCTION ledger.refuse_change();
CREATE CONSTRAINT TRIGGER balanced AFTER INSERT ON ledger.entries DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION ledger.check_balance('id');
CREATE CONSTRAINT TRIGGER balanced AFTER INSERT ON ledger.lines DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION ledger.check_balance('entry_id');
ALTER TABLE ONLY eventbus.failed_attempts
    ADD CONSTRAINT failed_attempts_position_subscriber_fkey FOREIGN KEY ("position", subscriber) REFERENCES eventbus.outbox_deliveries("position", subscriber) ON DELETE CASCADE;
ALTER TABLE ONLY eventbus.outbox_deliveries
    ADD CONSTRAINT outbox_deliveries_event_seq_fkey FOREIGN KEY (event_seq) REFERENCES eventbus.outbox_events(seq) ON DELETE CASCADE;
ALTER TABLE ONLY eventbus.subscriptions
    ADD CONSTRAINT subscriptions_subscriber_fkey FOREIGN KEY (subscriber) REFERENCES eventbus.subscribers(name) ON DELETE CASCADE;
ALTER TABLE ONLY ledger.lines
    ADD CONSTRAINT lines_entry_id_fkey FOREIGN KEY (entry_id) REFERENCES ledger.entries(id);
ALTER TABLE ONLY payments.failed_tries
    ADD CONSTRAINT failed_tries_payment_id_fkey FOREIGN KEY (payment_id) REFERENCES payments.payments(id) ON DELETE CASCADE;
