import { FileQuestion } from "lucide-preact";
import type { LevelText } from "../editor/level";
import { thumbnailOf } from "./picture";

export function Thumbnail({ level }: { level: LevelText | undefined }) {
  const picture = thumbnailOf(level);
  return (
    <span class="thumbnail">
      {picture ? <img alt="" src={picture} draggable={false} /> : <FileQuestion aria-hidden="true" />}
    </span>
  );
}
