// node ink_driver.mjs compile SRC.ink OUT.json | first, edit SRC.ink | play, fork STORY.json
// Run it from a folder where `npm install inkjs` was run.
import fs from "node:fs";
import { createRequire } from "node:module";

const require = createRequire(`${process.cwd()}/`);
const [mode, file, out] = process.argv.slice(2);
const text = fs.readFileSync(file, "utf8");
const compiled = (source) => new (require("inkjs/full").Compiler)(source).Compile();
let story = file.endsWith(".ink") ? compiled(text) : new (require("inkjs").Story)(text);

const work = { games: 0, paragraphs: 0, decisions: 0, gold: 0, health: 0 };

function play(mostDecisions = Infinity) {
  story.ResetState();
  story.state.storySeed = Math.floor(Math.random() * 1e9); // ResetState draws from only 100 seeds
  for (let made = 0; ; made++) {
    work.paragraphs += story.ContinueMaximally().split("\n").filter(Boolean).length;
    const count = story.currentChoices.length;
    if (!count || made === mostDecisions) break;
    story.ChooseChoiceIndex(Math.floor(Math.random() * count));
    work.decisions++;
  }
  work.games++;
  work.gold += story.variablesState.gold;
  work.health += story.variablesState.health;
}

// How many times a CPU second: the median of three, once the JIT is warm.
function rate(job) {
  const cpu = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;
  const during = (seconds) => {
    const start = cpu();
    let times = 0;
    for (; cpu() - start < seconds; times++) job();
    return times / (cpu() - start);
  };
  during(3);
  return [1, 1, 1].map(during).sort((a, b) => a - b)[1];
}

if (mode === "compile") fs.writeFileSync(out, story.ToJson());
if (mode === "first") console.log(story.ContinueMaximally());
if (mode === "play") console.log(JSON.stringify({ rate: rate(() => play()), ...work }));
if (mode === "edit") {
  // CPU milliseconds to compile an edited text and make ten moves in it, once the JIT is warm.
  const times = [1, 2, 3, 4].map((n) => {
    const start = process.cpuUsage();
    story = compiled(text.replace("=== enc_180 ===", `$&\n${n}`));
    play(10);
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000;
  });
  console.log(Math.min(...times));
}
if (mode === "fork") {
  play(7);
  console.log(rate(() => story.state.LoadJson(story.state.ToJson())));
}
