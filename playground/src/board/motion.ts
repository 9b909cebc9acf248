// Every element is put in its final state first, and only then animated toward it. To skip is therefore to finish.

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export interface Timing {
  duration: number;
  delay?: number;
  easing?: string;
  /** The next step does not wait for it. */
  lingers?: boolean;
  /** It moves nothing, so it also plays under reduced motion. */
  still?: boolean;
}

export class Motion {
  isHurried = false;
  private awaited: Animation[] = [];
  private readonly running = new Set<Animation>();

  run(element: Element, frames: Keyframe[], { lingers, still, ...timing }: Timing): Animation | undefined {
    if (this.isHurried || (reducedMotion.matches && !still)) return undefined;
    const animation = element.animate(frames, { easing: "ease-out", ...timing, fill: "backwards" });
    if (!lingers) this.awaited.push(animation);
    if (!still) {
      this.running.add(animation);
      animation.addEventListener("finish", () => this.running.delete(animation));
    }
    return animation;
  }

  /** Animates an element, and then takes it off the page. */
  last(element: HTMLElement | SVGElement, frames: Keyframe[], timing: Timing): void {
    const animation = this.run(element, frames, timing);
    if (!animation) {
      element.remove();
      return;
    }
    animation.effect?.updateTiming({ fill: "both" });
    animation.addEventListener("finish", () => element.remove());
  }

  /** Waits for what has been started since the last call. */
  async settled(): Promise<void> {
    await Promise.allSettled(this.awaited.splice(0).map((animation) => animation.finished));
  }

  finish(): void {
    for (const animation of [...this.running, ...this.awaited]) animation.finish();
    this.running.clear();
  }
}
