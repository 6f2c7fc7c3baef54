import { runIn } from "./run.js";
import { completing } from "./suites/completing.js";
import { controls } from "./suites/controls.js";
import { editing } from "./suites/editing.js";
import { faults } from "./suites/faults.js";
import { field } from "./suites/field.js";
import { following } from "./suites/following.js";
import { keeping } from "./suites/keeping.js";
import { language } from "./suites/language.js";
import { list } from "./suites/list.js";
import { oldLinks } from "./suites/old-links.js";
import { programs } from "./suites/programs.js";
import { returning } from "./suites/returning.js";
import { screens } from "./suites/screens.js";
import { touch } from "./suites/touch.js";

runIn("Chromium", [
    programs,
    faults,
    oldLinks,
    editing,
    completing,
    controls,
    field,
    language,
    keeping,
    list,
    returning,
    following,
    screens,
    touch,
]);
