// Everything on the pages works without this. It adds the refresh, a memory for forms, and two shortcuts.
(() => {
  const live = document.getElementById('live');
  const stale = document.getElementById('stale');
  const FOCUSABLE = 'a[href], button, input, summary, [tabindex]';
  const SCROLLING = '.diagram, pre';
  let shown;
  let pressed = false;

  /** Not while the operator is selecting text or dead letters, which a new copy would undo. */
  const selecting = () => live.querySelector('input:checked') || getSelection().toString();

  function show(fresh) {
    const focused = live.contains(document.activeElement) ? document.activeElement : null;
    const label = element => element.parentElement.tagName + (element.getAttribute('href') ?? element.value ?? element.parentElement.dataset.name);
    const wanted = focused && label(focused);
    const alike = () => [...live.querySelectorAll(FOCUSABLE)].filter(element => label(element) === wanted);
    const nth = focused && alike().indexOf(focused);
    const open = [...live.querySelectorAll('details[open]')].map(details => details.dataset.name);
    const scrolled = [...live.querySelectorAll(SCROLLING)].map(box => [box.scrollLeft, box.scrollTop]);

    fresh.querySelectorAll('details').forEach(details => details.open = open.includes(details.dataset.name));
    live.replaceChildren(...fresh.childNodes);

    live.querySelectorAll(SCROLLING).forEach((box, i) => box.scrollTo(...(scrolled[i] ?? [0, 0])));
    if (focused) (alike()[nth] ?? alike()[0])?.focus({preventScroll: true});
  }

  async function refresh() {
    document.getElementById('waiting').hidden = !selecting();
    if (!document.hidden && !selecting()) {
      try {
        const answer = await fetch(location.href, {signal: AbortSignal.timeout(15000)});
        // A login that has ended answers with a page that has no such part.
        const fresh = new DOMParser().parseFromString(await answer.text(), 'text/html').getElementById('live');
        // A page that was made while the database was away lacks its forms.
        if (live.dataset.whole === 'false' && fresh.dataset.whole === 'true') {
          location.reload();
        } else if (fresh.innerHTML !== shown && !selecting() && !pressed) {
          shown = fresh.innerHTML;
          show(fresh);
        }
        stale.hidden = true;
      } catch {
        stale.hidden = false;
      }
    }
    schedule();
  }

  /** Sooner while something is on its way. */
  const schedule = () => setTimeout(refresh, live.querySelector('.run.running, .delivery.pending') ? 1500 : 5000);
  if (live.dataset.refresh === 'true') schedule();

  // A click is lost if its button is replaced between press and release.
  live.addEventListener('pointerdown', event => pressed = event.button === 0);
  ['pointerup', 'pointercancel'].forEach(type => document.addEventListener(type, () => pressed = false));

  // The outcome of an action is shown once, and a reload never posts an action again.
  const address = document.querySelector('[data-address]')?.dataset.address;
  const here = new URL(location.href);
  if (address || here.searchParams.has('done')) {
    here.searchParams.delete('done');
    history.replaceState(null, '', address || here);
  }

  // What was typed for an action outlasts a new login, a reload, an outage and a step back, until the operator leaves the action.
  const DRAFT = 'hendelse draft';
  const LONGEST_ACTION_MILLIS = 60000;
  const forms = [...document.querySelectorAll('form[data-draft]')];
  const fields = forms.flatMap(form => [...form.querySelectorAll('input:not([type=hidden]), select')]);
  const nameOf = field => `${field.form.dataset.draft} ${field.name} ${field.type === 'checkbox' ? field.value : ''}`;
  const previewing = document.querySelector('.page-confirm');
  if (!(previewing || forms.length) || document.getElementById('outcome')) sessionStorage.removeItem(DRAFT);
  const draft = JSON.parse(sessionStorage.getItem(DRAFT) ?? '{}');
  // Beside a preview, a form that is not posted has its values from the address, which is what was previewed.
  fields.filter(field => (field.form.method === 'post' || !previewing) && nameOf(field) in draft).forEach(field => {
    if (field.type === 'checkbox') field.checked = draft[nameOf(field)];
    else if (!previewing || !field.value) field.value = draft[nameOf(field)];
  });
  forms.forEach(form => form.addEventListener('submit', event => {
    fields.forEach(field => draft[nameOf(field)] = field.type === 'checkbox' ? field.checked : field.value);
    sessionStorage.setItem(DRAFT, JSON.stringify(draft));
    // The server acts once whatever happens. This keeps a second click from abandoning the first one's answer.
    if (form.ariaBusy) event.preventDefault();
    form.ariaBusy = 'true';
    setTimeout(() => form.ariaBusy = null, LONGEST_ACTION_MILLIS);
  }));
  addEventListener('pageshow', () => forms.forEach(form => form.ariaBusy = null));

  // The button confirms what was previewed, which is no longer what the fields say.
  document.getElementById('fields')?.addEventListener('input', () => {
    document.getElementById('go')?.setAttribute('disabled', '');
    document.getElementById('changed')?.removeAttribute('hidden');
  });

  document.addEventListener('keydown', event => {
    if (event.key === '/' && !event.target.matches('input, select')) {
      event.preventDefault();
      document.getElementById('search').focus();
    }
  });

  document.addEventListener('change', event => {
    if (event.target.id === 'pick-all') {
      document.querySelectorAll('[name=pick]').forEach(box => box.checked = event.target.checked);
    }
  });
})();
