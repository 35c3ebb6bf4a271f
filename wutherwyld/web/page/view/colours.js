// Chooses between the light and the dark colours. An author's stylesheet may give a colour for only
// one of the two, such as cream paper; then the other is not offered.

import { make } from "./dom.js";

const LEAST_CONTRAST = 3;

/** "light" or "dark" if only that can be read, and otherwise "". */
export function onlyTheme() {
  if (document.styleSheets.length < 2) return "";
  const { dataset } = document.documentElement;
  const { theme } = dataset;
  const [light, dark] = ["light", "dark"].map((each) => {
    dataset.theme = each;
    return worstContrast();
  });
  dataset.theme = theme;
  if (Math.min(light, dark) >= LEAST_CONTRAST || light === dark) return "";
  return light > dark ? "light" : "dark";
}

function worstContrast() {
  const probe = document.body.appendChild(make("span"));
  const [paper, ...inks] = ["paper", "ink", "quiet", "accent"].map((name) => {
    probe.style.color = `var(--${name})`;
    return luminance(getComputedStyle(probe).color) + 0.05;
  });
  probe.remove();
  return Math.min(...inks.map((ink) => Math.max(ink / paper, paper / ink)));
}

/**
 * As WCAG defines it, nearly. A canvas turns any way of writing a colour into red, green and blue.
 * @param {string} colour
 */
function luminance(colour) {
  const canvas = make("canvas", { width: 1, height: 1 }).getContext("2d");
  if (!canvas) return 0;
  canvas.fillStyle = colour;
  canvas.fillRect(0, 0, 1, 1);
  const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map((n) => (n / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}
