// A weapon, as the library writes it in JSON.

export type Json = number | string | null | Json[] | { [key: string]: Json };
export type Weapon = Record<string, Json>;

const isBranch = (value: Json | undefined): value is Record<string, Json> =>
    typeof value === "object" && value !== null;

/** The value at a path such as "motion.accel.1". */
export function get(weapon: Weapon, path: string): Json | undefined {
    return path.split(".").reduce<Json | undefined>((value, key) => (isBranch(value) ? value[key] : undefined), weapon);
}

/** A copy with one value changed. The library gives defaults to whatever else a new branch lacks. */
export function set(weapon: Weapon, path: string, value: Json): Weapon {
    const copy = structuredClone(weapon);
    const keys = path.split(".");
    const leaf = keys.pop() ?? "";
    let branch = copy;
    for (const key of keys) branch = (branch[key] ??= key === "accel" ? [0, 0] : {}) as Weapon;
    branch[leaf] = value;
    return copy;
}

/** "Single", "Fan", "Ring", "Spiral" or "Crown". */
export function shapeOf(weapon: Weapon): string {
    const pattern = get(weapon, "fire.pattern");
    return isBranch(pattern) ? Object.keys(pattern).join() : "Single";
}

/** JSON with a line for each field of the Fire and the Motion. */
export function print(value: Json, indent = ""): string {
    if (Array.isArray(value)) return `[${value.map((item) => print(item)).join(", ")}]`;
    if (!isBranch(value)) return JSON.stringify(value);
    const inner = `${indent}  `;
    const fields = Object.entries(value).map(([key, item]) => `"${key}": ${print(item, inner)}`);
    return indent.length > 2 ? `{${fields.join(", ")}}` : `{\n${inner}${fields.join(`,\n${inner}`)}\n${indent}}`;
}
