// What bundle.js supplies.
declare module "page:wasm" {
    const bytes: Uint8Array;
    export default bytes;
}

declare module "page:presets" {
    /** `tick` is the one that its picture shows. One with none is only there to be imported. */
    const presets: { name: string; text: string; shelf: string; tick?: number }[];
    export default presets;
}

declare module "page:properties" {
    /** `isRead` says whether a formula can read it. */
    const properties: {
        word: string;
        example: string;
        help: string;
        needsShot: boolean;
        eases: boolean;
        isRead: boolean;
    }[];
    export default properties;
}
