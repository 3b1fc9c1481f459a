-- Refunds that are on their way reserve their amount.
with under_way as (
    update payments.payments p
    set reserved = r.amount, reserved_events = 1
    from (select payment_id, sum(amount) as amount from payments.refunds
          where not booked and state in ('REQUESTED', 'PENDING', 'SUCCEEDED') group by 1) r
    where r.payment_id = p.id
      and (p.state = 'CAPTURED' or p.state = 'MISMATCHED' and p.provider = 'VIPPS' and p.captured_currency = p.currency)
    returning p.id, p.booking_id, p.reserved
)
insert into ledger.reservations select id, booking_id, reserved, 1 from under_way;

-- A prepared payout is uncovered if it and the older ones are for more than the tenant is owed.
with bookings as (
    select e.tenant_id, e.currency, e.booking_id,
           sum(l.credit - l.debit) - (select coalesce(sum(amount), 0) from ledger.reservations r where r.booking_id = e.booking_id and amount > 0) as net
    from ledger.entries e join ledger.lines l on l.entry_id = e.id and l.account = 'payable:' || e.tenant_id
    group by 1, 2, 3
), owed as (
    select tenant_id, currency, sum(case when c.booking_id is null then net else least(0, net) end) as amount
    from bookings left join ledger.cancelled_bookings c using (booking_id)
    group by 1, 2
), open as (
    select id, tenant_id, currency, sum(amount) over (partition by tenant_id, currency order by seq) as needed
    from ledger.payouts where state = 'PREPARED'
)
update ledger.payouts set state = 'UNCOVERED'
where id in (select id from open join owed using (tenant_id, currency) where needed > owed.amount);

-- Statements are made anew from the ledger, so that they have its refunds and none of its suspense.
create temporary table lines on commit drop as
select reference, tenant_id, kind, description, amount, currency, created_at
from ledger.statement_lines where kind <> 'sale'
union all
select case e.kind when 'CAPTURE' then '' else lower(e.kind) || ':' end || e.reference, e.tenant_id,
       case e.kind when 'CAPTURE' then 'sale' else lower(e.kind) end, 'Booking ' || e.booking_id, e.amount, e.currency, e.created_at
from ledger.entries e join ledger.lines l on l.entry_id = e.id and l.account = 'payable:' || e.tenant_id
where e.booking_id is not null;

delete from ledger.statement_lines;

insert into ledger.statement_lines (reference, tenant_id, kind, description, amount, currency, created_at)
select * from lines order by created_at, reference;

-- What the ledger has yet to book is not among those, so accounting gets it too.
insert into eventbus.outbox_deliveries as known (position, subscriber, event_seq, topic, ordering_key, due_at)
select position, 'accounting', event_seq, topic, ordering_key, now()
from eventbus.outbox_deliveries
where subscriber = 'ledger' and settled_at is null and topic like 'payment.%'
on conflict (position, subscriber) do update
set state = 'pending', generation = known.generation + 1, due_at = now(), settled_at = null
where known.state = 'delivered';

update booking.bookings set payment_ended = true where id in (select booking_id from payments.payments where state = 'CANCELLED');

insert into booking.allocations
select distinct e.id
from eventbus.outbox_events e join eventbus.outbox_deliveries d on d.event_seq = e.seq
where e.topic = 'season.allocation.computed' and d.subscriber = 'bookings' and d.state = 'delivered';

-- The people who have been erased so far, by their bookings and users, and by what the events of those refer to.
with own as (
    select id::text as key from booking.bookings where email = '[erased]'
    union all
    select substr(id, length('user:') + 1) from notifications.contacts where email = '[erased]' and id like 'user:%'
)
insert into eventbus.erased_keys
select key from own
union
select unnest(refs) from own join eventbus.outbox_events using (key)
union
select intent_id from own join payments.payments on booking_id::text = key where intent_id is not null;

-- The jobs of erasures that have been cancelled.
delete from eventbus.outbox_events
where topic = 'audit.gdpr.begin' and seq in (select seq from eventbus.unrelayed) and key in (select id::text from audit.requests where state = 'CANCELLED');

-- A check has no key, so it is found by what it refers to.
update eventbus.outbox_events set refs = refs || (payload::json ->> 'paymentId')
where topic in ('stripe.intent.check', 'vipps.payment.check') and seq in (select seq from eventbus.unrelayed);
