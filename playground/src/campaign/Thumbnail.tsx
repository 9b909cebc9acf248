import { FileQuestion } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { LevelText } from "../editor/level";
import { thumbnailOf } from "./picture";

/** A folder may have hundreds, so each is drawn only once it comes near the screen. */
export function Thumbnail({ level }: { level: LevelText | undefined }) {
  const frame = useRef<HTMLSpanElement>(null);
  const [isSeen, setSeen] = useState(false);
  useLayoutEffect(() => {
    const observer = new IntersectionObserver(
      (sights) => sights.some((sight) => sight.isIntersecting) && setSeen(true),
      { rootMargin: "100%" },
    );
    if (frame.current && !isSeen) observer.observe(frame.current);
    return () => observer.disconnect();
  }, [isSeen]);
  const picture = isSeen ? thumbnailOf(level) : undefined;
  return (
    <span class="level-picture" ref={frame}>
      {picture && <img alt="" src={picture} draggable={false} />}
      {isSeen && !picture && <FileQuestion aria-hidden="true" />}
    </span>
  );
}
