// The preview's frame. It has the game's own stylesheets, which would not suit the editor's page.

import { guardAgainstDoubleTaps } from "../../../web/page/view/taps.js";
import { Book } from "./book.js";

guardAgainstDoubleTaps();
frameElement?.dispatchEvent(new CustomEvent("ready", { detail: new Book() }));
