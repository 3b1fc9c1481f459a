-- Copies the rows of the one paid booking that sandbox has, {bookings} times: 274 a day, the last of them yesterday. A third are
-- the large tenant's, and 200 tenants share the rest. Each tenant is paid after every day of sales.
create temp table copies as
select n, md5('booking ' || n)::uuid as id, case when n % 3 = 0 then '{large}' else 'town-' || n % 200 end as tenant,
       'person-' || n / 4 || '@example.com' as email,
       date_trunc('day', now()) - interval '3 hours' - ({bookings} - n) * interval '1 day' / 274 as at
from generate_series(1, {bookings}) n;

create temp table model as
select row_number() over (order by seq) as i, e.*, (select id::text from booking.bookings) as booking,
       array(select subscriber from eventbus.outbox_deliveries where event_seq = seq) as subscribers
from eventbus.outbox_events e where due_at is null;

delete from eventbus.outbox_events;
select setval(pg_get_serial_sequence('eventbus.outbox_events', 'seq'), 1000 + 20 * ({bookings} + 1));
create temp table first_position as select nextval('eventbus.positions') as base;
select setval('eventbus.positions', base + 1000 + 20 * ({bookings} + 1)) from first_position;

insert into eventbus.outbox_events (seq, id, topic, version, key, tenant_id, correlation_id, created_at, payload, refs, is_job)
overriding system value
select 1000 + 20 * n + i, 'evt_sandbox_' || lpad((20 * n + i)::text, 32, '0'), topic, version, replace(key, booking, c.id::text),
       case when tenant_id is not null then tenant end, 'evt_sandbox_' || lpad((20 * n + 1)::text, 32, '0'), at + i * interval '1 second',
       replace(replace(payload, booking, c.id::text), 'booker@example.com', email),
       case when refs is not null then array['pi_' || c.id] end, is_job
from copies c, model order by n, i;

insert into eventbus.event_log select base + seq, seq from eventbus.outbox_events, first_position order by seq;

insert into eventbus.outbox_deliveries (position, subscriber, event_seq, topic, ordering_key, state, generation, attempts, since, settled_at)
select base + e.seq, subscriber, e.seq, e.topic, e.key, 'delivered', 1, 1, e.created_at, e.created_at
from eventbus.outbox_events e join model on i = e.seq % 20, unnest(subscribers) subscriber, first_position order by e.seq;

-- The work that is open is the same at any size: 90 dead letters among the last events, and 300 planned jobs.
update eventbus.outbox_deliveries
set state = 'dead', settled_at = null, died_at = since, alarmed = true, last_error = 'It broke', cause = eventbus.cause_of(subscriber, 'It broke')
where (position, subscriber) in (select position, subscriber from eventbus.outbox_deliveries where subscriber = 'calendar' order by position desc limit 90);

with planned as (
    insert into eventbus.outbox_events (id, topic, version, key, tenant_id, correlation_id, payload, is_job, due_at)
    select 'evt_planned_' || n, 'audit.gdpr.expire', 1, id, tenant, 'evt_planned_' || n, '{}', true, now() + n * interval '1 day'
    from copies where n <= 300 returning *
)
insert into eventbus.unrelayed select seq, topic, key, tenant_id, true, due_at, due_at from planned;

insert into booking.bookings (id, tenant_id, resource_id, email, starts_at, ends_at, amount, currency, provider, state, payment_state, created_at)
select id, tenant, 'hall-' || n % 7, email, at, at + interval '5 minutes', 2000, 'USD', 'STRIPE', 'PAID', 'CAPTURED', at from copies order by n;

insert into booking.calendar_entries (booking_id, tenant_id, resource_id, starts_at, ends_at, cancelled)
select id, tenant, 'hall-' || n % 7, at, at + interval '5 minutes', false from copies;

insert into payments.payments (id, booking_id, tenant_id, provider, state, amount, currency, intent_id, captured, captured_currency, refunded, created_at)
select id, id, tenant, 'STRIPE', 'CAPTURED', 2000, 'USD', 'pi_' || id, 2000, 'USD', 0, at from copies order by n;

insert into payments.refunds (id, payment_id, provider_id, amount, state, booked, for_cancellation, created_at)
select id, id, 're_' || id, 1, 'SUCCEEDED', true, true, at from copies where n % 10 = 0;

