/** What a game would write by hand: each run of three or more. Unlike `findMatches`, it joins none and names no shape. */
export function findRuns(board) {
  const rows = board.length;
  const cols = board[0].length;
  const runs = [];
  for (let row = 0; row < rows; row++) {
    for (let start = 0, end = 1; start < cols; start = end++) {
      const kind = board[row][start];
      while (end < cols && board[row][end] === kind) end++;
      if (kind === 0 || end - start < 3) continue;
      const cells = [];
      for (let col = start; col < end; col++) cells.push([row, col]);
      runs.push({ kind, cells });
    }
  }
  for (let col = 0; col < cols; col++) {
    for (let start = 0, end = 1; start < rows; start = end++) {
      const kind = board[start][col];
      while (end < rows && board[end][col] === kind) end++;
      if (kind === 0 || end - start < 3) continue;
      const cells = [];
      for (let row = start; row < end; row++) cells.push([row, col]);
      runs.push({ kind, cells });
    }
  }
  return runs;
}
