// Reads a pattern in any of the three languages.
import { SalvoError, type Resource, type Salvo } from "salvo";
import type { Finder } from "../keep/imports";
import { languageOf, longestText, type Pattern } from "../pattern";
import { BulletmlShow } from "./bulletml";
import { ScriptShow } from "./script";
import type { Show } from "./show";
import { WeaponShow } from "./weapon";

const shows = { salvo: ScriptShow, json: WeaponShow, xml: BulletmlShow };

/** Gives a show at tick 0, or the library's words for the mistake. */
export function startShow(salvo: Salvo, pattern: Pattern, finder: Finder): Show | string {
    if (pattern.text.length > longestText)
        return `the text is past the limit of ${longestText.toLocaleString("en")} characters`;
    const owned: Resource[] = [];
    try {
        return new shows[languageOf(pattern.text)](salvo, owned, pattern, finder);
    } catch (error) {
        for (const resource of owned) resource.dispose();
        if (error instanceof SalvoError) return error.message;
        throw error;
    }
}
