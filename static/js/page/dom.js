// Small helpers that every module uses.

export const $ = (id) => document.getElementById(id);

/** Listen on the document, so that the handler outlives any swap. */
export function on(type, selector, handler) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handler(element, event);
  });
}

/** Handle every button with data-do="name". */
export const action = (name, handler) => on("click", `[data-do="${name}"]`, handler);

export const emit = (type) => document.dispatchEvent(new Event(type));

/** "3,4" as [3, 4]. */
export const pair = (text) => text.split(",").map(Number);

export const same = (a, b) => a[0] === b[0] && a[1] === b[1];

/** Unlike `disabled`, this lets a button keep the focus. */
export function enable(button, enabled) {
  const value = String(!enabled);
  if (button.getAttribute("aria-disabled") !== value) button.setAttribute("aria-disabled", value);
}

export function announce(text) {
  $("announcer").textContent = text.replace(/\s+/g, " ").trim();
}

/** Swap through htmx. If the focused element goes away, the focus stays in its pane. */
export function swap(text, target, style) {
  const focused = document.activeElement;
  const pane = focused.closest("#pane, #coach");
  const done = htmx.swap({ text, target, swap: style, sourceElement: document.body });
  if (focused !== document.body && document.activeElement === document.body) {
    ($(focused.id) ?? $(pane?.id) ?? $("viewport"))?.focus({ preventScroll: true });
  }
  return done;
}

/** Make each <select> show the option that the server chose, whatever the user chose before. */
export function resetSelects(root) {
  for (const option of root.querySelectorAll("select[name] option[selected], select[data-set] option[selected]")) option.selected = true;
}
