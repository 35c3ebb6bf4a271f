// Paragraphs from a word processor become prose, and lines from a story keep their own indents.

import { EditorView } from "../libraries.js";
import { widthOf } from "./indents.js";
import { PROSE_START } from "./typing.js";

const STORY_LINE = /^\s*([>!|?*#]+ |[a-z_].*:$|".*":$|".*",$)/m;

export const pasting = EditorView.domEventHandlers({ paste });

/** @type {(event: ClipboardEvent, view: EditorView) => boolean} */
function paste(event, view) {
  const text = (event.clipboardData?.getData("text/plain") ?? "").replaceAll("\0", "");
  const lines = text.split(/\r\n|[\r\n\v\u2028\u2029]/);
  const { doc, selection, readOnly } = view.state;
  const { from, to } = selection.main;
  const line = doc.lineAt(from);
  const before = line.text.slice(0, from - line.from);
  const isOnBlank = !before.trim() && !doc.sliceString(to, doc.lineAt(to).to).trim();
  if (readOnly || !text.trim()) return false;

  const isInProse = /^\s+> /.test(before);
  const isProse =
    !STORY_LINE.test(lines.join("\n")) && (isInProse || PROSE_START.test(text.trim()));
  const above = line.number > 1 ? doc.line(line.number - 1).text : "";
  const indent = " ".repeat(widthOf(before) || widthOf(above));
  if (isProse && indent && (isOnBlank || (isInProse && text.trim().match(/[\r\n]/)))) {
    const prose = paragraphsOf(lines).join(`\n${indent}>\n${indent}> `);
    const gap = /^\s*> +\S/.test(above) ? `${indent}>\n` : "";
    const lead = isInProse ? (text.match(/^ /)?.[0] ?? "") : `${gap}${indent}> `;
    const [start, insert] = [isInProse ? from : line.from, lead + prose];
    view.dispatch({
      changes: { from: start, to, insert },
      selection: { anchor: start + insert.length },
      userEvent: "input.paste",
      scrollIntoView: true,
    });
    return true;
  }

  // Whole lines bring their own indents, so one that Enter made gives way to them.
  const second = lines.slice(1).find((each) => each.trim());
  const isDeclaration = second && /^\w/.test(lines[0]) && widthOf(second) <= before.length;
  if (isOnBlank && (/^\s+\S/.test(lines[0]) || isDeclaration)) {
    view.dispatch({ selection: { anchor: line.from, head: to } });
  }
  return false;
}

/**
 * A line that starts with a small letter goes on from the one before, as in wrapped text.
 * @param {string[]} lines
 */
function paragraphsOf(lines) {
  const joined = lines.map((line) => line.trim()).join("\n");
  const paragraphs = joined.replace(/(?<=\S)\n(?=\p{Ll})/gu, " ").split(/\n+/);
  return paragraphs.filter(Boolean).map((each) => each.replace(/[{}\\]/g, "\\$&"));
}
