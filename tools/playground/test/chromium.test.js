import { runIn } from "./run.js";
import { controls } from "./suites/controls.js";
import { editing } from "./suites/editing.js";
import { faults } from "./suites/faults.js";
import { field } from "./suites/field.js";
import { keeping } from "./suites/keeping.js";
import { oldLinks } from "./suites/old-links.js";
import { programs } from "./suites/programs.js";
import { touch } from "./suites/touch.js";

runIn("Chromium", [programs, faults, oldLinks, editing, controls, field, keeping, touch]);
