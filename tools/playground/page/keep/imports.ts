// Finds the files that a pattern file imports.
import presets from "page:presets";
import { fileOf, type Files } from "../pattern";
import type { Library } from "./library";

export interface Import {
    path: string;
    text: string;
    source: "its own" | "yours" | "gallery";
}

export type Finder = (path: string) => Import | undefined;

/** The list and the gallery have no folders. */
export const lastPart = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export const inGallery: Finder = (path) => {
    const preset = presets.find((preset) => fileOf(preset) === lastPart(path).toLowerCase());
    return preset && { path, text: preset.text, source: "gallery" };
};

/** The files that came with a pattern are first, so that a link plays the same for everyone. */
export function finderOf(own: Files, library: Library): Finder {
    return (path) => {
        if (Object.hasOwn(own, path)) return { path, text: own[path]!, source: "its own" };
        const kept = library.named(lastPart(path));
        return kept ? { path, text: kept.text, source: "yours" } : inGallery(path);
    };
}

export function importable(own: Files, library: Library): string[] {
    const files = [...Object.keys(own), ...[...library.all, ...presets].map(fileOf)];
    return [...new Set(files)].filter((file) => file.endsWith(".salvo"));
}
