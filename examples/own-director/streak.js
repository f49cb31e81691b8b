// Steps up after a win and down after a loss, and takes longer steps during a streak.

/** @param {{game: string, seed: number, settings: {target?: number, step?: number}}} context */
export default function streak({ settings }) {
  const { target = 0.7, step = 0.08 } = settings;
  let difficulty = 0.3;
  let run = 0;
  return {
    decide() {
      const reason = run === 0 ? "Everyone starts here." : `You have ${run > 0 ? "won" : "lost"} ${Math.abs(run)} in a row.`;
      return { difficulty, reason, evidence: { run } };
    },

    /** @param {{won: boolean, margin: number, difficulty: number}} round */
    observe({ won }) {
      run = won ? Math.max(run, 0) + 1 : Math.min(run, 0) - 1;
      const change = step * Math.min(Math.abs(run), 3) * (won - target);
      difficulty = Math.min(1, Math.max(0, difficulty + change));
    },
  };
}
