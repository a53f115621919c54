// A simulated grader: its answers depend only on the length of the state, and mean nothing.
import { json } from "node:stream/consumers";

const { state, questions } = await json(process.stdin);
const p = (50 + (JSON.stringify(state).length % 50)) / 100;

function answer({ type, criteria }) {
  if (type === "noul") return { type, noul: p };
  const keys = Object.keys(criteria);
  const share = (key) => (key === keys.at(-1) ? p : (1 - p) / (keys.length - 1));
  return { type, probabilities: Object.fromEntries(keys.map((key) => [key, share(key)])) };
}

const answers = Object.entries(questions).map(([name, question]) => [name, answer(question)]);
console.log(JSON.stringify({ model: "1.0", answers: Object.fromEntries(answers) }));
