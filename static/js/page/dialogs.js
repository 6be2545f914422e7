// Opening dialogs. Each gets its body, and its script, when first opened. Emits "dialog:loaded".
import { address, later, report, request } from "../link/server.js";
import { go, open, settled, view } from "../link/view.js";
import { pause } from "../player/player.js";
import { $, emit, on, swap } from "./dom.js";

/** These describe the current step, so they are fetched anew each time. */
const ABOUT_THE_LINK = ["save", "share", "my-code", "hand-in"];
const SCRIPTS = { open: "opening", mazes: "kept", save: "kept", lessons: "ticks", "my-code": "my-code" };

export async function openDialog(name) {
  const dialog = $(`${name}-dialog`);
  const body = dialog.querySelector(".body");
  const current = ABOUT_THE_LINK.includes(name);
  pause();
  if (current) body.replaceChildren();
  for (const other of document.querySelectorAll("dialog[open]")) other.close();
  dialog.showModal();
  if (!body.children.length) {
    if (current) await settled();
    const form = ["share", "hand-in"].includes(name) ? new URLSearchParams({ address: new URL(".", location) }) : undefined;
    const [reply] = await Promise.all([
      request(address(name, current ? view.link : {}), { form }).catch(report),
      later("dialog-actions"),
      name in SCRIPTS && later(SCRIPTS[name]),
    ]);
    if (reply && !body.children.length) await swap(reply.body, body, "innerHTML");
  }
  emit("dialog:loaded");
}

const inAnotherTab = (event) => event.ctrlKey || event.metaKey || event.shiftKey;

on("click", "[data-dialog]", (button, event) => {
  if (inAnotherTab(event)) return;
  event.preventDefault();
  openDialog(button.dataset.dialog);
});

on("click", "[data-open]", (button) => {
  button.closest("dialog").close();
  open(Object.fromEntries(new URLSearchParams(button.dataset.open)));
});

// A link to a lesson opens in place, so that full screen and the code's language last.
on("click", "a[data-go]", (link, event) => {
  if (inAnotherTab(event)) return;
  event.preventDefault();
  link.closest("dialog")?.close();
  pause();
  go(new URLSearchParams(link.search)).then(() => {
    scrollTo(0, 0);
    $("coach")?.focus({ preventScroll: true });
  });
});

// A message must not be shut away with the dialog that showed it.
document.addEventListener("close", () => $("announcer").before($("offline").parentElement), true);

// Other pages lead to a dialog by naming it after #.
if (/^#[\w-]+$/.test(location.hash) && $(`${location.hash.slice(1)}-dialog`)) openDialog(location.hash.slice(1));