insert into payments.balance_lines select 'STRIPE', 'txn_' || id from copies;
insert into platform.idempotency_keys select 'key-' || n, '', id, at from copies;
insert into eventbus.deduplication_keys select 'stripe', 'evt_' || id, at from copies;
insert into eventbus.operator_log (at, operator, action, summary, about) select at, 'admin', 'retry', 'Retried 1', '{subscriber:mail}' from copies where n % 50 = 0;

insert into notifications.bookers select id, email, 'hall' from copies;
insert into notifications.notifications (id, event_id, topic, booking_id, recipient, subject, body, created_at, mailed_at)
select n || '.' || i, n || '.' || i, 'booking.created', id, case when i = 3 then 'tenant:' || tenant else email end, 'A subject', 'A text', at, at
from copies, generate_series(1, 3) i order by n, i;

insert into audit.records (event_id, topic, booking_id, key, tenant_id, correlation_id, occurred_at, summary, created_at)
select '{bookings}.' || n || '.' || i, 'booking.created', id, id, tenant, id, at, 'A summary', at from copies, generate_series(1, 3) i order by n, i;

insert into ledger.payouts (id, tenant_id, amount, currency, bank_reference, completed_at, created_at, state)
select gen_random_uuid(), tenant, 2000 * count(*), 'USD', 'sandbox-old', max(at), max(at), 'COMPLETED'
from copies where n <= {bookings} - 274 group by tenant, (n - {bookings}) / 274 order by max(at);

create temp table booked as
select id, 'CAPTURE' as kind, id as booking, tenant, 2000::bigint as amount, at, 'receivable:stripe' as debited, 'payable:' || tenant as credited from copies
union all
select id, 'PAYOUT', null, tenant_id, amount, created_at, 'payable:' || tenant_id, 'bank' from ledger.payouts;

insert into ledger.entries (id, kind, reference, booking_id, tenant_id, amount, currency, created_at)
select id, kind, id, booking, tenant, amount, 'USD', at from booked order by at;
insert into ledger.lines select id, account, debit, amount - debit from booked, lateral (values (debited, amount), (credited, 0)) line (account, debit) order by at;
insert into ledger.statement_lines (reference, tenant_id, kind, description, amount, currency, created_at)
select id, tenant, 'sale', 'A booking', amount, 'USD', at from booked order by at;

-- Bookings that were cancelled before they were paid.
insert into ledger.cancelled_bookings select md5('cancelled ' || n)::uuid from copies where n % 10 = 0;

-- A paid and delivered invoice for each booking.
insert into invoicing.sellers
select distinct tenant_id, '{"name":"Town","organisationNumber":"123456785","vatRegistered":true,"inBusinessRegister":false,"account":"86011117947",
                             "address":{"street":"Gata 1","postalCode":"0150","city":"Oslo"}}',
       '{"paymentDays":30,"billing":"DAILY","kidLength":13,"kidCheck":"MOD10"}', null, 1000000000
from booking.bookings;
insert into invoicing.invoices
    (id, tenant_id, number, seller, buyer, account, kid, amount, vat_amount, subtotals, issue_date, due_date, created_at,
     paid, credited, settlements, balance_at, overdue_told, transport, transport_at, submissions)
select id, tenant_id, seq, party, '{"name":"Club","organisationNumber":"987654325","reference":"7"}', '86011117947', seq::text, 100, 0,
       '[{"vat":"EXEMPT","net":100,"gross":100}]', created_at, created_at, created_at, 100, 0, 1, created_at, false, 'DELIVERED', created_at, 1
from booking.bookings join invoicing.sellers using (tenant_id) where id = any (select md5('booking ' || n)::uuid from generate_series(1, {bookings}) n) order by bookings.seq;
insert into invoicing.documents select id, id, issue_date + 2000, '' from invoicing.invoices;
insert into invoicing.items (booking_id, tenant_id, resource_id, starts_at, ends_at, amount, vat, buyer_number, buyer, cancelled, invoice_id)
select id, tenant_id, 'hall', created_at, created_at, amount, 'exempt', '987654325', buyer::jsonb, false, id from invoicing.invoices;
insert into invoicing.payments (id, tenant_id, account, kid, stated, amount, currency, day, bank_reference, state, invoice_id, mentioned, created_at)
select id, tenant_id, account, kid, amount, amount, 'NOK', issue_date, '', 'BOOKED', id, '{}', created_at from invoicing.invoices order by seq;
