// The result JSON, and what the player asks of a replay.

export type Verdict = 'AC' | 'WA' | 'TLE' | 'MLE' | 'OLE' | 'RTE' | 'CE' | 'RV' | 'JE';

export interface Flag { rule: string; message: string; file?: string; line?: number; test?: string }
export interface Difference { line: number; expected: string; got: string }

export interface MouseScene {
  kind: 'mouse';
  rows: number;
  cols: number;
  start: [number, number];
  cheese: [number, number][];
  /** One string a row, one hex digit a cell: N=1 E=2 S=4 W=8. */
  walls: string[];
  reachable?: number;
  /** The cell that shows a FOUND or a NONE to be wrong. */
  fault?: { reason: string; cell: [number, number] };
}
export interface RiverScene {
  kind: 'river';
  foxes: number;
  hens: number;
  seats: number;
  /** How many solutions the oracle read. A fault is in the last of them. */
  answers?: number;
  fault?: { reason: string; step: number; state: [number, number, number]; unsafe?: 'left' | 'right' };
}
export interface TilesScene {
  kind: 'tiles';
  /** How many answers the oracle accepted. A fault is in the next, after this many of its moves. */
  answers?: number;
  fault?: { reason: string; moves: number };
}
export type Grid = (string | (string | number)[])[];
export interface Frame {
  heard: number;
  grid?: Grid | null;
  colors?: Record<string, string> | null;
  marks?: [number, number][] | null;
  caption?: string | null;
  counters?: Record<string, string | number> | null;
}
export interface FramesScene { kind: 'frames'; omitted: number; frames: Frame[]; fault?: undefined }
/** A stored result may lack the optional fields of a built-in oracle's scene. */
export type Scene = MouseScene | RiverScene | TilesScene | FramesScene;

export interface Test {
  name: string;
  verdict: Verdict;
  reason: string;
  message: string;
  cpu_ms: number;
  wall_ms: number;
  memory_kib: number;
  secret: boolean;
  hint?: string;
  marks?: number;
  score?: number;
  dialogue?: string[];
  dialogue_omitted?: number;
  scene?: Scene;
  drawing?: string;
  input?: string;
  output?: string;
  team_images?: string[];
  judge_images?: string[];
  stderr?: string;
  judge_message?: string;
  difference?: Difference;
}

export interface Group {
  name: string;
  path: string;
  verdict: Verdict;
  score: number;
  max_score: number | null;
  passed: number;
  total: number;
}

export interface Result {
  problem: string;
  language: string;
  verdict: Verdict;
  reason: string;
  message: string;
  score: number | null;
  max_score: number | null;
  time_limit_ms: number;
  memory_limit_kib: number;
  failed_test?: string;
  weakest_test?: string;
  hint?: string;
  compiler_output?: string;
  notes: string[];
  flags: Flag[];
  groups: Group[];
  tests: Test[];
}

/** A moment of a replay. The first is how things stand before the submission acts. */
export interface Step {
  /** The first and last lines of the dialogue that it shows. Neither decreases from step to step. */
  from: number;
  to: number;
  /** If it shows only part of its one line: where that begins and ends. */
  part?: [number, number];
}

export interface Story { caption: string; counters: [string, string][] }

export interface Replay {
  element: HTMLElement;
  steps: Step[];
  /** Steps a second, at speed 1. */
  pace: number;
  /** Where each solution or board starts. */
  chapters: { label: string; step: number }[];
  tell(step: number): Story;
  /** Shows `phase`, above 0 and at most 1, of the way from the step before to `step`. */
  draw(step: number, phase: number): void;
  /** Called before the first `draw`, and when the width or the colours have changed. */
  fit?(width: number): void;
}
