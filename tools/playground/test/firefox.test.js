// The suites whose results depend most on the browser.
import { runIn } from "./run.js";
import { completing } from "./suites/completing.js";
import { editing } from "./suites/editing.js";
import { faults } from "./suites/faults.js";
import { following } from "./suites/following.js";
import { language } from "./suites/language.js";
import { list } from "./suites/list.js";
import { oldLinks } from "./suites/old-links.js";
import { returning } from "./suites/returning.js";
import { screens } from "./suites/screens.js";
import { touch } from "./suites/touch.js";

runIn("Firefox", [faults, oldLinks, editing, completing, language, list, returning, following, screens, touch]);
