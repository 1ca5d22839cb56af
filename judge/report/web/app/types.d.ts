// The schemas of docs/openapi.json, as far as the pages read them, and what a page is.
import type {Child} from '../report/dom.js';
import type {Result, Test, Verdict} from '../report/types.js';

export interface Visit {
  me: Me;
  /** An instructor or an assistant. */
  staff: boolean;
  /** What follows the page's name in the address: the 7 of #/submissions/7. */
  subject: string;
  query: URLSearchParams;
  /** Aborted when the reader leaves the page. */
  signal: AbortSignal;
}
/** `shown` is called once the body is in the page. */
export interface View { title: string; beside?: Child; body: Child; shown?: () => unknown }
export interface Upload { filename: string; body: Blob }
export type Page = (visit: Visit) => Promise<View>;

export interface List<Item> { items: Item[]; next?: string | null }

export interface Me { name: string; full_name: string; role: string; max_upload_bytes: number }
export interface User { name: string; role: string; full_name: string; section: string; team: string; tokens: number; locked: boolean }
export interface Login { name: string; full_name: string; token: string }

export interface Deadline { assignment: string; opens: string | null; due: string | null; points: number | null }
export interface Problem {
  name: string;
  title: string;
  version: string;
  open: boolean;
  full_handout: boolean;
  loaded_at: string;
  deadlines: Deadline[];
  best_score: number | null;
  solved: boolean;
}
export interface Sample { name: string; input: string; answer: string; interaction?: string }

export interface ProblemDetail extends Problem {
  statement_html: string;
  statement_file: string | null;
  interactive: boolean;
  time_limit_ms: number | null;
  memory_limit_kib: number;
  languages: { id: string; name: string }[];
  samples: Sample[];
  practice: { samples: boolean; own_input: boolean; example: string };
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
export interface Scoreboard extends List<Standing> {
  contest: Contest;
  frozen: boolean;
  problems: string[];
  total: number;
  own: Standing | null;
}

export interface Rejudge {
  id: number;
  problem: string;
  status: 'running' | 'ready' | 'applied' | 'discarded';
  created_at: string;
  total: number;
  done: number;
  changed: number;
}
export interface Outcome { verdict: Verdict; score: number | null; max_score?: number | null }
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
  total: number;
  pairs: Pair[];
  skipped: { user: string; file: string; reason: string }[];
}

export interface Course {
  text: string | null;
  settings: Record<string, unknown> | null;
  revision: string;
  assignments: {
    name: string;
    problem: string;
    opens: string | null;
    due: string | null;
    points: number | null;
    max_attempts: number | null;
    written_points: number;
  }[];
  teams: string[];
  warnings: string[];
}
export interface Grades { columns: string[]; rows: string[][]; assignments: string[]; unjudged: number }
export interface CourseChange { made_at: string; made_by: string; student: string | null; text: string }

export interface RosterPlan {
  added: Login[];
  existing: number;
  changes: { student: string; field: string; before: string; after: string }[];
  absent: string[];
  csv: string;
  teams: string[];
  warnings: string[];
}

export interface OwnGrade {
  name: string;
  problem: string;
  grade: number | null;
  raw: number | null;
  penalty: number | null;
  written: number | null;
  out_of: number | null;
  written_points: number;
  submission: number | null;
  hand_graded: number | null;
  due: string | null;
  extended: boolean;
  late_rule: string | null;
  late_days: number | null;
  attempt: 'last' | 'best';
  attempts: number;
  max_attempts: number | null;
  attempts_left: number | null;
  required_files: string[];
  missing_files: string[];
  partners: string[];
  overridden: boolean;
  why: string[];
}

export interface OwnGrades {
  has_course: boolean;
  late_days: { budget: number; left: number | null } | null;
  assignments: OwnGrade[];
}

export interface GradingProgress { assignment: string; graded: number; ungraded: number; unjudged: number; released: boolean }
export interface LineComment { file: string; line: number; text: string }

export interface HandGrade {
  assignment: string;
  rubric: { name: string; points: number }[];
  released: boolean;
  points: Record<string, number>;
  total: number | null;
  comment: string;
  comments: LineComment[];
  counted_on: number | null;
  graded_by: string | null;
  graded_at: string | null;
}
