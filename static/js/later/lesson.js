// Checking a lesson's task, against the maze as it is once every stroke has arrived.
import { $, swap } from "../page/dom.js";
import { address, report, request } from "../link/server.js";
import { settled, view } from "../link/view.js";
import { tick } from "./ticks.js";

export async function check(form) {
  const given = Object.fromEntries(new FormData(form));
  await settled();
  const url = address("check", { ...Object.fromEntries(view.link), ...given });
  const reply = await request(url).catch(report);
  if (reply && $("verdict")) {
    await swap(reply.body, $("verdict"), "innerHTML");
    $("verdict").scrollIntoView({ block: "nearest" });
    const done = $("verdict").querySelector("[data-done]")?.dataset.done;
    if (done) tick(done);
  }
}
