import "./styles/base.css";
import "./styles/board.css";
import "./styles/home.css";
import "./styles/play.css";
import "./styles/play-narrow.css";
import "./styles/editor.css";
import "./styles/campaign.css";
import "./styles/sheet.css";
import "./styles/playtest.css";
import "./styles/stored.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { openLastLevel } from "./campaign/library";
import { words } from "./i18n";
import { App } from "./site/App";
import { releaseFocusAfterClicks } from "./site/pointer-focus";
import { migrateStorage } from "./storage/migrate";

migrateStorage();
openLastLevel();
releaseFocusAfterClicks();

effect(() => {
  document.title = words().site.title;
});

document.body.replaceChildren();
render(<App />, document.body);
