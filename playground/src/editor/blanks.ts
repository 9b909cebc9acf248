// What a new level starts as.

export const BLANKS = {
  match3: `{
  "game": "match3",
  "name": "My level",
  "rows": 8,
  "cols": 8,
  "kinds": 5,
  "end": {"moves": 20},
  "goals": [{"collect": 1, "count": 40}]
}
`,
  link: `{
  "game": "link",
  "name": "My level",
  "rows": 8,
  "cols": 10,
  "kinds": 16,
  "reshuffles": 0
}
`,
};
