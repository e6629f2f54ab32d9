// Each game's screen. A module gives the chat page and the console everything that they show of
// the game: title, tally, card, staffCard, reminder, howToSettle, settleButton and settleDialog.
// It may add `events`, its own words for a button press.
import * as division from "./division.js";
import * as issues from "./issues.js";
import * as travel from "./travel.js";

const SCREENS = { division, issues, travel };

export const screenOf = (panel) => SCREENS[panel.game];
