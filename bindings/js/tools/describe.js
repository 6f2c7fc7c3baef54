// Asks the C compiler what <salvo/salvo.h> declares, and prints that as TypeScript: node describe.js HEADER
// The package takes every offset, enum and signature from there, so none is written twice.
import { execFileSync } from "node:child_process";

function ask(question) {
    const options = ["-fsyntax-only", "-x", "c", "-Xclang", question, process.argv[2]];
    return execFileSync("emcc", options, { encoding: "utf8", maxBuffer: Infinity });
}

const camelCase = (name) => name.toLowerCase().replace(/_(.)/g, (_, letter) => letter.toUpperCase());

const declarations = JSON.parse(ask("-ast-dump=json")).inner.filter(({ name }) => name?.startsWith("salvo_"));
const ofKind = (wanted, nodes) => (nodes ?? []).filter(({ kind }) => kind === wanted);

const structs = {};
const layouts = /^ +0 \| struct salvo_(\w+)\n([^]*?)^ +\| \[sizeof=(\d+)/gm;
for (const [, name, body, size] of ask("-fdump-record-layouts-complete").matchAll(layouts)) {
    // Lines that are indented further are the members of a member.
    const members = [...body.matchAll(/^ +(\d+) \| {3}(\S.*) (\w+)$/gm)].map(([, offset, type, member]) => [
        camelCase(member),
        [type.replace(/^(struct )?salvo_/, ""), Number(offset)],
    ]);
    structs[name] = { size: Number(size), members: Object.fromEntries(members) };
}

const enums = {};
for (const { name, inner } of ofKind("EnumDecl", declarations)) {
    const values = ofKind("EnumConstantDecl", inner).map((constant) => [
        camelCase(constant.name.replace(`${name.toUpperCase()}_`, "").replace(/^SALVO_(ERROR_)?/, "")),
        Number(ofKind("ConstantExpr", constant.inner)[0].value),
    ]);
    enums[name.replace("salvo_", "")] = Object.fromEntries(values);
}

const functions = ofKind("FunctionDecl", declarations)
    .filter(({ storageClass }) => storageClass !== "static")
    .map(({ name, inner }) => {
        const parameters = ofKind("ParmVarDecl", inner).map(
            (parameter) => `${parameter.name}: ${parameter.type.qualType === "uint64_t" ? "bigint" : "number"}`,
        );
        return `    ${name}: (${parameters.join(", ")}) => number;\n`;
    });

console.log(`// Written by tools/describe.js.
export const structs = ${JSON.stringify(structs)} as const;
export const enums = ${JSON.stringify(enums)} as const;
export interface Functions {\n${functions.join("")}}`);
