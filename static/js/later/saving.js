// The Save dialog: the GIF is fetched in parts, to show progress.
import { refuse, request } from "../link/server.js";
import { $, action } from "../page/dom.js";
import "./kept.js";

action("gif", async (button) => {
  const progress = $("gif-progress");
  if (!progress.hidden) return;
  Object.assign(progress, { hidden: false, value: 0, max: 1 });
  const parts = [];
  while (parts.length < progress.max && button.isConnected) {
    const response = await request(`${button.dataset.address}&part=${parts.length}`);
    if (!response.ok) return ((progress.hidden = true), refuse(await response.text()));
    progress.max = Number(response.headers.get("Backtrack-Parts"));
    progress.value = parts.push(await response.blob());
  }
  progress.hidden = true;
  if (!button.isConnected) return;
  const href = URL.createObjectURL(new Blob(parts, { type: "image/gif" }));
  Object.assign(document.createElement("a"), { href, download: "maze.gif" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
});
