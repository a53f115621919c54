import { channel } from "node:diagnostics_channel";

/** How far a long piece of work has come. */
export interface Progress {
  /** Such as "Reading rows". */
  task: string;
  done: number;
  /** Null where it is not known in advance. */
  total: number | null;
}

/** A diagnostics channel, so that work can be watched without a callback through every layer. */
export const progressChannel = channel("calibrant:progress");

/** Cheap enough to call for every batch or group; it does nothing unless someone listens. */
export function reportProgress(task: string, done: number, total: number | null = null): void {
  if (progressChannel.hasSubscribers) progressChannel.publish({ task, done, total });
}
