// The language switch. The choice goes in the address, so that answers stay cacheable, and in
// localStorage, so that it lasts. Without storage it lasts as long as the address does.
import { stored } from "./stored.js";

function inLanguage(code) {
  const url = new URL(location);
  url.searchParams.set("lang", code);
  return url;
}

for (const link of document.querySelectorAll("[data-language]")) {
  const { language } = link.dataset;
  link.addEventListener("click", () => {
    stored("language", language);
    link.href = inLanguage(language);
  });
  if (language === stored("language") && !new URL(location).searchParams.has("lang")) location.replace(inLanguage(language));
}
