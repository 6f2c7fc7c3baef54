// The suites whose results depend most on the browser.
import { runIn } from "./run.js";
import { editing } from "./suites/editing.js";
import { faults } from "./suites/faults.js";
import { oldLinks } from "./suites/old-links.js";
import { touch } from "./suites/touch.js";

runIn("Firefox", [faults, oldLinks, editing, touch]);
