import { expect, test } from "vitest";
import { piecePicture, plainPiece, type Theme } from "../src/art";

const withoutColour = (picture: string) => decodeURIComponent(picture).replace(/#[0-9a-f]{3,8}\b/g, "");

test.each<Theme>([
  { game: "match3" },
  { game: "blast" },
  { game: "link" },
  { game: "merge" },
  { game: "merge", preset: "town" },
  { game: "merge", preset: "drop" },
])("all 255 kinds of %o differ in more than colour", (theme) => {
  const shapes = Array.from({ length: 255 }, (_, index) => withoutColour(piecePicture(theme, plainPiece(index + 1))));
  expect(new Set(shapes).size).toBe(255);
});

test("the name of a level's own element puts no markup into its picture", () => {
  const tags = (element: string) =>
    decodeURIComponent(piecePicture({ game: "match3" }, plainPiece(0, { element }))).match(/<\/?\w*/g);
  for (const name of ["<script>", "&", "constructor"]) expect(tags(name)).toEqual(tags("wasp"));
});
