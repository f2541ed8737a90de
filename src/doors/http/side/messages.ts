// What the server and a side process send each other.
import type { Reporter } from "../../../engine/workspace/reporter.js";

export interface Question {
  id: number;
  url: string;
  method: string;
  headers: [string, string][];
  body?: ArrayBuffer;
}

export interface Answer {
  id: number;
  status: number;
  headers: [string, string][];
  body: ArrayBuffer;
}

export interface Report {
  level: Exclude<keyof Reporter, "progress" | "confirm">;
  text: string;
}
