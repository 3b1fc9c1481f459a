// Everything on the pages works without this. It adds the refresh, and two shortcuts.
(() => {
  const live = document.getElementById('live');
  const stale = document.getElementById('stale');
  const FOCUSABLE = 'a[href], button, input, summary, [tabindex]';
  const unavailable = () => live.querySelector('#problem') !== null;
  let shown;

  /** Not while the operator is selecting text or dead letters, which a new copy would undo. */
  const inUse = () => live.querySelector('input:checked') || getSelection().toString();

  function show(fresh) {
    const focused = live.contains(document.activeElement) ? document.activeElement : null;
    const label = element => element.parentElement.tagName + (element.getAttribute('href') ?? element.value ?? element.textContent);
    const wanted = focused && label(focused);
    const alike = () => [...live.querySelectorAll(FOCUSABLE)].filter(element => label(element) === wanted);
    const nth = focused && alike().indexOf(focused);
    const open = [...live.querySelectorAll('details[open]')].map(details => details.id);
    const scrolled = [...live.querySelectorAll('.diagram, pre')].map(box => [box.scrollLeft, box.scrollTop]);
    fresh.querySelectorAll('details').forEach(details => details.open = open.includes(details.id));
    live.replaceChildren(...fresh.childNodes);
    live.querySelectorAll('.diagram, pre').forEach((box, i) => box.scrollTo(...(scrolled[i] ?? [0, 0])));
    if (focused) (alike()[nth] ?? alike()[0])?.focus({preventScroll: true});
  }

  async function refresh() {
    document.getElementById('waiting').hidden = !inUse();
    if (!document.hidden && !inUse()) {
      try {
        const answer = await fetch(location.href, {signal: AbortSignal.timeout(15000)});
        // A login that has run out answers with a page that has no such part.
        const fresh = new DOMParser().parseFromString(await answer.text(), 'text/html').getElementById('live');
        if (unavailable() && !fresh.querySelector('#problem')) location.reload();
        const text = fresh.innerHTML;
        if (text !== shown && !inUse()) {
          shown = text;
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

  // The outcome of an action is shown once, and a form's answer refreshes from its page's own address.
  const address = new URL(document.querySelector('[data-address]')?.dataset.address ?? location.href, location.href);
  address.searchParams.delete('done');
  history.replaceState(null, '', address);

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
