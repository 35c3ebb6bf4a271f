// The player's settings.

import { tr } from "../translation.js";
import { onlyTheme } from "../view/colours.js";
import { hasKeyboard, make } from "../view/dom.js";
import { openSheet } from "./sheet.js";

/** @import { Context } from "../view/context.js" */

/** @param {Context} context */
export function settingsSheet({ settings, media, changeSettings }) {
  /** @type {(name: "theme" | "size", title: string, labels: Record<string, string>) => Node} */
  const oneOf = (name, title, labels) => {
    const choices = Object.entries(labels).map(([value, label]) => {
      const input = make("input", { type: "radio", name, checked: settings[name] === value });
      input.addEventListener("change", () => changeSettings({ [name]: value }));
      return make("label", {}, input, label);
    });
    return make("fieldset", {}, make("legend", {}, title), make("div", {}, choices));
  };
  /** @type {(name: "odds" | "ownDice" | "numberKeys" | "sound", label: string) => Node} */
  const onOrOff = (name, label) => {
    const input = make("input", { type: "checkbox", checked: settings[name] });
    input.addEventListener("change", () => changeSettings({ [name]: input.checked }));
    return make("label", { class: "switch" }, label, input);
  };
  openSheet(tr("Settings"), [
    oneOf("size", tr("Text size"), {
      small: tr("Small"),
      medium: tr("Medium"),
      large: tr("Large"),
      largest: tr("Largest"),
    }),
    !onlyTheme() &&
      oneOf("theme", tr("Colours"), {
        auto: tr("Automatic"),
        light: tr("Light"),
        dark: tr("Dark"),
      }),
    media.hasSound && onOrOff("sound", tr("Play sounds")),
    onOrOff("odds", tr("Show the odds")),
    onOrOff("ownDice", tr("Roll my own dice")),
    hasKeyboard() && onOrOff("numberKeys", tr("Number keys pick options")),
  ]);
}
