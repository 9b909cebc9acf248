// 2048 as a WeChat mini-game with no game engine. Swipe to slide; tap after the end to start again.

import { type Engine, type Game, load } from "gridrules/core";

const SAVE = "2048";
const canvas = wx.createCanvas();
const pen = canvas.getContext("2d");

function draw(game: Game): void {
  const { pieces, score, outcome } = game.view();
  const size = canvas.width / 4;
  Object.assign(pen, { font: "28px sans-serif", textAlign: "center", textBaseline: "middle", fillStyle: "#234" });
  pen.fillRect(0, 0, canvas.width, canvas.height);
  for (const { cell, kind } of pieces) {
    const [x, y] = [cell[1] * size, (cell[0] + 2) * size];
    pen.fillStyle = `hsl(${Math.log2(kind) * 30}, 60%, 40%)`;
    pen.fillRect(x + 4, y + 4, size - 8, size - 8);
    pen.fillStyle = "#fff";
    pen.fillText(`${kind}`, x + size / 2, y + size / 2);
  }
  pen.fillText(outcome ? `${score}, game over` : `${score}`, canvas.width / 2, size * 1.5);
}

function start(engine: Engine): void {
  const deal = () => engine.newGame("2048", { seed: Date.now() });
  let game: Game;
  try {
    game = engine.loadGame(JSON.parse(wx.getStorageSync(SAVE)));
  } catch {
    // There is no save yet, or it is damaged.
    game = deal();
  }
  let from: WechatMinigame.Touch | undefined;
  wx.onTouchStart(({ changedTouches }) => {
    from = changedTouches[0];
  });
  wx.onTouchEnd(({ changedTouches: [to] }) => {
    if (!from || !to) return;
    const [across, down] = [to.clientX - from.clientX, to.clientY - from.clientY];
    const move = Math.abs(across) > Math.abs(down) ? (across > 0 ? "right" : "left") : down > 0 ? "down" : "up";
    if (game.view().outcome) {
      game.close();
      game = deal();
    } else if (Math.hypot(across, down) > 20 && game.moves().includes(move)) {
      game.play(move);
    }
    draw(game);
  });
  wx.onHide(() => wx.setStorageSync(SAVE, JSON.stringify(game.save())));
  draw(game);
}

// A string is a path in the package here, and goes to WXWebAssembly.
load({ wasm: "gridrules.wasm" }).then(start);
