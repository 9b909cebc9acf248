import {
  _decorator,
  Game as App,
  game as app,
  Component,
  type EventTouch,
  Label,
  Node,
  sys,
  UITransform,
  Vec3,
} from "cc";
import { type Cell, type Engine, type Game, type Level, StepPlayer, type Update, type View } from "gridrules/core";
import { BoardView } from "./BoardView";
import { loadEngine } from "./loadEngine";

const { ccclass, property, requireComponent } = _decorator;

const LEVEL: Level = { game: "match3", rows: 8, cols: 8, goals: [{ collect: 1, count: 30 }], end: { moves: 20 } };
const CELL_SIZE = 72;
const IDLE_SECONDS = 5;
const SAVE = "match3";

/** Match-3 with drag to swap, a hint for an idle player, a revive, and resuming where the player left off. */
@ccclass("Match3")
@requireComponent(UITransform)
export class Match3 extends Component {
  @property(Label)
  status: Label | null = null;

  /** Shown while a grant can bring the game back. Have its click call `revive`. */
  @property(Node)
  reviveButton: Node | null = null;

  private engine: Engine | undefined;
  private game: Game | undefined;
  private board!: BoardView;
  private player!: StepPlayer;
  private held: Cell | undefined;
  private idle = 0;
  /** The engine's clock counts whole milliseconds; the rest waits for the next frame. */
  private owedMs = 0;

  onLoad(): void {
    this.board = new BoardView(this.node, CELL_SIZE, (view) => this.showStatus(view));
    this.player = new StepPlayer(this.board);
  }

  async start(): Promise<void> {
    this.engine = await loadEngine();
    if (!this.isValid) return;
    this.open(this.resume(this.engine) ?? this.engine.newGame(LEVEL, { seed: Date.now() }));
    this.node.on(Node.EventType.TOUCH_START, this.grab, this);
    this.node.on(Node.EventType.TOUCH_MOVE, this.drag, this);
    app.on(App.EVENT_HIDE, this.store, this);
  }

  update(seconds: number): void {
    if (!this.game) return;
    this.owedMs += seconds * 1000;
    this.player.play(this.game.tick(Math.floor(this.owedMs)));
    this.owedMs %= 1;
    const wasIdle = this.idle >= IDLE_SECONDS;
    this.idle = this.player.busy ? 0 : this.idle + seconds;
    // Once for each pause, since the save counts hints.
    if (!wasIdle && this.idle >= IDLE_SECONDS && !this.game.view().outcome) this.board.pulse(this.game.hint().cells);
  }

  onDestroy(): void {
    app.off(App.EVENT_HIDE, this.store, this);
    this.player.cancel();
    this.store();
    this.game?.close();
  }

  /** Call this when the advert has been watched. */
  revive(): void {
    this.act((game) => game.help({ grant: { moves: 5 } }));
  }

  restart(): void {
    if (this.engine) this.open(this.engine.newGame(LEVEL, { seed: Date.now() }));
  }

  private resume(engine: Engine): Game | undefined {
    const save = sys.localStorage.getItem(SAVE);
    try {
      return save ? engine.loadGame(JSON.parse(save)) : undefined;
    } catch (damage) {
      console.warn("starting anew", damage);
      return undefined;
    }
  }

  private open(game: Game): void {
    this.player.cancel();
    this.game?.close();
    this.game = game;
    const view = game.view();
    this.getComponent(UITransform)?.setContentSize(
      (view.board[0]?.length ?? 0) * CELL_SIZE,
      view.board.length * CELL_SIZE,
    );
    this.board.draw(view);
  }

  private store(): void {
    const outcome = this.game?.view().outcome;
    if (outcome && !outcome.revivable) sys.localStorage.removeItem(SAVE);
    else if (this.game) sys.localStorage.setItem(SAVE, JSON.stringify(this.game.save()));
  }

  private cellOf(touch: EventTouch): Cell | undefined {
    const { x, y } = touch.getUILocation();
    const point = this.getComponent(UITransform)?.convertToNodeSpaceAR(new Vec3(x, y, 0));
    return point && this.board.cellAt(point);
  }

  private grab(touch: EventTouch): void {
    this.player.skip();
    this.held = this.cellOf(touch);
  }

  private drag(touch: EventTouch): void {
    const [from, to] = [this.held, this.cellOf(touch)];
    if (!from || !to || `${from}` === `${to}`) return;
    this.held = undefined;
    if (!this.act((game) => game.play(`${from}-${to}`))) this.board.pulse([from, to]);
  }

  /** Whether the rules allowed it. */
  private act(action: (game: Game) => Update): boolean {
    if (!this.game) return false;
    try {
      this.player.play(action(this.game));
    } catch (refusal) {
      // Not `instanceof`: the bundle of the plain build has its own copy of the class.
      const { kind } = refusal as { kind?: string };
      if (kind === "illegal_move" || kind === "game_over") return false;
      throw refusal;
    }
    this.store();
    return true;
  }

  private showStatus({ score, goals, moves_left, outcome }: View): void {
    const state = outcome ? outcome.result : `${goals[0]?.left ?? 0} to collect in ${moves_left} moves`;
    if (this.status) this.status.string = `${score} points, ${state}`;
    if (this.reviveButton) this.reviveButton.active = outcome?.revivable ?? false;
  }
}
