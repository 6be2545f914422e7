// The presenter view. Where full screen is refused, the large layout still applies.
import { action } from "./dom.js";

export function present(on) {
  document.body.classList.toggle("presenting", on);
  if (on) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

action("present", () => {
  present(true);
  document.getElementById("play").focus();
});
action("end-presenting", () => {
  present(false);
  document.getElementById("play").focus();
});
document.addEventListener("fullscreenchange", () => document.fullscreenElement || present(false));
