// A module, gzipped, as tools/embed.js writes it.
declare module "*.base64.js" {
    const base64: string;
    export default base64;
}
