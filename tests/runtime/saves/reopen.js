// Opens saves in the JavaScript engine, for conftest.py: a line of JSON in, and one out.

import { SaveError } from "../../../wutherwyld/web/engine/errors.js";
import { Story } from "../../../wutherwyld/web/engine/game.js";

const stories = [];

function reopened({ story, script, save, choices }) {
  if (script) stories[story] = new Story(new Function(`return ${script}`)());
  try {
    const game = stories[story].loads(save);
    const { notices } = game;
    const saves = [game.dumps()];
    for (const choice of choices) {
      game.choose(choice);
      saves.push(game.dumps());
    }
    return { notices, saves };
  } catch (error) {
    return {
      [error instanceof SaveError ? "refused" : "failed"]: error.message,
    };
  }
}

const lines = require("node:readline").createInterface({ input: process.stdin });
lines.on("line", (line) => console.log(JSON.stringify(reopened(JSON.parse(line)))));
