// Menus are <details>. One closes on Escape, on a click elsewhere, and once a choice is made.
const opened = () => document.querySelectorAll("details.menu[open]");

function close(menu) {
  const hadFocus = menu.contains(document.activeElement);
  menu.open = false;
  if (hadFocus) menu.firstElementChild.focus();
}

document.addEventListener("pointerdown", ({ target }) => {
  for (const menu of opened()) if (!menu.contains(target)) menu.open = false;
});
document.addEventListener("focusin", ({ target }) => {
  for (const menu of opened()) if (!menu.contains(target)) menu.open = false;
});
document.addEventListener(
  "click",
  ({ target }) => {
    const menu = target.closest?.("[data-closes]")?.closest("details") ?? target.closest?.(".menu:not(.stays)");
    if (menu && target.closest("button, a")) close(menu);
  },
  true,
);
document.addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Escape" || !opened().length) return;
    event.stopPropagation();
    opened().forEach(close);
  },
  true,
);
