// Copy buttons.
import { $, on } from "../page/dom.js";

on("click", "[data-copy]", (button) => {
  const field = $(button.dataset.copy);
  field.select();
  // A classroom's plain http:// address has no navigator.clipboard.
  if (!document.execCommand("copy")) return;
  button.focus();
  button.dataset.label ??= button.textContent;
  button.textContent = button.dataset.done;
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
});
