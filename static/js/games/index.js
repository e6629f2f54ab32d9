// Each game's screen. A module gives the chat page and the console everything that they show of
// the game: title, tally, card, staffCard, reminder, howToSettle, settleButton and settleDialog.
import * as division from "./division.js";
import * as issues from "./issues.js";

const SCREENS = { division, issues };

export const screenOf = (panel) => SCREENS[panel.game];
