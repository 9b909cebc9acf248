// The frame of every page, and the choice of page by the address.

import { Languages } from "lucide-preact";
import { piecePicture, plainPiece } from "../art";
import { CampaignPage } from "../campaign/CampaignPage";
import { EditorPage } from "../editor/EditorPage";
import { TrialPage } from "../editor/TrialPage";
import { toggleLanguage, words } from "../i18n";
import { CataloguePage } from "../play/CataloguePage";
import { ReplayPage } from "../replay/ReplayPage";
import { StorageWarning } from "../storage/StorageWarning";
import { StoredPage } from "../storage/StoredPage";
import { catalogue } from "./catalogue";
import { Notice } from "./controls";
import { HomePage } from "./HomePage";
import { type Route, route } from "./route";

const LOGO = [1, 3, 4, 2].map((kind) => piecePicture({ game: "match3" }, plainPiece(kind)));

function Page({ parts: [page, first, second], query }: Route) {
  const seed = query.get("seed") ?? undefined;
  if (page === undefined) return <HomePage />;
  if (page === "stored") return <StoredPage />;
  if (page === "editor" && first === "levels") return <CampaignPage />;
  if (page === "editor") return first === "play" ? <TrialPage id={second} /> : <EditorPage />;
  if (page === "replay") return <ReplayPage text={first ?? ""} isPlaying={second === "play"} seed={seed} />;
  const entry = catalogue.find(({ game }) => page === "play" && game === first);
  const variant = entry?.variants.find(({ id }) => second === undefined || id === second);
  if (entry && variant) return <CataloguePage entry={entry} variant={variant} seed={seed} />;
  return <Notice title={words().site.notFound}>{words().site.notFoundHelp}</Notice>;
}

export function App() {
  const { site } = words();
  const [page] = route.value.parts;
  return (
    <>
      <header>
        <a class="logo" href="#/">
          <span>
            {LOGO.map((src) => (
              <img key={src} alt="" src={src} />
            ))}
          </span>
          gridrules
        </a>
        <nav>
          <a href="#/" aria-current={page === undefined && "page"}>
            {site.games}
          </a>
          <a href="#/editor" aria-current={page === "editor" && "page"}>
            {site.editor}
          </a>
          <button type="button" onClick={toggleLanguage}>
            <Languages aria-hidden="true" />
            {site.otherLanguage}
          </button>
        </nav>
      </header>
      <Page key={route.value.hash} {...route.value} />
      <StorageWarning />
    </>
  );
}
