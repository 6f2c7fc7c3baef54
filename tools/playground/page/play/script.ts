// A pattern file, played on a pool and a player.
import type { Parameter, Part, Player, Pool, Report, Resource, Salvo } from "salvo";
import type { Pattern } from "../pattern";
import { boxOf, inUnits, px, scriptField, type Point } from "./rules";
import { Show } from "./show";

export class ScriptShow extends Show {
    readonly field = scriptField;
    readonly pool: Pool;
    readonly looks: string[];
    readonly parameters: Parameter[];
    /** The pattern that plays: `main`, or else the first. */
    readonly entry: string;
    protected readonly parts: Part[];
    protected override readonly shipRole = "body";
    private readonly player: Player;

    constructor(salvo: Salvo, owned: Resource[], { text, rank }: Pattern) {
        super(salvo, owned);
        const { capacity, half, emitter } = this.field;
        const program = this.own(salvo.readProgram(text));
        const { patterns } = program;
        this.warnings = program.warnings;
        this.looks = program.looks;
        this.parameters = program.parameters;
        this.entry = patterns.find((name) => name.toLowerCase() === "main") ?? patterns[0] ?? "main";
        this.pool = this.own(salvo.createPool(program.needs({ capacity })));
        this.player = this.own(salvo.createPlayer(program, 2 * capacity));
        this.parts = [this.rng, this.pool, this.player];
        const settings = { origin: inUnits(emitter), scale: px, field: boxOf(half), rank: rank / 100, layers: 1 };
        this.notes.pattern = this.player.start(this.entry, settings);
    }

    override get emitter(): Point | null {
        const place = this.notes.pattern && this.player.position(this.notes.pattern);
        return place && { x: place.x / px, y: place.y / px };
    }

    protected fire(aim: Point): Report {
        return this.player.tick(this.pool, this.rng, [aim]);
    }

    protected override reportStrikes(): void {
        this.player.reportStrikes(this.pool, this.scene);
    }
}
