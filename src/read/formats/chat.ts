import { InputError } from "../../model/errors.js";
import { readOptions } from "../../model/options/read.js";
import { resolveOptions } from "../../model/options/resolve.js";
import { callError, loggedFields, statesAnswer, unwrap } from "./calls.js";
import type { ExportRow, Format, FormatReader, JsonObject } from "./format.js";
import { objectsOf, textOf } from "./json.js";
import { logprobReader, YES_NO_WORDS } from "./logprobs.js";
import { isAnswerMapped } from "./roles.js";
import { type Reply, replyOf } from "./tokens.js";

/** Chat completions with logprobs: whole, streamed, or in the output of the Batch API. */
export const chat: Format = {
  name: "chat",
  recognises: (call) =>
    !statesAnswer(call) && (unwrap(call, isCompletion) !== undefined || isBatchLine(call)),
  open: (context) =>
    isAnswerMapped(context)
      ? { read: (call) => [{ ...callFields(call), answer: null }] }
      : new ChatReader(context.options),
};

function isCompletion({ object, choices, output }: JsonObject): boolean {
  if (object === "response") return Array.isArray(output);
  if (object === "chat.completion" || object === "chat.completion.chunk") return true;
  return objectsOf(choices).some((choice) => "logprobs" in choice || "finish_reason" in choice);
}

function isBatchLine(call: JsonObject): boolean {
  return "custom_id" in call && "response" in call && "error" in call;
}

function callFields(call: JsonObject): ExportRow {
  const response = unwrap(call, isCompletion);
  const row = loggedFields(call);
  if (response === undefined) return { ...row, error: callError(call) };
  row.version = textOf(response.model) ?? call.version;
  row.time ??= response.created ?? response.created_at;
  return row;
}

function isChunk({ object, choices }: JsonObject): boolean {
  return object === "chat.completion.chunk" || objectsOf(choices).some((one) => "delta" in one);
}

type AnswerReader = (reply: Reply) => ExportRow;

class ChatReader implements FormatReader {
  private readonly readers = new Map<string | undefined, AnswerReader>();
  private readonly streams = new Map<unknown, { row: ExportRow; reply: Reply }>();
  private answered = false;
  private unreadable: string | undefined;

  constructor(private readonly options: object) {}

  read(call: JsonObject): ExportRow[] {
    const response = unwrap(call, isCompletion);
    const row = callFields(call);
    if (response === undefined) return [row];
    const reply = replyOf(response);
    if (!isChunk(response)) return [this.answer(row, reply)];

    const stream = this.streams.get(response.id);
    if (stream) append(stream.reply, reply);
    // Azure opens a stream with a chunk that has neither id nor choices.
    else if (objectsOf(response.choices).length > 0) this.streams.set(response.id, { row, reply });
    return [];
  }

  end(): ExportRow[] {
    const rows = [...this.streams.values()].map(({ row, reply }) => this.answer(row, reply));
    if (this.answered || this.unreadable === undefined) return rows;
    throw new InputError(
      `No completion here gives a usable answer: ${this.unreadable}.`,
      "Ask the model with `logprobs: true` and `top_logprobs: 20`. If it answers other than yes or no, name the answers with --options or --levels.",
    );
  }

  private answer(row: ExportRow, reply: Reply): ExportRow {
    const check = textOf(row.check);
    const read = this.readers.get(check) ?? answerReader(this.options, check);
    this.readers.set(check, read);
    const answer = read(reply);
    this.answered ||= answer.error === undefined;
    this.unreadable ??= answer.error;
    return { ...row, ...answer };
  }
}

function append(reply: Reply, more: Reply): void {
  reply.text += more.text;
  reply.positions.push(...more.positions);
  reply.refused ||= more.refused;
}

function answerReader(given: object, named: string | undefined): AnswerReader {
  const set = resolveOptions(readOptions, given).set.find(({ key }) => key === "check");
  const check = set?.value ?? named ?? "default";
  const { levels, options } = resolveOptions(readOptions, given, check);
  const classes = levels ?? options;
  const read = logprobReader(classes?.map((name) => [name]) ?? YES_NO_WORDS);
  return (reply) => {
    const found = read(reply);
    if (typeof found === "string") return { error: found };
    const { probabilities, coverage, absent } = found;
    const flags = { coverage, option_absent: absent.length > 0 };
    if (classes === undefined) return { ...flags, probability: probabilities[1] };
    const entries = classes.map((name, index) => [name, probabilities[index]] as const);
    return { ...flags, probabilities: Object.fromEntries(entries) };
  };
}
