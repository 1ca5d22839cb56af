// The schemas of docs/openapi.json, as far as the pages read them, and what a page is.
import type {Child} from '../report/dom.js';
import type {Result, Test, Verdict} from '../report/types.js';

export interface Visit {
  me: Me;
  /** What follows the page's name in the address: the 7 of #/submissions/7. */
  subject: string;
  query: URLSearchParams;
  /** Aborted when the reader leaves the page. */
  signal: AbortSignal;
}
export interface View { title: string; beside?: Child; body: Child }
export type Page = (visit: Visit) => Promise<View>;

export interface List<Item> { items: Item[]; next?: string | null }

export interface Me { name: string; role: 'student' | 'instructor' | 'worker'; max_upload_bytes: number }
export interface User { name: string; role: string; full_name: string; section: string; tokens: number }
export interface Login { name: string; full_name: string; token: string }

export interface Deadline { assignment: string; due: string | null; points: number | null }
export interface Problem {
  name: string;
  title: string;
  version: string;
  open: boolean;
  loaded_at: string;
  deadlines: Deadline[];
  best_score: number | null;
  solved: boolean;
}
export interface ProblemDetail extends Problem {
  statement_html: string;
  statement_file: string | null;
  interactive: boolean;
  time_limit_ms: number | null;
  memory_limit_kib: number;
  languages: { id: string; name: string }[];
  samples: { name: string; input: string; answer: string }[];
  attachments: string[];
}

export interface Submission {
  id: number;
  user: string;
  problem: string;
  filename: string;
  submitted_at: string;
  status: 'queued' | 'running' | 'done';
  language: string;
  verdict: Verdict | null;
  score: number | null;
  max_score: number | null;
  pack_version: string | null;
}
export interface Progress { stage: string; ahead: number; total: number; tests: Test[] }
export interface SubmissionDetail extends Submission {
  revision: string;
  progress: Progress | null;
  result: Result | null;
}
export interface SourceFile { name: string; size: number; text: string | null }

export interface Contest {
  scoreboard: 'score' | 'icpc' | 'off';
  anonymous: boolean;
  start: string | null;
  freeze: string | null;
  end: string | null;
  penalty_minutes: number;
}
export interface Cell { score: number | null; solved: boolean; tries: number; minutes: number | null; pending: number }
export interface Standing {
  rank: number;
  user: string | null;
  own: boolean;
  score: number;
  solved: number;
  penalty: number;
  cells: Cell[];
}
export interface Scoreboard extends List<Standing> { contest: Contest; frozen: boolean; problems: string[] }

export interface Rejudge {
  id: number;
  problem: string;
  status: 'running' | 'ready' | 'applied' | 'discarded';
  created_at: string;
  total: number;
  done: number;
  changed: number;
}
export interface Outcome { verdict: Verdict; score: number | null }
export interface Change { submission: number; user: string; before: Outcome; after: Outcome }

export interface Span { file: string; first_line: number; last_line: number }
export interface Pair {
  a: { user: string; submission: number };
  b: { user: string; submission: number };
  similarity: number;
  matches: { a: Span; b: Span }[];
}
export interface Similarity {
  compared: number;
  pairs: Pair[];
  skipped: { user: string; file: string; reason: string }[];
}

export interface Course {
  text: string | null;
  assignments: { name: string; problem: string; due: string | null; points: number | null }[];
  teams: string[];
  warnings: string[];
}
export interface Grades { columns: string[]; rows: string[][]; unjudged: number }
