// What bundle.js supplies.
declare module "page:wasm" {
    const bytes: Uint8Array;
    export default bytes;
}

declare module "page:presets" {
    /** `tick` is the one that its picture shows. */
    const presets: { name: string; text: string; tick: number }[];
    export default presets;
}

declare module "page:properties" {
    const properties: { word: string; example: string; help: string }[];
    export default properties;
}
