// What bundle.js supplies.
declare module "salvo-wasm" {
    export default function instantiate(): Promise<unknown>;
}

declare module "*.xml" {
    const text: string;
    export default text;
}

declare module "*.json" {
    const text: string;
    export default text;
}
