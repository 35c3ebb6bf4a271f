// A journey as Markdown. It follows `journeys/journal.py`.

import { paragraphs, spansOf, unmarked } from "../../engine/emphasis.js";
import { markdown } from "../../engine/markdown.js";
import { rollName } from "../session/faces.js";
import { tr } from "../translation.js";
import { EXCHANGE, panelIfSound, runsOf } from "./passages.js";

/** @import { Passage, Rolled } from "./passages.js" */
/** @import { Position } from "./steps.js" */

/** @param {Position} position */
export function journal(position) {
  const [steps, { game }] = [position.steps(), position];
  const { story } = game;
  const shown = steps.flatMap((step) => step.shown);
  const summary = game.over ? panelIfSound(game, "summary") : [];
  if (summary.length) shown.push({ kind: "heading", text: tr("The End") }, ...summary);
  if (shown[0]?.kind === "heading" && unmarked(shown[0].text) === story.title) shown.shift();
  const { author } = story.titlePage;
  const seed = steps[0].isResume
    ? tr("Seed {seed}. Taken up from a save; what came before is not known.", { seed: game.seed })
    : tr("Seed {seed}.", { seed: game.seed });
  const credit = author && tr("A story by {author}. {seed}", { author: inline(author), seed });
  // A question that the player passed is left out.
  const isKept = (/** @type {Passage} */ { kind, text, file }, /** @type {number} */ n) =>
    kind === "asked" ? EXCHANGE.includes(shown[n + 1]?.kind, 1) : text || !file;
  const runs = runsOf(shown.filter(isKept));
  const blocks = runs.map(({ kind, run }, index) => block(kind, run, runs[index + 1]?.kind));
  const parts = [`# ${inline(story.title)}`, credit || seed, ...blocks];
  return `${parts.join("\n\n")}\n`;
}

/** @type {(rolls: Rolled[], purpose: string) => string} */
export function rollsInWords(rolls, purpose) {
  const sentences = rolls.map(({ sides, faces }) => {
    const roll = rollName({ dice: faces.length, sides });
    return tr("Rolled {roll}: {faces}.", { roll, faces: faces.join(", ") });
  });
  return withPurpose(purpose, sentences.join(" "));
}

/**
 * Some words about dice, after what the story says that they are for.
 * @type {(purpose: string, text: string) => string}
 */
export function withPurpose(purpose, text) {
  if (!purpose || /[.:!?]$/.test(purpose)) return `${purpose} ${text}`.trim();
  return purpose.includes(":") ? `${purpose}. ${text}` : tr("{purpose}: {text}", { purpose, text });
}

/**
 * @param {string} kind
 * @param {Passage[]} run
 * @param {string | undefined} nextKind
 */
function block(kind, run, nextKind) {
  const { text } = run[0];
  switch (kind) {
    case "rules":
      return run
        .map((p) => `> ${inline(p.rolls ? rollsInWords(p.rolls, p.text) : p.text)}`)
        .join("\n>\n");
    case "line": {
      const lines = run.map((passage) => unmarked(passage.text)).join("\n");
      const longest = (lines.match(/`+/g) ?? []).reduce((n, each) => Math.max(n, each.length), 2);
      const fence = "`".repeat(longest + 1);
      return `${fence}\n${lines}\n${fence}`;
    }
    case "heading":
      return `## ${inline(text)}`;
    case "answer":
      return `**› ${inline(unmarked(text))}**`;
    case "asked":
      // What the player writes is the body of the journal, and its question only a prompt.
      return nextKind === "written" ? `*${inline(unmarked(text))}*` : inline(text);
    case "prose":
    case "written":
      return inParagraphs(text);
    case "noted":
      return inParagraphs(tr("Note: {text}", { text }));
    case "picture":
      return inline(tr("[Picture: {description}]", { description: text }));
    case "sound":
      return inline(tr("[Sound: {description}]", { description: text }));
    default:
      return inline(text);
  }
}

/** @param {string} marked */
function inline(marked) {
  return markdown(spansOf(marked.replaceAll("\n", " ")));
}

/** @param {string} marked */
function inParagraphs(marked) {
  return paragraphs(spansOf(marked)).map(markdown).join("\n\n");
}
