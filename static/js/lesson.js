// Checking a lesson's task, against the maze as it is once every stroke has arrived.
import { $, on, swap } from "./dom.js";
import { address, report, request } from "./server.js";
import { settled, view } from "./view.js";

on("submit", "#task", async (form, event) => {
  event.preventDefault();
  const given = Object.fromEntries(new FormData(form));
  await settled();
  const url = address("check", { ...Object.fromEntries(view.link), ...given });
  const reply = await request(url).catch(report);
  if (reply && $("verdict")) {
    await swap(reply.body, $("verdict"), "innerHTML");
    $("verdict").scrollIntoView({ block: "nearest" });
  }
});
