// Talking to the server: every request is safe to repeat, so we repeat it until it is answered.
import { $ } from "../page/dom.js";

/** After this long without an answer, the user is told. The request goes on waiting. */
export const SLOW_MS = 2000;
const PATIENCE_MS = 20000;
const build = document.documentElement.dataset.build;
const opened = new URLSearchParams(location.search);
let newerBuild = null;
const toastTimers = new Map();
const scripts = new Map();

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
export async function request(url, { form, signal, as = "text", patient = false } = {}) {
  // Each try waits longer than the last, so that slow work is not given up for ever.
  for (let pause = 200, wait = PATIENCE_MS; ; pause = Math.min(2 * pause, 1500), wait += PATIENCE_MS / 2) {
    const attempt = new AbortController();
    const abort = () => attempt.abort();
    const timer = setTimeout(abort, patient ? 10 * wait : wait);
    const slow = setTimeout(() => patient || showOffline(true), SLOW_MS);
    signal?.addEventListener("abort", abort);
    try {
      if (!signal?.aborted) return await ask(url, form, as, attempt.signal);
    } catch (error) {
      if (error instanceof Refusal) throw error;
    } finally {
      clearTimeout(timer);
      clearTimeout(slow);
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
  flash($("refusal"), 10000);
}

/** The same, inside `target` and not in a toast. */
export function refusalIn(target, error) {
  if (!(error instanceof Refusal)) return report(error);
  target.replaceChildren(Object.assign(document.createElement("p"), { className: "error", textContent: error.message }));
}

export function flash(toast, milliseconds) {
  show(toast, true);
  clearTimeout(toastTimers.get(toast));
  toastTimers.set(toast, setTimeout(() => show(toast, false), milliseconds));
}

/** A module of later/. A failed import is never tried again, so the server must answer first. */
export function later(name) {
  const url = new URL(`../later/${name}.js`, import.meta.url).href;
  if (!scripts.has(name)) scripts.set(name, request(url).then(() => import(url)));
  return scripts.get(name);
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
