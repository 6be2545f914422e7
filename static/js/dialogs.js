// Opening dialogs, and what the simpler ones do. Emits "dialog:loaded".
import { $, action, emit, on, swap } from "./dom.js";
import { pause } from "./player.js";
import { address, report, request, showOffline } from "./server.js";
import { open, settled, view } from "./view.js";

/** These describe the current step, so they are fetched anew each time. */
const ABOUT_THE_LINK = ["save", "share"];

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
    const form = name === "share" ? new URLSearchParams({ address: new URL(".", location) }) : undefined;
    const reply = await request(address(name, current ? view.link : {}), { form }).catch(report);
    if (reply && !body.children.length) await swap(reply.body, body, "innerHTML");
  }
  emit("dialog:loaded");
}

on("click", "#menu > *", () => $("menu").matches(":popover-open") && $("menu").hidePopover());
on("click", "[data-dialog]", (button) => openDialog(button.dataset.dialog));

on("click", "[data-open]", (button) => {
  button.closest("dialog").close();
  open(Object.fromEntries(new URLSearchParams(button.dataset.open)));
});

action("reseed", ({ form }) => {
  form.seed.value = Math.floor(Math.random() * 100000);
  htmx.trigger(form, "refresh");
});

on("click", "[data-copy]", async (button) => {
  const field = $(button.dataset.copy);
  field.select();
  // A classroom's plain http:// address has no navigator.clipboard.
  if (!document.execCommand("copy")) return;
  button.focus();
  button.dataset.label ??= button.textContent;
  button.textContent = button.dataset.done;
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
});

action("gif", async (button) => {
  const progress = $("gif-progress");
  if (!progress.hidden) return;
  Object.assign(progress, { hidden: false, value: 0, max: 1 });
  try {
    const parts = [];
    while (parts.length < progress.max && button.isConnected) {
      const { body, headers } = await request(`${button.dataset.address}&part=${parts.length}`, { as: "blob" });
      progress.max = Number(headers.get("Backtrack-Parts"));
      progress.value = parts.push(body);
    }
    if (!button.isConnected) return;
    const href = URL.createObjectURL(new Blob(parts, { type: "image/gif" }));
    Object.assign(document.createElement("a"), { href, download: "maze.gif" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  } catch (error) {
    report(error);
  } finally {
    progress.hidden = true;
  }
});

// The forms that htmx sends by itself also wait for a server that has gone away.
function retry(form) {
  showOffline(true);
  setTimeout(() => (form.closest("dialog").open ? htmx.trigger(form, "refresh") : showOffline(false)), 1500);
}
on("htmx:error", "dialog form", retry);
on("htmx:after:request", "dialog form", (form, event) => {
  if (event.detail.ctx.response.status <= 500) return showOffline(false);
  event.preventDefault();
  retry(form);
});
// A message must not be shut away with the dialog that showed it.
document.addEventListener("close", () => $("announcer").before($("offline").parentElement), true);
