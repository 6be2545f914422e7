// Talking to the server: every request is safe to repeat, so we repeat it until it is answered.
import { $ } from "./dom.js";

const PATIENCE_MS = 20000;
const build = document.documentElement.dataset.build;
const opened = new URLSearchParams(location.search);
let newerBuild = null;
let refusalTimer;

/** The server understood, and said no. The message is its sentence. */
class Refusal extends Error {}

/** The address of a route, or of the page itself, in the language that the user chose. */
export function address(route, params) {
  const query = new URLSearchParams(params);
  if (opened.has("lang")) query.set("lang", opened.get("lang"));
  if (route) query.set("build", build);
  return `./${route}?${query}`;
}

/** Resolves to { body, headers }; rejects only with a Refusal, or when `signal` aborts. */
export async function request(url, { form, signal, as = "text" } = {}) {
  for (let pause = 200; ; pause = Math.min(2 * pause, 1500)) {
    const attempt = new AbortController();
    const abort = () => attempt.abort();
    const timer = setTimeout(abort, PATIENCE_MS);
    signal?.addEventListener("abort", abort);
    try {
      if (!signal?.aborted) return await ask(url, form, as, attempt.signal);
    } catch (error) {
      if (error instanceof Refusal) throw error;
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
    if (signal?.aborted) throw new DOMException("No longer wanted", "AbortError");
    showOffline(true);
    await new Promise((resolve) => setTimeout(resolve, pause * (0.75 + Math.random() / 2)));
  }
}

async function ask(url, form, as, signal) {
  const method = form ? "POST" : "GET";
  const response = await fetch(url, { method, body: form, signal, headers: { "HX-Request": "true" } });
  if (response.status > 500) throw new Error("A proxy cannot reach the server");
  const body = await response[response.ok ? as : "text"]();
  showOffline(false);
  if (!response.ok) throw new Refusal(new DOMParser().parseFromString(body, "text/html").body.textContent);
  const theirs = response.headers.get("Backtrack-Build");
  if (theirs && theirs !== build) newerBuild = theirs;
  return { body, headers: response.headers };
}

export function showOffline(offline) {
  show($("offline"), offline);
}

/** Say why a request failed. Anything but a refusal or an abort is a fault of ours. */
export function report(error) {
  if (error.name === "AbortError") return;
  if (!(error instanceof Refusal)) throw error;
  $("refusal").textContent = error.message;
  show($("refusal"), true);
  clearTimeout(refusalTimer);
  refusalTimer = setTimeout(() => show($("refusal"), false), 10000);
}

function show(toast, visible) {
  // A modal dialog covers, and silences, everything outside it.
  const home = document.querySelector("dialog[open]") ?? $("announcer").parentElement;
  if (visible && toast.parentElement.parentElement !== home) home.append(toast.parentElement);
  if (toast.hidden === visible) toast.hidden = !visible;
}

/** After an upgrade, load `link` afresh. Naming the build gets past any cache on the way. */
export function reloadIfUpgraded(link) {
  const justReloaded = opened.has("build") && performance.now() < 60000;
  if (newerBuild && !justReloaded) location.replace(`${address("", link)}&build=${newerBuild}`);
  newerBuild = null;
}
