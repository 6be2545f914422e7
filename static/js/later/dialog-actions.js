// What the simpler dialogs do: another seed, another network, the GIF; and waiting for a server.
import { address, report, request, showOffline, SLOW_MS } from "../link/server.js";
import { view } from "../link/view.js";
import { $, action, on, swap } from "../page/dom.js";
import "./copy.js";

on("change", "#network", async ({ value }) => {
  const form = new URLSearchParams({ address: new URL(".", location), network: value });
  const reply = await request(address("share", view.link), { form }).catch(report);
  if (reply) await swap(reply.body, $("share-dialog").querySelector(".body"), "innerMorph");
});

action("reseed", ({ form }) => {
  form.seed.value = Math.floor(Math.random() * 100000);
  htmx.trigger(form, "refresh");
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
let slow;
function retry(form) {
  showOffline(true);
  setTimeout(() => (form.closest("dialog").open ? htmx.trigger(form, "refresh") : showOffline(false)), 1500);
}
on("htmx:before:request", "dialog form", (form, event) => {
  clearTimeout(slow);
  slow = setTimeout(() => event.defaultPrevented || !form.closest("dialog").open || showOffline(true), SLOW_MS);
});
on("htmx:error", "dialog form", (form, { detail }) => {
  clearTimeout(slow);
  if (detail.error?.name !== "AbortError") retry(form);
});
on("htmx:after:request", "dialog form", (form, event) => {
  clearTimeout(slow);
  if (event.detail.ctx.response.status <= 500) return showOffline(false);
  event.preventDefault();
  retry(form);
});
