// Running and checking a student's program, and replaying a log.
import { address, refusalIn, request } from "../link/server.js";
import { go, settled, view } from "../link/view.js";
import { $, swap } from "../page/dom.js";
import { pause } from "../player/player.js";

/** Ask, show the answer in `target`, and say the link that it leads to, if any. */
export async function ask(target, url, options) {
  const reply = await request(url, options).catch((error) => refusalIn(target, error));
  if (!reply) return null;
  await swap(reply.body, target, "innerHTML");
  const link = target.querySelector("[data-link]");
  link?.remove();
  return link && new URLSearchParams(link.dataset.link);
}

/** Show the sandbox's progress in `target` until it is built, and say whether it could be. */
export async function sandboxIsReady(target) {
  for (;;) {
    await ask(target, address("sandbox", {}));
    const state = target.querySelector("[data-state]")?.dataset.state;
    if (state !== "building") return !state;
    await new Promise((resolve) => setTimeout(resolve, 1000));
  }
}

export async function check() {
  pause();
  await settled();
  const [program, result] = [view.link.get("program"), document.createElement("div")];
  $("check-result").replaceChildren(Object.assign(document.createElement("p"), { className: "warning", textContent: $("check-result").dataset.busy }));
  const { body } = (await request(address("verdict", view.link), { patient: true }).catch((error) => refusalIn($("check-result"), error))) ?? {};
  if (body === undefined || program !== view.link.get("program")) return;
  result.append(...new DOMParser().parseFromString(body, "text/html").body.children);
  const link = result.querySelector("[data-link]");
  if (link) await go(new URLSearchParams(link.dataset.link));
  $("check-result").replaceChildren(...result.children);
}

/** Run the same program again with one part of what was understood corrected. */
export async function correct({ name, value }) {
  const params = { ...Object.fromEntries(view.link), [name]: value };
  const link = await ask($("check-result"), address("run", params), { form: new URLSearchParams({ corrected: "1" }) });
  if (link) await go(link);
}
